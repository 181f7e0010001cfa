"""The places in a sheet where a form stands or could stand."""

from collections.abc import Iterator
from typing import NamedTuple

from quartum.errors import QuartumError
from quartum.formats.headers import Row, cell
from quartum.formats.table_sheet import Sheet
from quartum.formats.text import PathName
from quartum.tables.columns import values
from quartum.tables.layout import Layout
from quartum.tables.notation import NOT_RECORDED, part_of_speech
from quartum.tables.rows import carried_labels, is_content, subheadings

MAX_SLOTS = 2_000_000


class Slot(NamedTuple):
    lemma: str
    features: str
    text: str
    """As the file has it: a form, its variants, a gap, or a mark that the form does not exist."""
    line: int
    """The line of a text file or the row of a sheet, from 1."""
    column: int
    """From 0."""


def find_slots(sheet: Sheet, layout: Layout, path: PathName) -> Iterator[Slot]:
    header = None if layout.header is None else sheet.rows[layout.header]
    parts = {column: part_of_speech(features) for column, features in layout.cells.items()}
    titles = subheadings(sheet.rows, layout.start, layout.lemma) if layout.cells else ()
    body = [at for at in range(layout.start, len(sheet.rows)) if is_content(sheet.rows[at]) and at not in titles]
    if len(body) * max(1, len(layout.cells), len(layout.words)) > MAX_SLOTS:
        raise QuartumError(f"a table may have {MAX_SLOTS:,} forms and gaps at most. Split it.", path=path)
    if layout.words:
        yield from _turned_slots(sheet, layout, body)
        return
    for index in body:
        row, line = sheet.rows[index], sheet.lines[index]
        if row == header:  # Joined files repeat it.
            continue
        labels = [label for column in layout.features if (label := cell(row, column))]
        lemma = cell(row, layout.lemma)
        if layout.form is not None:
            cells = {layout.form: ";".join(labels)}
            if not labels and (lemma or cell(row, layout.form)):
                cause = f"no features in column {layout.features[0] + 1}. Add them, or start a note with #."
                raise QuartumError(cause, path=path, line=line)
        else:
            own = _cells_of_word(row, layout.cells, parts)
            cells = {column: ";".join([*labels, heading]) for column, heading in own.items()} if labels else own
            if header and not sheet.name and cell(row, len(header)):
                cause = "more cells than the header has. Quote the cell that holds a separator, or add a heading."
                raise QuartumError(cause, path=path, line=line)
        if lemma:
            yield from (Slot(lemma, features, cell(row, column), line, column) for column, features in cells.items())
        elif any(values([row], column) for column in cells):
            raise QuartumError(f"a form without a lemma. Add one in column {layout.lemma + 1}.", path=path, line=line)


def _turned_slots(sheet: Sheet, layout: Layout, body: list[int]) -> Iterator[Slot]:
    for index, labels in zip(body, carried_labels((sheet.rows[at] for at in body), layout.features), strict=True):
        for column, lemma in layout.words.items() if labels else ():
            yield Slot(lemma, ";".join(labels), cell(sheet.rows[index], column), sheet.lines[index], column)


def _cells_of_word(row: Row, cells: dict[int, str], parts: dict[int, str]) -> dict[int, str]:
    """Where nouns and verbs share a sheet, a noun has no gaps under the headings of verbs."""
    own = {parts[column] for column in cells if cell(row, column) not in NOT_RECORDED} - {""}
    return {column: features for column, features in cells.items() if not own or parts[column] in ("", *own)}
