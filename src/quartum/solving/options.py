"""The solver's options, and the sources that they call for."""

from os import PathLike
from typing import TYPE_CHECKING, Literal, TypedDict, get_args

from quartum.base.sources import Source
from quartum.errors import QuartumError
from quartum.form.source import FormSource, LepageSource
from quartum.text.units import Unit, check_unit

if TYPE_CHECKING:
    from quartum.language.model import Language
    from quartum.meaning.vectors import Vectors
    from quartum.network.model import Network

Method = Literal["form", "lepage", "network"]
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


DEFAULTS = Options(
    method="form",
    kind=None,
    exact=False,
    top=1,
    unit="character",
    separator=" ",
    model=None,
    decoder=None,
    vectors=None,
    language=None,
)


def complete(given: Options) -> Options:
    """The options with their defaults, checked."""
    if unknown := given.keys() - DEFAULTS.keys():
        raise TypeError(f"unknown option {min(unknown)!r}; the options are {', '.join(DEFAULTS)}")
    options = DEFAULTS | given
    if options["method"] != "network" and (options["model"] is not None or options["decoder"]):
        raise QuartumError("a model and a decoder are for the network. Add --method network.")
    if options["method"] not in get_args(Method):
        raise QuartumError(f"unknown method {options['method']!r}. Choose from {', '.join(get_args(Method))}.")
    if options["kind"] not in (None, *get_args(ExactKind)):
        raise QuartumError(f"unknown kind {options['kind']!r}. Choose from {', '.join(get_args(ExactKind))}.")
    if not isinstance(options["top"], int) or not 1 <= options["top"] <= MAX_TOP:
        raise QuartumError(f"top must be a whole number from 1 to {MAX_TOP:,}.")
    check_unit(options["unit"], options["separator"])
    if has_knowledge(options) and (options["method"], options["unit"]) != ("form", "character"):
        raise QuartumError("vectors and a language join the default method, on characters. Drop --method and --unit.")
    return options


def has_knowledge(options: Options) -> bool:
    return options["vectors"] is not None or options["language"] is not None


def choose_sources(options: Options) -> list[Source]:
    """The sources in the order in which they score. Those that need NumPy are imported only when called for."""
    if options["method"] == "lepage":
        return [LepageSource()]
    if options["method"] == "network":
        from quartum.network.source import NetworkSource

        return [NetworkSource(options["model"], options["decoder"])]
    sources: list[Source] = [FormSource(options["kind"], options["exact"])]
    if (vectors := options["vectors"]) is not None:
        from quartum.meaning.source import MeaningSource
        from quartum.meaning.vectors import Vectors

        sources.append(MeaningSource(vectors if isinstance(vectors, Vectors) else Vectors.load(vectors)))
    if (language := options["language"]) is not None:
        from quartum.language.model import Language
        from quartum.language.source import LanguageSource

        sources.append(LanguageSource(language if isinstance(language, Language) else Language.load(language)))
    return sources
