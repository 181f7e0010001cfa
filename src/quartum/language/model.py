"""A learned language, and its stored format."""

from collections.abc import Container, Iterable, Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from quartum.formats import store
from quartum.formats.strings import PackedStrings
from quartum.formats.text import PathName
from quartum.language.entries import Entry, Inflection
from quartum.language.grammar import Grammar
from quartum.language.inflecting import inflect_all
from quartum.language.paradigms import Paradigms
from quartum.language.transducer import pack_transducer, unpack_transducer
from quartum.language.word_classes import cells_for
from quartum.language.words import GivenAttributes, Word, as_attributes

KIND = "language"
VERSION = 2
_OF_TEXT = "text."

Arrays = Mapping[str, NDArray[Any]]


class Language:
    """What a table or a text teaches of a language. `learn` makes one. It pickles, and threads may share it."""

    def __init__(self, grammar: Grammar, text_arrays: Arrays | None = None) -> None:
        self._grammar = grammar
        self.text_arrays = text_arrays or {}
        """The counts and weights that `quartum.analysis` learned from a text, if there was one."""

    @property
    def cells(self) -> list[str]:
        """The features of each cell, as they were first written."""
        return self._grammar.paradigms.cell_names[1:]

    @property
    def lemmas(self) -> list[str]:
        return list(dict.fromkeys(word.lemma for word in self._grammar.paradigms.words if word.lemma))

    @property
    def words(self) -> list[Word]:
        """Each word with its attributes. Homonyms are a word each."""
        return list(self._grammar.paradigms.words)

    @property
    def attributes(self) -> dict[str, list[str]]:
        """The name of each attribute that its words have, with the values in lower case."""
        return {name: list(values) for name, values in self._grammar.paradigms.attribute_values.items()}

    def find(self, name: str, *, attributes: GivenAttributes = (), sense: str = "") -> list[Word]:
        """The known words with this lemma that fit the description: several for homonyms, and none for a new word.

        Failing those, the words that have the name before a homonym number, or as their gloss and no lemma.
        """
        paradigms, wanted = self._grammar.paradigms, Word(name, as_attributes(attributes), sense).tidied()
        if numbers := paradigms.matches(wanted):
            return [paradigms.words[number] for number in numbers]
        numbered = (paradigms.words[number] for number in paradigms.by_lemma.get(wanted.lemma, ()))
        found = [word for word in numbered if word.may_be(wanted._replace(lemma=word.lemma))]
        return found or [word for word in paradigms.words if word.may_be(Word("", wanted.attributes, wanted.lemma))]

    def __len__(self) -> int:
        """How many distinct forms it learned from."""
        return len(self._grammar.paradigms.form_rows)

    def inflect(
        self,
        lemma: str,
        features: str,
        *,
        attributes: GivenAttributes = (),
        sense: str = "",
        attested: Container[str] | None = None,
    ) -> Inflection | None:
        """The form of a word in one cell, or None if nothing supports one. Forms in `attested` are favoured."""
        return inflect_all(self._grammar, [Entry(lemma, features, "", attributes, sense)], attested)[0]

    def paradigm(
        self, lemma: str, *, attributes: GivenAttributes = (), sense: str = "", attested: Container[str] | None = None
    ) -> list[Inflection]:
        """The forms of a word in all the cells that words like it have."""
        paradigms, word = self._grammar.paradigms, Word(lemma, as_attributes(attributes), sense)
        wanted = [Entry.of(word, paradigms.cell_names[cell]) for cell in cells_for(paradigms, word)]
        return [found for found in inflect_all(self._grammar, wanted, attested) if found]

    def save(self, folder: PathName) -> None:
        store.save(folder, KIND, VERSION, {}, self.__getstate__())

    @classmethod
    def load(cls, folder: PathName) -> Self:
        with store.loading(folder, KIND, VERSION) as stored:
            return cls(_unpack(stored.arrays), _text_arrays(stored.arrays))

    def __getstate__(self) -> Arrays:
        return {**_pack(self._grammar), **{_OF_TEXT + name: array for name, array in self.text_arrays.items()}}

    def __setstate__(self, arrays: Arrays) -> None:
        self._grammar, self.text_arrays = _unpack(arrays), _text_arrays(arrays)


def grammar_of(language: Language | None, entries: Iterable[Entry] = ()) -> Grammar:
    """What a language and a table teach together."""
    return Grammar(Paradigms(entries)) if language is None else language._grammar.extended(entries)


def _pack(grammar: Grammar) -> Arrays:
    paradigms = grammar.paradigms
    arrays = {
        **_pack_words(paradigms),
        **PackedStrings.pack(paradigms.cell_names).to_arrays("cells"),
        **PackedStrings.pack(text for _, _, text in paradigms.form_rows).to_arrays("forms"),
        "places": np.array([row[:2] for row in paradigms.form_rows], np.uint32).reshape(-1, 2),
    }
    if transducer := grammar.transducer():
        arrays |= pack_transducer(transducer)
    return arrays


def _unpack(arrays: Arrays) -> Grammar:
    words, cells, forms = _unpack_words(arrays), _strings(arrays, "cells"), _strings(arrays, "forms")
    places = zip(arrays["places"].tolist(), forms, strict=True)
    paradigms = Paradigms(earlier=[(words[word], cells[cell], form) for (word, cell), form in places])
    return Grammar(paradigms, unpack_transducer(arrays))


def _text_arrays(arrays: Arrays) -> Arrays:
    return {name.removeprefix(_OF_TEXT): array for name, array in arrays.items() if name.startswith(_OF_TEXT)}


def _pack_words(paradigms: Paradigms) -> Arrays:
    pairs = list(dict.fromkeys(pair for word in paradigms.words for pair in word.attributes))
    numbers = {pair: number for number, pair in enumerate(pairs)}
    owned = [(number, numbers[pair]) for number, word in enumerate(paradigms.words) for pair in word.attributes]
    return {
        **PackedStrings.pack(word.lemma for word in paradigms.words).to_arrays("lemmas"),
        **PackedStrings.pack(word.sense for word in paradigms.words).to_arrays("senses"),
        **PackedStrings.pack(name for name, _ in pairs).to_arrays("attributes.names"),
        **PackedStrings.pack(value for _, value in pairs).to_arrays("attributes.values"),
        "attributes.places": np.array(owned, np.uint32).reshape(-1, 2),
    }


def _unpack_words(arrays: Arrays) -> list[Word]:
    lemmas = _strings(arrays, "lemmas")
    if "attributes.places" not in arrays:  # Version 1.
        return [Word(lemma) for lemma in lemmas]
    pairs = list(zip(_strings(arrays, "attributes.names"), _strings(arrays, "attributes.values"), strict=True))
    attributes: list[list[tuple[str, str]]] = [[] for _ in lemmas]
    for word, number in arrays["attributes.places"].tolist():
        attributes[word].append(pairs[number])
    described = zip(lemmas, attributes, _strings(arrays, "senses"), strict=True)
    return [Word(lemma, tuple(own), sense) for lemma, own, sense in described]


def _strings(arrays: Arrays, name: str) -> list[str]:
    return list(PackedStrings.from_arrays(arrays, name))
