"""The learner as a source for equations: A and B are the one example, and C is the row without a result.

One example has a program whatever it is. So this source is sure only where B is A cut up, put in another order or
written in another format. Where the change may be a step in a series, or one of grammar, it yields to the others.
"""

from collections import Counter
from collections.abc import Sequence
from math import exp

import regex

from quartum.base.sources import Candidate, Equation, Pool, Source
from quartum.programs.shapes import classes

TRUST = 0.98
TRUST_IN_DOUBT = 0.4
LONGEST_TERM = 200
LONGEST_PROSE = 30
"""In characters of B. Longer prose is not even tried."""
_EVEN_SAVING = {False: -2.0, True: 1.0}
"""In nats, the saving at which a program is as likely right as wrong, by whether it adds letters or digits."""
_SHORTEST_ENDING = 4
_FEWEST_DATE_DIGITS = 3

_TOKEN = regex.compile(r"[\p{L}\p{M}]+|\d+(?:\.\d+(?!\.?\d))?")
_LIST = regex.compile(r"[(\[]?(\p{L}|\d+)((, ?| )(\p{L}|\d+)){2,}[)\]]?")
_SENTENCE_END = regex.compile(r"\p{Ll}{2}[.!?]$")


class ProgramSource(Source):
    def propose(self, equations: Sequence[Equation], earlier: Sequence[Pool], limit: int) -> list[Pool]:
        """Nothing where it is in doubt, and an earlier candidate is likely or exact."""
        is_answered = (
            bool(pool) and (pool[0].probability >= TRUST_IN_DOUBT or pool[0].kind != "guess") for pool in earlier
        )
        return [
            _either_way(*equation, answered)[:limit] for equation, answered in zip(equations, is_answered, strict=True)
        ]

    def possible(self, equation: Equation, pool: Pool) -> Pool:
        """Where B is a real date or time, no answer is an impossible one, unless C already is.

        Nor is a guess by form that just repeats a mean: its digits were never read from the other.
        """
        a, b, c = equation
        if sum(map(str.isdigit, b)) < _FEWEST_DATE_DIGITS or len(b) > LONGEST_TERM:
            return pool
        if any(one.source == "form" and one.kind == "guess" and one.text in (b, c) for one in pool[:1]):
            return []
        from quartum.programs.examples import Example
        from quartum.programs.validity import calendar_checks

        keeps_format = _pattern(a) == _pattern(b)
        checks = [check for check in calendar_checks([Example((a,), b)]) if not keeps_format or check((c,), c)]
        kept = [one for one in pool if all(check((c,), one.text) for check in checks)]
        if kept[:1] == pool[:1]:
            return kept
        # Behind an impossible date stand its garbled forms, which are no better.
        return [one for one in kept if classes(one.text) == classes(b)]


def _either_way(a: str, b: str, c: str, is_answered: bool) -> Pool:
    """Where A and B are of one pattern and C is of another, it is C that shows the result for A."""
    if a in (b, c) or not b or max(map(len, (a, b, c))) > LONGEST_TERM:
        return []
    pools = [_by_program(a, b, c, is_answered)]
    if _pattern(a) == _pattern(b) != _pattern(c):
        pools.append(_by_program(a, c, b, is_answered))
    return max(pools, key=lambda pool: sum(one.probability for one in pool))


def _by_program(a: str, b: str, c: str, is_answered: bool) -> Pool:
    is_prose = _is_prose(a, c) and any(map(_is_small, _TOKEN.findall(b))) and not any(map(str.isdigit, a))
    in_doubt = is_prose or _is_step(a, b) or _are_lists(a, b) or _drops_shared_end(a, b, c)
    if (in_doubt and is_answered) or (is_prose and len(b) > LONGEST_PROSE):
        return []
    from quartum.programs.learning import learn

    learned = learn([(a, b)], [c])
    if not (results := learned.results(c)):
        return []
    added = [text for text in learned.constants if any(map(str.isalnum, text))]
    adds_affix = any(not set(_TOKEN.findall(text)) <= set(_TOKEN.findall(b)) for text in added)
    adds_words = bool(added) and learned.kinds == {"text"} and (a in b or _is_prose(a, c))
    if (in_doubt := in_doubt or adds_affix or adds_words) and is_answered:
        return []
    trust = (TRUST_IN_DOUBT if in_doubt else TRUST) / (1 + exp(_EVEN_SAVING[bool(added)] - learned.saving))
    total = sum(result.confidence for result in results)
    return [Candidate(text, "program", trust * share / total, None, reason) for text, share, reason in results]


def _pattern(text: str) -> str:
    """`a 0` for `page 12`."""
    return _TOKEN.sub(lambda token: "0" if token[0][0].isdigit() else "a", text)


def _is_step(a: str, b: str) -> bool:
    """Whether B has another word or number in the place of one of A's, as in `page 9 : page 10`."""
    before, after = (Counter(_TOKEN.findall(term.lower())) for term in (a, b))
    gone, new = (before - after).elements(), (after - before).elements()
    return _pattern(a) == _pattern(b) and not all(map(_is_rewritten, gone, new))


def _is_rewritten(old: str, new: str) -> bool:
    """Whether a word is abbreviated or spelled out, or a number is padded, rounded or cut."""
    if not (old[0].isdigit() and new[0].isdigit()):
        return old.startswith(new) or new.startswith(old)
    is_shortened = len(new) < len(old) and ("." in old or new in old)
    return is_shortened or float(old) == float(new)


def _are_lists(a: str, b: str) -> bool:
    """Whether both list letters or numbers, as in `3 1 2 : 1 2 3`."""
    return bool(_LIST.fullmatch(a) and _LIST.fullmatch(b))


def _drops_shared_end(a: str, b: str, c: str) -> bool:
    """Whether B is A without an ending that C may have too, as in `Radfahrer : Rad :: Autofahrer`."""
    ending = a[len(b) :]
    is_shared = a[-1] == c[-1:] if a.isalpha() else len(ending) >= _SHORTEST_ENDING and c.endswith(ending)
    return a.startswith(b) and is_shared


def _is_prose(a: str, c: str) -> bool:
    """Whether A reads as a sentence does, and not as a name or a title."""
    words = a.split()
    small = list(filter(_is_small, words))
    has_capital_and_small_words = bool(small) and a[0].isupper() and not words[-1][0].isupper()
    is_punctuated = len(words) > 1 and _SENTENCE_END.search(a) is not None
    return has_capital_and_small_words or is_punctuated or not set(small).isdisjoint(c.split()) or len(small) > 4


def _is_small(word: str) -> bool:
    return word.isalpha() and word.islower()
