"""What speaks for and against each candidate: counts and shares, never a symbol or the name of a feature."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from quartum.analysis._native import Words
from quartum.analysis.arrays import NONE, Floats, log_share
from quartum.analysis.candidates import Candidates
from quartum.analysis.counts import Counts
from quartum.analysis.spelling import Shape
from quartum.base.arrays import text_lengths

Evidence = dict[str, NDArray[Any]]


def evidence_of(counts: Counts, found: Candidates) -> Evidence:
    """What any language shows, be it from a table."""
    evidence = {name: values[found.form] for name, values in _as_floats(_of_forms(counts, found.forms)).items()}
    evidence |= {name: values[found.lemma] for name, values in _as_floats(_of_lemmas(counts, found)).items()}
    return evidence | _of_tags(counts, found) | _of_kinship(counts, found)


def evidence_of_text(counts: Counts, found: Candidates) -> Evidence:
    """What only a language that was learned from a text shows."""
    form, row_times = found.form, counts.times[found.rows]
    times = np.bincount(found.seen, row_times, len(form))
    has_same_shape = counts.lexicon.shape[found.rows] == found.shapes[form[found.seen]]
    times_in_shape = np.bincount(found.seen, row_times * has_same_shape, len(form))
    return {
        "times of the analysis": np.log1p(times, dtype=np.float32),
        "times of the analysis in this shape": np.log1p(times_in_shape, dtype=np.float32),
        "times of the form": np.log1p(np.bincount(form, times))[form],
        "times of the form in this shape": np.log1p(np.bincount(form, times_in_shape))[form],
        "times of the form with this lemma": np.log1p(np.bincount(found.lemma, times))[found.lemma],
        "times of the lemma": np.log1p(counts.lemma_times[found.lemmas.known])[found.lemma],
        "the form has capitals": np.isin(found.shapes, (Shape.CAPITALISED, Shape.UPPER, Shape.MIXED))[form],
        "the form is a number or a sign": np.isin(found.shapes, (Shape.NUMBER, Shape.SIGN))[form],
    }


def as_rows(evidence: Evidence) -> Floats:
    """A row for each candidate."""
    return np.array(list(evidence.values()), np.float32).T


def _of_forms(counts: Counts, forms: Words) -> Evidence:
    endings = counts.tags.totals(forms)
    return {
        "examples": np.full(len(forms), np.log1p(counts.examples)),
        "forms for each lemma": np.full(len(forms), np.log1p(counts.rows_per_lemma)),
        "share of the cells that a lemma has": np.full(len(forms), log_share(counts.fullness)),
        "share of the lemmas with a rare ending": np.full(len(forms), log_share(counts.rare_endings)),
        "the form is known": counts.form_rows[counts.lexicon.form_index.find(forms)] > 0,
        "longest known ending": np.count_nonzero(endings, axis=1),
        "forms with its last two symbols": np.log1p(endings[:, 2]),
        "longest known beginning": np.count_nonzero(counts.relatives.totals(forms), axis=1),
    }


def _of_lemmas(counts: Counts, found: Candidates) -> Evidence:
    lemmas = found.lemmas
    forms, is_known, share = found.forms.take(lemmas.form), lemmas.known != NONE, log_share(lemmas.share)
    relative_share, stem = counts.relatives.shares_and_depths(forms, lemmas.known)
    endings = counts.rhymes.totals(lemmas.words)
    ending_shares = np.log((endings + 0.1) / (counts.examples + 1))
    sizes, form_sizes = text_lengths(lemmas.texts), text_lengths(found.forms.texts())[lemmas.form]
    of_all_changes = np.bincount(lemmas.form, lemmas.share)[lemmas.form]
    best_to_known = np.zeros(len(found.forms), np.float32)
    np.maximum.at(best_to_known, lemmas.form, (share + 15) * is_known)
    return {
        "share of the change": share,
        "share of the change among those that fit": log_share(lemmas.share / (of_all_changes + 1e-9)),
        "share of all the changes that fit": log_share(of_all_changes),
        "share of the change at the start": log_share(counts.starts.shares(forms, lemmas.start)),
        "longest ending with the change": counts.rests.shares_and_depths(forms, lemmas.rest)[1],
        "examples of the change": np.log1p(counts.rest_rows[lemmas.rest]),
        "no known change leads there": lemmas.rest == NONE,
        "the lemma is known": is_known,
        "forms of the lemma": np.log1p(counts.lemma_rows[lemmas.known]),
        "best change to a known lemma": best_to_known[lemmas.form],
        "the lemma is a known form": counts.form_rows[counts.lexicon.form_index.find(lemmas.words)] > 0,
        "share of the lemma among forms that begin so": log_share(relative_share),
        "beginning shared with a form of the lemma": stem,
        "symbols after that beginning": np.minimum(form_sizes + 2 - stem, 12) * is_known,
        "symbols of the lemma": np.log1p(np.minimum(sizes, 20)),
        "symbols that the form has more": np.clip(form_sizes - sizes, -6, 10),
        "longest ending shared with a lemma": np.count_nonzero(endings, axis=1),
        **{
            f"no lemma has its last {size}": (endings[:, size] == 0) * np.log1p(endings[:, size - 1])
            for size in (1, 2, 3)
        },
        **{f"lemmas with its last {size}": ending_shares[:, size] for size in (1, 2, 3, 4)},
    }


def _of_tags(counts: Counts, found: Candidates) -> Evidence:
    tag, shape = found.tag, found.shapes[found.form]
    forms, lemmas = found.forms.take(found.form), found.lemmas.words.take(found.lemma)
    start, rest, known = (part[found.lemma] for part in (found.lemmas.start, found.lemmas.rest, found.lemmas.known))
    change, casing = counts.change(start, rest), counts.lexicon.tags.casings[tag]
    by_ending, ending = counts.tags.shares_and_depths(forms, tag)
    by_rest, ending_with_rest = counts.tags_by_rest.shares_and_depths(forms, tag, rest)
    rest_by_lemma, lemma_ending = counts.rests_by_lemma.shares_and_depths(lemmas, rest, tag)
    is_seen = np.bincount(found.seen, minlength=len(tag)) > 0
    return {
        "the analysis is known": is_seen,
        "the form is known with this lemma": (np.bincount(found.lemma, is_seen) > 0)[found.lemma],
        "share of the tag": log_share(counts.tag_shares[tag]),
        "share of the tag by the ending": log_share(by_ending),
        "longest ending with the tag": ending,
        "share of the tag by the change and the ending": log_share(by_rest),
        "longest ending with the change and the tag": ending_with_rest,
        "share of the tag by the whole change": log_share(counts.tags_by_change.shares(forms, tag, change)),
        "share of the tag by the beginning": log_share(counts.tags_by_start.shares(forms, tag, start)),
        "share of the tag by the shape": log_share(counts.tags_by_shape.shares(forms, tag, shape)),
        "share of the tag by the lemma's ending": log_share(counts.tags_by_lemma.shares(lemmas, tag)),
        "share of the change by the tag and the ending": log_share(counts.rests_by_tag.shares(forms, rest, tag)),
        "share of the change at the start by the tag": log_share(counts.starts_by_tag.shares(forms, start, tag)),
        "share of the change by the tag and the lemma's ending": log_share(rest_by_lemma),
        "longest ending of a lemma with the change and the tag": lemma_ending,
        "share of the casing by the shape": log_share(counts.casings_by_shape)[shape, casing],
        "the lemma is known in this casing": counts.lemma_has_casing[known, casing],
    }


def _of_kinship(counts: Counts, found: Candidates) -> Evidence:
    """Whether the tag suits the lemma's other forms or, for a new lemma, those of the one that ends most like it."""
    models = found.lemmas.known.copy()
    new = np.flatnonzero(models == NONE)
    which, rhymes = counts.rhymes.likeliest(found.lemmas.words.take(new), 1)
    models[new[which]] = rhymes
    odds = np.maximum(counts.kinship.log_odds(models[found.lemma], found.tag), -20)
    known = found.lemmas.known[found.lemma]
    return {
        "the tag suits the lemma's forms": odds * (known != NONE),
        "the tag suits those of a like lemma": odds * (known == NONE),
        "the lemma has a form with the tag": counts.has_form(known, found.tag),
    }


def _as_floats(evidence: Evidence) -> Evidence:
    return {name: values.astype(np.float32) for name, values in evidence.items()}
