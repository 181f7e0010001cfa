"""The lemmas that a form might have: from undoing each change that fits it, from forms that begin as it does, and from
its own rows. A given lemma is the only one."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from quartum.analysis._native import WordIndex, Words
from quartum.analysis.arrays import NONE, Floats, Ints, best_of_each, log_share
from quartum.analysis.counts import Counts

STARTS, WAYS, RELATIVES = 3, 7, 2
"""How many changes at the start, whole changes and lemmas of like forms are tried."""
KNOWN_LEMMA_BONUS, GIVEN_LEMMA_BONUS = 5.0, 100.0
"""What a change gains, in logs, among those to be tried."""
FURTHEST_BEHIND = 6.0
"""A change that is so far behind the best, in logs, is not tried."""
LEAST_START = 0.005
"""A change at the start with a smaller share is not tried, unless it is the commonest of all."""
LEAST_STEM = 3
FAMILIAR = 3
"""A form that a text has this often gets no lemmas but those that it has there."""


@dataclass(frozen=True)
class Lemmas:
    """The distinct lemmas of some forms, form by form."""

    form: Ints
    texts: list[str]
    words: Words
    """The same as `texts`, for the kernels."""
    start: Ints
    rest: Ints
    """With `start`, the likeliest way there, or NONE if no known change leads there."""
    share: Floats
    """Of all the ways there, by the form's edges."""
    known: Ints
    """Its number in the lexicon, or NONE."""


class _Ways(NamedTuple):
    form: Ints
    start: Ints
    rest: Ints
    share: Floats
    texts: list[str]

    def followed_by(self, other: "_Ways") -> "_Ways":
        return _Ways(
            np.append(self.form, other.form),
            np.append(self.start, other.start),
            np.append(self.rest, other.rest),
            np.append(self.share, other.share),
            self.texts + other.texts,
        )


def propose_lemmas(counts: Counts, forms: Words, given: list[str], owners: Ints, rows: Ints) -> tuple[Lemmas, Ints]:
    """The lemmas, and where among them each of `rows` has its own, or NONE. `owners` gives each row's form."""
    lexicon, has_lemma = counts.lexicon, np.array([bool(lemma) for lemma in given], bool)
    is_familiar = (np.bincount(owners, counts.times[rows], len(forms)) >= FAMILIAR) & ~has_lemma
    strange, with_lemma = np.flatnonzero(~is_familiar), np.flatnonzero(has_lemma)
    of_familiar = is_familiar[owners]
    guessed = _undo_changes(counts, forms, strange, given)
    ways = guessed.followed_by(_ways_of_rows(counts, forms, owners[of_familiar], rows[of_familiar]))
    like, relatives = counts.relatives.likeliest(forms.take(strange), RELATIVES)
    like = strange[like]
    shares_stem = counts.relatives.shares_and_depths(forms.take(like), relatives)[1] > LEAST_STEM

    # All four kinds end to end. The ways come first, so that a lemma which is proposed twice keeps its best one.
    form = np.concatenate([ways.form, owners, like[shares_stem], with_lemma])
    known = lexicon.lemmas.take(np.concatenate([lexicon.lemma[rows], relatives[shares_stem]]))
    texts = [*ways.texts, *known.texts(), *filter(None, given)]
    words = Words(texts)
    text = WordIndex(words).find(words)
    wanted = np.full(len(forms), NONE)
    wanted[with_lemma] = text[len(text) - len(with_lemma) :]
    agreeing = np.flatnonzero((wanted[form] == NONE) | (wanted[form] == text))

    places = np.full(len(form), NONE)
    _, first, places[agreeing] = np.unique((form * len(texts) + text)[agreeing], True, True)
    first, way_places = agreeing[first], places[: len(ways.form)]
    start, rest = (np.append(step, NONE)[np.minimum(first, len(step))] for step in (ways.start, ways.rest))
    shares = np.bincount(way_places + 1, ways.share, len(first) + 1)[1:].astype(np.float32)
    words = words.take(first)
    numbers = lexicon.lemma_index.find(words)
    numbers[counts.lemma_rows[numbers] == 0] = NONE
    lemmas = Lemmas(form[first], [texts[at] for at in first.tolist()], words, start, rest, shares, numbers)
    return lemmas, places[len(ways.form) :][: len(rows)]


def _ways_of_rows(counts: Counts, forms: Words, owners: Ints, rows: Ints) -> _Ways:
    lexicon = counts.lexicon
    _, first = np.unique(owners * len(lexicon.lemmas) + lexicon.lemma[rows], return_index=True)
    owners, rows = owners[first], rows[first]
    words, start, rest = forms.take(owners), lexicon.start[rows], lexicon.rest[rows]
    share = counts.starts.shares(words, start) * counts.rests.shares(words, rest)
    return _Ways(owners, start, rest, share, lexicon.lemmas.take(lexicon.lemma[rows]).texts())


def _undo_changes(counts: Counts, forms: Words, asked: Ints, given: list[str]) -> _Ways:
    """The likeliest ways back from each form that is asked about, best first."""
    lexicon = counts.lexicon
    form, start, halfway = lexicon.starts.apply(forms.take(asked))
    form = asked[form]
    start_share = counts.starts.shares(forms.take(form), start)
    tried = best_of_each(form, log_share(start_share), STARTS)
    tried = tried[(start_share[tried] >= LEAST_START) | (start[tried] == 0)]
    step, rest, lemmas = lexicon.rests.apply(halfway.take(tried))
    form, start = form[tried][step], start[tried][step]
    share = start_share[tried][step] * counts.rests.shares(forms.take(form), rest)
    is_known = counts.lemma_rows[lexicon.lemma_index.find(lemmas)] > 0
    scores = np.log(share + 1e-30) + KNOWN_LEMMA_BONUS * is_known
    if any(given):
        index = WordIndex(Words(given))
        scores += GIVEN_LEMMA_BONUS * (index.find(lemmas) == index.find(Words(given))[form])
    best = best_of_each(form, scores, WAYS)
    highest = np.full(len(forms), -np.inf, scores.dtype)
    np.maximum.at(highest, form[best], scores[best])
    best = best[(share[best] > 0) & (scores[best] > highest[form[best]] - FURTHEST_BEHIND)]
    return _Ways(form[best], start[best], rest[best], share[best], lemmas.take(best).texts())
