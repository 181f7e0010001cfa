"""Which cells belong together, as those of nouns or those of verbs, and which of them a word should have."""

import re
from collections import Counter
from itertools import combinations

from rapidfuzz.distance import Postfix

from quartum.language.paradigms import LEMMA, NONE, Paradigms
from quartum.language.words import Word

_OVERLAP = 0.3  # Above what homographs account for.
_LONGEST_ENDING = 6
_ATTRIBUTE_LIKENESS = 12  # A shared part of speech outweighs any likeness of spelling.


def cells_for(paradigms: Paradigms, word: Word) -> list[int]:
    """The cells of the classes that the word has forms in, or else of the class whose lemmas are most like it."""
    classes = _classes(paradigms)
    of_words = [{classes[cell] for cell in cells if cell != LEMMA} for cells in paradigms.by_word]
    if (number := paradigms.word(word)) != NONE:
        chosen = of_words[number]
    else:
        lemma, votes = paradigms.bare(word.lemma), Counter[str]()
        for other, (_, attributes, _), own_classes in zip(paradigms.lemmas, paradigms.words, of_words, strict=True):
            ending = min(_LONGEST_ENDING, Postfix.similarity(lemma, other))
            likeness = ending + (lemma[:1] == other[:1]) + 3 * (lemma[:1].isupper() == other[:1].isupper())
            likeness += _ATTRIBUTE_LIKENESS * sum(pair in attributes for pair in word.attributes)
            votes.update(dict.fromkeys(sorted(own_classes), 4**likeness))
        chosen = {name for name, _ in votes.most_common(1)}
    return [cell for cell, name in classes.items() if name in chosen]


def _classes(paradigms: Paradigms) -> dict[int, str]:
    """Cells whose names begin alike start in one class. Classes that many words share are then joined."""
    heads = {
        cell: re.split(r"[;,.:(\s]", name.casefold())[0]
        for cell, name in enumerate(paradigms.cell_names)
        if cell != LEMMA
    }
    words, together = Counter[str](), Counter[tuple[str, str]]()
    # A word with one form says nothing of which cells go together.
    kinds = Counter(
        frozenset(heads[cell] for cell in cells if cell != LEMMA) for cells in paradigms.by_word if len(cells) > 2
    )
    for kind, count in kinds.items():
        words.update(dict.fromkeys(kind, count))
        together.update(dict.fromkeys(combinations(sorted(kind), 2), count))
    classes = {head: head for head in heads.values()}
    for (one, other), count in together.items():
        kept, dropped = classes[one], classes[other]
        if kept != dropped and count >= _OVERLAP * min(words[one], words[other]):
            classes = {head: kept if name == dropped else name for head, name in classes.items()}
    return {cell: classes[head] for cell, head in heads.items()}
