"""`quartum ask`, and `quartum merge`, which takes the answers back."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from click.exceptions import Exit

from quartum.base.errors import QuartumError
from quartum.cli.console import NOTHING_FOUND, note, print_json, progress_bar
from quartum.cli.options import Encoding, Json, LanguagePath, OutputFile, Top
from quartum.cli.parameters import Argument, Option
from quartum.cli.table_options import Columns, SheetName, TablePath, count, load_language, read_table
from quartum.cli.table_output import record, show_rows
from quartum.language.words import word_names

if TYPE_CHECKING:
    from quartum.language.classes.principal_parts import PrincipalPart

LISTED_CONFLICTS = 20


def ask(
    path: TablePath,
    top: Top = 20,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="A sheet to take to a speaker: .xlsx, .csv or .tsv.")
    ] = None,
    parts: Annotated[
        bool, Option("--principal-parts", help="List instead the cells that best predict the rest.")
    ] = False,
    language: LanguagePath = None,
    as_json: Json = False,
    columns: Columns = None,
    sheet: SheetName = None,
    encoding: Encoding = "utf-8",
) -> None:
    """List the gaps whose answers would most improve all the other guesses, each with its guess and a reason.

    `quartum merge` puts the answers on a sheet into the table.

    Example: `quartum ask verbs.csv --top 30 -o questions.xlsx`
    """
    from quartum.language.ask import queries
    from quartum.language.classes.principal_parts import principal_parts
    from quartum.tables.questions import check_sheet_target, write_questions

    if parts and (output or language):
        raise QuartumError("--principal-parts reads the table alone and writes no sheet. Leave out -o and --language.")
    table = read_table(path, encoding, columns, sheet)
    entries = table.entries
    if parts:
        _show_parts(principal_parts(entries), as_json)
        return
    if output is not None:
        check_sheet_target(output, table)
    with progress_bar() as progress:
        found = queries.ask(entries, top=top, language=load_language(language), progress=progress)
    if not found:
        note("Nothing to ask. A gap is an empty cell, or a row whose form is empty.")
        raise Exit(NOTHING_FOUND)

    if output is not None:
        write_questions(found, table, output)
    if as_json:
        for one in found:
            print_json(record(one))
    else:
        names = word_names(entry.word for entry in entries)
        rows = ((names[one.word], one.features, one.guess, f"{one.confidence:.2f}", one.reason) for one in found)
        show_rows(("lemma", "features", "guess", "confidence", "reason"), rows)
        if cells := [part.features or "the lemma" for part in principal_parts(entries)]:
            note(f"Principal parts: {', '.join(cells)}.")
    if output is not None:
        note(f"Write the answers under `form` in {output}, then put them into the table with `quartum merge`.")


def _show_parts(parts: list["PrincipalPart"], as_json: bool) -> None:
    if not parts:
        note("Too few words have forms in the same cells to tell which cells predict which.")
        raise Exit(NOTHING_FOUND)
    if as_json:
        for part in parts:
            print_json(part._asdict())
    else:
        rows = ((part.features or "lemma", f"{part.accuracy:.2f}", ", ".join(part.predicts)) for part in parts)
        show_rows(("principal part", "accuracy so far", "predicts best"), rows)


def merge(
    path: TablePath,
    answers: Annotated[Path, Argument(metavar="ANSWERS", help="A sheet from `quartum ask`, with forms written in.")],
    output: OutputFile,
    as_json: Json = False,
    columns: Columns = None,
    sheet: SheetName = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Put the answers on a sheet from `quartum ask` into the table's gaps. No given form is changed.

    Example: `quartum merge verbs.csv questions.xlsx -o verbs.csv`
    """
    from quartum.formats.tables import check_table_target
    from quartum.tables.questions import merge_answers

    check_table_target(output)
    table, replies = merge_answers(read_table(path, encoding, columns, sheet), answers)
    table.write(output, on_note=note)
    for reply in replies if as_json else ():
        print_json(reply._asdict())
    left_out = [reply for reply in replies if reply.problem]
    for reply in left_out[:LISTED_CONFLICTS]:
        note(f"{answers}:{reply.line}: left out {reply.form}, as {reply.problem}.")
    of_rest = f", and left out {len(left_out):,}" if left_out else ""
    note(f"Added {count(sum(reply.added for reply in replies), 'answer')}{of_rest}.")
