"""Sort the analogies that a user brings into those to learn from, those to validate on, and those left out."""

import json
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass

import numpy as np

from quartum.base.errors import QuartumError
from quartum.network.flows import Analogy
from quartum.network.limits import LONGEST_TERM
from quartum.text.symbols import to_symbols

HELD_OUT_SHARE, MOST_HELD_OUT = 0.1, 2000


@dataclass(frozen=True)
class Examples:
    training: list[Analogy]
    validation: list[Analogy]
    inexact: list[Analogy]
    """The validation data's share of the analogies against the count rule. Confidence must allow for them."""
    left_out: Counter[str]
    """How many analogies were left out, by cause."""

    def checksum(self) -> int:
        total = len(self.validation)
        for analogy in (*self.training, *self.validation):
            total = zlib.crc32(json.dumps(analogy).encode(), total)
        return total


def prepare(analogies: Iterable[Sequence[str]], validation: Iterable[Sequence[str]] | None, seed: int) -> Examples:
    """Without `validation`, some of the analogies are held out for it."""
    left_out: Counter[str] = Counter()
    training, inexact = _usable(analogies, left_out, "train on", least=2 if validation is None else 1)
    if validation is not None:
        return Examples(training, *_usable(validation, left_out, "validate on", least=1), left_out)
    count = min(max(1, round(HELD_OUT_SHARE * len(training))), MOST_HELD_OUT)
    random = np.random.default_rng(seed)
    shuffled = [training[n] for n in random.permutation(len(training))]
    held_out = random.permutation(len(inexact))[: round(len(inexact) * count / len(training))]
    return Examples(shuffled[count:], shuffled[:count], [inexact[n] for n in held_out], left_out)


def describe_left_out(left_out: Counter[str]) -> str:
    return ", ".join(f"{count:,} {cause}" for cause, count in left_out.items())


def _usable(
    analogies: Iterable[Sequence[str]], left_out: Counter[str], purpose: str, least: int
) -> tuple[list[Analogy], list[Analogy]]:
    """The analogies that obey the count rule, and those that break it."""
    if isinstance(analogies, str) or not isinstance(analogies, Iterable):
        raise QuartumError(
            f"the analogies to {purpose} are one {type(analogies).__name__}. Give a list of (a, b, c, d)."
        )
    kept, inexact, causes = [], [], Counter[str]()
    for number, terms in enumerate(analogies, 1):
        is_row = isinstance(terms, Sized) and not isinstance(terms, str | Mapping)
        if not is_row or len(terms) != 4 or not all(isinstance(term, str) for term in terms):
            raise QuartumError(f"analogy {number} is not four strings. Give A, B, C and the right answer D.")
        a, b, c, d = map(to_symbols, terms)
        if max(len(a), len(b), len(c), len(d)) > LONGEST_TERM:
            causes[f"with a term of over {LONGEST_TERM} symbols"] += 1
        elif sorted(a + d) != sorted(b + c):
            causes["against the count rule"] += 1
            inexact.append((a, b, c, d))
        else:
            kept.append((a, b, c, d))
    if len(kept) < least:
        others = f" (left out: {describe_left_out(causes)})" if causes else ""
        raise QuartumError(
            f"too few analogies to {purpose}: {len(kept)}{others}. "
            "Give more in which A and D together have the same symbols as B and C."
        )
    left_out.update(causes)
    return kept, inexact
