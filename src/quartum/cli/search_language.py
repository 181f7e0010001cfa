"""`--language` for the commands of search, where a table serves as well as what was learned from it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from quartum.cli.parameters import Option

if TYPE_CHECKING:
    from quartum.search.lemmas import GivenLanguage

SearchLanguage = Annotated[
    Path | None,
    Option(
        "--language",
        metavar="TABLE|DIR",
        help="A table of word forms, or a language from `quartum learn`. Its forms count too, so `went` finds `go`.",
    ),
]


def read_language(path: Path | None) -> "GivenLanguage":
    if path is None or path.is_dir():
        return path
    from quartum.cli.table_options import read_table

    return read_table(path, "utf-8", None, None).entries
