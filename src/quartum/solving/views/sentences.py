"""Sentences, which change at the boundaries of words.

B is read as the words of A, kept, moved, changed or dropped, among new ones. Each word of A is then matched with one of
C, and D is made of C's words in the same way. A word that changes is an equation of its own.
"""

from collections.abc import Callable, Mapping, Sequence
from math import inf, prod
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel, LCSseq

from quartum.base.sources import Candidate, Equation, Pool
from quartum.solving.views.view import Solve
from quartum.text.styles import capitalise, lower

TRUST = 0.95
TRUST_BY_SHARED_WORDS = 0.85
TRUST_BY_PLACE_ALONE = 0.49
"""The chance that words are rightly matched, where A and C have as many, and where they do not."""
NAME_SHARE = 0.48
"""The chance that a sentence's first word keeps its capital when it moves, where it may be a name."""
MOST_TOKENS = 200
MOST_WORD_EQUATIONS = 400
FEW_TOKENS = 4
LEAST_KEPT = 1 / 3
"""Of more than a few tokens, B must keep this share of A's, or it is no change of a sentence."""
ALIKE = 0.55
"""Two words this alike in spelling are one word that has changed."""

# What it is worth to match a token of A with one of C.
_SAME = 4.0
_ANY_WORD = 1.3
_ANY_PUNCTUATION = 1.0
_FOR_LIKENESS = 0.5
_FOR_SOLUTION = 2.0
_FOR_EACH_PLACE_APART = -0.2

_TOKEN = regex.compile(r"(\s*)(\w+(?:['’-]\w+)*|\X)")


class Token(NamedTuple):
    space: str
    """What stands before it."""
    text: str

    @property
    def is_word(self) -> bool:
        return self.text[0].isalnum()


def by_words(equation: Equation, solve: Solve) -> Pool:
    a, *means = ([Token(*found) for found in _TOKEN.findall(term)] for term in equation)
    if not all(1 < len(tokens) <= MOST_TOKENS for tokens in (a, *means)):
        return []
    c, b = sorted(means, key=lambda mean: (_likeness(a, mean), mean))
    origins = _find_origins(a, b)
    kept = sum(lower(a[i].text) == lower(b[j].text) for j, i in origins.items())
    if len(a) > FEW_TOKENS and kept < LEAST_KEPT * len(a):
        return []
    capital_moves = origins.get(0) != 0 and all(tokens[0].text[0].isupper() for tokens in (a, b, c))
    # A word that keeps its capital away from the start is a name, and C's first word is then taken for one too.
    starts_with_name = len(a[0].text) > 1 and a[0].text in (token.text for token in b[1:])
    changed = {
        i: b[j].text for j, i in origins.items() if _differ(a[i], b[j], but_for_case=capital_moves and 0 in (i, j))
    }
    if not (found := _match_and_solve(a, c, changed, solve)):
        return []
    matches, answers = found
    spans = _spans(a, c, matches)
    written = [token._replace(text=answers[k].text) if k in answers else token for k, token in enumerate(c)]
    shares_a_word = any(a[i].is_word and lower(a[i].text) == lower(c[k].text) for i, k in matches.items())
    trust = TRUST if len(a) == len(c) else TRUST_BY_SHARED_WORDS if shares_a_word else TRUST_BY_PLACE_ALONE
    probability = trust * prod({one.text: one.probability for one in answers.values()}.values())
    source = next((one.source for one in answers.values() if one.source != "form"), "form")
    reason = _reason(a, b, origins, list(dict.fromkeys((c[k].text, answers[k].text) for k in answers)))

    def candidate(first: Token, share: float) -> Candidate:
        d = _rewrite(a, b, origins, spans, matches, [first, *written[1:]])
        return Candidate(capitalise(d) if capital_moves else d, source, share * probability, None, reason)

    is_lone_capital = len(c[0].text) == 1 and [0] in spans.values()
    if not capital_moves or starts_with_name or is_lone_capital:
        return [candidate(written[0], 1)]
    # Only its length can tell a name from a word such as A's first, since the commonest words are short.
    if len(c[0].text) > len(a[0].text) + 1:
        return [candidate(_uncapitalised(written[0]), 1 - NAME_SHARE), candidate(written[0], NAME_SHARE)]
    return [candidate(_uncapitalised(written[0]), 1)]


def _match_and_solve(
    a: Sequence[Token], c: Sequence[Token], changed: Mapping[int, str], solve: Solve
) -> tuple[dict[int, int], dict[int, Candidate]] | None:
    """The token of C that each of A matches, and the new text of those that change; None if one cannot.

    A changed word is tried on every word of C, as the word that takes the change best is likely to be its match.
    """
    asked = [(i, k) for i in changed for k, token in enumerate(c) if token.is_word]
    if len(asked) > MOST_WORD_EQUATIONS:
        return None
    pools = solve([(a[i].text, changed[i], c[k].text) for i, k in asked])
    solved = {places: pool[0] for places, pool in zip(asked, pools, strict=True) if pool}

    def worth(i: int, k: int) -> float:
        ends_a = i in changed and i == len(a) - 1
        plain = _worth_of_match(a[i], c[k]) + _FOR_EACH_PLACE_APART * (len(c) - 1 - k if ends_a else abs(i - k))
        if i not in changed:
            return plain
        return plain + _FOR_SOLUTION * (1 + solved[i, k].probability) if (i, k) in solved else -inf

    matches = _best_matching(len(a), len(c), worth)
    if not changed.keys() <= matches.keys():
        return None
    return matches, {matches[i]: solved[i, matches[i]] for i in sorted(changed)}


def _differ(one: Token, other: Token, *, but_for_case: bool) -> bool:
    return lower(one.text) != lower(other.text) if but_for_case else one.text != other.text


def _uncapitalised(token: Token) -> Token:
    """Unless it has more capitals, as a name or an acronym may."""
    return token._replace(text=lower(token.text)) if token.text[1:] == lower(token.text[1:]) else token


def _keys(tokens: Sequence[Token]) -> list[str]:
    return [lower(token.text) for token in tokens]


def _likeness(left: Sequence[Token], right: Sequence[Token]) -> float:
    """By the words that they share in any order, and then by spelling."""
    one, other = _keys(left), _keys(right)
    return Indel.normalized_similarity(sorted(one), sorted(other)) + Indel.normalized_similarity(
        *map(" ".join, (one, other))
    )


def _find_origins(a: Sequence[Token], b: Sequence[Token]) -> dict[int, int]:
    """For each token of B that is not new, the token of A that it comes from."""
    in_a, in_b = _keys(a), _keys(b)
    steps = LCSseq.opcodes(in_a, in_b)
    origins = {
        step.dest_start + n: step.src_start + n
        for step in steps
        if step.tag == "equal"
        for n in range(step.src_end - step.src_start)
    }

    def free_pairs() -> list[tuple[int, int]]:
        taken = set(origins.values())
        return [(j, i) for j in range(len(b)) if j not in origins for i in range(len(a)) if i not in taken]

    def pair(j: int, i: int) -> None:
        if j not in origins and i not in origins.values():
            origins[j] = i

    likeness = {(j, i): Indel.normalized_similarity(in_a[i], in_b[j]) for j, i in free_pairs()}
    for j, i in sorted(likeness, key=lambda places: (-likeness[places], abs(places[0] - places[1]))):
        if likeness[j, i] >= ALIKE:
            pair(j, i)
    # A word that takes the place of another, after the same word or at the start, has replaced it.
    for j, i in free_pairs():
        if a[i].is_word and b[j].is_word and origins.get(j - 1, -1 if j == 0 else None) == i - 1:
            pair(j, i)
    return origins


def _worth_of_match(one: Token, other: Token) -> float:
    if lower(one.text) == lower(other.text):
        return _SAME
    if one.is_word != other.is_word:
        return -inf
    return (
        _ANY_WORD + _FOR_LIKENESS * Indel.normalized_similarity(one.text, other.text)
        if one.is_word
        else _ANY_PUNCTUATION
    )


def _best_matching(rows: int, columns: int, worth: Callable[[int, int], float]) -> dict[int, int]:
    """The pairs, in the same order on both sides, whose worth has the greatest sum."""
    best = [[0.0] * (columns + 1) for _ in range(rows + 1)]
    for i in reversed(range(rows)):
        for k in reversed(range(columns)):
            best[i][k] = max(worth(i, k) + best[i + 1][k + 1], best[i + 1][k], best[i][k + 1])
    matches, i, k = {}, 0, 0
    while i < rows and k < columns:
        if best[i][k] == worth(i, k) + best[i + 1][k + 1]:
            matches[i] = k
            i, k = i + 1, k + 1
        elif best[i][k] == best[i + 1][k]:
            i += 1
        else:
            k += 1
    return matches


def _spans(a: Sequence[Token], c: Sequence[Token], matches: Mapping[int, int]) -> dict[int, list[int]]:
    """The tokens of C that go with each of A. Past A's last, those that end D.

    One that matches none goes with the match before it, unless that is a word that A has too: what B puts after that
    word stays next to it.
    """
    spans: dict[int, list[int]] = {i: [] for i in range(len(a) + 1)}
    matched = {k: i for i, k in matches.items()}
    for k in range(len(c)):
        before = max((i for i, place in matches.items() if place <= k), default=None)
        after = min((i for i, place in matches.items() if place > k), default=len(a))
        is_anchor = before is not None and lower(a[before].text) == lower(c[matches[before]].text)
        precedes_word = after == len(a) or a[after].is_word
        goes_forward = k not in matched and ((is_anchor and precedes_word) or (after == len(a) and not c[k].is_word))
        spans[after if before is None or goes_forward else before].append(k)
    return spans


def _rewrite(
    a: Sequence[Token],
    b: Sequence[Token],
    origins: Mapping[int, int],
    spans: Mapping[int, list[int]],
    matches: Mapping[int, int],
    c: Sequence[Token],
) -> str:
    """B, with C's tokens in the place of A's. A dropped token takes only its own match with it."""
    d: list[Token] = []
    dropped = sorted(set(range(len(a))) - set(origins.values()))

    def keep_beside_dropped(before: int) -> None:
        while dropped and dropped[0] < before:
            i = dropped.pop(0)
            d.extend(c[k] for k in spans[i] if k != matches.get(i))

    for j, token in enumerate(b):
        if (i := origins.get(j)) is None:
            keep_beside_dropped(0 if token.is_word else origins.get(j - 1, -1) + 2)
            d.append(token)
            continue
        keep_beside_dropped(i)
        span = [c[k] for k in spans[i]]
        if span and token.space != a[i].space:
            span[0] = span[0]._replace(space=token.space)
        d += span
    keep_beside_dropped(len(a))
    d += [c[k] for k in spans[len(a)]]
    return "".join(token.space + token.text for token in d).strip()


def _reason(
    a: Sequence[Token], b: Sequence[Token], origins: Mapping[int, int], changes: Sequence[tuple[str, str]]
) -> str:
    order = [origins[j] for j in sorted(origins)]
    added = " ".join(token.text for j, token in enumerate(b) if j not in origins)
    dropped = " ".join(token.text for i, token in enumerate(a) if i not in order)
    parts = [f'"{old}" becomes "{new}"' for old, new in changes if old != new]
    parts += [f'"{words}" is {done}' for words, done in ((added, "added"), (dropped, "dropped")) if words]
    parts += ["the words change places"] if order != sorted(order) else []
    return f"Word by word, as in the other pair: {', '.join(parts) or 'only the spaces change'}."
