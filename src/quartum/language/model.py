"""A learned language."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from os.path import commonprefix
from typing import Self

from quartum.formats import store
from quartum.formats.strings import PackedStrings
from quartum.formats.text import PathName
from quartum.language.entries import Entry, Inflection
from quartum.language.features import cell_key


class Language:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(dict.fromkeys(Entry(*entry) for entry in entries if entry[2]))
        self._words: dict[str, dict[str, str]] = defaultdict(dict)
        self._names = {cell_key(entry.features): entry.features for entry in self.entries}
        for lemma, features, form in self.entries:
            self._words[lemma].setdefault("", lemma)
            self._words[lemma].setdefault(cell_key(features), form)

    def save(self, folder: PathName) -> None:
        strings = PackedStrings.pack(text for entry in self.entries for text in entry)
        store.save(folder, "language", 1, {}, strings.to_arrays("entries"))

    @classmethod
    def load(cls, folder: PathName) -> Self:
        with store.loading(folder, "language", 1) as stored:
            texts = list(PackedStrings.from_arrays(stored.arrays, "entries"))
            return cls(map(Entry, texts[::3], texts[1::3], texts[2::3]))

    def inflect(self, lemma: str, features: str, *, attested: Container[str] | None = None) -> Inflection | None:
        target, votes, reasons = cell_key(features), Counter[str](), {}
        for cell, c in list(self._words.get(lemma, {"": lemma}).items())[:4]:
            for other, forms in self._words.items():
                if other != lemma and cell != target and cell in forms and target in forms:
                    a, b = forms[cell], forms[target]
                    stem = len(commonprefix([a, b]))
                    if c.endswith(a[stem:]):
                        d = unicodedata.normalize("NFC", c.removesuffix(a[stem:]) + b[stem:])
                        votes[d] += 3 ** len(commonprefix([a[::-1], c[::-1]]))
                        reasons[d] = f"{a} : {b} :: {c} : {d}"
        if not votes:
            return None
        (form, share), *others = [(form, count / (votes.total() + 1)) for form, count in votes.most_common(4)]
        return Inflection(lemma, features, form, share, reasons[form], tuple(others))

    def paradigm(self, lemma: str, *, attested: Container[str] | None = None) -> list[Inflection]:
        return [found for name in self._names.values() if (found := self.inflect(lemma, name, attested=attested))]
