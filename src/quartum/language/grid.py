"""A table as its owner sees it: words in the order of the file, each with its cells in that order, gaps included."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from statistics import mean
from typing import NamedTuple

from rapidfuzz.distance import Indel

from quartum.language.alphabet import tidy
from quartum.language.entries import Entry, checked
from quartum.language.features import cell_key
from quartum.language.headwords import Headwords
from quartum.language.words import Word, identify

RELATED = 0.35
"""Lemmas whose mean likeness to their forms is under this are no part of the language: they are glosses or numbers."""
_SAMPLE = 500


class Place(NamedTuple):
    word: int
    cell: int


class Grid:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(checked(entries))
        described = [entry.word for entry in self.entries]
        tidied = {word: word.tidied() for word in dict.fromkeys(described)}
        whole = identify(tidied.values())
        self.words: list[Word] = list(dict.fromkeys(whole[word] for word in tidied.values()))
        numbers = {word: number for number, word in enumerate(self.words)}
        self._words = {word: numbers[whole[tidy_word]] for word, tidy_word in tidied.items()}

        self.cells: list[str] = []
        """The features of each cell, as they were first written."""
        self._cells: dict[str, int] = {}
        self.rows: list[list[int]] = [[] for _ in self.words]
        """For each word, its cells."""
        self.columns: dict[Place, int] = {}
        """Where each place is in its word's row."""
        self.forms: dict[Place, dict[str, Entry]] = {}
        """The variants of each cell that has a form, by their tidy text."""
        empty: dict[Place, Entry] = {}
        for word, entry in zip(described, self.entries, strict=True):
            place = Place(self._words[word], self._number_cell(entry.features))
            if place not in self.columns:
                self.columns[place] = len(self.rows[place.word])
                self.rows[place.word].append(place.cell)
            if form := tidy(entry.form):
                self.forms.setdefault(place, {}).setdefault(form, entry)
            else:
                empty.setdefault(place, entry)
        self.gaps = {place: entry for place, entry in empty.items() if place not in self.forms}

    def place(self, entry: Entry) -> Place | None:
        """That of an entry whose word is described as in one of the table's."""
        word, cell = self._words.get(entry.word), self._cells.get(cell_key(entry.features))
        return None if word is None or cell is None else Place(word, cell)

    def number(self, word: Word) -> int:
        """That of a word that is described as in one of the table's entries."""
        return self._words[word]

    def entry(self, place: Place) -> Entry:
        return self.gaps.get(place) or next(iter(self.forms[place].values()))

    def form(self, place: Place | None) -> str:
        """The first variant, or "" where there is none."""
        return next(iter(self.forms[place])) if place in self.forms else ""

    def beside(self, place: Place, step: int) -> Place | None:
        """The place so many cells further in the word's row."""
        row, column = self.rows[place.word], self.columns[place] + step
        return Place(place.word, row[column]) if 0 <= column < len(row) else None

    def below(self, place: Place, step: int) -> Place | None:
        """The same cell so many words further down."""
        other = Place(place.word + step, place.cell)
        return other if other in self.columns else None

    @cached_property
    def cell_sizes(self) -> Counter[int]:
        """How many words have a form in each cell."""
        return Counter(place.cell for place in self.forms)

    @cached_property
    def lemmas(self) -> list[str]:
        """For each word, the text that inflects: its lemma without a homonym number or the like."""
        forms: dict[str, list[str]] = defaultdict(list)
        for place, variants in self.forms.items():
            forms[self.words[place.word].lemma].extend(variants)
        headwords = Headwords(dict(forms))
        return [headwords.bare(word.lemma) for word in self.words]

    @cached_property
    def base_cell(self) -> int | None:
        """None where forms are made from the lemmas, and else the fullest cell, which stands in for them."""
        sample = list(self.forms)[:: 1 + len(self.forms) // _SAMPLE]
        if not sample:
            return None
        lemmas = ["", *self.lemmas, ""]
        likeness = max(  # Rows that have all slipped by one still have lemmas.
            mean(Indel.normalized_similarity(lemmas[one.word + step], self.form(one)) for one in sample)
            for step in range(3)
        )
        return None if likeness >= RELATED else self.cell_sizes.most_common(1)[0][0]

    @cached_property
    def bases(self) -> list[str]:
        """For each word, its lemma or its form in `base_cell`."""
        if self.base_cell is None:
            return self.lemmas
        return [self.form(Place(word, self.base_cell)) for word in range(len(self.words))]

    def _number_cell(self, features: str) -> int:
        number = self._cells.setdefault(cell_key(features), len(self.cells))
        if number == len(self.cells):
            self.cells.append(features.strip())
        return number


def letter_sum(text: str) -> int:
    """Equal for texts with the same letters. Two pairs of texts that gain and lose the same letters differ alike."""
    return sum(map(hash, text))
