"""A table of inflected forms, which remembers its file well enough to write it back."""

import io
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from typing import BinaryIO, Self

from quartum.base.errors import QuartumError
from quartum.formats import tables as files
from quartum.formats.data_package import DataPackage, allows
from quartum.formats.headers import cell
from quartum.formats.table_sheet import CellEdit, CellEdits, Preview, Sheet
from quartum.formats.text import PathName
from quartum.language.entries import OF_LEMMA, Entry, Inflection, Suspect
from quartum.language.words import Attributes, Word
from quartum.tables import paralex
from quartum.tables.choices import describe_choices, some
from quartum.tables.detection import choose_sheet
from quartum.tables.lexemes import lexeme_attributes
from quartum.tables.limits import MAX_SLOTS, check_size
from quartum.tables.marks import mark_filled, mark_suspect
from quartum.tables.notation import NOT_RECORDED, is_decomposed
from quartum.tables.roles import Column
from quartum.tables.slots import Slot, find_slots, without_foreign_cells


class Table:
    """UniMorph, SIGMORPHON or Paralex rows, or a word a row and a cell a column; in TSV, CSV or a workbook."""

    def __init__(
        self,
        data: bytes | BinaryIO,
        *,
        name: str = "table",
        encoding: str = "utf-8",
        columns: str | None = None,
        sheet: str | None = None,
        max_slots: int = MAX_SLOTS,
    ) -> None:
        """From the bytes of a file, or the open file. `name` is for messages, and is never opened."""

        def check(previews: Iterable[Preview]) -> None:
            check_size(previews, sheet, columns, max_slots, name)

        self.name = name
        stream = io.BytesIO(data) if isinstance(data, bytes | bytearray) else data
        sheets = files.read_sheets(stream, encoding, name, check)
        self._sheet, self._layout = choose_sheet(sheets, sheet, columns, name)
        self._other_sheets = [other.name for other in sheets if other is not self._sheet]
        self._corrections: CellEdits = {}
        self._package: DataPackage | None = None
        slots = find_slots(self._sheet, self._layout, max_slots, name)
        self.slots, foreign = without_foreign_cells(slots, self._layout)
        self._notes = [f"Left empty the cells that only other kinds of word have: {some(foreign)}."] if foreign else []
        if not self.slots:
            raise QuartumError("the table has a header and no words.", path=name)
        self._decomposed = is_decomposed(text for slot in self.slots for text in (slot.lemma, slot.text))
        self._phon_slots: list[Slot] = []
        match paralex.form_columns(self._sheet.rows, self._layout):
            case [spelling, sounds] if spelling == self._layout.form and (columns is None or "=" in columns):
                self._phon_slots = find_slots(self._sheet, replace(self._layout, form=sounds), max_slots, name)
        self._phon_decomposed = is_decomposed(slot.text for slot in self._phon_slots)

    @classmethod
    def read(
        cls, path: PathName, *, encoding: str = "utf-8", columns: str | None = None, sheet: str | None = None
    ) -> Self:
        """`columns` gives roles where the file leaves them open: "lemma,features,form", or "Genus=attribute"."""
        with files.open_table(path) as stream:
            table = cls(stream, name=str(path), encoding=encoding, columns=columns, sheet=sheet)
        table._package = table._find_package(path)
        if table._package:
            table._add_attributes(lexeme_attributes(table._package))
        return table

    @property
    def entries(self) -> list[Entry]:
        """Each form, each variant and each gap, in the order of the file."""
        return _entries(self.slots)

    @property
    def phon_entries(self) -> list[Entry]:
        """The same for the `phon_form` beside a Paralex table's spellings, for the words that have any transcribed."""
        transcribed = {entry.word for entry in _entries(self._phon_slots) if entry.form}
        return _entries(slot for slot in self._phon_slots if slot.word in transcribed)

    @property
    def notes(self) -> list[str]:
        """The choices that reading made and that a user may want to change."""
        return describe_choices(self._sheet, self._layout, self.columns, self.slots, self._other_sheets) + self._notes

    @property
    def columns(self) -> list[Column]:
        """Each column's heading and role, from the left."""
        columns = self._layout.columns(() if self._layout.header is None else self._sheet.rows[self._layout.header])
        for slot in self._phon_slots[:1]:
            columns[slot.column] = columns[slot.column]._replace(role="form")
        return columns

    @property
    def glosses(self) -> dict[Word, str]:
        """The first gloss of each word that has one."""
        asides = [at for at, aside in self._layout.asides.items() if aside.role == "gloss"]
        glosses: dict[Word, str] = {}
        for slot in self.slots if asides else ():
            row, column = self._place(slot)
            for at in asides:
                text = cell(self._sheet.rows[at], column) if self._layout.words else cell(self._sheet.rows[row], at)
                if text and not text.isdigit():  # A homonym's number means nothing.
                    glosses.setdefault(slot.word, text)
        return glosses

    def lemma_line(self, slot: Slot) -> int:
        """The line on which a slot's lemma stands."""
        return self._sheet.lines[self._lemma_place(slot)[0]]

    def is_workbook(self, target: PathName = "") -> bool:
        """Whether it came from a workbook or, given a file's name, would be written there as one."""
        return files.is_workbook(self._sheet, target)

    def allows(self, form: str, *, phon: bool = False) -> bool:
        """Whether a form may be filled in. A Paralex package can forbid one, as by its list of letters or sounds."""
        if self._package is None:
            return True
        field = self._package.fields(self._package.resource).get(self._heading(phon=phon), {})
        return allows(field, self._spelled(form, phon=phon))

    def corrected(self, texts: Mapping[int, str]) -> Self:
        """A copy with new text in some slots, each named by its index in `slots`."""
        table = copy(self)
        table.slots, table._corrections = list(self.slots), dict(self._corrections)
        for index, text in texts.items():
            if not 0 <= index < len(self.slots):
                raise QuartumError(f"the table has no slot {index}.")
            slot = table.slots[index] = self.slots[index]._replace(text=self._spelled(" ".join(text.split())))
            table._corrections[self._place(slot)] = CellEdit(slot.text)
        return table

    def to_bytes(
        self,
        *,
        filled: Iterable[Inflection | None] = (),
        suspects: Iterable[Suspect] | None = None,
        phon_filled: Iterable[Inflection | None] = (),
        plain: bool = False,
        name: PathName = "",
        on_note: files.Note = files.ignore,
    ) -> bytes:
        """The file as it came, with gaps filled. Unless `plain`, a workbook shows confidence, reasons and suspects.

        A `name` that ends in another of .xlsx, .csv and .tsv converts it. `phon_filled` is for `phon_entries`.
        `suspects` take the place of any that the workbook was marked with before.
        """
        edits, tags = self._edits(filled, suspects, phon_filled, plain)
        return self._render(self._cleared(edits, suspects), edits, tags, name, None, on_note)

    def write(
        self,
        path: PathName,
        *,
        filled: Iterable[Inflection | None] = (),
        suspects: Iterable[Suspect] | None = None,
        phon_filled: Iterable[Inflection | None] = (),
        plain: bool = False,
        on_note: files.Note = files.ignore,
    ) -> None:
        """Save what `to_bytes` gives for this name. A Paralex package that lists `path` is kept in step with it."""
        package = self._find_package(path)
        if package and (fields := package.fields(package.resource)) and self._heading(phon=False) not in fields:
            raise QuartumError(f"{package.path.name} lists this file as another table. Name another.", path=path)
        edits, tags = self._edits(filled, suspects, phon_filled, plain)
        data = self._render(self._cleared(edits, suspects), edits, tags, path, package, on_note)
        files.write_table_bytes(path, data, package, on_note)

    def _add_attributes(self, by_lemma: Mapping[str, Attributes]) -> None:
        for slots in (self.slots, self._phon_slots):
            for index, slot in enumerate(slots):
                if added := by_lemma.get(slot.lemma):
                    attributes = tuple(sorted(dict(added + slot.attributes).items())) if slot.attributes else added
                    slots[index] = slot._replace(attributes=attributes)
        if names := sorted({name for attributes in by_lemma.values() for name, _ in attributes}):
            self._notes.append(f"Took attributes of the words from the package's lexemes: {', '.join(names)}.")

    def _cleared(self, edits: CellEdits, suspects: Iterable[Suspect] | None) -> Sheet:
        return self._sheet if suspects is None else files.without_marks(self._sheet, edits, suspects_only=True)

    def _render(
        self,
        sheet: Sheet,
        edits: CellEdits,
        tags: CellEdits,
        target: PathName,
        package: DataPackage | None,
        on_note: files.Note,
    ) -> bytes:
        """`package` lists the target. A workbook is in none, so it gets every tag."""
        if package:
            tags = paralex.declared_tags(tags, package, may_change=True, on_note=on_note)
        elif self._package and not self.is_workbook(target):
            tags = paralex.declared_tags(tags, self._package, may_change=False, on_note=on_note)
        elif not self.is_workbook(target):
            tags = paralex.tags_in_use(tags, self._sheet.rows, on_note)
        return files.render_as(sheet, edits | tags, self.name, target, on_note)

    def _heading(self, *, phon: bool) -> str:
        """That of a Paralex table's forms."""
        return cell(self._sheet.rows[self._layout.header or 0], (self._phon_slots if phon else self.slots)[0].column)

    def _find_package(self, path: PathName) -> DataPackage | None:
        return DataPackage.find(path) if paralex.form_columns(self._sheet.rows, self._layout) else None

    def _place(self, slot: Slot) -> tuple[int, int]:
        return bisect_left(self._sheet.lines, slot.line), slot.column

    def _lemma_place(self, slot: Slot) -> tuple[int, int]:
        if self._layout.words:
            return self._layout.start - 1, slot.column
        return self._place(slot)[0], self._layout.lemma or 0

    def _spelled(self, form: str, *, phon: bool = False) -> str:
        """The form with its accents written as the table writes them."""
        decomposed = self._phon_decomposed if phon else self._decomposed
        return unicodedata.normalize("NFD", form) if decomposed else form

    def _edits(
        self,
        filled: Iterable[Inflection | None],
        suspects: Iterable[Suspect] | None,
        phon_filled: Iterable[Inflection | None],
        plain: bool,
    ) -> tuple[CellEdits, CellEdits]:
        """The edits to the forms, and those that tag the filled rows of a Paralex table."""
        fills = self._fills(filled, phon=False) | self._fills(phon_filled, phon=True)
        edits = self._corrections | fills
        if plain:
            edits = {place: CellEdit(edit.text) for place, edit in edits.items()}
        elif doubts := {(one.word, one.features, one.form): one for one in suspects or ()}:
            for slot in self.slots:
                texts = [(slot.features, entry.form) for entry in slot.entries()]
                for features, text in (*texts, (OF_LEMMA, slot.lemma)):
                    if doubt := doubts.get((slot.word, features, text)):
                        place = self._lemma_place(slot) if features == OF_LEMMA else self._place(slot)
                        edits[place] = mark_suspect(doubt)._replace(text=edits.get(place, CellEdit()).text)
        return edits, paralex.tag_edits(self._sheet.rows, self._layout, {row for row, _ in fills})

    def _fills(self, filled: Iterable[Inflection | None], *, phon: bool) -> CellEdits:
        guesses = {(one.word, one.features): one for one in filled if one and one.form}
        edits = {}
        for slot in self._phon_slots if phon else self.slots:
            guess = guesses.get((slot.word, slot.features)) if slot.text in NOT_RECORDED else None
            if guess and self.allows(guess.form, phon=phon):
                edits[self._place(slot)] = mark_filled(guess)._replace(text=self._spelled(guess.form, phon=phon))
        return edits


def _entries(slots: Iterable[Slot]) -> list[Entry]:
    return [entry for slot in slots for entry in slot.entries()]
