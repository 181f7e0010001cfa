"""Read a table that holds no forms, such as a list of names that was pasted."""

import re
from contextlib import suppress

from quartum.base.errors import QuartumError
from quartum.columns.choosing import Choices, choose_task
from quartum.columns.extent import Extent, Outline
from quartum.columns.survey import Survey
from quartum.editing.kinds import speaks_of_grammar
from quartum.formats.blocks import Block
from quartum.formats.table_sheet import Sheet
from quartum.formats.table_text import TextSheet
from quartum.formats.tables import SEPARATOR_OF
from quartum.formats.text import format_suffix
from quartum.tables.headings import names_cell


def find_extent(sheet: Sheet, name: str) -> Extent:
    """The header and the entries of a plain table. Examples that it already has show them best.

    Failing those, a first row that looks like the rest is an entry: a user can work in that, and not in a header.
    """
    survey = Survey([Block(sheet.lines, sheet.rows)], path=name)
    with suppress(QuartumError):
        return choose_task(survey, Choices()).extent
    outline = Outline(survey)
    headed = outline.with_header() or outline.under(survey.records[0].line)
    if header := headed.header:
        heads_empty_column = any(header.text(at) and filled == 1 for at, filled in enumerate(survey.filled))
        if outline.looks_below(header.line).stands_out(header.cells) or (heads_empty_column and len(header.cells) > 1):
            return headed
    return outline.without_header()


def as_one_column(sheet: TextSheet, data: bytes, encoding: str, name: str) -> TextSheet:
    """The sheet with the separator that its name asks for, if it has one column: a second will need that.

    In a file that is named as TSV and has no tab, lines such as `King, Ada` are one column too.
    """
    named, width = SEPARATOR_OF.get(format_suffix(name), sheet.separator), max(map(len, sheet.rows), default=0)
    if named == sheet.separator or width > (2 if named == "\t" else 1):
        return sheet
    other = TextSheet(data, encoding, name, named)
    has_header = speaks_of_grammar(sheet.rows[:1]) or any(names_cell(text) for row in sheet.rows[:1] for text in row)
    is_prose = not any(re.search(rf"{re.escape(sheet.separator)}\S", text) for row in other.rows for text in row)
    return other if width < 2 or (is_prose and not has_header) else sheet
