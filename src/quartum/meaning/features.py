"""What the combiner sees of a candidate D, by name. None of it is a letter, so one combiner serves every language.

A step is the difference of two words' vectors, and a rule the mean step of the known pairs with one change of affix.
Lengths are capped, so that a long word looks like the words that the combiner was fitted on.
"""

from collections.abc import Callable, Sequence
from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, Levenshtein, Postfix, Prefix
from rapidfuzz.process import cpdist

from quartum.base.arrays import text_lengths
from quartum.meaning.affixes import CONTEXTS
from quartum.meaning.batch import Batch, products
from quartum.meaning.distances import inverse_lengths, unit
from quartum.meaning.fits import RIVALS, Regions, measure_fits
from quartum.meaning.options import Options
from quartum.meaning.space import USUAL_RANK, Floats, Rows, Space

_RANK_SMOOTHING, _SMALLEST_VOCABULARY, _LARGEST_VOCABULARY = 300, 3000, 100_000
_RELATED, _REFUTING, _LONG_STEM = 0.1, 50, 4

Columns = dict[str, NDArray[Any]]


class Features(NamedTuple):
    names: tuple[str, ...]
    rows: Floats

    def column(self, name: str) -> Floats:
        return self.rows[:, self.names.index(name)]


def describe(batch: Batch, regions: Regions, options: Options) -> Features:
    """A row for each option: its own evidence, how far most of that falls below the best, and the equation's."""
    compared = _meaning(batch, regions, options) | _spelling(batch, options) | _support(batch, options)
    frequency, equation = _frequency(batch, options), _equation(batch, regions)
    own, rarity, shared = (np.array([*some.values()], np.float32) for some in (compared, frequency, equation))
    return Features(
        (*compared, *(f"{name}_below_best" for name in compared), *frequency, *equation),
        np.vstack([own, own - options.best(own), rarity, shared.repeat(options.sizes, axis=1)]).T,
    )


def _meaning(batch: Batch, regions: Regions, options: Options) -> Columns:
    """Cosines of D with the terms, and between the steps of both pairs and of the rules that they follow."""
    space, directions, is_filled = batch.space, batch.affixes.rules.directions, options.is_filled
    rows, rules = np.full((2, *is_filled.shape), -1)
    rows[is_filled], rules[is_filled] = options.rows, options.derived.rules
    d, cd_rules, (a, b, c), step = space.vectors(rows), directions[rules], batch.terms.swapaxes(0, 1), regions.steps
    fits = measure_fits(batch, regions, rows, d, space.vectors(regions.shortlists[:, :RIVALS]))
    is_known, knows_all = rows >= 0, (batch.rows >= 0).all(axis=1, keepdims=True)
    ab_step, ab_rule = unit(step), directions[batch.given.rules]

    def along(vectors: Floats, *others: Floats) -> Floats:
        return np.asarray((np.stack(others, axis=1) @ vectors.swapaxes(1, 2)).swapaxes(0, 1))

    ad, bd, cd, with_target, with_offset, d_step, d_rule = along(
        d, a, b, c, unit(c + step), unit(b - a + c), step, ab_rule
    )
    cd_steps, bd_steps = d - c[:, None], d - b[:, None]
    cd_scales = inverse_lengths(cd_steps) * (is_known & (batch.rows[:, 2:] >= 0))
    cd_along_step, cd_along_rule = along(cd_steps, ab_step, ab_rule) * cd_scales
    rule_along_step, rule_along_rule = along(cd_rules, ab_step, ab_rule)
    tables = {
        "fit": fits.overall,
        "nearness_ratio": fits.ratio,
        "claim_of_c": fits.claim,
        "minus_crowd": -fits.crowd,
        "cosine_ad": ad,
        "cosine_bd": bd,
        "cosine_cd": cd,
        "cosine_with_family": _with_family(batch, regions, rows, d),
        "cosine_with_target": with_target,
        "cosine_with_offset": with_offset * knows_all,
        "d_along_ab_step": d_step,
        "d_along_ab_rule": d_rule,
        "fit_less_rarity": cd + d_step - space.discounts(rows, batch.rows) * is_known,
        "bd_step_along_ac_step": along(bd_steps, unit(c - a))[0] * inverse_lengths(bd_steps) * (is_known & knows_all),
        "cd_step_along_ab_step": cd_along_step,
        "cd_step_along_ab_rule": cd_along_rule,
        "cd_rule_along_ab_step": rule_along_step,
        "cd_rule_along_ab_rule": rule_along_rule,
        "minus_cd_rule_astray": (rules >= 0) * np.minimum(rule_along_step - regions.affix_likeness[:, None], 0),
        "cd_step_along_cd_rule": np.einsum("qod,qod->qo", cd_steps, cd_rules) * cd_scales,
    }
    return {name: table[is_filled] for name, table in tables.items()}


def _with_family(batch: Batch, regions: Regions, rows: Rows, d: Floats) -> Floats:
    """The mean cosine of D with C and with those of C's other forms that are related to it."""
    family = np.hstack([batch.rows[:, 2:], regions.families])
    members = batch.space.vectors(family)
    is_related = products(members, batch.terms[:, 2]) > _RELATED
    counted = is_related[:, :, None] & (family[:, :, None] != rows[:, None])
    return np.asarray((members @ d.swapaxes(1, 2) * counted).sum(axis=1) / np.maximum(counted.sum(axis=1), 1))


def _spelling(batch: Batch, options: Options) -> Columns:
    (a, b, c), d, given, own = map(options.spread, batch.symbols), options.symbols, batch.given, options.derived
    ab_removed, ab_added = options.spread(given.removed), options.spread(given.added)
    same_edge = given.at_start[options.owners] == own.at_start
    same_removed, same_added = _similarity(ab_removed, own.removed), _similarity(ab_added, own.added)
    shared_edge = np.where(
        own.at_start, *(_compare(ab_added, own.added, edge.similarity) for edge in (Prefix, Postfix))
    )
    both_keep_stems = (np.minimum(given.stem_lengths[options.owners], own.stem_lengths) >= _LONG_STEM) & (
        text_lengths(ab_removed) == text_lengths(own.removed)
    )
    length_a, length_b, length_c = (text_lengths(words)[options.owners] for words in batch.symbols)
    return {
        "prior": options.priors,
        "log_prior": np.log(options.priors + 1e-3),
        "nearness": options.nearness,
        "copies": options.copies,
        "is_a_term": np.fromiter(map(tuple.__contains__, zip(a, b, c, strict=True), d), bool),
        "same_change": same_edge & (same_removed == 1) & (same_added == 1),
        "added_shared_edge": same_edge * np.minimum(shared_edge, 4),
        "removed_similarity": same_edge * same_removed,
        "added_similarity": same_edge * same_added,
        "known_with_same_stem": same_edge & (options.rows >= 0) & both_keep_stems,
        "cd_stem": np.minimum(own.stem_lengths, 6),
        "minus_cd_removed": -np.minimum(length_c - own.stem_lengths, 8),
        "minus_cd_added": -np.minimum(text_lengths(own.added), 8),
        "similarity_cd": _similarity(c, d),
        "minus_edits_cd": -np.minimum(_compare(c, d, Levenshtein.distance), 5),
        "same_first_cd": _compare(c, d, Prefix.similarity) > 0,
        "same_last_cd": _compare(c, d, Postfix.similarity) > 0,
        "similarity_bd": _similarity(b, d),
        "shared_start_bd": np.minimum(_compare(b, d, Prefix.similarity), 4),
        "shared_end_bd": np.minimum(_compare(b, d, Postfix.similarity), 4),
        "minus_length_error": -np.minimum(abs(text_lengths(d) - length_c - length_b + length_a), 5),
    }


def _support(batch: Batch, options: Options) -> Columns:
    """How usual the change from C is: at all, and among words with 1, 2 or 3 of C's symbols beside the affix."""
    rules, numbers = batch.affixes.rules, options.derived.rules
    counts, shares = batch.affixes.support(batch.spans, options.owners, numbers)
    # Many words take the rule, but hardly any that ends as C does: "citys".
    refuted = np.log1p(rules.pairs[numbers]) * np.exp(-_REFUTING * shares[:, 1]) * (options.rows < 0)
    return {
        "cd_rule_pairs": np.log1p(rules.pairs[numbers]),
        "cd_rule_coherence": rules.coherences[numbers],
        "minus_rule_refuted": -refuted,
        **{f"pairs_in_context_{size}": np.log1p(some) for size, some in zip(CONTEXTS, counts.T, strict=True)},
        **{f"share_in_context_{size}": np.sqrt(some) for size, some in zip(CONTEXTS, shares.T, strict=True)},
    }


def _frequency(batch: Batch, options: Options) -> Columns:
    """D should be to C about as B is to A in frequency too. All are 0 for an unknown D."""
    (a, b, c), d = _rarity(batch.space, batch.rows)[options.owners].T, _rarity(batch.space, options.rows)
    is_known = options.rows >= 0
    return {
        "d_is_known": is_known,
        "rarity_d": d * is_known,
        "rarity_d_over_c": (d - c) * is_known,
        "rarity_d_over_b": (d - b) * is_known,
        "rarity_error": np.abs(d - c - b + a) * is_known,
    }


def _equation(batch: Batch, regions: Regions) -> Columns:
    """These have a value for each question."""
    space, rules, given, (a, b, c) = batch.space, batch.affixes.rules, batch.given, batch.symbols
    cosines, size = (
        batch.terms @ batch.terms.swapaxes(1, 2),
        np.clip(len(space), _SMALLEST_VOCABULARY, _LARGEST_VOCABULARY),
    )
    return {
        **dict(zip(("a_is_known", "b_is_known", "c_is_known"), batch.rows.T >= 0, strict=True)),
        **dict(zip(("rarity_a", "rarity_b", "rarity_c"), _rarity(space, batch.rows.T), strict=True)),
        "vocabulary_size": np.full(len(a), log(size / USUAL_RANK)),
        "is_ordered": np.full(len(a), space.is_ordered),
        "intrusion": np.full(len(a), space.intrusion),
        "affix_likeness": regions.affix_likeness,
        "cosine_ab": cosines[:, 0, 1],
        "cosine_ac": cosines[:, 0, 2],
        "cosine_bc": cosines[:, 1, 2],
        "similarity_ab": _similarity(a, b),
        "similarity_ac": _similarity(a, c),
        "ab_stem": np.minimum(given.stem_lengths, 6),
        "ab_removed": np.minimum(text_lengths(given.removed), 8),
        "ab_added": np.minimum(text_lengths(given.added), 8),
        "length_c": np.minimum(text_lengths(c), 12),
        "ab_rule_pairs": np.log1p(rules.pairs[given.rules]),
        "ab_rule_coherence": rules.coherences[given.rules],
    }


def _rarity(space: Space, rows: Rows) -> NDArray[np.float64]:
    return np.asarray(np.log((space.ranks[rows] + _RANK_SMOOTHING) / USUAL_RANK))


def _compare(words: Sequence[str], others: Sequence[str], scorer: Callable[..., float]) -> Floats:
    return np.asarray(cpdist(words, others, scorer=scorer, dtype=np.float32))


def _similarity(words: Sequence[str], others: Sequence[str]) -> Floats:
    return _compare(words, others, Indel.normalized_similarity)
