"""`quartum inflect`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from click.exceptions import Exit

from quartum.base.errors import QuartumError
from quartum.cli.console import NOTHING_FOUND, note, print_line
from quartum.cli.options import Encoding, Explain, Json, VectorsPath
from quartum.cli.parameters import Argument, Option
from quartum.cli.table_options import WordsPath, load_attested
from quartum.cli.table_output import show_inflections

if TYPE_CHECKING:
    from quartum.language.model import Language

MOST_NAMED = 8


def inflect(
    lemma: Annotated[str, Argument(metavar="LEMMA", help="The word, as the table's lemmas are written.")],
    language: Annotated[Path, Option("--language", metavar="DIR", help="A language from `quartum learn`.")],
    features: Annotated[
        str | None, Argument(metavar="[FEATURES]", help="The cell, such as 'V;PST'. Without it, every cell.")
    ] = None,
    attribute: Annotated[
        list[str] | None,
        Option("--attribute", "-a", metavar="NAME=VALUE", help="An attribute of the word: `gender=f`, or just `f`."),
    ] = None,
    sense: Annotated[str, Option("--sense", metavar="GLOSS", help="Which homonym is meant. Without it, each.")] = "",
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
    from quartum.language.words import Word, as_attributes

    if not lemma.strip() or (features is not None and not features.strip()):
        raise QuartumError("an empty lemma or cell. Give a word, and its features or nothing.")
    known, attested = Language.load(language), load_attested(vectors, words, encoding)
    attributes = dict(_attribute(known, text) for text in attribute or ())
    homonyms = known.find(lemma, attributes=attributes, sense=sense)
    if len(homonyms) > 1:
        note(f"There are several such words: {'; '.join(map(str, homonyms))}. Choose with --attribute or --sense.")
    found = []
    for name, own, meaning in homonyms or [Word(lemma.strip(), as_attributes(attributes), sense)]:
        if features is None:
            found += known.paradigm(name, attributes=own, sense=meaning, attested=attested)
        elif inflection := known.inflect(name, features, attributes=own, sense=meaning, attested=attested):
            found.append(inflection)
    if not found:
        cells = list(known.cells)
        more = f" and {len(cells) - MOST_NAMED:,} more" if len(cells) > MOST_NAMED else ""
        note(f"Nothing supports a form. The language has the cells {', '.join(cells[:MOST_NAMED])}{more}.")
        raise Exit(NOTHING_FOUND)
    if features is None or explain or as_json or sys.stdout.isatty():
        show_inflections(found, explain=explain, as_json=as_json)
    else:
        for inflection in found:
            print_line(inflection.form)


def _attribute(language: "Language", text: str) -> tuple[str, str]:
    """The name and value that an option gives. A value alone will do where only one attribute has it."""
    from quartum.language.alphabet import tidy

    known = language.attributes
    name, _, value = map(tidy, text.rpartition("="))
    owners = [own for own, values in known.items() if value.casefold() in values and name.casefold() in ("", own)]
    if len(owners) != 1:
        choices = "; ".join(f"{own}={'|'.join(values[:MOST_NAMED])}" for own, values in known.items())
        cause = f"several attributes have the value {value!r}" if owners else f"no word has the attribute {text!r}"
        raise QuartumError(f"{cause}. The language has {choices or 'no attributes'}.")
    return owners[0], value
