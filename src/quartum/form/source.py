"""The default method as a source: the cascade's answer, and then its rivals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar, cast

from quartum.base.sources import Candidate, Equation, Kind, Pool, Source
from quartum.form._native import Answerer, Engine
from quartum.form.cascade import ALTERNATIVES, BEST, Tier, WordByWord
from quartum.form.engine import KIND_BITS, compile_cascade

_Answer = TypeVar("_Answer")
_Row = tuple[str, float, Kind, int]
"""A text, its probability and kind, and the index of the tier that offered it."""


@dataclass(frozen=True)
class FormSource(Source):
    kind: Kind | None = None
    exact: bool = False

    def propose(self, equations: Sequence[Equation], earlier: Sequence[Pool], limit: int) -> list[Pool]:
        best = self._run(_best(), equations, 1)
        pools = [[Candidate(text, "form", probability, kind) for text, probability, kind, _ in rows] for rows in best]
        if limit == 1:
            return pools
        answered = [number for number, rows in enumerate(best) if rows]
        by_words = {number for number in answered if isinstance(_tier(equations[number], best[number]), WordByWord)}
        for number in by_words:
            pools[number] += self._other_phrases(equations[number], pools[number][0], limit)
        whole = [number for number in answered if number not in by_words]
        for number, rivals in zip(whole, self._run(_alternatives(), [equations[n] for n in whole], limit), strict=True):
            pools[number] += _share_the_rest(pools[number][0], rivals)
        return [pool[:limit] for pool in pools]

    def answerer(self, model: _Answer, least_guess: float) -> "Answerer[_Answer]":
        """Gives the first proposals as copies of `model`, made in the kernel. It takes only text within the limit."""
        return Answerer(_best(), model, KIND_BITS[self.kind or "guess"], self.exact, least_guess)

    def deciding_tier(self, equation: Equation) -> Tier | None:
        """The tier that offered the answer, if there is one."""
        (rows,) = self._run(_best(), [equation], 1)
        return _tier(equation, rows) if rows else None

    def _run(self, engine: Engine, equations: Sequence[Equation], top: int) -> list[list[_Row]]:
        return engine.propose(tuple(equations), top, KIND_BITS[self.kind or "guess"], self.exact)

    def _other_phrases(self, equation: Equation, best: Candidate, limit: int) -> Pool:
        """The phrases with another answer for one of their words, likeliest first."""
        words = cast(list[Equation], list(zip(*(term.split(" ") for term in equation), strict=True)))
        answers, others = best.text.split(" "), []
        for place, (first, *rivals) in enumerate(self.propose(words, [[] for _ in words], limit)):
            for rival in rivals:
                is_exact = best.kind == rival.kind == "commutation"
                if is_exact or not (self.exact or self.kind):
                    odds = rival.probability / first.probability if first.probability else 0.0
                    others.append((odds, place, rival.text, is_exact))
        others.sort(key=lambda other: -other[0])
        return [
            Candidate(
                " ".join([*answers[:place], word, *answers[place + 1 :]]),
                "form",
                best.probability * odds,
                "commutation" if is_exact else "guess",
            )
            for odds, place, word, is_exact in others[:limit]
        ]


def _share_the_rest(best: Candidate, rivals: Sequence[_Row]) -> Iterator[Candidate]:
    """The best answer keeps its probability, and its rivals share what it leaves. None of them passes it."""
    among_rivals = next((probability for text, probability, _, _ in rivals if text == best.text), 0.0)
    share = (1 - best.probability) / max(1e-6, 1 - among_rivals)
    for text, probability, kind, _ in rivals:
        if text != best.text:
            yield Candidate(text, "form", min(best.probability, probability * share), kind)


def _tier(equation: Equation, rows: Sequence[_Row]) -> Tier:
    *_, index = rows[0]
    return BEST.tiers_for(*equation[1:])[index]


@cache
def _best() -> Engine:
    return compile_cascade(BEST)


@cache
def _alternatives() -> Engine:
    return compile_cascade(ALTERNATIVES)
