"""Which conditions of an analogy of form hold."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from quartum.base.errors import QuartumError
from quartum.base.sources import Equation, Kind
from quartum.form import _native
from quartum.form.engine import KIND_BITS
from quartum.text.symbols import MAX_SYMBOLS, from_symbols, to_symbols
from quartum.text.units import Spelled, Term, Unit, check_unit

Method = Literal["form", "lepage"]

_KINDS = {bit: kind for kind, bit in KIND_BITS.items()}


@dataclass(frozen=True, slots=True)
class Verdict:
    """What holds of `A : B :: C : D`. It is true when the four terms are an analogy of some kind."""

    counts: bool
    """Each symbol is as frequent in A and D together as in B and C."""
    distances: bool
    """By LCS distance, A is as far from B as C from D, and as far from C as B from D."""
    kinds: tuple[Kind, ...]
    degree: int | None
    """The number of pieces, where it is a commutation."""

    def __bool__(self) -> bool:
        return bool(self.kinds)


def verify(
    a: Term, b: Term, c: Term, d: Term, *, method: Method = "form", unit: Unit = "character", separator: str = " "
) -> Verdict:
    """Check `A : B :: C : D`. The method "lepage" accepts only the D that the algorithm of 1998 gives."""
    if method not in get_args(Method):
        raise QuartumError(f"unknown method {method!r}. Choose from {', '.join(get_args(Method))}.")
    check_unit(unit, separator)
    a, b, c, d = map(to_symbols, Spelled.of((a, b, c, d), unit, separator).terms)
    is_ruled_out = method == "lepage" and _native.lepage(a, b, c) != d
    cuts = [] if is_ruled_out else _native.cut(a, b, c, d)
    if cuts is None:
        raise QuartumError("these terms are too long and repetitive to verify. Cut them into shorter ones.")
    # The solver finds a copy from the three terms that it is given, and an analogy holds in all its orders.
    bits = int(bool(cuts))
    if method == "form":
        for order in ((a, b, c, d), (b, a, d, c), (c, d, a, b), (d, c, b, a)):
            bits |= _native.copy_kinds(*order)
    return Verdict(
        counts=sorted(a + d) == sorted(b + c),
        distances=_distance(a, b) == _distance(c, d) and _distance(a, c) == _distance(b, d),
        kinds=tuple(kind for kind, bit in KIND_BITS.items() if bits & bit),
        degree=len(cuts) or None,
    )


def check_answers(equation: Equation, answers: Iterable[str]) -> list[tuple[Kind, float]]:
    """For each answer, the first kind of analogy that it completes, or "guess", and its nearness to an exact one.

    That is 1 where it obeys the count rule, and less for each symbol that breaks it.
    """
    a, b, c = map(to_symbols, equation)
    texts = [to_symbols(answer)[: 2 * MAX_SYMBOLS] for answer in answers]  # No longer one can be a commutation.
    return [(_KINDS[bits & -bits], 1 / (1 + imbalance)) for bits, imbalance in _native.check(a, b, c, texts)]


def kind_of(equation: Equation, answer: str) -> Kind:
    """The first kind of analogy that an answer completes, or "guess"."""
    return check_answers(equation, [answer])[0][0]


def uncovered(equation: Spelled) -> list[str]:
    """The symbols that A has more often than B and C together, which rule out a commutation."""
    a, b, c = map(to_symbols, equation.terms)
    return [equation.text(from_symbols(symbol)) for symbol in Counter(a) - Counter(b + c)]


def _distance(left: str, right: str) -> int:
    return len(left) + len(right) - 2 * _native.lcs(left, right)
