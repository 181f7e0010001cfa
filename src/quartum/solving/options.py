"""The solver's options, with their defaults and checks."""

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Literal, TypedDict, get_args

from quartum.base.errors import QuartumError
from quartum.solving.sources import KNOWLEDGE, METHODS
from quartum.text.units import Unit, check_unit

if TYPE_CHECKING:
    from quartum.language.model import Language
    from quartum.meaning.vectors import Vectors
    from quartum.network.model import Network

Method = Literal["auto", "form", "lepage", "network"]
Decoder = Literal["lattice", "assignment", "greedy"]
ExactKind = Literal["commutation", "repetition", "reduplication", "mirror"]

MAX_TOP = 1000


class Options(TypedDict, total=False):
    method: Method
    kind: ExactKind | None
    """Only answers of this kind."""
    exact: bool
    """No guesses."""
    top: int
    """How many answers to rank: the best, and its alternatives."""
    unit: Unit
    separator: str
    """What stands between segments."""
    model: "str | PathLike[str] | Network | None"
    """A trained network, in place of the shipped one."""
    decoder: Decoder | None
    """How the network's matrices are read, in place of the way that its model names."""
    vectors: "str | PathLike[str] | Vectors | None"
    language: "str | PathLike[str] | Language | None"
    alphabet: str | Sequence[str] | None
    """The order of the symbols in a series, where it is not their script's."""


DEFAULTS = Options(
    method="auto",
    kind=None,
    exact=False,
    top=1,
    unit="character",
    separator=" ",
    model=None,
    decoder=None,
    vectors=None,
    language=None,
    alphabet=None,
)


def complete(given: Options) -> Options:
    """The options with their defaults, checked."""
    if not given:
        return DEFAULTS
    if unknown := given.keys() - DEFAULTS.keys():
        raise TypeError(f"unknown option {min(unknown)!r}; the options are {', '.join(DEFAULTS)}")
    options = DEFAULTS | given
    if options["method"] != "network" and (options["model"] is not None or options["decoder"]):
        raise QuartumError("a model and a decoder are for the network. Add --method network.")
    if options["method"] not in METHODS:
        raise QuartumError(f"unknown method {options['method']!r}. Choose from {', '.join(METHODS)}.")
    if options["kind"] not in (None, *get_args(ExactKind)):
        raise QuartumError(f"unknown kind {options['kind']!r}. Choose from {', '.join(get_args(ExactKind))}.")
    if not isinstance(options["top"], int) or not 1 <= options["top"] <= MAX_TOP:
        raise QuartumError(f"top must be a whole number from 1 to {MAX_TOP:,}.")
    check_unit(options["unit"], options["separator"])
    if options["unit"] != "character" and any(options.get(name) is not None for name in KNOWLEDGE):
        raise QuartumError("vectors and a language work on characters. Drop --unit.")
    wants_exact = options["exact"] or options["kind"]
    is_automatic = (options["method"], options["unit"]) == ("auto", "character") and not wants_exact
    if options["alphabet"] is not None and not is_automatic:
        raise QuartumError("an alphabet is for series. Drop --method, --unit, --exact and --kind.")
    return options
