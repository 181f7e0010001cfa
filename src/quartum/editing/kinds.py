"""Tell an inflection table from any other. The commands that are given one need not ask, and so accept more."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean

from rapidfuzz.distance import Indel

from quartum.formats.headers import Row, columns_named
from quartum.language.words import Word
from quartum.tables.headings import LEMMA_NAMES, names_cell
from quartum.tables.notation import DOES_NOT_EXIST, NOT_RECORDED
from quartum.tables.slots import Slot

SAMPLED_SLOTS, LONGEST_NAME = 1000, 100
ENOUGH_FORMS, LEAST_LIKENESS = 4, 0.35
_NAMES_OF_LEMMAS = [name for name in LEMMA_NAMES if name != "word"]
_BUNDLE = re.compile(r"[A-Z\d][A-Z\d.+|]*(;\S+)+|\w+=\w+(,\w+=\S+)+")
_ADDRESS = re.compile(r"\w[@_]\w|://")
_NO_FORM = NOT_RECORDED | DOES_NOT_EXIST


def speaks_of_grammar(rows: Sequence[Row]) -> bool:
    """Whether these rows name lemmas, or have a bundle such as `V;PST`."""
    texts = list({text.strip() for row in rows for text in row if len(text) <= LONGEST_NAME})
    return bool(columns_named(texts, _NAMES_OF_LEMMAS)) or any(_BUNDLE.fullmatch(text) for text in texts)


def holds_forms(header: Row, slots: Sequence[Slot]) -> bool:
    """Whether the headings speak of grammar, or else the cells hold words that are like the others of their row.

    A heading such as `Plural` counts only while there are few forms to judge, since `Location` passes for one.
    """
    cells = list({slot.features for slot in slots})
    if speaks_of_grammar([header, cells]):
        return True
    pairs = list(islice(_pairs(slots), SAMPLED_SLOTS))
    if len(pairs) < ENOUGH_FORMS and any(map(names_cell, [*header, *cells])):
        return True
    are_words = 2 * sum(_is_word(one) and _is_word(other) for one, other in pairs) > len(pairs)
    return are_words and fmean(Indel.normalized_similarity(*pair) for pair in pairs) >= LEAST_LIKENESS


def _pairs(slots: Sequence[Slot]) -> Iterator[tuple[str, str]]:
    """Each form with the word's form before it, or the first with the lemma. A lemma may be a mere identifier."""
    before: dict[Word, str] = {}
    for slot in (slot for slot in slots if slot.text not in _NO_FORM):
        if other := before.get(slot.word, slot.lemma):
            yield other[:LONGEST_NAME], slot.text[:LONGEST_NAME]
        before[slot.word] = slot.text


def _is_word(text: str) -> bool:
    is_proper_name = " " in text and text.istitle()
    return any(map(str.isalpha, text)) and not is_proper_name and not _ADDRESS.search(text)
