"""Carry letter case over: a word that is typed unlike the table's others is inflected as they are typed."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from rapidfuzz.distance import Indel

from quartum.text.styles import capitalise, is_turkic, lower, upper

Casing = Literal["lower", "upper", "title"]

LONGEST_ABBREVIATION = 5
_UNPRONOUNCEABLE = re.compile("[B-DF-HJ-NP-TV-XZ0-9]+")


class LetterCase:
    def __init__(self, words: Iterable[tuple[str, Sequence[str]]]) -> None:
        """From each known lemma with its forms."""
        self._counts = Counter[Casing | None]()
        self._has_abbreviations = self._turkic = False
        for lemma, forms in words:
            casing = _casing(lemma)
            is_abbreviation = casing == "upper" and not all(map(str.isupper, forms))
            self._counts[None if is_abbreviation else casing] += 1
            self._has_abbreviations |= is_abbreviation
            self._turkic = self._turkic or is_turkic(lemma) or is_turkic(forms[0])
        casings: tuple[Casing, ...] = ("lower", "title", "upper")
        self._usual = max(casings, key=self._counts.__getitem__)

    def is_unusual(self, lemma: str, forms: Sequence[str]) -> bool:
        """Whether a word is better inflected in the usual case. `forms` are its known ones.

        Names and abbreviations may inflect in ways of their own, as `CD : CDs` does, so they follow their like.
        """
        casing = _casing(lemma)
        if casing is None or casing == self._usual or not self._counts[self._usual]:
            return False
        if casing != "upper":
            is_alone = self._counts[casing] <= bool(forms)
            return is_alone and all(_casing(form) == casing for form in forms)
        if forms:
            return all(map(str.isupper, forms))
        is_short = len(lemma) <= LONGEST_ABBREVIATION
        return not (is_short and (self._has_abbreviations or _UNPRONOUNCEABLE.fullmatch(lemma)))

    def usual(self, text: str) -> str:
        if self._usual == "upper":
            return upper(text, turkic=self._turkic)
        small = lower(text, turkic=self._turkic)
        return capitalise(small, turkic=self._turkic) if self._usual == "title" else small

    def like(self, lemma: str, form: str) -> str:
        """The form in the letter case of the lemma. A capital goes to the word most like the one that had it."""
        turkic = self._turkic or is_turkic(lemma)
        if _casing(lemma) == "upper":
            return upper(form, turkic=turkic)
        words = lower(form, turkic=turkic).split(" ")
        for model in (word for word in lemma.split() if not word.islower()):
            at = max(range(len(words)), key=lambda at: Indel.normalized_similarity(model.lower(), words[at]))
            words[at] = capitalise(words[at], turkic=turkic)
        return " ".join(words)


def _casing(text: str) -> Casing | None:
    """`title` if some words start with a capital. None for a script without case, and for `iPhone`."""
    if text.islower():
        return "lower"
    if text.isupper():
        return "upper" if len(text) > 1 else None
    are_regular = all(word[1:] == word[1:].lower() for word in text.split())
    return "title" if are_regular and text != text.lower() else None
