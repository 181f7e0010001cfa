"""`quartum transform`."""

import codecs
import sys
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from click.exceptions import Exit

from quartum.base.errors import QuartumError
from quartum.cli.console import NOTHING_FOUND, harmless, note
from quartum.cli.options import Encoding, Explain, Json
from quartum.cli.parameters import Argument, Option
from quartum.cli.table_options import SheetName

if TYPE_CHECKING:
    from quartum.columns.completion import Completion, Listener
    from quartum.columns.files import SheetTable, TextTable


def transform(
    path: Annotated[
        Path | None,
        Argument(metavar="TABLE", help="CSV, TSV or a workbook. With --examples, lines of text; else standard input."),
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="The file to write; standard output without it.")
    ] = None,
    sources: Annotated[
        list[str] | None,
        Option("--from", metavar="COLUMNS", help="The columns to read, by heading, letter or number, as in `A,C`."),
    ] = None,
    target: Annotated[str | None, Option("--to", metavar="COLUMN", help="The column to complete.")] = None,
    examples: Annotated[
        Path | None,
        Option("--examples", metavar="FILE", help="A table of inputs and their results, to transform lines by."),
    ] = None,
    explain: Explain = False,
    as_json: Json = False,
    header: Annotated[
        int | None, Option("--header", min=0, metavar="LINE", help="The line of the headings, if misread; 0 for none.")
    ] = None,
    sheet: SheetName = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Complete a column from the one or two results typed into it.

    Given cells never change, and a row that does not fit stays empty. --explain and --json list the results.

    Example: `quartum transform people.csv -o done.csv`
    """
    from quartum.cli.transform_report import lister, report
    from quartum.columns.choosing import Choices
    from quartum.columns.files import open_for_completion
    from quartum.formats.tables import check_table_target

    output = None if str(output) == "-" else output
    if output is not None:
        check_table_target(output)
    listener = lister(as_json=as_json) if explain or as_json else None
    choices = Choices(target, sources or (), header, examples_only=examples is not None)
    if examples is not None:
        _check_lines(path := path or Path("-"), examples, output)
        with open_for_completion(examples, choices, encoding, sheet) as table:
            completion = _complete_lines(table, path, output, encoding, listener)
    elif path is not None:
        with open_for_completion(path, choices, encoding, sheet) as table:
            completion = _complete_table(table, output, encoding, listener)
    else:
        raise QuartumError("name a table with a partly filled column, or give --examples for lines on standard input.")
    sys.stdout.flush()
    for line in report(completion, table.sheet_name, of_lines=examples is not None):
        note(line)
    if not completion.tally.filled:
        raise Exit(NOTHING_FOUND)


def _complete_table(
    table: "TextTable | SheetTable", output: Path | None, encoding: str, listener: "Listener | None"
) -> "Completion":
    from quartum.columns.completion import Completion
    from quartum.columns.conflicts import refuse_conflicts
    from quartum.columns.files import naming
    from quartum.columns.plan import Plan
    from quartum.formats.tables import write_table_blocks

    if table.sheet_name and output is None and listener is None:
        raise QuartumError("name the file to write with -o, or list the results with --explain.", path=table.path)
    with naming(table.path, table.sheet_name):
        completion = Completion(Plan.best(table.task), table.survey.fixed, listener)
        refuse_conflicts(table, completion.plan.read_columns)
    if output is not None:
        write_table_blocks(output, table.render(completion, output, note))
    elif listener is None:
        _print_bytes(table.render(completion, "", note), encoding)
    else:
        deque(map(completion.results, table.blocks()), maxlen=0)
    return completion


def _check_lines(path: Path, examples: Path, output: Path | None) -> None:
    from quartum.formats.overwriting import would_replace
    from quartum.formats.tables import WORKBOOK_SUFFIXES
    from quartum.formats.text import format_suffix

    if str(path) == str(examples) == "-":
        raise QuartumError("the examples and the lines cannot both come from standard input. Name a file for one.")
    if output is not None and format_suffix(output) in WORKBOOK_SUFFIXES:
        raise QuartumError("with --examples, the results are lines of text. Name a .txt file.", path=output)
    if output is not None and would_replace(output, path):
        raise QuartumError("writing here would replace the lines that are read. Name another output.", path=output)


def _complete_lines(
    examples: "TextTable | SheetTable", path: Path, output: Path | None, encoding: str, listener: "Listener | None"
) -> "Completion":
    from quartum.columns.conflicts import refuse_conflicts
    from quartum.columns.files import naming
    from quartum.columns.lines import Lines, as_lines
    from quartum.formats.tables import write_table_blocks
    from quartum.formats.text import open_text

    with open_text(path, encoding, newline="") as text:
        lines = Lines(text, examples.task, path)
        with naming(examples.path, examples.sheet_name):
            completion = lines.learn(listener)
            refuse_conflicts(examples, [examples.task.sources[index] for index in completion.plan.read_columns])
        results = map(completion.results, lines.blocks)
        if output is not None:
            write_table_blocks(output, as_lines(results, output))
        elif listener is None:
            _print_bytes(as_lines(results), "utf-8")
        else:
            deque(results, maxlen=0)
    return completion


def _print_bytes(blocks: Iterable[bytes], encoding: str) -> None:
    if not sys.stdout.isatty():
        sys.stdout.buffer.writelines(blocks)
        return
    for text in codecs.iterdecode(blocks, encoding):
        print(harmless(text.replace("\r\n", "\n")), end="")
