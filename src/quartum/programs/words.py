"""Examples that are words and their forms. Their changes vote, as they do in a table of inflections."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from typing import TYPE_CHECKING

from quartum.programs.examples import Example, Row
from quartum.programs.program import Join, Program
from quartum.programs.results import Result
from quartum.programs.shapes import shape
from quartum.programs.steps.edits import Recase
from quartum.text.kana import as_hangul, as_kana, has_hangul
from quartum.text.marks import is_kana
from quartum.text.styles import is_turkic, lower
from quartum.text.symbols import to_symbols

if TYPE_CHECKING:
    from quartum.language.entries import Inflection

CELL = "result"
MOST_COMPARED = 50
LONGEST_WORD = 100
LEAST_SHARED = 0.3
"""Of a word's letters, which its form keeps in one stretch."""


def are_words(examples: Sequence[Example]) -> bool:
    """Whether the examples are words, most of them with a result that is spelled much like them."""
    if len(examples[0].row) > 1 or not all(_is_word(word) and _is_word(form) for (word,), form in examples):
        return False
    pairs = [(to_symbols(word.lower()), to_symbols(form.lower())) for (word,), form in examples[:MOST_COMPARED]]
    alike = sum(
        len(word) > 1 and SequenceMatcher(None, word, form).find_longest_match().size >= LEAST_SHARED * len(word)
        for word, form in pairs
    )
    return 2 * alike > len(pairs)


def adds_letters(program: Program) -> bool:
    """Whether it puts a constant letter right beside what it copies, as an affix."""
    parts = program.parts if isinstance(program, Join) else ()
    outline = "".join(part if isinstance(part, str) else "\0" for part in parts)
    return any(map(str.isalpha, re.findall(".(?=\0)|(?<=\0).", outline)))


class Vote:
    """The words vote in lower case and with kana taken apart, so that like changes look alike."""

    def __init__(self, examples: Sequence[Example]) -> None:
        from quartum.change.change import Change
        from quartum.language.entries import Entry
        from quartum.language.learning import learn

        pairs = [(word, form) for (word,), form in examples]
        everything = "".join(map("".join, pairs))
        self._turkic, self._splits_kana = (
            is_turkic(everything),
            any(map(is_kana, everything)) and not has_hangul(everything),
        )
        casings = Counter(casing for pair in pairs for casing in self._casings(*pair))
        self._casing = max(self._casings(), key=casings.__getitem__)
        changes = Counter(
            Change.between(*(lower(one, turkic=self._turkic) for one in pair)) for pair in pairs[:MOST_COMPARED]
        )
        self._changes = Counter({change: count for change, count in changes.items() if count > 1})
        self._count = changes.total()
        self._language = learn(Entry(self._plain(word), CELL, self._plain(form)) for word, form in pairs)

    def results(self, row: Row) -> list[Result]:
        return self.results_of_all([row[0]])[0]

    def results_of_all(self, texts: Sequence[str]) -> list[list[Result]]:
        from quartum.language.entries import Entry
        from quartum.language.inflecting import inflect_all
        from quartum.language.model import grammar_of

        words = [text.strip() for text in texts]
        asked = [word for word in words if _is_word(word) and not (self._splits_kana and has_hangul(word))]
        found = inflect_all(grammar_of(self._language), [Entry(self._plain(word), CELL) for word in asked], None)
        results = {word: self._results(word, one) for word, one in zip(asked, found, strict=True)}
        return [results.get(word, []) for word in words]

    def _results(self, word: str, found: "Inflection | None") -> list[Result]:
        if not found:
            return self._by_commonest_change(word)
        reason = f"By analogy: {self._spelled(found.reason) or 'the examples that are most like it'}."
        forms = [(self._spelled(form), share) for form, share in ((found.form, found.confidence), *found.alternatives)]
        return [
            Result(self._cased(form, word, self._casing), share, reason) for form, share in forms if form
        ] or self._by_commonest_change(word)

    def _by_commonest_change(self, word: str) -> list[Result]:
        for change, count in self._changes.most_common():
            if form := change.apply(lower(word, turkic=self._turkic)):
                share = count / (self._count + 1)
                return [
                    Result(self._cased(form, word, self._casing), share, f"As in {count} of the examples, {change}.")
                ]
        return []

    def _plain(self, text: str) -> str:
        text = lower(text, turkic=self._turkic)
        return as_hangul(text) if self._splits_kana else text

    def _spelled(self, text: str) -> str | None:
        return as_kana(text) if self._splits_kana else text

    def _casings(self, word: str = "", form: str = "") -> list[Recase | None]:
        """The casings that give a form its capitals. None stands for those of its word."""
        steps = (None, *(Recase(casing, self._turkic) for casing in ("lower", "sentence", "title", "upper")))
        return [step for step in steps if self._cased(lower(form, turkic=self._turkic), word, step) == form]

    def _cased(self, form: str, word: str, casing: Recase | None) -> str:
        if casing:
            return casing.run(form)
        if len(word) > 1 and word.isupper():
            return Recase("upper", self._turkic).run(form)
        pairs = zip(lower(word, turkic=self._turkic), form, strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        form = word[:shared] + form[shared:]
        return Recase("capital", self._turkic).run(form) if word[:1].isupper() else form


def _is_word(text: str) -> bool:
    return 0 < len(text) <= LONGEST_WORD and set(shape(text)) <= set("Aa -'’")
