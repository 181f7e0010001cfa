"""The known forms of a language, numbered for the kernels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from quartum.base.errors import QuartumError
from quartum.language import _native
from quartum.language.alphabet import Alphabet, tidy
from quartum.language.entries import Entry
from quartum.language.features import cell_features, cell_key
from quartum.language.headwords import Headwords
from quartum.language.letter_case import LetterCase
from quartum.language.vowels import find_vowels
from quartum.language.words import MOST_HOMONYMS, Word, identify

MAX_FORMS = 2_000_000
MAX_CELLS = 20_000
_SAMPLED_WORDS = 3000

LEMMA = 0
"""The cell that holds each word's lemma."""
NONE = -1


class Cell(NamedTuple):
    number: int
    """NONE for a cell that the table lacks."""
    features: tuple[int, ...]


Row = tuple[int, int, str]
"""The numbers of a word and a cell, and the text there."""
KnownForm = tuple[Word, str, str]
"""A word, the features of a cell, and a tidy form."""


class Paradigms:
    """Each lemma, and then each distinct form. The same entries always get the same numbers."""

    def __init__(self, entries: Iterable[Entry] = (), *, earlier: Iterable[KnownForm] = ()) -> None:
        """The `earlier` forms come first. They are those of another `Paradigms`."""
        given = [*earlier, *_known_forms(entries)]
        self.words: list[Word] = []
        self._numbers: dict[Word, int] = {}
        self._headwords = self._number_words(given)
        self.lemmas = [self._headwords.bare(word.lemma) for word in self.words]
        """For each word, the text that inflects: its lemma without a homonym number or the like."""
        self.cells = [Cell(LEMMA, ())]
        self.cell_names = [""]
        self._cells: dict[str, Cell] = {}
        self._features: dict[str, int] = {}
        cells = {name: self._add_cell(name) for name in dict.fromkeys(map(itemgetter(1), given))}
        self.form_rows: list[Row] = list({(self._numbers[word], cells[name], form): None for word, name, form in given})
        if len(self.form_rows) > MAX_FORMS:
            raise QuartumError(f"the table has over {MAX_FORMS:,} forms. Split it, for instance by part of speech.")
        self.rows = [(word, LEMMA, lemma) for word, lemma in enumerate(self.lemmas)] + self.form_rows
        self._texts = [text for _, _, text in self.rows]
        self.alphabet = Alphabet(self._texts[len(self.words) :])
        self.by_lemma: dict[str, list[int]] = {}
        for number, lemma in enumerate(self.lemmas):
            self.by_lemma.setdefault(lemma, []).append(number)
        self.attribute_values: dict[str, dict[str, int]] = {}
        """For the name of each attribute, the number of each of its values, in lower case."""
        for name, value in chain.from_iterable(word.attributes for word in self.words):
            values = self.attribute_values.setdefault(name, {})
            values.setdefault(value.casefold(), len(values))
        self.attributes = [self.attribute_numbers(word) for word in self.words]

    # What follows is made on first use. A language that is loaded to be extended needs little of it.

    @cached_property
    def by_word(self) -> list[dict[int, list[int]]]:
        """For each word, the rows in each of its cells."""
        by_word: list[dict[int, list[int]]] = [{} for _ in self.words]
        for number, (word, cell, _) in enumerate(self.rows):
            by_word[word].setdefault(cell, []).append(number)
        return by_word

    @cached_property
    def cell_sizes(self) -> Counter[int]:
        return Counter(map(itemgetter(1), self.rows))

    @cached_property
    def symbols(self) -> list[str]:
        """Of each row."""
        return list(map(self.alphabet.encode, self._texts))

    @cached_property
    def table(self) -> _native.Table:
        words, cells = [word for word, _, _ in self.rows], [cell for _, cell, _ in self.rows]
        features, sample = [cell.features for cell in self.cells], list(self._sample())
        return _native.Table(self.symbols, words, cells, features, find_vowels(sample), sample, self.attributes)

    @cached_property
    def letter_case(self) -> LetterCase:
        return LetterCase((lemma, self.all_forms(word)[1:]) for word, lemma in enumerate(self.lemmas))

    def known_forms(self, rows: Iterable[Row] | None = None) -> list[KnownForm]:
        """Those of some rows, or else all."""
        words, names = self.words, self.cell_names
        return [(words[word], names[cell], text) for word, cell, text in (self.form_rows if rows is None else rows)]

    def entries_of(self, word: int) -> list[Entry]:
        cells = [] if word == NONE else [cell for cell in self.by_word[word] if cell != LEMMA]
        return [
            Entry.of(self.words[word], self.cell_names[one], form) for one in cells for form in self.forms(word, one)
        ]

    def word(self, word: Word) -> int:
        """The number of the one known word that this may be, or NONE."""
        if (number := self._numbers.get(word)) is not None:
            return number
        matches = self.matches(word)
        return matches[0] if len(matches) == 1 else NONE

    def matches(self, word: Word) -> list[int]:
        """The known words that this may be. There are several for a homonym that is not described in full."""
        word = word.tidied()
        if word in self._numbers:
            return [self._numbers[word]]
        namesakes = self.by_lemma.get(self.bare(word.lemma), [])[:MOST_HOMONYMS]
        return [number for number in namesakes if word.may_be(self.words[number])]

    def bare(self, lemma: str) -> str:
        """The text that inflects, for a lemma that is known or not."""
        return self._headwords.bare(tidy(lemma))

    def attribute_numbers(self, word: Word) -> tuple[int, ...]:
        """For each attribute, the number of the word's value: NONE if it has none, or one that no known word has."""
        own = dict(word.attributes)
        return tuple(values.get(own.get(name, "").casefold(), NONE) for name, values in self.attribute_values.items())

    def cell(self, features: str) -> Cell | None:
        """The cell with these features; None if no known form has one of them, as nothing shows how it is marked."""
        key = cell_key(features)
        if key in self._cells:
            return self._cells[key]
        names = cell_features(key)
        if names and all(name in self._features for name in names):
            return Cell(NONE, tuple(self._features[name] for name in names))
        return None

    def forms(self, word: int, cell: int) -> list[str]:
        return [] if word == NONE else [self._texts[row] for row in self.by_word[word].get(cell, ())]

    def all_forms(self, word: int) -> list[str]:
        return [] if word == NONE else [self._texts[row] for rows in self.by_word[word].values() for row in rows]

    def has(self, entry: Entry) -> bool:
        """Whether the entry would add nothing: neither a form, nor anything about its word."""
        cell, word = self.cell(entry.features), self.word(entry.word)
        if cell is None or tidy(entry.form) not in self.forms(word, cell.number):
            return False
        known = self.words[word]
        return dict(entry.attributes).keys() <= dict(known.attributes).keys() and tidy(entry.sense) in ("", known.sense)

    def _sample(self) -> Iterator[str]:
        """Forms to find vowels and harmony in. One a word, so that a long paradigm's affixes do not drown the stems."""
        for word in range(0, len(self.by_word), 1 + len(self.by_word) // _SAMPLED_WORDS):
            rows = sorted(chain.from_iterable(self.by_word[word].values()))
            if usable := list(filter(None, map(self.symbols.__getitem__, rows))):
                yield usable[(word + 1) % len(usable)]

    def _number_words(self, given: Sequence[KnownForm]) -> Headwords:
        """Numbers each description of a word, and returns what the forms show of their lemmas."""
        tidied = {word: word.tidied() for word in dict.fromkeys(map(itemgetter(0), given))}
        whole = identify(tidied.values())
        for described, tidy_word in tidied.items():
            if (word := whole[tidy_word]) not in self._numbers:
                self._numbers[word] = len(self.words)
                self.words.append(word)
            self._numbers.setdefault(described, self._numbers[word])
        forms = defaultdict(list)
        for described, _, form in given:
            forms[tidied[described].lemma].append(form)
        return Headwords(dict(forms))

    def _add_cell(self, name: str) -> int:
        key = cell_key(name)
        if key not in self._cells:
            if len(self._cells) == MAX_CELLS:
                raise QuartumError(f"the table has over {MAX_CELLS:,} cells. Check which column holds the features.")
            features = (self._features.setdefault(feature, len(self._features)) for feature in cell_features(key))
            self._cells[key] = Cell(len(self.cells), tuple(features))
            self.cells.append(self._cells[key])
            self.cell_names.append(name.strip())
        return self._cells[key].number


def _known_forms(entries: Iterable[Entry]) -> list[KnownForm]:
    word_of = cache(Word)
    return [
        (word_of(entry.lemma, entry.attributes, entry.sense), entry.features, form)
        for entry in entries
        if (form := tidy(entry.form))
    ]
