"""`quartum learn`."""

from quartum.base.errors import QuartumError
from quartum.cli.console import note, progress_bar
from quartum.cli.options import Encoding, OutputFolder
from quartum.cli.table_options import Columns, SheetName, TablePath, count, read_table


def learn(
    path: TablePath,
    output: OutputFolder,
    columns: Columns = None,
    sheet: SheetName = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Learn a language from a table of words and their forms.

    Example: `quartum learn verbs.csv -o spanish`
    """
    from quartum.formats.store import check_target
    from quartum.language import learning
    from quartum.language.features import cell_key

    check_target(output, "language")
    entries = [entry for entry in read_table(path, encoding, columns, sheet).entries if entry.form]
    if not entries:
        raise QuartumError("the table has no forms to learn from. Fill in some.", path=path)
    with progress_bar() as progress:
        language = learning.learn(entries, progress=progress)
    language.save(output)
    words, cells = {entry.lemma for entry in entries}, {cell_key(entry.features) for entry in entries}
    note(f"Learned {count(len(entries), 'form')} of {count(len(words), 'word')} in {count(len(cells), 'cell')}.")
