"""`quartum inflect`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from quartum.base.errors import QuartumError
from quartum.cli.console import NOTHING_FOUND, note, print_line
from quartum.cli.options import Encoding, Explain, Json, VectorsPath
from quartum.cli.table_options import WordsPath, load_attested
from quartum.cli.table_output import show_inflections

CELLS_NAMED = 8


def inflect(
    lemma: Annotated[str, Argument(metavar="LEMMA", help="The word, as the table's lemmas are written.")],
    language: Annotated[Path, Option("--language", metavar="DIR", help="A language from `quartum learn`.")],
    features: Annotated[
        str | None, Argument(metavar="[FEATURES]", help="The cell, such as 'V;PST'. Without it, every cell.")
    ] = None,
    vectors: VectorsPath = None,
    words: WordsPath = None,
    explain: Explain = False,
    as_json: Json = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Give one form of a word, or its whole paradigm.

    Example: `quartum inflect bailar 'V;IND;PRS;1;SG' --language spanish`
    """
    from quartum.language.model import Language

    if not lemma.strip() or (features is not None and not features.strip()):
        raise QuartumError("an empty lemma or cell. Give a word, and its features or nothing.")
    known, attested = Language.load(language), load_attested(vectors, words, encoding)
    if features is None:
        found = known.paradigm(lemma.strip(), attested=attested)
    else:
        inflection = known.inflect(lemma.strip(), features, attested=attested)
        found = [inflection] if inflection else []
    if not found:
        cells = list(known.cells)
        more = f" and {len(cells) - CELLS_NAMED:,} more" if len(cells) > CELLS_NAMED else ""
        note(f"Nothing supports a form. The language has the cells {', '.join(cells[:CELLS_NAMED])}{more}.")
        raise Exit(NOTHING_FOUND)
    if features is None or explain or as_json or sys.stdout.isatty():
        show_inflections(found, explain=explain, as_json=as_json)
    else:
        print_line(found[0].form)
