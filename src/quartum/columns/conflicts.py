"""One input with two results, anywhere in a table of any length."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import compress

from quartum.base.errors import QuartumError
from quartum.columns.files import SheetTable, TextTable
from quartum.columns.survey import Record
from quartum.columns.task import is_example
from quartum.programs.examples import composed

# With min(), SQLite takes a bare column from the row that has the least value.
_FIRST_CONFLICT = """
    SELECT first.line, min(given.line)
    FROM (SELECT input, result, min(line) AS line FROM given GROUP BY input HAVING count(*) > 1) AS first
    JOIN given ON given.input = first.input AND given.result != first.result
"""


def refuse_conflicts(table: TextTable | SheetTable, read: Sequence[int]) -> None:
    """Compare all the given rows, if the survey kept only some. `read` are the columns that the results come from.

    Only their hashes are held, in a temporary database that spills to disk.
    """
    task = table.task
    if table.survey.filled[task.target] == sum(bool(one.text(task.target)) for one in table.survey.records):
        return
    columns = task.telling(read) or task.sources
    hashes = (
        (one.line, hash(texts), hash(composed(one.text(task.target))))
        for one in _examples(table)
        if any(texts := tuple([composed(one.text(column)) for column in columns]))
    )
    try:
        with closing(sqlite3.connect("")) as database:
            database.execute("CREATE TABLE given (line INTEGER, input INTEGER, result INTEGER)")
            database.executemany("INSERT INTO given VALUES (?, ?, ?)", hashes)
            database.execute("CREATE INDEX by_input ON given (input, result, line)")
            lines = database.execute(_FIRST_CONFLICT).fetchone()
    except sqlite3.OperationalError as error:
        raise QuartumError(f"its examples cannot be compared: {error}. Make room in the temporary folder.") from None
    if None not in lines:
        replace(task, examples=[one for one in _examples(table) if one.line in lines]).refuse_conflicts(columns)


def _examples(table: TextTable | SheetTable) -> Iterator[Record]:
    """As among the kept rows, formulas and merged cells count only if no result is typed."""
    task, fixed = table.task, table.survey.fixed
    are_typed = any((one.line, task.target) not in fixed for one in task.examples)
    for block in table.blocks():
        for line, cells in compress(zip(block.lines, block.rows, strict=True), block.column(task.target)):
            record = Record(line, cells)
            if is_example(record, task.extent, task.target) and not (are_typed and (line, task.target) in fixed):
                yield record
