"""Tables with planted mistakes of every kind."""

import random
from collections.abc import Callable, Sequence

from rapidfuzz.distance import OSA

from quartum.change.change import Change
from quartum.language.entries import Entry
from quartum.text.marks import without_marks
from recipes.language_examples import by_word

_LATIN, _CYRILLIC = "aceijopsxy", "\u0430\u0441\u0435\u0456\u0458\u043e\u0440\u0455\u0445\u0443"
_TWINS = dict(zip(_LATIN + _CYRILLIC, _CYRILLIC + _LATIN, strict=True))


class Spoiled:
    """A table, a word a row. Each method but `entries` and `mistakes` plants one mistake at random."""

    def __init__(self, entries: Sequence[Entry], rng: random.Random) -> None:
        self._rng = rng
        self._rows = by_word(entries)
        self._forms = [[entry.form for entry in row] for row in self._rows]
        self._kinds: dict[tuple[int, int], str] = {}
        self._letters = "".join(entry.form for entry in entries[:2000])
        self._filled = [(row, at) for row, forms in enumerate(self._forms) for at, form in enumerate(forms) if form]

    def entries(self) -> list[Entry]:
        rows = zip(self._rows, self._forms, strict=True)
        return [entry._replace(form=form) for row, forms in rows for entry, form in zip(row, forms, strict=True)]

    def mistakes(self) -> dict[Entry, str]:
        """The wrong entries, each with its kind."""
        return {
            self._rows[row][at]._replace(form=form): kind
            for (row, at), kind in self._kinds.items()
            if (form := self._forms[row][at]) not in ("", self._rows[row][at].form)
        }

    def typo(self) -> None:
        rng, (row, column) = self._rng, self._rng.choice(self._filled)
        if not (form := self._forms[row][column]):
            return
        at = rng.randrange(len(form))
        before, letter, after = form[:at], form[at], form[at + 1 :]
        marked = rng.choice([place for place, one in enumerate(form) if without_marks(one) != one] or [at])
        slips = {
            form[:marked] + without_marks(form[marked]) + form[marked + 1 :]: 0.0 if form.isascii() else 2,
            before + after: 4,
            before + rng.choice(self._letters) + after: 4,
            before + rng.choice(self._letters) + letter + after: 2,
            before + letter + letter + after: 2,
            before + after[:1] + letter + after[1:]: 2,
            before + "".join(rng.choices(self._letters, k=2)) + after: 1.5,
            form[: max(1, at)]: 0.3,
        }
        slips[form] = 1e-6
        self._put("typo", {(row, column): rng.choices(list(slips), list(slips.values()))[0].strip() or form})

    def false_analogy(self) -> None:
        """A near miss that follows another word's pattern, as people's mistakes often do."""
        rng = self._rng
        for _ in range(10):
            (row, column), model = rng.choice(self._filled), rng.choice(self._rows)
            right, base, forms = (
                self._rows[row][column],
                rng.choice(self._rows[row]),
                {e.features: e.form for e in model},
            )
            a, b = forms.get(base.features), forms.get(right.features)
            form = Change.between(a, b).apply(base.form) if a and b and base.form and base != right else None
            if form and form == form.strip() and OSA.distance(form, right.form) == 1:
                self._put("typo", {(row, column): form})
                return

    def lookalike(self) -> None:
        row, column = self._rng.choice(self._filled)
        form = self._forms[row][column]
        if places := [at for at, letter in enumerate(form) if letter in _TWINS]:
            at = self._rng.choice(places)
            self._put("look-alike", {(row, column): form[:at] + _TWINS[form[at]] + form[at + 1 :]})

    def swap(self, rows: int = 1) -> None:
        """The same two cells, in so many rows."""
        row, column = self._rng.choice(self._filled)
        other = column - 1 if self._rng.random() < 0.4 else self._rng.randrange(len(self._rows[row]))
        cells = [self._rows[row][at].features for at in (column, other)]
        for row in self._some_rows(rows):
            match [self._column(row, cell) for cell in cells]:
                case [int(one), int(two)] if self._forms[row][one] and self._forms[row][two]:
                    self._put("swapped", {(row, one): self._forms[row][two], (row, two): self._forms[row][one]})

    def shift_row(self, rows: int = 1) -> None:
        """As when a cell is skipped, or deleted, and the next few or all the rest follow."""
        rng = self._rng
        width, step = rng.choice([2, 3, 5, 12]), rng.choice([-1, 1])
        start = rng.choice(self._filled)[1]
        for row in self._some_rows(rows):
            columns = range(len(self._rows[row]))[start : start + width]
            self._shift([(row, column) for column in columns], step)

    def shift_column(self, *, whole_rows: bool = False) -> None:
        """A few words' forms in one cell, or in all, stand a row too high or too low."""
        rng, (start, column) = self._rng, self._rng.choice(self._filled)
        rows, step = (
            range(len(self._rows))[start : start + rng.choice([3, 4] if whole_rows else [3, 5, 12])],
            rng.choice([-1, 1]),
        )
        for entry in self._rows[start] if whole_rows else [self._rows[start][column]]:
            self._shift([(row, at) for row in rows if (at := self._column(row, entry.features)) is not None], step)

    def paste(self) -> None:
        """From the next word, and now and then from the next cell or from anywhere."""
        rng, (row, column) = self._rng, self._rng.choice(self._filled)
        step, draw = rng.choice([-1, 1]), rng.random()
        other = (row + step) % len(self._rows)
        if draw < 0.6:
            source = other, self._column(other, self._rows[row][column].features)
        else:
            source = (row, (column + step) % len(self._rows[row])) if draw < 0.85 else rng.choice(self._filled)
        if source[1] is not None and (form := self._rows[source[0]][source[1]].form):
            self._put("pasted", {(row, column): form})

    def _shift(self, line: list[tuple[int, int]], step: int) -> None:
        if len(line) > 1:
            forms = [self._forms[row][column] for row, column in line]
            self._put("shifted", dict(zip(line, ["", *forms[:-1]] if step > 0 else [*forms[1:], ""], strict=True)))

    def _some_rows(self, count: int) -> Sequence[int]:
        """Scattered, or one after another."""
        rows, count = range(len(self._rows)), min(count, len(self._rows))
        start = self._rng.randint(0, len(rows) - count)
        return self._rng.sample(rows, count) if self._rng.random() < 0.6 else rows[start : start + count]

    def _column(self, row: int, features: str) -> int | None:
        return next((at for at, entry in enumerate(self._rows[row]) if entry.features == features), None)

    def _put(self, kind: str, forms: dict[tuple[int, int], str]) -> None:
        if self._kinds.keys().isdisjoint(forms):
            for (row, column), form in forms.items():
                self._forms[row][column], self._kinds[row, column] = form, kind


def excerpt(entries: Sequence[Entry], words: int, cells: int, kept: float, rng: random.Random) -> list[Entry]:
    """A table of so many words and at most so many cells, in which a share of the forms is kept."""
    rows = by_word(entries)
    drawn = rng.sample(rows, min(len(rows), words))
    if rng.random() < 0.7:
        drawn.sort()
    names = sorted({entry.features for row in drawn for entry in row})
    order = {name: at for at, name in enumerate(rng.sample(names, min(len(names), cells)))}
    key: Callable[[Entry], object] = (
        (lambda one: one.features) if rng.random() < 0.6 else (lambda one: order[one.features])
    )
    return [
        entry if rng.random() < kept else entry._replace(form="")
        for row in drawn
        for entry in sorted({one.features: one for one in row if one.features in order}.values(), key=key)
    ]


def spoil(entries: Sequence[Entry], typo_rate: float, rng: random.Random) -> Spoiled:
    """Typos at this rate, and nearly as many forms misplaced."""
    table, forms, words = Spoiled(entries, rng), sum(bool(one.form) for one in entries), len(by_word(entries))

    def repeats() -> int:
        return min(rng.choice([1, 1, 2, 3, 3, 5, 9]), max(1, words // 3))

    plants: list[tuple[Callable[[], None], float]] = [
        (lambda: table.shift_column(whole_rows=True), 0.002 * words / forms),
        (table.shift_column, 0.001),
        (lambda: table.shift_row(1 if rng.random() < 0.7 else repeats()), 0.0015),
        (lambda: table.swap(repeats()), 0.003),
        (table.paste, 0.005),
        (table.false_analogy, 0.3 * typo_rate),
        (table.typo, 0.85 * typo_rate),
    ]
    for plant, rate in plants:
        for _ in range(int(rate * forms + rng.random())):
            plant()
    return table
