"""Guesses that copy a homonym's form. `mice` for the animal says little of `mouse`, the device.

Nearly all that is measured of a candidate takes a word with the same spelling for the perfect example. So such a gap is
guessed again, from a table without that word, and the second guess counts for more.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from quartum.language.entries import Entry, Inflection
from quartum.language.grid import letter_sum
from quartum.language.paradigms import LEMMA, NONE, Paradigms
from quartum.language.words import MOST_HOMONYMS, Word

HOMONYM_SHARE = 0.3
"""Of the mixed confidence. It is a choice, not a fit: under a half, so that the other words decide."""
USUAL_SHARE, USUAL_LEMMAS = 0.8, 3
"""A change that this share of the other lemmas have, and at least so many, needs no second guess."""
SAMPLED_WORDS, NEIGHBOURS = 200, 15
"""A second guess learns from about so many words, and so many on each side of the lemma, sorted from either end."""


class Copy(NamedTuple):
    cell: int
    homonyms: list[int]


def find_copies(paradigms: Paradigms, guesses: Mapping[int, Inflection]) -> dict[int, Copy]:
    """The guesses that are an unusual form of a homonym, by their keys."""

    @cache
    def changes(cell: int) -> Counter[int]:
        pairs = {(lemma, form) for word, lemma in enumerate(paradigms.lemmas) for form in paradigms.forms(word, cell)}
        return Counter(letter_sum(form) - letter_sum(lemma) for lemma, form in pairs)

    copies = {}
    for key, guess in guesses.items():
        lemma = paradigms.bare(guess.lemma)
        namesakes = paradigms.by_lemma.get(lemma, [])[:MOST_HOMONYMS] if lemma else []
        is_alone = len(namesakes) == 1 and paradigms.words[namesakes[0]] == guess.word
        if not namesakes or is_alone or not (cell := paradigms.cell(guess.features)):
            continue
        itself, word = paradigms.matches(guess.word), paradigms.word(guess.word)
        homonyms = [one for one in namesakes if one not in itself and guess.form in paradigms.forms(one, cell.number)]
        if not homonyms or any(_share_stem_change(paradigms, word, one) for one in homonyms):
            continue
        counts = changes(cell.number)
        alike, others = counts[letter_sum(guess.form) - letter_sum(lemma)] - 1, counts.total() - 1
        if alike < max(USUAL_LEMMAS, USUAL_SHARE * others):
            copies[key] = Copy(cell.number, homonyms)
    return copies


def without_homonyms(paradigms: Paradigms, wanted: Sequence[Entry], copies: Sequence[Copy]) -> list[Entry]:
    """A table to guess these gaps from again. Its words are `renamed`."""
    asked = {paradigms.word(entry.word) for entry in wanted} - {NONE}
    copied = {(word, copy.cell) for copy in copies for word in copy.homonyms}
    examples = sorted(set(range(len(paradigms.words))) - {word for word, _ in copied})
    lemmas = {paradigms.bare(entry.lemma) for entry in wanted}
    kept = {*asked, *examples[:: 1 + len(examples) // SAMPLED_WORDS], *_neighbours(paradigms, examples, lemmas)}
    return [
        Entry.of(renamed(paradigms, paradigms.words[word]), paradigms.cell_names[cell], form)
        for word in sorted(kept)
        for cell in paradigms.by_word[word]
        if cell != LEMMA and (word, cell) not in copied
        for form in paradigms.forms(word, cell)
    ]


def renamed(paradigms: Paradigms, word: Word) -> Word:
    """The word in a spelling that needs no other word to be read, and that can be taken for no other."""
    number = paradigms.word(word)
    word = word if number == NONE else paradigms.words[number]
    return Word(paradigms.bare(word.lemma), word.attributes, str(word))


def mixed(copy: Inflection, second: Inflection | None) -> Inflection:
    """The likeliest form by both guesses, with all the others as alternatives."""
    shares: dict[str, float] = {}
    for guess, weight in ((copy, HOMONYM_SHARE), (second, 1 - HOMONYM_SHARE)):
        for form, confidence in ((guess.form, guess.confidence), *guess.alternatives) if guess else ():
            shares[form] = shares.get(form, 0) + weight * confidence
    (form, confidence), *others = sorted(shares.items(), key=lambda share: -share[1])
    reason = "the form of a homonym" if form == copy.form else "pieced together from other words' changes"
    reason = second.reason if second and second.form == form else reason
    return replace(copy, form=form, confidence=confidence, reason=reason, alternatives=tuple(others))


def _share_stem_change(paradigms: Paradigms, word: int, homonym: int) -> bool:
    """Whether both have a form such as `rang`, and differ in no cell. Then they do inflect alike."""
    cells = paradigms.by_word[word].keys() & paradigms.by_word[homonym].keys() if word != NONE else ()
    shared = [set(paradigms.forms(word, cell)) & set(paradigms.forms(homonym, cell)) for cell in cells]
    return all(shared) and any(paradigms.lemmas[word][:-1] not in form for forms in shared for form in forms)


def _neighbours(paradigms: Paradigms, words: Sequence[int], lemmas: set[str]) -> Iterator[int]:
    for step in (-1, 1):
        ordered = sorted((paradigms.lemmas[word][::step], word) for word in words)
        for lemma in lemmas:
            place = bisect_left(ordered, (lemma[::step], NONE))
            yield from (word for _, word in ordered[max(0, place - NEIGHBOURS) : place + NEIGHBOURS])
