"""The places in a sheet where a form stands or could stand."""

from collections.abc import Container, Iterator
from itertools import filterfalse
from typing import NamedTuple

from quartum.base.errors import QuartumError
from quartum.formats.headers import Row, cell
from quartum.formats.table_sheet import Sheet
from quartum.formats.text import PathName
from quartum.language.entries import Entry
from quartum.language.words import Attributes, Word
from quartum.tables.identity import words_of
from quartum.tables.layout import Layout
from quartum.tables.letters import marks_as_letters
from quartum.tables.limits import TooManySlotsError, slots_in_row
from quartum.tables.notation import (
    DOES_NOT_EXIST,
    NO_FORM,
    NO_LEMMA,
    NOT_RECORDED,
    forms_in,
    has_mark,
    joined_tags,
    part_of_speech,
)
from quartum.tables.paralex import DEFECTIVE, form_columns
from quartum.tables.rows import carried_labels, is_content
from quartum.tables.subheadings import subheadings
from quartum.tables.word_kinds import foreign_cells

_NO_WORD = NOT_RECORDED | DOES_NOT_EXIST


class Slot(NamedTuple):
    lemma: str
    features: str
    text: str
    """As the file has it: a form, its variants, a gap, or a mark that the form does not exist."""
    line: int
    """The line of a text file or the row of a sheet, from 1."""
    column: int
    """From 0."""
    attributes: Attributes = ()
    sense: str = ""
    letters: str = ""
    """Marks that are part of the spelling here, and not signs of doubt."""

    @property
    def word(self) -> Word:
        return Word(self.lemma, self.attributes, self.sense)

    def entries(self) -> list[Entry]:
        """One for each variant, or for a gap, and none where the form does not exist or is marked as doubtful."""
        return [Entry.of(self, self.features, form) for form in forms_in(self.text, self.lemma, self.letters)]


def find_slots(sheet: Sheet, layout: Layout, max_slots: int, path: PathName) -> list[Slot]:
    """Every form and gap, in the order of the file."""
    rows = sheet.rows
    passed_over: Container[int] = layout.asides if layout.words else ()
    if layout.cells and layout.lemma is not None:
        passed_over = subheadings(rows, layout.start, layout.lemma)
    header = None if layout.header is None else rows[layout.header]  # Joined files repeat it.
    content = (index for index in range(layout.start, len(rows)) if is_content(rows[index]))
    body = [index for index in content if index not in passed_over and rows[index] != header]
    if len(body) * slots_in_row(layout) > max_slots:
        raise TooManySlotsError(max_slots, path)
    slots = _turned_slots(sheet, layout, body) if layout.words else _slots_by_row(sheet, layout, body, path)
    return _with_letters(list(slots))


def _slots_by_row(sheet: Sheet, layout: Layout, body: list[int], path: PathName) -> Iterator[Slot]:
    rows, lines, fixed = sheet.rows, sheet.lines, sheet.fixed
    header = None if layout.header is None else rows[layout.header]
    headings = {column: joined_tags(heading) for column, heading in layout.cells.items()}
    parts = {column: part_of_speech(features) for column, features in headings.items()}
    paralex_columns = form_columns(rows, layout)
    needs_lemma = layout.lemma is not None and layout.lemma not in layout.cells
    for index, word in zip(body, _words(sheet, layout, body), strict=True):
        row, line = rows[index], lines[index]
        labels = [joined_tags(label) for column in layout.features if (label := cell(row, column))]
        written = "" if layout.lemma is None else cell(row, layout.lemma)
        if layout.form is not None:
            cells = {layout.form: ";".join(labels)}
            if not labels and (written or cell(row, layout.form)):
                cause = f"no features in column {layout.features[0] + 1}. Add them, or start a note with #."
                raise QuartumError(cause, path=path, line=line)
            if not labels:
                continue
        else:
            own = _cells_of_word(row, headings, parts)
            cells = {column: ";".join([*labels, heading]) for column, heading in own.items()} if labels else own
            if header and not sheet.name and cell(row, len(header)):
                cause = "more cells than the header has. Quote the cell that holds a separator, or add a heading."
                raise QuartumError(cause, path=path, line=line)
        if needs_lemma and not written:
            if any(_text(row, column, (index, column) in fixed) not in _NO_WORD for column in cells):
                cause = f"a form without a lemma. Add one in column {(layout.lemma or 0) + 1}."
                raise QuartumError(cause, path=path, line=line)
            continue
        defective = bool(paralex_columns) and any(cell(row, column) == DEFECTIVE for column in paralex_columns)
        for column, features in cells.items():
            text = _text(row, column, defective or (index, column) in fixed)
            yield Slot(word.lemma, features, text, line, column, word.attributes, word.sense)


def _words(sheet: Sheet, layout: Layout, body: list[int]) -> list[Word]:
    rows = [sheet.rows[index] for index in body]
    lemmas = [""] * len(rows) if layout.lemma is None else [cell(row, layout.lemma) for row in rows]
    if layout.cells:  # A word may lack the form that others are cited in, as `scissors` lacks a singular.
        lemmas = ["" if lemma in NO_LEMMA else lemma for lemma in lemmas]
    forms = layout.cells if layout.form is None else [layout.form]
    return words_of(rows, lemmas, layout.asides, forms=forms, runs_on=bool(layout.features))


def _turned_slots(sheet: Sheet, layout: Layout, body: list[int]) -> Iterator[Slot]:
    described = [[cell(sheet.rows[index], column) for index in layout.asides] for column in layout.words]
    lemmas, asides = list(layout.words.values()), dict(enumerate(layout.asides.values()))
    words = words_of(described, lemmas, asides)
    all_labels = carried_labels((sheet.rows[index] for index in body), layout.features)
    for index, labels in zip(body, all_labels, strict=True):
        features = ";".join(map(joined_tags, labels))
        for column, word in zip(layout.words, words, strict=True) if labels else ():
            text = _text(sheet.rows[index], column, (index, column) in sheet.fixed)
            yield Slot(word.lemma, features, text, sheet.lines[index], column, word.attributes, word.sense)


def without_foreign_cells(slots: list[Slot], layout: Layout) -> tuple[list[Slot], list[str]]:
    """The slots of a wide table but for the gaps in cells that no word of their kind has; and those kinds and cells."""
    if not layout.cells or not any(aside.role == "attribute" for aside in layout.asides.values()):
        return slots, []
    forms = ((slot.word, slot.features) for slot in slots if slot.text not in _NO_WORD)
    foreign = foreign_cells((slot.word for slot in slots), forms)

    def is_foreign(slot: Slot) -> bool:
        return slot.text in NOT_RECORDED and any(slot.features in foreign.get(kind, ()) for kind in slot.attributes)

    left_out = [f"{cell} for {value}" for (_, value), cells in foreign.items() for cell in sorted(cells)]
    return list(filterfalse(is_foreign, slots)) if foreign else slots, left_out


def _with_letters(slots: list[Slot]) -> list[Slot]:
    """The slots with the marks that are spelling in each one's cell."""
    if not any(has_mark(slot.text) for slot in slots):
        return slots
    forms: dict[str, list[str]] = {slot.features: [] for slot in slots}
    for slot in slots:
        if slot.text not in _NO_WORD:
            forms[slot.features].append(slot.text)
    letters = marks_as_letters([slot.lemma for slot in slots], forms)
    return [slot._replace(letters=marks) if (marks := letters[slot.features]) else slot for slot in slots]


def _text(row: Row, column: int, fixed: bool) -> str:
    """A cell that may not be filled is no gap. A formula's error, or its 0 for an empty cell, is no form either."""
    text = cell(row, column)
    if not fixed or text in DOES_NOT_EXIST:
        return text
    is_error = text.startswith("#")
    return NO_FORM if text in NOT_RECORDED or text == "0" or is_error else text


def _cells_of_word(row: Row, cells: dict[int, str], parts: dict[int, str]) -> dict[int, str]:
    """The cells that a row's word has. Where nouns and verbs share a sheet, a noun has none of the verbs'."""
    own_parts = {parts[column] for column in cells if cell(row, column) not in NOT_RECORDED} - {""}
    if not own_parts:
        return cells
    return {column: features for column, features in cells.items() if parts[column] in ("", *own_parts)}
