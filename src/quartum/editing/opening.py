"""Open any table for editing: as an inflection table if it is one, and else as a plain one."""

import hashlib
import io
import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Literal

from quartum.base.errors import QuartumError
from quartum.editing.arrangement import Arrangement
from quartum.editing.flat import WordPerColumn, WordPerRow
from quartum.editing.keys import column_keys, word_keys
from quartum.editing.kinds import holds_forms, speaks_of_grammar
from quartum.editing.plain import as_one_column, find_extent
from quartum.editing.stacked import StackedRows
from quartum.formats import tables as files
from quartum.formats.headers import cell, columns_named, count_texts
from quartum.formats.revision import RevisedSheet
from quartum.formats.table_sheet import Sheet
from quartum.formats.table_text import TextSheet
from quartum.formats.text import format_suffix
from quartum.tables.choices import describe_choices
from quartum.tables.detection import choose_sheet
from quartum.tables.headings import named_role
from quartum.tables.layout import COLUMNS_ADVICE, Layout
from quartum.tables.limits import TooManySlotsError, check_size
from quartum.tables.notation import is_decomposed
from quartum.tables.roles import Column, Role, listed_roles
from quartum.tables.rows import TOP_ROWS, is_content
from quartum.tables.subheadings import subheadings

Kind = Literal["wide", "long", "turned", "plain"]
EMPTY_TABLE = b"lemma\n"
_ASIDES = ("attribute", "gloss", "other")
_HEADLESS = "holds forms, not headings"
_OPTION = re.compile(r' \(see --\w+\)| To fill one, give --columns ".*"\.|,? or leave one out as .*(?=\.)')
_NO_LAYOUT = (
    "these roles make no table of forms. It needs a lemma or a gloss, and either columns of forms, or one form with "
    "its features. A word a column has features and lemmas."
)


class OpenedFile:
    """It never changes, so threads may share it."""

    def __init__(
        self, data: bytes, name: str, *, encoding: str, columns: str | None, sheet: str | None, max_slots: int
    ) -> None:
        """`columns` and `sheet` are as for `Table`. No data is a new table."""
        self.name, self.max_slots, self.digest = name, max_slots, hashlib.sha256(data).hexdigest()[:16]
        self.problem, self.notes = "", list[str]()
        """Why it is not read as an inflection table, and the choices that reading made."""
        is_csv = format_suffix(name) == ".csv"
        stream = io.BytesIO(data or BOM_UTF8 * is_csv + EMPTY_TABLE)  # Without the mark, Excel misreads a CSV file.
        check = partial(check_size, wanted=sheet, columns=columns, max_slots=max_slots, path=name)
        sheets = files.read_sheets(stream, encoding, name, check)
        if sheets and isinstance(sheets[0], TextSheet):
            sheets = [as_one_column(sheets[0], stream.getvalue(), encoding, name)]
        self.sheet_names = [one.name for one in sheets if one.name]
        sheets = files.named_sheets(sheets, sheet, name)
        roles = listed_roles(columns or "")
        grid = None if set(roles) == {"other"} else self._as_forms(sheets, columns)
        self.grid = grid or self._as_plain(sheets, roles)
        self.column_keys = column_keys(self.grid)
        self.word_keys = word_keys(self.grid, self.column_keys)
        self.key_texts = {word: str(key) for word, key in self.word_keys.items()}

    @property
    def kind(self) -> Kind:
        layout = self.grid.layout
        if layout.features:
            return "turned" if layout.words else "wide" if layout.cells else "long"
        return "plain" if layout.lemma is None and not layout.cells else "wide"

    @property
    def roles(self) -> list[Role]:
        """That of each column of the sheet, such that giving them as `columns` reads it the same."""
        layout, width = self.grid.layout, self.grid.sheet.width
        roles: list[Role] = [] if self.kind == "plain" else [role for _, role in layout.columns(())]
        if layout.lemma is not None and (layout.lemma not in layout.cells or "gloss" not in roles):
            roles[layout.lemma] = "lemma"
        roles += ["other" for _ in range(len(roles), width)]
        return ["gloss" if role == "unclear" else role for role in roles[:width]]

    @cached_property
    def is_decomposed(self) -> bool:
        """Whether the file writes accents apart from their letters."""
        return is_decomposed(text for row in self.grid.sheet.rows for text in row)

    def _as_forms(self, sheets: Sequence[Sheet], columns: str | None) -> Arrangement | None:
        try:
            sheet, layout = choose_sheet(sheets, None, columns, self.name)
            grid = _arranged(RevisedSheet(sheet), layout, self.max_slots, self.name)
            slots = [slot for slot, _ in grid.slots(self.max_slots, self.name)]
        except TooManySlotsError:
            raise
        except QuartumError as error:
            is_meant = columns or any(speaks_of_grammar(one.rows[:TOP_ROWS]) for one in sheets)
            if is_meant or _HEADLESS in str(error):
                self.problem = _in_words_of_page(error, self.name)
            return None
        header = () if layout.header is None else sheet.rows[layout.header]
        if not columns and not holds_forms(header, slots):
            return None
        notes = describe_choices(sheet, layout, layout.columns(header), slots, ())
        self.notes = [_OPTION.sub("", note) for note in notes]
        return grid

    def _as_plain(self, sheets: Sequence[Sheet], roles: list[Role]) -> Arrangement:
        """Or, for lemmas with no column of forms yet, as the start of a wide table."""
        sheet = RevisedSheet(next((one for one in sheets if any(map(count_texts, one.rows))), sheets[0]))
        filled = [row for row in range(len(sheet.rows)) if count_texts(sheet.rows[row])]
        if not filled:
            raise QuartumError("there is nothing in it.", path=self.name)
        if len(filled) * sheet.width > self.max_slots:
            raise TooManySlotsError(self.max_slots, self.name)
        if layout := _without_forms(sheet, filled[0], roles):
            self.problem = ""
            return WordPerRow(sheet, layout, filled[1:])
        self.notes = [] if roles else ["Read as a plain table, with no forms. Layout can say otherwise."]
        extent = find_extent(sheet, self.name)
        body = [row for row in filled if sheet.lines[row] in extent.lines]
        header = sheet.lines.index(extent.header.line) if extent.header else None
        asides = {at: Column(extent.heading(at), "other") for at in range(sheet.width)}
        return WordPerRow(sheet, Layout(header, body[0] if body else filled[-1] + 1, None, asides=asides), body)


def _arranged(sheet: RevisedSheet, layout: Layout, max_slots: int, name: str) -> Arrangement:
    if layout.words:
        return WordPerColumn(sheet, layout)
    if layout.features:
        return StackedRows(sheet, layout, max_slots, name)
    rows = sheet.rows
    titles = () if layout.lemma is None else subheadings(rows, layout.start, layout.lemma)
    body = (row for row in range(layout.start, len(rows)) if is_content(rows[row]) and row not in titles)
    return WordPerRow(sheet, layout, (row for row in body if rows[row] != rows[layout.header or 0]))


def _without_forms(sheet: Sheet, header: int, given: list[Role]) -> Layout | None:
    """The layout of lemmas beside nothing but attributes, glosses and notes."""
    headings = [cell(sheet.rows[header], at) for at in range(len(sheet.rows[header]))]
    lemmas = columns_named(headings, ("lemma", "lexeme"))
    named: list[Role | None] = ["lemma" if at in lemmas[:1] else named_role(text) for at, text in enumerate(headings)]
    roles: Sequence[Role | None] = given or named
    if roles.count("lemma") != 1 or not {"lemma", *_ASIDES}.issuperset(roles):
        return None
    asides = {at: Column(cell(headings, at), role) for at, role in enumerate(roles) if role and role != "lemma"}
    return Layout(header, header + 1, roles.index("lemma"), asides=asides)


def _in_words_of_page(error: QuartumError, name: str) -> str:
    """The message without the file's name and the options of commands."""
    cause = str(error).removeprefix(name).lstrip(":, ").replace(f" {COLUMNS_ADVICE}", "")
    return _NO_LAYOUT if "--columns needs" in cause else _OPTION.sub("", cause)
