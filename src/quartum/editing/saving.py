"""The edited file, with its guesses and, in a workbook, their tints."""

import unicodedata
from collections.abc import Iterable, Mapping

from quartum.editing.arrangement import Cell
from quartum.editing.replay import EditedTable
from quartum.formats import tables as files
from quartum.formats.revision import Place
from quartum.formats.table_sheet import CellEdit, CellEdits
from quartum.language.entries import Inflection, Suspect
from quartum.tables import paralex
from quartum.tables.marks import mark_filled, mark_suspect


def file_bytes(
    table: EditedTable,
    guesses: Mapping[Cell, Inflection],
    suspects: Iterable[tuple[Cell, Place, Suspect]],
    *,
    tints: bool,
    as_workbook: bool,
) -> bytes:
    """Earlier marks of suspects go, as do those of the cells that were set. Without `tints`, all our marks go."""
    grid, target = table.grid, "table.xlsx" if as_workbook and not table.grid.sheet.name else ""
    marks: CellEdits = {place: CellEdit() for cell in table.edited for place in grid.places(*cell)}
    marks |= {place: mark_suspect(suspect) for _, place, suspect in suspects}
    fills = _fills(table, guesses)
    marks |= fills
    if not tints:
        marks = {place: CellEdit(edit.text, like=edit.like) for place, edit in fills.items()}
    tags = paralex.tag_edits(grid.sheet.rows, grid.layout, {row for row, _ in fills})
    if not files.is_workbook(grid.sheet, target):
        tags = paralex.tags_in_use(tags, grid.sheet.rows, files.ignore)
    sheet, edits = grid.sheet.for_writing(marks | tags)
    return files.render_as(files.without_marks(sheet, edits, suspects_only=tints), edits, table.file.name, target)


def _fills(table: EditedTable, guesses: Mapping[Cell, Inflection]) -> CellEdits:
    """Where the results of a column are typed as numbers or dates, so are its guesses."""
    grid, fills = table.grid, {}
    models: dict[int, int] = {}
    for (word, column), guess in guesses.items():
        if column not in models:
            typed = (grid.places(one, column)[0] for one in grid.words if grid.text(one, column))
            is_of_forms = grid.columns[column].role == "forms"
            models[column] = 0 if is_of_forms else next((grid.sheet.lines[row] for row, _ in typed), 0)
        text = unicodedata.normalize("NFD", guess.form) if table.file.is_decomposed else guess.form
        for place in grid.places(word, column)[: 1 if grid.columns[column].role == "forms" else None]:
            fills[place] = mark_filled(guess)._replace(text=text, like=models[column])
    return fills
