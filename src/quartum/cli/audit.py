"""`quartum audit`."""

from pathlib import Path
from typing import Annotated

from click.exceptions import Exit

from quartum.base.errors import QuartumError
from quartum.cli.console import NOTHING_FOUND, note, print_json, progress_bar
from quartum.cli.options import Encoding, Json, LanguagePath, Top
from quartum.cli.parameters import Option
from quartum.cli.table_options import Columns, SheetName, TablePath, count, load_language, read_table
from quartum.cli.table_output import record, show_rows
from quartum.language.entries import OF_LEMMA
from quartum.language.words import word_names


def audit(
    path: TablePath,
    top: Top = 20,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="A workbook to write, with the suspects marked.")
    ] = None,
    language: LanguagePath = None,
    as_json: Json = False,
    columns: Columns = None,
    sheet: SheetName = None,
    encoding: Encoding = "utf-8",
) -> None:
    """List the likeliest mistakes of a table, each with a suggestion, a reason and its kind.

    The kinds are typo, look-alike (a letter from another script), swapped, shifted and pasted.

    Example: `quartum audit verbs.csv --top 5`
    """
    from quartum.formats.tables import check_table_target
    from quartum.language.audit import suspects as auditing

    table = read_table(path, encoding, columns, sheet)
    if output is not None:
        check_table_target(output)
        if not table.is_workbook(output):
            raise QuartumError("only a workbook can show marks. Name an .xlsx file.", path=output)
    entries = table.entries
    with progress_bar() as progress:
        suspects = auditing.audit(entries, language=load_language(language), progress=progress)[:top]
    if output is not None:
        table.write(output, suspects=suspects, on_note=note)
    if not suspects:
        note(f"No suspects among {count(sum(bool(entry.form) for entry in entries), 'form')}.")
        raise Exit(NOTHING_FOUND)

    lines = {(slot.word, *entry[1:]): slot.line for slot in reversed(table.slots) for entry in slot.entries()}
    lines |= {(slot.word, OF_LEMMA, slot.lemma): table.lemma_line(slot) for slot in reversed(table.slots)}
    found = [(lines[one.word, one.features, one.form], one) for one in suspects]
    if as_json:
        for line, one in found:
            print_json(record(one) | {"line": line})
    else:
        names = word_names(entry.word for entry in entries)
        rows = (
            (
                str(line),
                names[one.word],
                one.features or "lemma",
                one.form,
                one.suggestion,
                f"{one.suspicion:.2f}",
                one.reason,
                one.kind,
            )
            for line, one in found
        )
        show_rows(("line", "lemma", "features", "form", "suggestion", "suspicion", "reason", "kind"), rows)
