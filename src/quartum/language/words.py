"""What makes two rows one word, or two."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from quartum.base.errors import QuartumError
from quartum.language.alphabet import tidy

Attributes = tuple[tuple[str, str], ...]
"""Pairs of a name and a value, in the order of the names."""
GivenAttributes = Mapping[str, str] | Iterable[tuple[str, str]]

MOST_HOMONYMS = 50
"""Past this many descriptions of one lemma, they are not compared: each is a word."""


class Word(NamedTuple):
    lemma: str
    """Empty for a word that is known only by its gloss."""
    attributes: Attributes = ()
    """Such as gender or class. They are evidence of how it inflects."""
    sense: str = ""
    """A gloss, or anything else that only tells the word from others."""

    def __str__(self) -> str:
        details = ", ".join(filter(None, [self.sense, *(value for _, value in self.attributes)]))
        return f"{self.lemma} ({details})" if self.lemma and details else self.lemma or details

    def tidied(self) -> "Word":
        """The same for every way of typing the word."""
        return Word(tidy(self.lemma), self.attributes, tidy(self.sense))

    def may_be(self, other: "Word") -> bool:
        """Whether the two have one lemma, and differ in nothing that both state."""
        values = {name: value.casefold() for name, value in other.attributes}
        senses_agree = self.sense == other.sense or bool(self.lemma and not (self.sense and other.sense))
        attributes_agree = all(values[name] == value.casefold() for name, value in self.attributes if name in values)
        return self.lemma == other.lemma and senses_agree and attributes_agree


def as_attributes(given: GivenAttributes) -> Attributes:
    """The attributes that have a value, with their names in lower case."""
    try:
        named = {tidy(name).casefold(): tidy(value) for name, value in dict(given).items()}
    except (TypeError, ValueError):
        raise QuartumError(f'the attributes are {given!r:.80}. Give them as text, like {{"gender": "f"}}.') from None
    return tuple(sorted((name, value) for name, value in named.items() if value))


def word_names(words: Iterable[Word]) -> dict[Word, str]:
    """What to call each word: its lemma, with its sense and attributes where that is not enough."""
    distinct = set(words)
    namesakes = Counter(word.lemma for word in distinct)
    return {word: str(word) if word.sense or namesakes[word.lemma] > 1 else word.lemma for word in distinct}


def identify(words: Iterable[Word]) -> dict[Word, Word]:
    """For each of these tidy descriptions, the whole word that it describes.

    `Hund` and `Hund (m)` are one word. `Leiter (m)` and `Leiter (f)` are two, and a bare `Leiter` beside them is a
    third, as it could be either.
    """
    namesakes: dict[str, dict[Word, None]] = defaultdict(dict)
    for word in words:
        namesakes[word.lemma or word.sense][word] = None
    whole = {}
    for group in namesakes.values():
        if not 1 < len(group) <= MOST_HOMONYMS:
            whole.update({word: word for word in group})
            continue
        same: dict[tuple[Word, ...], list[Word]] = defaultdict(list)
        for word in group:
            same[tuple(filter(word.may_be, group))].append(word)
        for descriptions in same.values():
            whole.update(dict.fromkeys(descriptions, _joined(descriptions)))
    return whole


def _joined(descriptions: list[Word]) -> Word:
    attributes = dict(pair for word in reversed(descriptions) for pair in word.attributes)
    return Word(descriptions[0].lemma, tuple(sorted(attributes.items())), max(word.sense for word in descriptions))
