"""From a lemma as a lexicon writes it to the text that inflects: `Steuer` for `Steuer2`, and `walk` for `WALK`."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from rapidfuzz.distance import Indel

from quartum.text.styles import is_turkic, lower

_NUMBERED = (
    re.compile(r"(?P<bare>.*?\D) ?(?P<sure>[¹²³⁴⁵⁶⁷⁸⁹₁-₉]|[_#^][1-9]\d?|[(\[][1-9]\d?[)\]])"),
    re.compile(r"(?P<sure>[¹²³⁴⁵⁶⁷⁸⁹]) ?(?P<bare>\D+)"),
    re.compile(r"(?P<bare>\D*[^\d .-])(?P<number>[ .-]?[1-9]| I{1,3}| IV)"),
)
_IN_DOUBT = re.compile(r"^[*?]+|(?<=[^*?])[*?]+$| ?\(\?\)$")
SHORTEST_NUMBERED = 3
"""With no forms and no namesake, a shorter one is a name such as `B2` or `mp3`."""
ALIKE = 0.3


class Headwords:
    """The forms of the known lemmas show what is spelling: a number is, where it stays in them, as tones do."""

    def __init__(self, forms: Mapping[str, Sequence[str]]) -> None:
        """`forms` has those of each lemma."""
        self._forms = forms
        self._known: dict[str, str] = {}
        numbered = {lemma: found["bare"] for lemma in forms if (found := _numbered(lemma))}
        self._namesakes = Counter(numbered.values())
        examples = [(lemma, own[0]) for lemma, own in forms.items() if lemma]
        unlike = sum(Indel.normalized_similarity(bare, forms[lemma][0]) < ALIKE for lemma, bare in numbered.items())
        are_identifiers = len(numbered) > 2 and 2 * unlike > len(examples)
        spelled_with_digits = sum(_has_digit(form) for _, form in examples)
        self._numbers_are_spelling = are_identifiers or spelled_with_digits > max(1, len(examples) / 5)
        self._marks_are_spelling = 2 * sum(bool(_IN_DOUBT.search(form)) for _, form in examples) > len(examples)
        capitalised = sum(_loses_capitals(lemma, forms[lemma]) for lemma, _ in examples)
        self._capitals_are_style = 2 * capitalised > len(examples) and not are_identifiers

    def bare(self, lemma: str) -> str:
        """The lemma without a homonym number, a mark of doubt, or capitals that its forms do not have."""
        if lemma not in self._forms:
            return self._bare(lemma, ())
        if lemma not in self._known:
            self._known[lemma] = self._bare(lemma, self._forms[lemma])
        return self._known[lemma]

    def _bare(self, lemma: str, own: Sequence[str]) -> str:
        text = lemma
        if _IN_DOUBT.search(lemma) and not (any(map(_IN_DOUBT.search, own)) if own else self._marks_are_spelling):
            text = _IN_DOUBT.sub("", lemma) or lemma
        if (found := _numbered(text)) and self._numbers_homonym(found, own):
            text = found["bare"].strip()
        if self._capitals_are_style and (not own or _loses_capitals(lemma, own)):
            text = lower(text, turkic=any(map(is_turkic, (lemma, *own))))
        return text

    def _numbers_homonym(self, found: re.Match[str], own: Sequence[str]) -> bool:
        bare, number = found["bare"], found[0].replace(found["bare"], "", 1).strip(" .-")
        if self._numbers_are_spelling or any(number in form.replace(bare, "") for form in own):
            return False
        if own or bare in self._forms or bare in self._namesakes:
            return True
        is_word = len(bare) > SHORTEST_NUMBERED if bare.isupper() else len(bare) >= SHORTEST_NUMBERED
        if "sure" in found.groupdict():
            return is_word or not bare.isupper()
        is_attached = found["number"].isdigit()  # Unlike that of `Formula 1`.
        is_likely = is_attached and (number in "12" or len(bare) > SHORTEST_NUMBERED)
        return is_word and (is_likely or bool(self._namesakes))


def _numbered(lemma: str) -> re.Match[str] | None:
    return None if lemma.isalpha() else next(filter(None, (pattern.fullmatch(lemma) for pattern in _NUMBERED)), None)


def _has_digit(text: str) -> bool:
    return not text.isalpha() and any(map(str.isdigit, text))


def _loses_capitals(lemma: str, forms: Sequence[str]) -> bool:
    return not lemma.islower() and lemma != lemma.lower() and all(map(str.islower, forms))
