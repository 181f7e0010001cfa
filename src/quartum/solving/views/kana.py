"""Kana: hiragana and katakana as two styles of one script, and each syllable as a consonant and a vowel."""

import re
import unicodedata
from functools import cache

from quartum.base.sources import Equation, Pool
from quartum.solving.views.view import Solve, carry_back, partner_first
from quartum.text.marks import is_kana

TRUST = 0.97

_HIRAGANA = range(ord("ぁ"), ord("ゖ") + 1)
_TO_KATAKANA = {code: code + ord("ァ") - ord("ぁ") for code in _HIRAGANA}
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in _TO_KATAKANA.items()}
_SCRIPTS = {"hiragana": _TO_HIRAGANA, "katakana": _TO_KATAKANA}
_SYLLABLE_NAME = re.compile(r"(HIRAGANA|KATAKANA) LETTER ([A-Z]?)([AIUEO])")
_HANGUL = re.compile("[\u1100-\u11ff가-힣]")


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
    if _HANGUL.search("".join(equation)):
        return []
    to_hangul = _syllables()
    to_kana = {hangul: kana for kana, hangul in to_hangul.items()}
    a, b, c = (term.translate(to_hangul) for term in equation)

    def restore(answer: str) -> str | None:
        return None if _HANGUL.search(text := answer.translate(to_kana)) else text

    exact = [one for one in solve([(a, b, c)])[0] if one.kind != "guess"]
    for one in exact:
        one.reason = "With each kana taken as a consonant and a vowel, both pairs change alike."
    return carry_back((a, b, c), exact, restore, TRUST)


def _in_hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def _script(term: str) -> str | None:
    """None where it has both scripts, or neither."""
    found = {"hiragana" if ord(character) in _HIRAGANA else "katakana" for character in term if is_kana(character)}
    return found.pop() if len(found) == 1 else None


@cache
def _syllables() -> dict[int, int]:
    """From the kana's names in Unicode, such as HIRAGANA LETTER KA. Each script has its own five vowels."""
    onsets: dict[str, int] = {}
    vowels: dict[tuple[str, str], int] = {}
    table = {}
    for code in (*_TO_KATAKANA, *_TO_HIRAGANA):
        if name := _SYLLABLE_NAME.fullmatch(unicodedata.name(chr(code))):
            onset = chr(0x1100 + onsets.setdefault(name[2], len(onsets)))
            vowel = chr(0x1161 + vowels.setdefault((name[1], name[3]), len(vowels)))
            table[code] = ord(unicodedata.normalize("NFC", onset + vowel))
    return table
