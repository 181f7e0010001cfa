"""Which views and sources an equation goes through, by its cues.

1. Stray spaces are dropped.
2. If its terms differ in style, a view takes the style off and starts again with the plain words.
3. Otherwise it is weighed by the method, the knowledge that the user gave, and the automatic sources for its cues.
4. If only the method had an opinion, each view that it has cues for may find a better answer.
5. Last, a source that reads the terms as they were typed may be surer than all of that.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from typing import NamedTuple, cast

from quartum.base.sources import Candidate, Equation, Pool, Source
from quartum.solving.cues import Cue, find_cues
from quartum.solving.junk import is_junk
from quartum.solving.options import Options
from quartum.solving.sources import Listing, automatic_sources, choose_sources, make_source
from quartum.solving.views.view import Solve
from quartum.solving.weighing import PROPOSALS, ranked, weigh
from quartum.text.spelling import well_formed
from quartum.text.symbols import MAX_SYMBOLS

MOST_NESTED_VIEWS = 4
LONGEST_VIEWED = MAX_SYMBOLS // 3
"""In characters. A view may spell a term in more symbols, and must stay within the limit."""
SUREST_MIRROR = 0.95


class View(NamedTuple):
    cue: Cue
    function: str
    """In `views/`. It is imported on first need."""
    odds: float = 1
    """Its answer wins if it is more than this many times as likely as the method's, which cannot see what it does."""


STYLE_VIEWS = (
    View(Cue.STYLE, "style.by_odd_capitals"),
    View(Cue.STYLE, "style.by_style"),
    View(Cue.KANA, "kana.by_kana_script"),
)
OTHER_VIEWS = (
    View(Cue.SENTENCE, "sentences.by_words", odds=0.2),
    View(Cue.NEW_INITIAL, "style.by_initial_capital"),
    View(Cue.MARKS, "marks.by_marks", odds=0.2),
    View(Cue.KANA, "kana.by_syllables"),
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
        if self._always:
            self._sources_for(self._always)  # A bad alphabet is refused now.
            if _tells_case_apart(options["alphabet"] or ""):
                self._cues &= ~(Cue.STYLE | Cue.NEW_INITIAL)

    def plain_unless(self) -> int | None:
        """The cues without which an equation goes to the chosen sources alone; None if no equation does."""
        return None if self._always else int(self._cues)

    def cued(self, equations: tuple[object, ...]) -> dict[int, int]:
        """By index, the cues that matter under these options, for the equations that have any."""
        found = {index: cues & self._cues for index, cues in find_cues(equations) if cues & self._cues}
        if self._always:
            return {index: found.get(index, 0) | self._always for index in range(len(equations))}
        return found

    def solve(self, equations: Sequence[Equation], top: int, depth: int = 0) -> list[Pool]:
        """The candidates of each equation, likeliest first. The terms are in NFC, without stray spaces."""
        cued = self.cued(tuple(equations))

        def viewed(views: Iterable[View], index: int) -> Iterator[tuple[View, Pool]]:
            if depth < MOST_NESTED_VIEWS and max(map(len, equations[index])) <= LONGEST_VIEWED:
                solve_inner = partial(self.solve, top=top, depth=depth + 1)
                yield from _through(views, cued[index], equations[index], solve_inner)

        pools: dict[int, Pool] = {}
        for index in cued:
            if found := next(viewed(STYLE_VIEWS, index), None):
                _, pools[index] = found
        rest = (index for index in range(len(equations)) if index not in pools)
        for sources, indices in self._by_sources(rest, cued):
            weighed = weigh(sources, [equations[index] for index in indices], top)
            for index, (pool, is_informed, by_method) in zip(indices, weighed, strict=True):
                if is_informed and len(self.sources) == 1:
                    _keep_reason_of_form(pool[0], by_method)
                elif index in cued and not is_informed and not _is_plain_copy(equations[index], pool):
                    pool = _best_of(pool, viewed(OTHER_VIEWS, index))
                pools[index] = pool
        if depth == 0:
            self._ask_last_sources(equations, cued, pools, top)
        return [pools[index] for index in range(len(equations))]

    def _ask_last_sources(
        self, equations: Sequence[Equation], cued: dict[int, int], pools: dict[int, Pool], top: int
    ) -> None:
        for listing in (one for one in self._automatic if one.is_last):
            for index in (index for index, cues in cued.items() if cues & listing.cues):
                equation, source = equations[index], self._source(listing)
                pool = source.possible(equation, pools[index])
                (found,) = source.propose([equation], [pool], max(top, PROPOSALS))
                pools[index] = _surer_of(pool, ranked(equation, found))

    def _by_sources(self, indices: Iterable[int], cued: dict[int, int]) -> Iterable[tuple[list[Source], list[int]]]:
        """Equations with the same cues go to their sources as one batch."""
        groups = defaultdict(list)
        for index in indices:
            groups[cued.get(index, 0)].append(index)
        return ((self._sources_for(cues), group) for cues, group in groups.items())

    def _sources_for(self, cues: int) -> list[Source]:
        joining = [one for one in self._automatic if cues & one.cues and not cues & one.unless]
        return [*self.sources, *(self._source(listing) for listing in joining if not listing.is_last)]

    def _source(self, listing: Listing) -> Source:
        if listing.maker not in self._made:
            self._made[listing.maker] = make_source(listing, self._options)
        return self._made[listing.maker]

    def __getstate__(self) -> dict[str, object]:
        """A worker has its own copy of what is shipped."""
        return vars(self) | {"_made": {}}


def _tells_case_apart(alphabet: str | Sequence[str]) -> bool:
    letters = set("".join(alphabet))
    return len(set(map(str.lower, letters))) < len(letters)


def _through(views: Iterable[View], cues: int, equation: Equation, solve: Solve) -> Iterator[tuple[View, Pool]]:
    """Each view that finds an answer, with its candidates."""
    for view in views:
        if cues & view.cue:
            found = _load(view.function)(equation, solve)
            pool = ranked(equation, [one for one in found if well_formed(one.text, equation)])
            if pool and not is_junk(pool):
                yield view, pool


def _is_plain_copy(equation: Equation, pool: Pool) -> bool:
    """Whether a whole term is unchanged, repeated or mirrored, which no view can improve on."""
    return equation[0] in equation[1:] or (bool(pool) and pool[0].kind in ("repetition", "mirror"))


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


def _surer_of(pool: Pool, other: Pool) -> Pool:
    """The other goes first if all its candidates together are likelier than the best of the pool."""
    may_be_chance = bool(pool) and pool[0].kind == "mirror"  # As between 123456789 and 987654321.
    is_by_meaning = bool(pool) and pool[0].source == "vectors"  # Only one likelier candidate can pass a real word.
    if sum(one.probability for one in (other[:1] if is_by_meaning else other)) <= min(
        _confidence(pool), SUREST_MIRROR if may_be_chance else 1
    ):
        return pool
    is_confirmed = bool(pool) and pool[0].text == other[0].text and _confidence(pool) >= _confidence(other)
    return pool if is_confirmed else _ahead_of(other, pool)


def _ahead_of(winners: Pool, others: Pool) -> Pool:
    """The others share what the winners leave, and none passes them."""
    texts, left = {one.text for one in winners}, 1 - sum(one.probability for one in winners)
    best = winners[0].probability
    rest = [replace(one, probability=min(best, one.probability * left)) for one in others if one.text not in texts]
    return sorted([*winners, *rest], key=lambda one: -one.probability)


def _confidence(pool: Pool) -> float:
    return pool[0].probability if pool else 0.0


@cache
def _load(function: str) -> Callable[[Equation, Solve], Pool]:
    module, name = function.split(".")
    return cast(Callable[[Equation, Solve], Pool], getattr(import_module(f"quartum.solving.views.{module}"), name))
