"""What the views share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from quartum.base.sources import Candidate, Equation, Kind, LateReason, Pool
from quartum.change.alignment import align
from quartum.form.reasons import explain
from quartum.text.units import Spelled

Solve = Callable[[Sequence[Equation]], list[Pool]]
"""The candidates of simpler equations, likeliest first, from all the sources and views."""


def partner_first(equation: Equation, plain: Callable[[str], str]) -> Equation:
    """With the mean that is more like A as B, when the terms are spelled by `plain`. The answer is the same."""
    a, b, c = equation
    left = plain(a)

    def likeness(mean: str) -> tuple[float, str]:
        right = plain(mean)
        return sum(size for _, _, size in align(left, right)) / max(1, len(left) + len(right)), mean

    return equation if likeness(b) >= likeness(c) else (a, c, b)


def carry_back(inner: Equation, pool: Pool, restore: Callable[[str], str | None], trust: float, note: str = "") -> Pool:
    """An inner equation's candidates as those of the outer one. `trust` is the chance that the view is right.

    `note` says what else changes, as "the letters become upper case". The inner reason goes before it.
    """
    restored: dict[str, Candidate] = {}
    for one in pool:
        if (text := restore(one.text)) is not None and text not in restored:
            reason = _InnerReason((*inner, one.text), one.kind or "guess", one.reason, note)
            restored[text] = Candidate(text, one.source, one.probability * trust, None, reason)
    return list(restored.values())


@dataclass(frozen=True)
class _InnerReason(LateReason):
    terms: tuple[str, ...]
    kind: Kind
    given: str | LateReason
    note: str

    def __str__(self) -> str:
        if self.note and self.terms[0] in self.terms[1:3]:
            return f"In both pairs, {self.note}."
        reason = str(self.given) or explain(Spelled(self.terms), self.kind)
        return f"{reason} Also, {self.note}." if self.note else reason
