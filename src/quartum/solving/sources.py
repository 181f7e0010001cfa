"""The sources, and which of them the options call for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from typing import NamedTuple

from quartum.base.sources import Equation, Pool, Source
from quartum.form.lepage import LepageSource
from quartum.form.source import FormSource
from quartum.solving.cues import Cue

_LEPAGE_RIVALS = 8


class Listing(NamedTuple):
    maker: str
    """A class or function under `quartum`. It is imported only when called for, as most sources need NumPy."""
    options: tuple[str, ...] = ()
    """Those that it is made with."""
    cues: int = 0
    """An automatic source is asked about the equations that have one of these."""
    unless: int = 0
    """But not if they have one of these."""
    is_stand_in: bool = False
    """Whether it gives way to any knowledge that the user gave."""
    is_last: bool = False
    """Whether it is asked alone, after the other sources and the views, about the terms as they were typed."""


_FORM = Listing("form.source.FormSource", ("kind", "exact"))
METHODS = {
    "auto": _FORM,
    "form": _FORM,
    "lepage": Listing("solving.sources.lepage_with_confidence"),
    "network": Listing("network.source.NetworkSource", ("model", "decoder")),
}
"""One of these comes first, and gives each candidate its prior probability."""

KNOWLEDGE = {
    "vectors": Listing("meaning.english.source_of", ("vectors",)),
    "language": Listing("language.source.LanguageSource", ("language",)),
}
"""Each of these joins the method when the option of its name is given."""

AUTOMATIC = (
    Listing("series.source.SeriesSource", ("alphabet",), cues=Cue.SERIES | Cue.NAMES),
    Listing("meaning.english.EnglishSource", cues=Cue.ENGLISH, unless=Cue.SENTENCE, is_stand_in=True),
    Listing("programs.source.ProgramSource", cues=Cue.FIELDS, is_last=True),
)
"""With the method `auto`, these join where they may have something to say."""


def choose_sources(options: Mapping[str, object]) -> list[Source]:
    sources = [make_source(METHODS[str(options["method"])], options)]
    for name, listing in KNOWLEDGE.items():
        if options[name] is not None:
            sources.append(make_source(listing, options))
    return sources


def automatic_sources(options: Mapping[str, object]) -> list[Listing]:
    if options["method"] != "auto" or options["unit"] != "character":
        return []
    has_knowledge = any(options[name] is not None for name in KNOWLEDGE)
    return [listing for listing in AUTOMATIC if not (listing.is_stand_in and has_knowledge)]


def make_source(listing: Listing, options: Mapping[str, object]) -> Source:
    return _load(listing.maker)(*map(options.get, listing.options))


@cache
def _load(maker: str) -> Callable[..., Source]:
    module, _, name = maker.rpartition(".")
    loaded: Callable[..., Source] = getattr(import_module(f"quartum.{module}"), name)
    return loaded


def lepage_with_confidence() -> Source:
    """The 1998 algorithm has no notion of doubt, so its answer gets the probability that the default gives it."""
    return Rescored(LepageSource(), judge=FormSource("commutation"))


@dataclass(frozen=True)
class Rescored(Source):
    """One source's proposals, with another's probabilities."""

    proposer: Source
    judge: Source

    def propose(self, equations: Sequence[Equation], earlier: Sequence[Pool], limit: int) -> list[Pool]:
        proposed = self.proposer.propose(equations, earlier, limit)
        judged = self.judge.propose(equations, proposed, _LEPAGE_RIVALS)
        probabilities = ({one.text: one.probability for one in pool} for pool in judged)
        return [
            [replace(one, probability=known.get(one.text, 0.0)) for one in pool]
            for pool, known in zip(proposed, probabilities, strict=True)
        ]
