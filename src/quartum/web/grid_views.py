"""What the routes of the editor take and give."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from quartum.editing.by_example import Lesson
from quartum.editing.edits import Edit, SetCell
from quartum.editing.opening import Kind, OpenedFile
from quartum.editing.replay import EditedTable
from quartum.editing.results import mended
from quartum.formats.headers import cell
from quartum.language.entries import MistakeKind
from quartum.tables.roles import Role
from quartum.web.limits import MAX_EDITS
from quartum.web.open_grids import Work

PREVIEWED_ROWS, LONGEST_PREVIEWED = 12, 200


class Edits(BaseModel):
    edits: list[Annotated[Edit, Field(discriminator="op")]] = Field(
        default=[], max_length=MAX_EDITS, description="The log, oldest first."
    )


class GuessesWanted(Edits):
    only: list[str] | None = Field(default=None, description="The keys of some words. They are guessed sooner.")


class FileWanted(Edits):
    guesses: bool = True
    min_confidence: float = Field(default=0, ge=0, le=1)
    tints: bool = True
    format: Literal["same", "xlsx"] = "same"


class StoredCorrections(BaseModel):
    stored: dict[str, dict[int, str]] = Field(description="By the `fingerprint` of POST /api/tables, then by slot.")


class OldCorrections(TypedDict):
    fingerprint: str | None
    edits: list[SetCell]


class Preview(TypedDict):
    rows: list[list[str]]
    header: int | None
    roles: list[Role]


class Opened(TypedDict):
    id: str
    digest: str
    workbook: bool
    sheets: list[str]
    sheet: str
    kind: Kind
    problem: str
    notes: list[str]
    preview: Preview


class GridColumn(TypedDict):
    key: str
    heading: str
    role: Role
    by_example: bool


class GridRow(TypedDict):
    key: str
    cells: list[str | None]
    edited: list[int]


class GridMisfit(TypedDict):
    edit: int
    what: str
    why: str


class EditedGrid(TypedDict):
    columns: list[GridColumn]
    rows: list[GridRow]
    misfits: list[GridMisfit]


class CellGuess(TypedDict):
    form: str
    confidence: float
    reason: str
    alternatives: tuple[tuple[str, float], ...]


class Learned(TypedDict):
    column: str
    description: str
    sources: list[str]
    filled: int
    unfit: int
    check: list[str]


class Guesses(TypedDict):
    words: dict[str, dict[str, CellGuess]]
    learned: list[Learned]


class CellSuspect(TypedDict):
    word: str
    column: str
    form: str
    suggestion: str
    mended: str
    suspicion: float
    reason: str
    kind: MistakeKind


def opened_view(file: OpenedFile, key: str) -> Opened:
    sheet, header = file.grid.sheet, file.grid.layout.header
    top = max(0, (header or 0) - PREVIEWED_ROWS // 2)
    rows = [
        [cell(row, at)[:LONGEST_PREVIEWED] for at in range(sheet.width)] for row in sheet.rows[top:][:PREVIEWED_ROWS]
    ]
    return Opened(
        id=key,
        digest=file.digest,
        workbook=bool(sheet.name),
        sheets=file.sheet_names,
        sheet=sheet.name,
        kind=file.kind,
        problem=file.problem,
        notes=file.notes,
        preview=Preview(rows=rows, header=None if header is None else header - top, roles=file.roles),
    )


def grid_view(table: EditedTable) -> EditedGrid:
    grid, is_plain = table.grid, table.file.kind == "plain"
    columns = [
        GridColumn(key=table.column_keys[at], heading=heading, role=role, by_example=table.by_example.get(at, is_plain))
        for at, (heading, role) in grid.columns.items()
    ]
    rows = {word: GridRow(key=table.word_keys[word], cells=grid.row(word), edited=[]) for word in grid.words}
    indexes = {column: index for index, column in enumerate(grid.columns)}
    for word, column in sorted(table.edited):
        if word in rows:
            rows[word]["edited"].append(indexes[column])
    misfits = [GridMisfit(edit=edit, what=what, why=why) for edit, what, why in table.misfits]
    return EditedGrid(columns=columns, rows=list(rows.values()), misfits=misfits)


def guesses_view(work: Work, only: Iterable[str] | None) -> Guesses:
    table, keys = work.table, set(only or ())
    numbers = None if only is None else frozenset(word for word, key in table.word_keys.items() if key in keys)
    words: dict[str, dict[str, CellGuess]] = {}
    for (word, column), one in work.guesses(numbers).items():
        guess = CellGuess(form=one.form, confidence=one.confidence, reason=one.reason, alternatives=one.alternatives)
        words.setdefault(table.word_keys[word], {})[table.column_keys[column]] = guess
    return Guesses(words=words, learned=[_learned(table, lesson) for lesson in work.lessons])


def _learned(table: EditedTable, lesson: Lesson) -> Learned:
    return Learned(
        column=table.column_keys[lesson.column],
        description=lesson.description,
        sources=[table.column_keys[column] for column in lesson.sources],
        filled=len(lesson.guesses),
        unfit=lesson.unfit,
        check=[table.word_keys[word] for word in lesson.check],
    )


def suspects_view(work: Work) -> list[CellSuspect]:
    table = work.table
    return [
        CellSuspect(
            word=table.word_keys[word],
            column=table.column_keys[column],
            form=one.form,
            suggestion=one.suggestion,
            mended=mended(table.grid.text(word, column) or "", one),
            suspicion=one.suspicion,
            reason=one.reason,
            kind=one.kind,
        )
        for (word, column), one in dict.fromkeys((cell, one) for cell, _, one in work.suspects)
    ]
