"""A table file with one column to complete. Text is streamed, and a workbook is changed in place."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from quartum.base.errors import QuartumError
from quartum.columns.choosing import Choices, NoColumnError, choose_task, follows
from quartum.columns.completion import Completion
from quartum.columns.survey import Survey
from quartum.columns.task import Task
from quartum.formats import tables
from quartum.formats.blocks import Block
from quartum.formats.delimited import FORMULA_SIGNS
from quartum.formats.file_kinds import stream_kind
from quartum.formats.table_sheet import CellEdit, CellEdits, Sheet, check_span
from quartum.formats.table_stream import TextStream
from quartum.formats.text import PathName, format_suffix


@dataclass
class TextTable:
    text: TextStream
    survey: Survey
    task: Task
    path: PathName
    sheet_name = ""

    def render(self, completion: Completion, target: PathName, note: tables.Note) -> Iterable[bytes]:
        """The completed file, in the format that the name `target` asks for."""
        column, filled = self.task.target, completion.of_blocks(self.text.blocks())
        rows = (_with_texts(block, texts, column) for block, texts in filled)
        if format_suffix(target) in tables.WORKBOOK_SUFFIXES:
            check_span(self.survey.height * len(self.survey.filled), str(target), self.path)
            return [tables.as_new_workbook([row for block in rows for row in block], target)]
        if tables.converts(self.text.separator, self.path, target):
            return tables.as_new_text(rows, target)
        results = ((one.text(column), one.written) for one in self.task.examples)
        bare_signs = {text[0] for text, row in results if text.startswith(FORMULA_SIGNS) and f"'{text[0]}" not in row}
        return self.text.rewrite(filled, column, bare_signs)

    def blocks(self) -> Iterable[Block]:
        return self.text.blocks()


@dataclass
class SheetTable:
    sheet: Sheet
    survey: Survey
    task: Task
    path: PathName

    @classmethod
    def of(cls, sheet: Sheet, choices: Choices, path: PathName) -> "SheetTable":
        fixed = {(sheet.lines[row], column) for row, column in sheet.fixed}
        survey = Survey([Block(sheet.lines, sheet.rows)], fixed, path)
        with naming(path, sheet.name):
            return cls(sheet, survey, choose_task(survey, choices), path)

    @property
    def sheet_name(self) -> str:
        return self.sheet.name

    def edits(self, completion: Completion) -> CellEdits:
        """Each result is a number or a date where the first example is one."""
        texts, like = enumerate(completion.results(*self.blocks())), self.task.examples[0].line
        return {(row, self.task.target): CellEdit(text, like=like) for row, text in texts if text}

    def render(self, completion: Completion, target: PathName, note: tables.Note) -> Iterable[bytes]:
        return [tables.render_as(self.sheet, self.edits(completion), self.path, target, note)]

    def blocks(self) -> Iterable[Block]:
        return [Block(self.sheet.lines, self.sheet.rows)]


@contextmanager
def open_for_completion(
    path: PathName, choices: Choices, encoding: str = "utf-8", sheet: str | None = None
) -> Iterator[TextTable | SheetTable]:
    with tables.open_table(path, any_size=True) as stream:
        if stream_kind(stream) is not None:
            stream.seek(0)
            yield _choose_sheet(
                tables.named_sheets(tables.read_sheets(stream, encoding, path), sheet, path), choices, path
            )
            return
        if sheet is not None:
            raise QuartumError("it is text, and has no sheets. Drop --sheet.", path=path)
        text = TextStream(stream, encoding, path)
        survey = Survey(text.blocks(), path=path)
        with naming(path):
            task = choose_task(survey, choices)
        yield TextTable(text, survey, task, path)


@contextmanager
def naming(path: PathName, sheet: str = "") -> Iterator[None]:
    """Adds the file and the sheet to an error about a table."""
    try:
        yield
    except QuartumError as error:
        kind = NoColumnError if isinstance(error, NoColumnError) else QuartumError
        raise kind(f"sheet {sheet!r}: {error}" if sheet else str(error), path=path) from None


def _choose_sheet(sheets: Sequence[Sheet], choices: Choices, path: PathName) -> SheetTable:
    """The first with a column that follows from the others, or else the first with one that is partly filled."""
    failures, found = [], []
    for sheet in sheets:
        try:
            found.append(SheetTable.of(sheet, choices, path))
        except NoColumnError as error:
            failures.append((len(sheet.rows), error))
            continue
        if len(sheets) == 1 or follows(found[-1].task):
            return found[-1]
    if not found:
        raise max(failures, key=lambda failure: failure[0])[1]
    return found[0]


def _with_texts(block: Block, texts: Sequence[str | None], column: int) -> Iterator[list[str]]:
    for cells, text in zip(block.rows, texts, strict=True):
        row = [*cells, *[""] * (column + 1 - len(cells))]
        row[column] = text or row[column]
        yield row
