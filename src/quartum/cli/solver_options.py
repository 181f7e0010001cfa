"""The options that the commands on equations share."""

from typing import Annotated

from quartum.cli.parameters import Option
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
