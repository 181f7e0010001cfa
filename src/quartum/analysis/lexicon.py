"""The analyses that a language was given, numbered."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from quartum.analysis._native import Changes, WordIndex, Words
from quartum.analysis.arrays import NONE, Flags, Ints, spans
from quartum.analysis.spelling import casing_of, folded, shape_of, spelled
from quartum.analysis.tags import Tag, Tags
from quartum.base.arrays import numbered
from quartum.base.errors import QuartumError
from quartum.change.change import Change, Edit
from quartum.formats.conllu import Token
from quartum.language.alphabet import MAX_FORM
from quartum.text.styles import is_turkic

MOST_EXAMPLES = 100_000
"""Guesses rest on a sample of so many rows. Every row is looked up."""
MOST_ALIKE = 60
"""Of the changes that remove the same ending, only so many of the commonest are tried."""
_GOLDEN_RATIO = 0.6180339887  # Its multiples spread evenly, whatever period a table's rows have.


class Lexicon:
    """A row for each token, in columns. The tokens are distinct, and the same ones always get the same numbers."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        if not tokens:
            raise QuartumError("no word of the language has a lemma or a gloss. Learn it from words that have one.")
        self.tokens = tokens
        self.turkic = 100 * sum(is_turkic(token.form) for token in tokens) > len(tokens)
        self.form, forms = numbered(folded(token.form, self.turkic) for token in tokens)
        spelling, lemmas = numbered(token.lemma for token in tokens)
        self._spellings = {(folded(lemma, self.turkic), casing_of(lemma)): lemma for lemma in reversed(lemmas)}
        lemma, keys = numbered(folded(lemma, self.turkic) for lemma in lemmas)
        tag, tags = numbered(map(Tag.of, tokens))
        self.tags = Tags(tags)
        self.lemma, self.tag = lemma[spelling], np.array(list(map(self.tags.number, tags)))[tag]
        self.shape = np.array([shape_of(token.form) for token in tokens], np.int64)

        self._known_forms = set(forms)
        self.forms, self.lemmas = Words(forms), Words(keys)
        self.form_index, self.lemma_index = WordIndex(self.forms), WordIndex(self.lemmas)
        self._by_form = np.argsort(self.form, kind="stable")
        self._form_sizes = np.append(np.bincount(self.form), 0)
        self._form_starts = np.cumsum(self._form_sizes) - self._form_sizes

        self.is_example = _sample(self.form) & [max(len(one.form), len(one.lemma)) <= MAX_FORM for one in tokens]
        self.examples = np.flatnonzero(self.is_example)
        pair, distinct = numbered(self.pairs(self.examples))
        steps = [steps_back(*one) for one in distinct]
        self.start, self.rest = np.full((2, len(tokens)), NONE)
        """The two steps from an example's form to its lemma: a change at the start, and then the rest."""
        start, starts = _commonest_first([start for start, _ in steps])
        rest, rests = _commonest_first([rest for _, rest in steps])
        self.start[self.examples], self.rest[self.examples] = start[pair], rest[pair]
        self.starts, self.rests = Changes(starts, MOST_ALIKE), Changes(rests, MOST_ALIKE)
        self.start_changes, self.rest_changes = starts, rests

    def has(self, form: str) -> bool:
        return folded(form, self.turkic) in self._known_forms

    def pairs(self, rows: Ints) -> Iterator[tuple[str, str]]:
        """The folded form and lemma of each row."""
        return zip(self.forms.take(self.form[rows]).texts(), self.lemmas.take(self.lemma[rows]).texts(), strict=True)

    def rows_of(self, forms: Words) -> tuple[Ints, Ints]:
        """Each row that has one of these forms: which form it is, and the row."""
        known = self.form_index.find(forms)
        owners, places = spans(self._form_starts[known], self._form_sizes[known])
        return owners, self._by_form[places]

    def spell(self, lemma: str, tag: int, form: str) -> str:
        """A folded lemma as the language writes it, or would."""
        casing = self.tags.all[tag].casing
        return self._spellings.get((lemma, casing)) or spelled(lemma, casing, form, self.turkic)


def _sample(form: Ints) -> Flags:
    """About MOST_EXAMPLES rows, with all of a form's rows or none."""
    return np.asarray(form * _GOLDEN_RATIO % 1 < MOST_EXAMPLES / len(form))


def steps_back(form: str, lemma: str) -> tuple[Change, Change]:
    """Apart, a prefix and an ending that were never seen together can be undone together."""
    change = _undoing(lemma, form)
    if not change.start:
        return Change(), change
    halfway = change.start.added + form[len(change.start.removed) :]
    return Change(change.start), _undoing(lemma, halfway)


def _undoing(lemma: str, form: str) -> Change:
    """The inverse of the change from lemma to form. It is never inverted again, so those that do the same are equal."""
    change = Change.between(lemma, form).inverse()
    return replace(change, inner=tuple(Edit(*edit[:3]) for edit in change.inner)) if change.inner else change


def _commonest_first(changes: Sequence[Change]) -> tuple[Ints, list[Change]]:
    numbers, distinct = numbered(changes)
    order = np.argsort(-np.bincount(numbers), kind="stable")
    return np.argsort(order)[numbers], [distinct[at] for at in order]
