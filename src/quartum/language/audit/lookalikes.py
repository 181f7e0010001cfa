"""Letters that look right and are from another script, such as a Cyrillic "о" among Latin letters."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from quartum.language.alphabet import tidy
from quartum.language.entries import OF_LEMMA, Entry
from quartum.language.grid import Grid

RARER = 5
"""A foreign letter is doubted if so many times more words have its twin."""
SURE, DOUBTED = 0.99, 0.7


class Lookalike(NamedTuple):
    suggestion: str
    suspicion: float
    reason: str


def find_lookalikes(grid: Grid) -> Iterator[tuple[Entry, Lookalike]]:
    """Each form that has such letters, and then each lemma, as its word's form in the cell OF_LEMMA.

    A letter is foreign if most of its word is in another script. That alone is no mistake: phonetic spellings borrow
    from Greek. It is one if its twin is far commoner, or stands between the same neighbours while no lemma has the
    foreign letter. In a lemma it is one too if the forms have the twin instead: the word's own, or else the table's.
    """
    texts: list[list[str]] = [[lemma] if grid.base_cell is None else [] for lemma in grid.lemmas]
    for place, forms in grid.forms.items():
        texts[place.word] += forms
    words = [unicodedata.normalize("NFD", f" {' '.join(own)} ") for own in texts]
    if len(set(map(_script, set().union(*words))) - {""}) < 2:
        return
    scripts = list(map(_main_script, words))
    users = Counter((script, letter) for script, word in zip(scripts, words, strict=True) for letter in set(word))
    in_lemmas = {(script, letter) for script, base in zip(scripts, grid.bases, strict=True) for letter in base}
    in_forms = unicodedata.normalize("NFD", "".join({letter for own in texts for form in own[1:] for letter in form}))
    trigrams = {word[at : at + 3] for word in words for at in range(len(word))}

    @cache
    def twin_of(letter: str, script: str) -> str:
        """The letter itself, unless it is foreign and has a twin that is at least as common."""
        twins = [] if _script(letter) in ("", script) else [one for one in _twins(letter) if _script(one) == script]
        return max([*twins, letter], key=lambda one: users[script, one])

    def examine(text: str, word: int, *, is_lemma: bool = False) -> Lookalike | None:
        script, typed = scripts[word], unicodedata.normalize("NFD", f" {text} ")
        mended = "".join(twin_of(letter, script) for letter in typed)
        if not (changed := [at for at, letter in enumerate(typed) if letter != mended[at]]):
            return None
        wrong, right = typed[changed[0]], mended[changed[0]]
        is_attested = any(mended[at - 1 : at + 2] in trigrams for at in changed)
        is_rare = users[script, right] >= RARER * users[script, wrong]
        if is_lemma:
            forms = unicodedata.normalize("NFD", " ".join(texts[word][1:])) or in_forms
            is_unshared = right in forms and wrong not in forms
        else:
            is_unshared = is_attested and (script, wrong) not in in_lemmas
        reason = f'"{wrong}" is {_script(wrong).title()}, and looks like {script.title()} "{right}"'
        return Lookalike(tidy(mended), SURE if is_attested else DOUBTED, reason) if is_rare or is_unshared else None

    for place, forms in grid.forms.items():
        yield from ((entry, found) for form, entry in forms.items() if (found := examine(form, place.word)))
    for word in dict.fromkeys(entry.word for entry in grid.entries) if grid.base_cell is None else ():
        if found := examine(word.lemma, grid.number(word), is_lemma=True):
            yield Entry.of(word, OF_LEMMA, word.lemma), found


@cache
def _script(letter: str) -> str:
    """The first word of a letter's name in Unicode, or "" for a character that any script may use."""
    has_script = unicodedata.category(letter) in ("Ll", "Lu", "Lo")
    script = unicodedata.name(letter, "").partition(" ")[0] if has_script else ""
    return "CJK" if script in ("HIRAGANA", "KATAKANA", "HANGUL") else script  # These are written together.


def _main_script(text: str) -> str:
    scripts = Counter(filter(None, map(_script, text)))
    return max(scripts, key=scripts.__getitem__, default="")


def _twins(letter: str) -> list[str]:
    """The letters of the same case that Unicode lists as confusable with this one, or with one that is."""
    from confusable_homoglyphs.confusables import is_confusable

    def listed(text: str) -> list[str]:
        found = is_confusable(text) or []
        return [glyph["c"] for one in found for glyph in one["homoglyphs"] if len(glyph["c"]) == 1]

    near = listed(letter)
    twins = dict.fromkeys([*near, *sorted(further for twin in near for further in listed(twin))])
    return [twin for twin in twins if unicodedata.category(twin) == unicodedata.category(letter)]
