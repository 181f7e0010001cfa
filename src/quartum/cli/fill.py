"""`quartum fill`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from quartum.cli.console import harmless, note, progress_bar
from quartum.cli.options import Encoding, Explain, Json, LanguagePath, VectorsPath
from quartum.cli.table_options import (
    Columns,
    SheetName,
    TablePath,
    WordsPath,
    count,
    load_attested,
    load_language,
    read_table,
)
from quartum.cli.table_output import show_inflections
from quartum.errors import QuartumError


def fill(
    path: TablePath,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="The file to write; standard output without it.")
    ] = None,
    language: LanguagePath = None,
    min_confidence: Annotated[
        float, Option("--min-confidence", min=0, max=1, metavar="P", help="Leave less certain cells empty.")
    ] = 0.0,
    vectors: VectorsPath = None,
    words: WordsPath = None,
    explain: Explain = False,
    as_json: Json = False,
    columns: Columns = None,
    sheet: SheetName = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Fill the gaps of a table, keeping its layout and every given form.

    An .xlsx output shows confidence, reasons and suspects. --explain and --json list the filled cells.

    Example: `quartum fill verbs.csv -o filled.xlsx`
    """
    from quartum.formats.tables import check_table_target
    from quartum.language import auditing, filling
    from quartum.tables.marks import LIKELY, worth_marking

    if str(output) == "-":
        output = None
    if output is not None:
        check_table_target(output)
    table = read_table(path, encoding, columns, sheet)
    to_stdout = output is None and not explain and not as_json
    if to_stdout and table.is_workbook():
        raise QuartumError("name the file to write with -o, or list the filled cells with --explain.", path=path)
    entries, known, attested = table.entries, load_language(language), load_attested(vectors, words, encoding)
    with progress_bar() as progress:
        guesses = filling.fill(entries, language=known, attested=attested, progress=progress)
        marked = output is not None and table.is_workbook(output)
        suspects = worth_marking(auditing.audit(entries, language=known, progress=progress)) if marked else []
    supported = [guess for guess in guesses if guess]
    filled = [guess for guess in supported if guess.confidence >= min_confidence]
    if output is not None:
        table.write(output, filled=filled, suspects=suspects)
    if not to_stdout:
        show_inflections(filled if explain or as_json else [], explain=explain, as_json=as_json)
    elif sys.stdout.isatty():
        print(harmless(table.to_bytes(filled=filled).decode(encoding).replace("\r\n", "\n")).rstrip("\n"))
    else:
        sys.stdout.buffer.write(table.to_bytes(filled=filled))

    gaps = sum(not entry.form for entry in entries)
    doubtful = sum(guess.confidence < LIKELY for guess in filled)
    note(
        f"Filled {len(filled):,} of {count(gaps, 'gap')}"
        + (f", {doubtful:,} with confidence under {LIKELY}." if doubtful else ".")
    )
    if not gaps:
        note("A gap is an empty cell, or a row whose form is empty. No rows are added.")
    if len(supported) > len(filled):
        note(f"Left empty, as below --min-confidence: {len(supported) - len(filled):,}.")
    if gaps > len(supported):
        note(f"Left empty, as nothing supports a form: {gaps - len(supported):,}.")
    if suspects:
        note(f"Marked {count(len(suspects), 'suspect')}.")
