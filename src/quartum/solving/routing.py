"""Which views and sources an equation goes through, by its cues.

1. Stray spaces are dropped.
2. If its terms differ in style, a view takes the style off and starts again with the plain words.
3. Otherwise it is weighed by the method, the knowledge that the user gave, and the automatic sources for its cues.
4. If only the method had an opinion, each view that it has cues for may find a better answer.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from itertools import islice
from typing import NamedTuple, cast

from quartum.base.sources import Candidate, Equation, Pool, Source
from quartum.solving.cues import Cue, find_cues
from quartum.solving.options import Options
from quartum.solving.sources import automatic_sources, choose_sources, make_source
from quartum.solving.weighing import ranked, weigh
from quartum.text.spelling import well_formed

MOST_NESTED_VIEWS = 4
CERTAIN = 0.95
"""No view is tried where the method is this sure, as it is of a term that is unchanged or repeated whole."""


class View(NamedTuple):
    cue: Cue
    function: str
    """In `views/`. It is imported on first need."""
    odds: float = 1
    """Its answer wins if it is more than this many times as likely as the method's."""


STYLE_VIEWS = (View(Cue.STYLE, "style.by_style"), View(Cue.KANA, "kana.by_kana_script"))
OTHER_VIEWS = (
    View(Cue.SENTENCE, "sentences.by_words", odds=0.2),
    View(Cue.KANA, "kana.by_syllables"),
    View(Cue.NEW_INITIAL, "style.by_initial_capital"),
    View(Cue.MARKS, "marks.by_marks"),
)
_VIEW_CUES = sum({view.cue for view in (*STYLE_VIEWS, *OTHER_VIEWS)})


class Router:
    def __init__(self, options: Options) -> None:
        self._options = options
        self.sources = choose_sources(options)
        # Asking for an exact analogy, or for a published method, is asking about the symbols as they stand.
        is_plain = options["exact"] or options["kind"] or options["method"] not in ("auto", "form")
        self._automatic = [] if is_plain else automatic_sources(options)
        self._made: dict[str, Source] = {}
        self._cues = 0 if options["unit"] != "character" else Cue.STRAY_SPACE | (0 if is_plain else _VIEW_CUES)
        for listing in self._automatic:
            self._cues |= listing.cues
        self._always = Cue.SERIES if options["alphabet"] is not None else 0
        if self._always:  # A bad alphabet is refused now.
            self._sources_for(self._always)

    def cued(self, equations: tuple[object, ...]) -> dict[int, int]:
        """By index, the cues that matter under these options, for the equations that have any."""
        found = {index: cues & self._cues for index, cues in find_cues(equations) if cues & self._cues}
        return {index: found.get(index, 0) | self._always for index in range(len(equations))} if self._always else found

    def solve(self, equations: Sequence[Equation], top: int, depth: int = 0) -> list[Pool]:
        """The candidates of each equation, likeliest first. The terms are in NFC, without stray spaces."""
        cued = self.cued(tuple(equations))
        solve_inner = partial(self.solve, top=top, depth=depth + 1)

        def through(views: Iterable[View], index: int) -> Iterable[tuple[View, Pool]]:
            for view in views if depth < MOST_NESTED_VIEWS else ():
                if cued.get(index, 0) & view.cue:
                    found = _load(view.function)(equations[index], solve_inner)
                    if found := [one for one in found if well_formed(one.text, equations[index])]:
                        yield view, ranked(equations[index], found)

        pools = {index: pool for index in cued for _, pool in _first(through(STYLE_VIEWS, index))}
        for sources, indices in self._by_sources((i for i in range(len(equations)) if i not in pools), cued):
            weighed = weigh(sources, [equations[index] for index in indices], top)
            for index, (pool, is_informed, by_method) in zip(indices, weighed, strict=True):
                if index in cued and not is_informed and _confidence(pool) < CERTAIN:
                    pool = _best_of(pool, through(OTHER_VIEWS, index))
                elif is_informed and len(self.sources) == 1:
                    _keep_reason_of_form(pool[0], by_method)
                pools[index] = pool
        return [pools[index] for index in range(len(equations))]

    def _by_sources(self, indices: Iterable[int], cued: dict[int, int]) -> Iterable[tuple[list[Source], list[int]]]:
        """Equations with the same cues go to their sources as one batch."""
        groups = defaultdict(list)
        for index in indices:
            groups[cued.get(index, 0)].append(index)
        return ((self._sources_for(cues), group) for cues, group in groups.items())

    def _sources_for(self, cues: int) -> list[Source]:
        joining = [one for one in self._automatic if cues & one.cues and not cues & one.unless]
        for listing in joining:
            if listing.maker not in self._made:
                self._made[listing.maker] = make_source(listing, self._options)
        return [*self.sources, *(self._made[listing.maker] for listing in joining)]

    def __getstate__(self) -> dict[str, object]:
        """A worker has its own copy of what is shipped."""
        return vars(self) | {"_made": {}}


def _keep_reason_of_form(best: Candidate, by_form: Candidate | None) -> None:
    """Where an automatic source only confirms an exact answer, the change itself is still the best reason."""
    if by_form and by_form.source == "form" and by_form.text == best.text and best.kind != "guess":
        best.reason = ""


def _best_of(pool: Pool, viewed: Iterable[tuple[View, Pool]]) -> Pool:
    for view, other in viewed:
        if pool and other[0].text == pool[0].text and _confidence(other) <= _confidence(pool):
            return pool
        if _confidence(other) > view.odds * _confidence(pool):
            return _ahead_of(other, pool)
    return pool


def _ahead_of(winners: Pool, others: Pool) -> Pool:
    """The others share what the winners leave, and none passes them."""
    texts, left = {one.text for one in winners}, 1 - sum(one.probability for one in winners)
    best = winners[0].probability
    rest = [replace(one, probability=min(best, one.probability * left)) for one in others if one.text not in texts]
    return sorted([*winners, *rest], key=lambda one: -one.probability)


def _confidence(pool: Pool) -> float:
    return pool[0].probability if pool else 0.0


def _first(viewed: Iterable[tuple[View, Pool]]) -> list[tuple[View, Pool]]:
    return list(islice(viewed, 1))


@cache
def _load(function: str) -> Callable[[Equation, Callable[[Sequence[Equation]], list[Pool]]], Pool]:
    module, name = function.split(".")
    return cast(Callable[..., Pool], getattr(import_module(f"quartum.solving.views.{module}"), name))
