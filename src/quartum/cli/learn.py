"""`quartum learn`."""

from pathlib import Path
from typing import Annotated

from quartum.base.errors import QuartumError
from quartum.cli.console import note, progress_bar
from quartum.cli.options import Encoding, OutputFolder
from quartum.cli.parameters import Option
from quartum.cli.table_options import Columns, SheetName, TablePath, count, read_table
from quartum.language.entries import Entry


def learn(
    path: TablePath,
    output: OutputFolder,
    text: Annotated[
        Path | None, Option("--text", metavar="FILE", help="A text in CoNLL-U, to learn from beside the table.")
    ] = None,
    columns: Columns = None,
    sheet: SheetName = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Learn a language from a table of words and their forms, or from a text in CoNLL-U.

    Example: `quartum learn verbs.csv -o spanish`
    """
    from quartum.formats.conllu import holds_conllu
    from quartum.formats.store import check_target
    from quartum.language import learning
    from quartum.language.features import cell_key

    check_target(output, "language")
    if text is None and columns is None and holds_conllu(path, encoding):
        _learn_text(path, [], output, encoding)
        return
    entries = [entry for entry in read_table(path, encoding, columns, sheet).entries if entry.form]
    if not entries:
        raise QuartumError("the table has no forms to learn from. Fill in some.", path=path)
    if text is not None:
        _learn_text(text, entries, output, encoding)
        return
    with progress_bar() as progress:
        language = learning.learn(entries, progress=progress)
    language.save(output)
    words, cells = language.words, {cell_key(entry.features) for entry in entries}
    note(f"Learned {count(len(entries), 'form')} of {count(len(words), 'word')} in {count(len(cells), 'cell')}.")


def _learn_text(path: Path, entries: list[Entry], output: Path, encoding: str) -> None:
    from quartum.analysis.learning import learn_text
    from quartum.formats.conllu import read_conllu

    with progress_bar() as progress:
        language = learn_text(read_conllu(path, encoding=encoding), entries=entries, progress=progress)
    language.save(output)
    tokens, forms = count(int(language.text_arrays["times"].sum()), "token"), count(len(language), "form")
    words, cells = count(len(language.words), "word"), count(len(language.cells), "cell")
    note(f"Learned from {tokens}: {forms} of {words} in {cells}.")
