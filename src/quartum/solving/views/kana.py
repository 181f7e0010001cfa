"""Kana: hiragana and katakana as two styles of one script, and each syllable as a consonant and a vowel."""

from quartum.base.sources import Equation, Pool
from quartum.solving.views.view import Solve, carry_back, partner_first
from quartum.text.kana import HIRAGANA, TO_HIRAGANA, TO_KATAKANA, as_hangul, as_kana, has_hangul
from quartum.text.marks import is_kana

TRUST = 0.97

_SCRIPTS = {"hiragana": TO_HIRAGANA, "katakana": TO_KATAKANA}


def by_kana_script(equation: Equation, solve: Solve) -> Pool:
    """A script that changes from A to B changes from C to D. One that stays leaves D in the script of C."""
    terms = partner_first(equation, _in_hiragana)
    in_a, in_b, in_c = map(_script, terms)
    wanted = in_c if in_a == in_b else in_b
    if not (in_a and in_b and wanted) or wanted == in_a:
        return []
    a, b, c = map(_in_hiragana, terms)
    note = f"{in_a} becomes {in_b}" if in_a != in_b else ""
    return carry_back((a, b, c), solve([(a, b, c)])[0], lambda text: text.translate(_SCRIPTS[wanted]), TRUST, note)


def by_syllables(equation: Equation, solve: Solve) -> Pool:
    """Each kana is lent a Hangul syllable, which the solver takes apart and puts together again."""
    if has_hangul("".join(equation)):
        return []
    a, b, c = map(as_hangul, equation)
    exact = [one for one in solve([(a, b, c)])[0] if one.kind != "guess"]
    for one in exact:
        one.reason = "With each kana taken as a consonant and a vowel, both pairs change alike."
    return carry_back((a, b, c), exact, as_kana, TRUST)


def _in_hiragana(text: str) -> str:
    return text.translate(TO_HIRAGANA)


def _script(term: str) -> str | None:
    """None where it has both scripts, or neither."""
    found = {"hiragana" if ord(character) in HIRAGANA else "katakana" for character in term if is_kana(character)}
    return found.pop() if len(found) == 1 else None
