"""Paralex says in the column `epistemic_tag` which forms were predicted."""

from collections.abc import Sequence

from quartum.formats.headers import Row, cell, columns_named
from quartum.formats.table_sheet import CellEdit
from quartum.tables.layout import Layout
from quartum.tables.rows import is_content


def tag_generated(rows: Sequence[Row], layout: Layout, generated: Sequence[int]) -> dict[tuple[int, int], CellEdit]:
    """Tags for the rows that were filled, if the table is Paralex. One without the column gains it."""
    if layout.header is None or not generated or not columns_named(rows[layout.header], ("orth form", "phon form")):
        return {}
    changes = {}
    if found := columns_named(rows[layout.header], ("epistemic tag",)):
        column = found[0]
    else:
        column = max(map(len, rows))
        changes = {(row, column): CellEdit("") for row in range(layout.start, len(rows)) if is_content(rows[row])}
        changes[layout.header, column] = CellEdit("epistemic_tag")
    for row in generated:
        tags = filter(None, [*cell(rows[row], column).split("|"), "generated"])
        changes[row, column] = CellEdit("|".join(dict.fromkeys(tags)))
    return changes
