"""A form as a slip of the hand for one of its rivals."""

from collections import Counter
from typing import NamedTuple

from rapidfuzz.distance import OSA, Postfix, Prefix

from quartum.language.audit.opinions import UNEXPECTED, Opinion, Opinions
from quartum.language.grid import Grid, Place
from quartum.language.prediction import explain
from quartum.text.marks import likeness, without_marks

EDIT_ODDS = 0.1
"""How much less likely a correction is for each further edit that it needs."""
MOST_EDITS = 5
COMPARED_FORMS = 30


class Correction(NamedTuple):
    """What a form may have been meant as. The two share `before` and `after`, and differ in between."""

    text: str
    reason: str
    near_chance: float
    """Of all the rivals, each counting for less with every edit past the first."""
    before: str
    meant: str
    typed: str
    after: str

    @property
    def slip(self) -> tuple[str, str]:
        return self.meant, self.typed


class Typo(NamedTuple):
    """How a form differs from its correction, and what else in the table differs in that way."""

    near_chance: float = 0
    edits: int = 0
    is_one_edit: bool = False
    letters_meant: int = 0
    letters_typed: int = 0
    letters_before: int = 0
    letters_after: int = 0
    only_marks_differ: bool = False
    lacks_marks: bool = False
    is_transposed: bool = False
    is_doubled: bool = False
    letters_are_alike: float = 0
    """As two vowels are, where one letter stands for another."""
    typed_letter_share: float = 0
    typed_in_word: float = 0
    """The share of the word's other forms that have the typed letters between the same neighbours."""
    meant_in_word: float = 0
    typed_stem_in_word: float = 0
    """The share that start as the form does, up to and with the typed letters."""
    meant_stem_in_word: float = 0
    typed_in_lemma: bool = False
    meant_in_lemma: bool = False
    same_slip_in_word: int = 0
    """A difference that recurs is a rule that the table has too few examples of."""
    same_slip_in_cell: int = 0
    same_slip_in_table: int = 0
    same_letters_in_word: int = 0
    """The word's other unexpected forms that begin to differ by the same letter at the same point."""


class Typos:
    def __init__(self, grid: Grid, opinions: Opinions) -> None:
        self._grid = grid
        self.corrections: dict[tuple[Place, str], Correction] = {}
        for place in opinions.places:
            views = [view[place] for view in (opinions.first, opinions.second) if place in view]
            for form in grid.forms[place]:
                if correction := _correct(form, views):
                    self.corrections[place, form] = correction
        self._unexpected = {key for key in self.corrections if opinions.chance(key[1], key[0]) < UNEXPECTED}
        self._recurring = Counter(sign for key in self._unexpected for sign in _signs(key[0], self.corrections[key]))
        self._letters = Counter("".join(map(grid.form, grid.forms)))
        self._letter_count = self._letters.total()

    def describe(self, place: Place, form: str) -> Typo:
        correction = self.corrections[place, form]
        text, _, near_chance, before, meant, typed, after = correction
        others = self._other_forms(place)
        typed_site, meant_site = ((f"^{before}")[-1] + middle + f"{after}$"[0] for middle in (typed, meant))
        typed_stem, meant_stem = (f"^{whole}$"[: len(before) + 2] for whole in (form, text))
        lemma, edits = f"^{self._grid.bases[place.word]}$", OSA.distance(form, text, score_cutoff=MOST_EDITS)
        itself = (place, form) in self._unexpected
        in_word, in_cell, in_table, alike = (self._recurring[sign] - itself for sign in _signs(place, correction))
        only_marks_differ = without_marks(typed) == without_marks(meant)

        def share_with(piece: str) -> float:
            return sum(piece in other for other in others) / max(1, len(others))

        return Typo(
            near_chance=near_chance,
            edits=edits,
            is_one_edit=edits == 1,
            letters_meant=len(meant),
            letters_typed=len(typed),
            letters_before=len(before),
            letters_after=len(after),
            only_marks_differ=only_marks_differ,
            lacks_marks=only_marks_differ and typed == without_marks(typed),
            is_transposed=len(typed) == 2 and typed == meant[::-1],
            is_doubled=not meant and before.endswith(typed),
            letters_are_alike=likeness(*without_marks(typed + meant)) if len(typed) == len(meant) == 1 else 0,
            typed_letter_share=min((self._letters[letter] for letter in typed), default=0) / self._letter_count,
            typed_in_word=share_with(typed_site),
            meant_in_word=share_with(meant_site),
            typed_stem_in_word=share_with(typed_stem),
            meant_stem_in_word=share_with(meant_stem),
            typed_in_lemma=typed_site in lemma,
            meant_in_lemma=meant_site in lemma,
            same_slip_in_word=in_word,
            same_slip_in_cell=in_cell,
            same_slip_in_table=in_table - in_word - in_cell,
            same_letters_in_word=alike,
        )

    def _other_forms(self, place: Place) -> list[str]:
        """The word's forms in the nearest columns, between ^ and $."""
        start = max(0, self._grid.columns[place] - COMPARED_FORMS // 2)
        cells = self._grid.rows[place.word][start : start + COMPARED_FORMS]
        forms = (self._grid.form(Place(place.word, cell)) for cell in cells if cell != place.cell)
        return [f"^{form}$" for form in forms if form]


def _correct(form: str, opinions: list[Opinion]) -> Correction | None:
    """The rival that is likeliest to be what was meant."""
    rivals = [(rival, opinion.alphabet) for opinion in opinions for rival in opinion.rivals]
    if not rivals:
        return None
    odds = [one.probability * EDIT_ODDS ** OSA.distance(form, one.form, score_cutoff=MOST_EDITS) for one, _ in rivals]
    best, alphabet = rivals[odds.index(max(odds))]
    start = Prefix.similarity(form, best.form)
    end = Postfix.similarity(form[start:], best.form[start:])
    meant, typed = (text[start : len(text) - end] for text in (best.form, form))
    near_chance = sum(odds) / EDIT_ODDS / len(opinions)
    return Correction(
        best.form, explain(alphabet, best), near_chance, form[:start], meant, typed, form[len(form) - end :]
    )


def _signs(place: Place, correction: Correction) -> tuple[object, ...]:
    """What two differences share if they are the same in one word, in one cell, anywhere, or start alike in a word."""
    slip, start = correction.slip, correction.before + (correction.typed + correction.after)[:1]
    return ("word", place.word, slip), ("cell", place.cell, slip), slip, (place.word, start)
