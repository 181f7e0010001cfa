"""`quartum fill`."""

import sys
from pathlib import Path
from typing import Annotated

import quartum
from quartum.base.errors import QuartumError
from quartum.cli.console import harmless, note, progress_bar
from quartum.cli.options import Encoding, Explain, Json, LanguagePath, VectorsPath
from quartum.cli.parameters import Option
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


def fill(
    path: TablePath,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="The file to write; standard output without it.")
    ] = None,
    language: LanguagePath = None,
    min_confidence: Annotated[
        float, Option("--min-confidence", min=0, max=1, metavar="P", help="Leave less certain cells empty.")
    ] = 0.0,
    plain: Annotated[
        bool, Option("--plain", help="Write only the forms into a workbook, with no tints or comments.")
    ] = False,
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
    from quartum.language import filling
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
    phon_entries = table.phon_entries if output is not None or to_stdout else []
    phon_gaps = sum(not entry.form for entry in phon_entries)
    shows_marks = output is not None and table.is_workbook(output) and not plain
    with progress_bar() as progress:
        guesses = filling.fill(entries, language=known, attested=attested, progress=progress)
        phon_guesses = filling.fill(phon_entries, progress=progress) if phon_gaps else []
        suspects = worth_marking(quartum.audit(entries, language=known, progress=progress)) if shows_marks else []
    supported = [guess for guess in guesses if guess]
    allowed = [guess for guess in supported if table.allows(guess.form)]
    filled = [guess for guess in allowed if guess.confidence >= min_confidence]
    phon_filled = [
        guess
        for guess in phon_guesses
        if guess and guess.confidence >= min_confidence and table.allows(guess.form, phon=True)
    ]
    if output is not None:
        table.write(output, filled=filled, suspects=suspects, phon_filled=phon_filled, plain=plain, on_note=note)
    if to_stdout:
        _print_table(table.to_bytes(filled=filled, phon_filled=phon_filled, on_note=note), encoding)
    elif explain or as_json:
        show_inflections(filled, explain=explain, as_json=as_json)

    gaps = sum(not entry.form for entry in entries)
    doubtful = sum(guess.confidence < LIKELY for guess in filled)
    of_doubts = f", {doubtful:,} with confidence under {LIKELY}" if doubtful else ""
    note(f"Filled {len(filled):,} of {count(gaps, 'gap')}{of_doubts}.")
    if phon_gaps:
        note(f"In phon_form, filled {len(phon_filled):,} of {count(phon_gaps, 'gap')} of the words that have any.")
    elif not gaps:
        note("A gap is an empty cell, or a row whose form is empty. No rows are added.")
    left_empty = {
        "below --min-confidence": len(allowed) - len(filled),
        "the package's constraints forbid the form": len(supported) - len(allowed),
        "nothing supports a form": gaps - len(supported),
    }
    for cause, cells in left_empty.items():
        if cells:
            note(f"Left empty, as {cause}: {cells:,}.")
    if suspects:
        note(f"Marked {count(len(suspects), 'suspect')}.")


def _print_table(data: bytes, encoding: str) -> None:
    if sys.stdout.isatty():
        print(harmless(data.decode(encoding).replace("\r\n", "\n")).rstrip("\n"))
    else:
        sys.stdout.buffer.write(data)
