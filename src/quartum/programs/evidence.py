"""What the rows without a result say of a part: it should fit them all, in like surroundings, with one shape."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, zip_longest
from math import sqrt

from quartum.programs import costs, limits
from quartum.programs.examples import Columns, Row, cell
from quartum.programs.proposing.site import Site, Steps
from quartum.programs.shapes import classes, shape
from quartum.programs.steps.step import Step

Texts = tuple[str | None, ...]
"""A text for each of some rows, or None where a step did not fit."""


class Runner:
    """Runs steps on all of some rows, and never the same step twice on the same texts."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self._columns: dict[Columns, Texts] = {}
        self._after: dict[tuple[Texts, Step], Texts] = {}

    def column(self, column: Columns) -> Texts:
        if column not in self._columns:
            self._columns[column] = tuple(cell(row, column) for row in self._rows)
        return self._columns[column]

    def run(self, texts: Texts, steps: Steps) -> Texts:
        for step in steps:
            key = texts, step
            if (after := self._after.get(key)) is None:
                run = step.run
                after = self._after[key] = tuple([None if text is None else run(text) for text in texts])
            texts = after
        return texts


class Witnesses(Runner):
    """A few rows that stand for all: every shape gets its turn, and a rare one weighs less than a common one."""

    def __init__(self, others: Sequence[Row]) -> None:
        groups: dict[tuple[str, ...], list[Row]] = {}
        for row in others:
            groups.setdefault(tuple(map(shape, row)), []).append(row)
        by_size = sorted(groups.values(), key=len, reverse=True)
        in_turn = (
            (number, row) for turn in zip_longest(*by_size) for number, row in enumerate(turn) if row is not None
        )
        chosen = list(islice(in_turn, limits.WITNESSES))
        numbers = [number for number, _ in chosen]
        weights = [sqrt(len(by_size[number])) / numbers.count(number) for number in numbers]
        # One row is weaker evidence than many.
        scale = len(others) / (len(others) + 0.5) / (sum(weights) or 1)
        self.rows = [row for _, row in chosen]
        self.weights = [weight * scale for weight in weights]
        self._judged: dict[tuple[object, ...], float] = {}
        super().__init__(self.rows)

    def judge(self, site: Site, cuts: Steps, edits: Steps, text: str, shown: Texts) -> tuple[float, Texts]:
        """The cost of a part and its results. `text` is the seed's column, and `shown` the part in each example."""
        cells = self.column(site.column)
        pieces = self.run(cells, cuts)
        results = self.run(pieces, edits)
        start, end = site.taken
        beside = (_neighbour(text[:start][::-1])[::-1], _neighbour(text[end:])) if end else ("", "")
        key = (cells, pieces, results, beside, shown, site.shape_varies)
        if key not in self._judged:
            self._judged[key] = self._cost(cells, pieces, results, beside, shown, site.shape_varies)
        return self._judged[key], results

    def _cost(
        self, cells: Texts, pieces: Texts, results: Texts, beside: tuple[str, str], shown: Texts, shape_varies: bool
    ) -> float:
        shapes = {shape(text or "") for text in shown}
        lengths = {len(text or "") for text in shown}
        has_one_length = len(lengths) == 1 and all("9" in one for one in shapes)
        left, right = beside
        # What stands at the same punctuation is the same field, whatever it holds.
        is_delimited = bool((left + right).strip())
        total = 0.0
        for weight, text, piece, result in zip(self.weights, cells, pieces, results, strict=True):
            if result is None or not (result or "" in shapes):
                total += weight * costs.NO_RESULT
                continue
            framed = f" {text} "
            strange = (left + piece not in framed) + (piece + right not in framed) if piece else 0
            if shape_varies:
                unlike = 0.0
            elif (outline := shape(result)) not in shapes:
                unlike = min(_unlikeness(outline, one) for one in shapes)
                unlike = min(unlike, costs.OTHER_SHAPE) if is_delimited else unlike
            else:
                unlike = costs.OTHER_LENGTH * (has_one_length and len(result) not in lengths)
            # Junk is no better than nothing.
            is_junk = strange and unlike >= costs.OTHER_SHAPE
            total += weight * (costs.NO_RESULT if is_junk else costs.OTHER_NEIGHBOUR * strange + unlike)
        return total


@lru_cache(1024)
def _unlikeness(outline: str, other: str) -> float:
    if {*outline, " "} == {*other, " "}:
        return costs.LIKE_SHAPE
    # Letters in place of digits, or the reverse, are no result at all.
    kinds, other_kinds = (set(one.lower()) & set("a9") for one in (outline, other))
    return costs.NO_RESULT if kinds.isdisjoint(other_kinds) and kinds != other_kinds else costs.OTHER_SHAPE


def _neighbour(outward: str) -> str:
    """What could mark a cut, of the text that leads away from it: a space, punctuation, or both. An end is a space."""
    if not outward.strip():
        return " "
    kinds = classes(outward[:2])
    return "" if kinds[0] in "Aa9" else outward[: 1 + (kinds[0] == " " and kinds[-1] not in "Aa9 ")]
