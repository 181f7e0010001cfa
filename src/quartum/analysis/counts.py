"""What goes with what in a lexicon: the edges of words with changes, tags and lemmas."""

from collections import Counter

import numpy as np

from quartum.analysis._native import EdgeCounts, Words
from quartum.analysis.arrays import Flags, Ints
from quartum.analysis.kinship import Kinship
from quartum.analysis.lexicon import Lexicon
from quartum.analysis.spelling import Casing, Shape

SMOOTHING = 1.5
TINY, SHORT, LONG, STEM = 2, 4, 7, 14
"""The most symbols of an edge that are compared."""


class Counts:
    """Of the rows that are `present`. Training hides the others, to ask about them as if they were new."""

    def __init__(self, lexicon: Lexicon, times: Ints, present: Flags) -> None:
        self.lexicon, self.times, self.present = lexicon, times, present
        rows = lexicon.examples[present[lexicon.examples]]
        lemma, tag, shape = lexicon.lemma[rows], lexicon.tag[rows], lexicon.shape[rows]
        start, rest = lexicon.start[rows], lexicon.rest[rows]
        forms, lemmas = lexicon.forms.take(lexicon.form[rows]), lexicon.lemmas.take(lemma)
        self.examples = len(rows)

        self.starts = _by_beginning(forms, SHORT, start)
        self.starts_by_tag = _by_beginning(forms, TINY, start, within=tag)
        self.rests = _by_ending(forms, LONG, rest)
        self.rests_by_tag = _by_ending(forms, LONG, rest, within=tag)
        self.rests_by_lemma = _by_ending(lemmas, SHORT, rest, within=tag)
        self.tags = _by_ending(forms, LONG, tag)
        self.tags_by_start = _by_beginning(forms, SHORT, tag, within=start)
        self.tags_by_rest = _by_ending(forms, LONG, tag, within=rest)
        self.tags_by_change = _by_ending(forms, 0, tag, within=self.change(start, rest))
        self.tags_by_shape = _by_ending(forms, TINY, tag, within=shape)
        self.tags_by_lemma = _by_ending(lemmas, SHORT, tag)
        self.relatives = _by_beginning(forms, STEM, lemma)
        self.rhymes = _by_ending(lemmas, STEM, lemma)
        self.kinship = Kinship(lexicon, lemma, tag)

        casings = np.zeros((len(Shape), len(Casing)))
        np.add.at(casings, (shape, lexicon.tags.casings[tag]), 1)
        casings += (casings.sum(0) + 0.1) / (len(rows) + 1)
        self.casings_by_shape = casings / casings.sum(1, keepdims=True)

        # The rest count every row. Those by a lemma, a form or a change have a last entry for NONE.
        lemma, tag = lexicon.lemma[present], lexicon.tag[present]
        self.lemma_rows = np.bincount(lemma, minlength=len(lexicon.lemmas) + 1)
        self.lemma_times = np.bincount(lexicon.lemma, times, len(lexicon.lemmas) + 1)
        self.lemma_has_casing = np.zeros((len(lexicon.lemmas) + 1, len(Casing)), bool)
        self.lemma_has_casing[lemma, lexicon.tags.casings[tag]] = True
        self.form_rows = np.bincount(lexicon.form[present], minlength=len(lexicon.forms) + 1)
        self.rest_rows = np.bincount(rest, minlength=len(lexicon.rest_changes) + 1)
        self.tag_shares = np.bincount(tag, minlength=len(lexicon.tags)) / max(1, len(tag))
        self.rows_per_lemma = len(lemma) / max(1, int(np.count_nonzero(self.lemma_rows)))
        self.fullness = self.rows_per_lemma / max(1, int(np.count_nonzero(self.tag_shares)))
        endings = Counter(text[-2:] for text in lexicon.lemmas.take(np.flatnonzero(self.lemma_rows)).texts())
        self.rare_endings = (sum(count == 1 for count in endings.values()) + 0.5) / (endings.total() + 1)
        """The chance that a new lemma ends in two symbols that no known one does."""
        self._cells = np.append(np.unique(lemma * len(lexicon.tags) + tag), np.iinfo(np.int64).max)

    def change(self, start: Ints, rest: Ints) -> Ints:
        """One number for both steps."""
        return start * (len(self.lexicon.rest_changes) + 1) + rest

    def has_form(self, lemmas: Ints, tags: Ints) -> Flags:
        """Whether each lemma has a form with its tag."""
        cells = lemmas * len(self.lexicon.tags) + tags
        is_filled: Flags = self._cells[np.searchsorted(self._cells, cells)] == cells
        return is_filled


def _by_ending(words: Words, depth: int, outcomes: Ints, within: Ints | None = None) -> EdgeCounts:
    return EdgeCounts(words, outcomes, within, from_end=True, depth=depth, smoothing=SMOOTHING)


def _by_beginning(words: Words, depth: int, outcomes: Ints, within: Ints | None = None) -> EdgeCounts:
    return EdgeCounts(words, outcomes, within, from_end=False, depth=depth, smoothing=SMOOTHING)
