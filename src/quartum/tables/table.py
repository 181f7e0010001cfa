"""A table of inflected forms, which remembers its file well enough to write it back."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from typing import Self

from quartum.errors import QuartumError
from quartum.formats import tables as files
from quartum.formats.headers import cell
from quartum.formats.table_sheet import CellEdit, CellEdits
from quartum.formats.text import PathName
from quartum.language.entries import Entry, Inflection, Suspect
from quartum.tables.detection import choose_sheet
from quartum.tables.marks import mark_filled, mark_suspect
from quartum.tables.notation import NOT_RECORDED, forms_in
from quartum.tables.paralex import tag_generated
from quartum.tables.rows import subheadings
from quartum.tables.slots import Slot, find_slots

TEXTS_NAMED = 5


class Table:
    """UniMorph, SIGMORPHON or Paralex rows, or a word a row and a cell a column; in TSV, CSV or xlsx."""

    def __init__(
        self,
        data: bytes,
        *,
        name: str = "table",
        encoding: str = "utf-8",
        columns: str | None = None,
        sheet: str | None = None,
    ) -> None:
        """From the bytes of a file. `name` is for messages, and is never opened."""
        self.name = name
        sheets = files.parse_sheets(data, encoding, name)
        self._sheet, self._layout = choose_sheet(sheets, sheet, columns, name)
        self._other_sheets = [other.name for other in sheets if other is not self._sheet]
        self._corrections: dict[tuple[int, int], CellEdit] = {}
        self.slots: list[Slot] = list(find_slots(self._sheet, self._layout, name))
        if not self.slots:
            raise QuartumError("the table has a header and no words.", path=name)

    @classmethod
    def read(
        cls, path: PathName, *, encoding: str = "utf-8", columns: str | None = None, sheet: str | None = None
    ) -> Self:
        """`columns` gives each column's role where the file leaves it open, as in "lemma,features,form"."""
        return cls(files.read_table_bytes(path), name=str(path), encoding=encoding, columns=columns, sheet=sheet)

    @property
    def entries(self) -> list[Entry]:
        """Each form, each variant and each gap, in the order of the file."""
        return [
            Entry(slot.lemma, slot.features, form) for slot in self.slots for form in forms_in(slot.text, slot.lemma)
        ]

    @property
    def notes(self) -> list[str]:
        """The choices that reading made and that a user may want to change."""
        notes = []
        if self._other_sheets:
            others = ", ".join(map(repr, self._other_sheets))
            notes.append(f"Read sheet {self._sheet.name!r}, not {others} (see --sheet).")
        layout, rows = self._layout, self._sheet.rows
        if layout.header is not None:
            if layout.words:
                notes.append("Read a word a column, with the lemmas in the header.")
            elif len(layout.features) > (layout.form is not None):
                names = (cell(rows[layout.header], column) or str(column + 1) for column in layout.features)
                notes.append(f"Took features from these columns: {', '.join(names)} (see --columns).")
            used = {layout.lemma, layout.form, *layout.features, *layout.cells, *layout.words}
            left = [text.strip() for column, text in enumerate(rows[layout.header]) if column not in used]
            if any(left):
                notes.append(f"Left these columns alone: {', '.join(filter(None, left))} (see --columns).")
        if layout.cells:
            places = Counter((slot.lemma, slot.features) for slot in self.slots)
            if twice := list(dict.fromkeys(lemma for (lemma, _), times in places.items() if times > 1)):
                notes.append(f"Read rows with the same lemma as one word: {_some(twice)}.")
            if titles := [cell(rows[at], layout.lemma) for at in sorted(subheadings(rows, layout.start, layout.lemma))]:
                notes.append(f"Took these for subheadings, as they have no forms: {_some(titles)}.")
        return notes

    def is_workbook(self, target: PathName = "") -> bool:
        """Whether it came from a workbook or, given a file's name, would be written there as one."""
        return files.is_workbook(self._sheet, target)

    def corrected(self, texts: Mapping[int, str]) -> Self:
        """A copy with new text in some slots, each named by its index in `slots`."""
        table = copy(self)
        table.slots, table._corrections = list(self.slots), dict(self._corrections)
        for index, text in texts.items():
            if not 0 <= index < len(self.slots):
                raise QuartumError(f"the table has no slot {index}.")
            slot = table.slots[index] = self.slots[index]._replace(text=" ".join(text.split()))
            table._corrections[self._row(slot.line), slot.column] = CellEdit(slot.text)
        return table

    def to_bytes(
        self, *, filled: Iterable[Inflection | None] = (), suspects: Iterable[Suspect] = (), name: PathName = ""
    ) -> bytes:
        """The file as it came, with gaps filled. A workbook also shows confidence, reasons and suspects.

        A `name` that ends in another of .xlsx, .csv and .tsv converts it.
        """
        return files.render_as(self._sheet, self._changes(filled, suspects), self.name, name)

    def write(
        self, path: PathName, *, filled: Iterable[Inflection | None] = (), suspects: Iterable[Suspect] = ()
    ) -> None:
        """Save what `to_bytes` gives for this name."""
        files.write_table_bytes(path, self.to_bytes(filled=filled, suspects=suspects, name=path))

    def _row(self, line: int) -> int:
        return bisect_left(self._sheet.lines, line)

    def _changes(self, filled: Iterable[Inflection | None], suspects: Iterable[Suspect]) -> CellEdits:
        guesses = {(one.lemma, one.features): one for one in filled if one and one.form}
        doubts = {(one.lemma, one.features, one.form): one for one in suspects}
        changes, generated = dict(self._corrections), []
        for lemma, features, text, line, column in self.slots:
            row = self._row(line)
            if text in NOT_RECORDED and (guess := guesses.get((lemma, features))):
                changes[row, column] = mark_filled(guess)
                generated.append(row)
            for form in forms_in(text, lemma) if doubts else ():
                if doubt := doubts.get((lemma, features, form)):
                    changes[row, column] = mark_suspect(doubt)._replace(
                        text=changes.get((row, column), CellEdit()).text
                    )
        return changes | tag_generated(self._sheet.rows, self._layout, generated)


def _some(texts: list[str]) -> str:
    more = f" and {len(texts) - TEXTS_NAMED:,} more" if len(texts) > TEXTS_NAMED else ""
    return ", ".join(texts[:TEXTS_NAMED]) + more
