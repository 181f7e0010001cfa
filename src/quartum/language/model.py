"""A learned language, and its stored format."""

from collections.abc import Container, Iterable, Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from quartum.formats import store
from quartum.formats.strings import PackedStrings
from quartum.formats.text import PathName
from quartum.language._native import Transducer
from quartum.language.entries import Entry, Inflection
from quartum.language.grammar import Grammar
from quartum.language.inflecting import inflect_all
from quartum.language.paradigms import LEMMA
from quartum.language.word_classes import cells_for

KIND = "language"
VERSION = 1

Arrays = Mapping[str, NDArray[Any]]


class Language:
    """What a table teaches of a language. `learn` makes one. It pickles, and threads may share it."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    @property
    def cells(self) -> list[str]:
        """The features of each cell, as they were first written."""
        return self._grammar.paradigms.cell_names[1:]

    @property
    def lemmas(self) -> list[str]:
        return list(self._grammar.paradigms.lemmas)

    def __len__(self) -> int:
        """How many distinct forms it learned from."""
        return len(self._grammar.paradigms.rows) - len(self._grammar.paradigms.words)

    def inflect(self, lemma: str, features: str, *, attested: Container[str] | None = None) -> Inflection | None:
        """The form of a word in one cell, or None if nothing supports one. Forms in `attested` are favoured."""
        return inflect_all(self._grammar, [Entry(lemma, features)], attested)[0]

    def paradigm(self, lemma: str, *, attested: Container[str] | None = None) -> list[Inflection]:
        """The forms of a word in all the cells that words like it have."""
        paradigms = self._grammar.paradigms
        wanted = [Entry(lemma, paradigms.cell_names[cell]) for cell in cells_for(paradigms, lemma)]
        return [found for found in inflect_all(self._grammar, wanted, attested) if found]

    def save(self, folder: PathName) -> None:
        store.save(folder, KIND, VERSION, {}, self.__getstate__())

    @classmethod
    def load(cls, folder: PathName) -> Self:
        with store.loading(folder, KIND, VERSION) as stored:
            return cls(_unpack(stored.arrays))

    def __getstate__(self) -> Arrays:
        return _pack(self._grammar)

    def __setstate__(self, arrays: Arrays) -> None:
        self._grammar = _unpack(arrays)


def grammar_of(language: Language | None, entries: Iterable[Entry] = ()) -> Grammar:
    """What a language and a table teach together."""
    return Grammar(entries) if language is None else language._grammar.extended(entries)


def _pack(grammar: Grammar) -> Arrays:
    paradigms = grammar.paradigms
    rows = [row for row in paradigms.rows if row.cell != LEMMA]
    arrays = {
        **PackedStrings.pack(paradigms.lemmas).to_arrays("lemmas"),
        **PackedStrings.pack(paradigms.cell_names).to_arrays("cells"),
        **PackedStrings.pack(row.text for row in rows).to_arrays("forms"),
        "places": np.array([row[:2] for row in rows], np.uint32).reshape(-1, 2),
    }
    if transducer := grammar.transducer():
        alphabet, arrays["clues"], arrays["actions"], arrays["weights"] = transducer.parts()
        arrays |= PackedStrings.pack([alphabet]).to_arrays("alphabet")
    return arrays


def _unpack(arrays: Arrays) -> Grammar:
    lemmas, cells, forms = (list(PackedStrings.from_arrays(arrays, name)) for name in ("lemmas", "cells", "forms"))
    places = zip(arrays["places"].tolist(), forms, strict=True)
    transducer = None
    if "alphabet" in arrays:
        alphabet = PackedStrings.from_arrays(arrays, "alphabet")[0]
        transducer = Transducer(alphabet, arrays["clues"], arrays["actions"], arrays["weights"])
    return Grammar((Entry(lemmas[word], cells[cell], form) for (word, cell), form in places), transducer)
