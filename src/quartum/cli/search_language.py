"""`--language` for the commands of search, where a table serves as well as what was learned from it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from quartum.base.errors import QuartumError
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

    try:
        return read_table(path, "utf-8", None, None).entries
    except QuartumError as error:
        names_an_option = " --" in str(error)
        remedy = " Give that to `quartum learn`, and its folder to --language." if names_an_option else ""
        raise QuartumError(f"{error}{remedy}") from None
