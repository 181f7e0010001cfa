"""The analyses that a form might have: each of its lemmas, with the tags that go with the change or with its ending.

A given part of speech or given features leave only the tags that agree.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quartum.analysis._native import Words
from quartum.analysis.arrays import NONE, Flags, Floats, Ints, spans
from quartum.analysis.counts import Counts
from quartum.analysis.lemmas import Lemmas, propose_lemmas
from quartum.analysis.lexicon import Lexicon
from quartum.analysis.spelling import folded, shape_of
from quartum.analysis.tags import Tag
from quartum.base.arrays import numbered
from quartum.formats.conllu import Token

MANY_TAGS, FEW_TAGS = 6, 3
WIDER = 4
"""So many times more tags are looked through where most will disagree with what is given."""

Pairs = tuple[Ints, Ints]
"""Places among the lemmas, and a tag for each."""


@dataclass(frozen=True)
class Candidates:
    forms: Words
    shapes: Ints
    agreeing: Floats
    """For each form, the share of the lexicon whose tags agree with what is given."""
    lemmas: Lemmas
    form: Ints
    lemma: Ints
    tag: Ints
    """Each candidate is a place in `forms`, one in `lemmas` and a tag. They are in that order."""
    seen: Ints
    rows: Ints
    """The candidates that the lexicon has, and their rows there."""


def propose(counts: Counts, tokens: Sequence[Token]) -> Candidates:
    lexicon, size = counts.lexicon, len(counts.lexicon.tags)
    forms = Words([folded(token.form, lexicon.turkic) for token in tokens])
    shapes = np.array([shape_of(token.form) for token in tokens], np.int64)
    kind, kinds = numbered((token.upos, token.features) for token in tokens)
    allowed = np.array([lexicon.tags.agreeing(*one) for one in kinds], bool).reshape(-1, size)
    is_free = np.all(allowed, axis=1)[kind]
    owners, rows = lexicon.rows_of(forms)
    agrees = counts.present[rows] & allowed[kind[owners], lexicon.tag[rows]]
    owners, rows = owners[agrees], rows[agrees]

    given = [token.lemma and folded(token.lemma, lexicon.turkic) for token in tokens]
    lemmas, row_lemmas = propose_lemmas(counts, forms, given, owners, rows)
    rows, row_lemmas = rows[row_lemmas != NONE], row_lemmas[row_lemmas != NONE]
    pairs = [
        (row_lemmas, lexicon.tag[rows]),
        *_likely_tags(counts, forms, shapes, lemmas, is_free, 1),
        *_likely_tags(counts, forms, shapes, lemmas, ~is_free, WIDER),
        _commonest_tags(allowed * counts.tag_shares, kind[lemmas.form], ~is_free[lemmas.form]),
    ]
    lemma, tag = map(np.concatenate, zip(*pairs, strict=True))
    keys = _distinct((lemma * size + tag)[allowed[kind[lemmas.form[lemma]], tag]])
    seen = np.searchsorted(keys, row_lemmas * size + lexicon.tag[rows])
    agreeing = (allowed @ counts.tag_shares)[kind].astype(np.float32)
    lemma, tag = np.divmod(keys, size)
    return Candidates(forms, shapes, agreeing, lemmas, lemmas.form[lemma], lemma, tag, seen, rows)


def right_candidates(lexicon: Lexicon, found: Candidates, answers: Sequence[Token]) -> Flags:
    """Which candidates are the analysis that each form is known to have."""
    lemmas = [folded(answer.lemma, lexicon.turkic) for answer in answers]
    tags = np.array([lexicon.tags.number(Tag.of(answer)) for answer in answers])
    pairs = zip(found.lemmas.texts, found.lemmas.form.tolist(), strict=True)
    has_lemma = np.array([text == lemmas[form] for text, form in pairs], bool)
    right: Flags = has_lemma[found.lemma] & (found.tag == tags[found.form])
    return right


def _likely_tags(
    counts: Counts, forms: Words, shapes: Ints, lemmas: Lemmas, asked: Flags, width: int
) -> Iterator[Pairs]:
    """For the forms that are `asked`: the tags of each lemma's change, then those of the form for all its lemmas."""
    places = np.flatnonzero(asked[lemmas.form])
    words, start, rest = forms.take(lemmas.form[places]), lemmas.start[places], lemmas.rest[places]
    for which, tags in (
        counts.tags_by_rest.likeliest(words, MANY_TAGS * width, rest),
        counts.tags_by_change.likeliest(words, FEW_TAGS * width, counts.change(start, rest)),
    ):
        yield places[which], tags
    sizes = np.bincount(lemmas.form, minlength=len(forms))
    words, starts, sizes = forms.take(np.flatnonzero(asked)), (np.cumsum(sizes) - sizes)[asked], sizes[asked]
    for which, tags in (
        counts.tags.likeliest(words, FEW_TAGS * width),
        counts.tags_by_shape.likeliest(words, FEW_TAGS * width, shapes[asked]),
    ):
        owners, places = spans(starts[which], sizes[which])
        yield places, tags[owners]


def _commonest_tags(shares: NDArray[Any], kind: Ints, asked: Flags) -> Pairs:
    """For the lemmas that are `asked`, by the row of `shares` for their `kind`. So something agrees with any given."""
    commonest = np.argsort(-shares, axis=1, kind="stable")[:, :FEW_TAGS]
    places = np.flatnonzero(asked)
    return np.repeat(places, commonest.shape[1]), commonest[kind[places]].ravel()


def _distinct(numbers: Ints) -> Ints:
    """In order. `numpy.unique` hashes first, which takes several times as long."""
    numbers = np.sort(numbers)
    return numbers[np.flatnonzero(np.diff(numbers, prepend=NONE))]
