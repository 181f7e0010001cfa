"""The options and terms that the commands on equations share."""

import sys
from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated

from typer import Option

from quartum.base.errors import QuartumError
from quartum.formats.colons import parse_notation
from quartum.solving.options import Decoder, ExactKind, Method
from quartum.text.units import Unit

Alphabet = Annotated[
    str | None,
    Option("--alphabet", metavar="SYMBOLS", help='The order of the symbols in a series, as in "q w e r t y".'),
]
DecoderName = Annotated[Decoder | None, Option("--decoder", help="How the network's matrices are read.")]
Exact = Annotated[bool, Option("--exact", help="Give no answer rather than a guess.")]
KindName = Annotated[ExactKind | None, Option("--kind", help="Give only answers of this kind.")]
MethodName = Annotated[
    Method,
    Option(
        "--method",
        help="auto asks whatever knows the terms; form uses the strings alone; lepage is the 1998 algorithm.",
    ),
]
Separator = Annotated[str, Option("--separator", metavar="TEXT", help="What stands between segments.")]
UnitName = Annotated[Unit, Option("--unit", help="What counts as one symbol.")]


def take_terms(arguments: Sequence[str], count: int) -> tuple[str, ...]:
    """`count` terms, given apart or in the colon notation."""
    # Unknown options reach here, because a term may begin with a hyphen.
    before_dashes = set(takewhile("--".__ne__, sys.argv)).intersection(arguments)
    if stray := min((word for word in before_dashes if word.startswith("--") and word[2:3].isalpha()), default=None):
        raise QuartumError(f"no such option: {stray}. See --help; if it is a term, put -- before the terms.")
    if any(not text.isascii() and any("\ud800" <= unit <= "\udfff" for unit in text) for text in arguments):
        raise QuartumError("a term is not text in this terminal's encoding. Use a UTF-8 terminal, or --file.")
    in_notation = len(arguments) == 1 or "::" in arguments
    terms = parse_notation(" ".join(arguments)) if in_notation else tuple(arguments)
    if count == 3 and terms[3:] == ("?",):
        terms = terms[:3]
    if count == 3 and len(terms) == 4 and terms.count("?") == 1:
        reordered = (terms[terms.index("?") ^ 3 ^ place] for place in range(3))  # One of the eight orders.
        raise QuartumError('the unknown must come last. Ask "{} : {} :: {} : ?".'.format(*reordered))
    if len(terms) != count:
        example = "walk walked talk" if count == 3 else "walk walked talk talked"
        raise QuartumError(f"give {count} terms, not {len(terms)}, as in: {example}. Put quotes around a phrase.")
    return terms
