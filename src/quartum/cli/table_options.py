"""What the commands for tables share: their options, and reading what those name."""

from collections.abc import Container
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from quartum.base.errors import QuartumError
from quartum.cli.console import note
from quartum.cli.parameters import Argument, Option

if TYPE_CHECKING:
    from quartum.language.model import Language
    from quartum.tables.table import Table

TablePath = Annotated[
    Path, Argument(metavar="TABLE", help="UniMorph, SIGMORPHON, Paralex, or a word a row; in TSV, CSV or a workbook.")
]
Columns = Annotated[
    str | None,
    Option(
        "--columns",
        metavar="ROLES",
        help="What each column of the table holds, if it is misread: `lemma,features,form`, or "
        "`other,lemma,attribute,gloss,forms`, where a last `forms` stands for all the rest. "
        "Or name only some, as in `Genus=attribute,Bedeutung=gloss`.",
    ),
]
SheetName = Annotated[str | None, Option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")]
WordsPath = Annotated[
    Path | None,
    Option("--words", metavar="FILE", help="A word list, a text or CoNLL-U, whose forms count as evidence."),
]


def read_table(path: Path, encoding: str, columns: str | None, sheet: str | None) -> "Table":
    from quartum.tables.table import Table

    table = Table.read(path, encoding=encoding, columns=columns, sheet=sheet)
    for line in table.notes:
        note(line)
    return table


def load_language(path: Path | None) -> "Language | None":
    from quartum.language.model import Language

    return None if path is None else Language.load(path)


def load_attested(vectors: str | None, words: Path | None, encoding: str) -> Container[str] | None:
    if vectors is not None and words is not None:
        raise QuartumError("give --vectors or --words, not both.")
    if vectors is not None:
        from quartum.meaning.vectors import Vectors

        return Vectors.load(vectors)
    if words is not None:
        from quartum.formats.words import read_words
        from quartum.language.attested import AnyCase

        found = read_words(words, encoding)
        return AnyCase(found.counts) if found.running_text else found.counts
    return None


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
