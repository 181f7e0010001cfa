"""What the combiner sees of a candidate D, by name. None of it is a letter, so one combiner serves every language.

A step is the difference of two words' vectors, and a rule the mean step of the known pairs with one change of affix.
Lengths are capped, so that a long word looks like the words that the combiner was fitted on.
"""

from collections.abc import Sequence
from math import log, log1p
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, Postfix, Prefix

from quartum.base.sources import Candidate
from quartum.meaning.affixes import Affixes, Derivation
from quartum.meaning.distances import unit
from quartum.meaning.fits import Region, measure_fits
from quartum.meaning.question import Question
from quartum.meaning.space import USUAL_RANK, Floats, Rows, Space
from quartum.text.tokens import fold

_RANK_SMOOTHING, _SMALLEST_VOCABULARY, _LARGEST_VOCABULARY = 300, 3000, 100_000


class Features(NamedTuple):
    names: tuple[str, ...]
    rows: Floats


class Option(NamedTuple):
    """A folded candidate, with what the first source makes of it."""

    word: str
    prior: float
    """Its probability by the method that was chosen."""
    nearness: float
    copies: bool
    """Whether it repeats, doubles or mirrors."""

    @classmethod
    def of(cls, candidate: Candidate) -> Self:
        evidence = candidate.evidence
        return cls(fold(candidate.text), candidate.probability, evidence["nearness"], bool(evidence["copies"]))


def describe(space: Space, affixes: Affixes, question: Question, region: Region, options: Sequence[Option]) -> Features:
    """A row for each option: its own evidence, how far most of that falls below the best, and the equation's."""
    a, b, c = question.words
    given, derived = affixes.derivation(a, b), [affixes.derivation(c, option.word) for option in options]
    rows = np.array([space.nearest_row(option.word, question.rows[2]) for option in options])
    meaning = _meaning(space, question, region, rows, given, derived)
    spellings = [
        _spelling(question, option, given, own) | _support(affixes, own)
        for option, own in zip(options, derived, strict=True)
    ]
    compared = np.hstack([np.array([*meaning.values()]).T, [[*one.values()] for one in spellings]])
    frequency, equation = _frequency(space, question, rows), _equation(space, question, region, given)
    names = [*meaning, *spellings[0]]
    columns = [compared, compared - compared.max(axis=0), np.array([*frequency.values()]).T]
    return Features(
        (*names, *(f"{name}_below_best" for name in names), *frequency, *equation),
        np.hstack([*columns, np.broadcast_to([*equation.values()], (len(rows), len(equation)))], dtype=np.float32),
    )


def _meaning(
    space: Space, question: Question, region: Region, rows: Rows, given: Derivation, derived: list[Derivation]
) -> dict[str, Floats]:
    """Cosines of D with the terms, and between the steps of both pairs and of the rules that they follow."""
    (a, b, c), d = space.matrix[list(question.rows)], space.matrix[rows]
    step, fits = region.relation.step, measure_fits(space, question, region, rows)
    is_known, ab_step, ab_rule = rows >= 0, unit(step), given.rule.direction
    cd_steps = unit(d - c) * (is_known & (question.rows[2] >= 0))[:, None]
    cd_rules = np.array([own.rule.direction for own in derived])
    return {
        "fit": fits.overall,
        "nearness_ratio": fits.ratio,
        "claim_of_c": fits.claim,
        "minus_crowd": -fits.crowd,
        "cosine_ad": d @ a,
        "cosine_bd": d @ b,
        "cosine_cd": d @ c,
        "cosine_with_target": d @ unit(c + step),
        "d_along_ab_step": d @ step,
        "d_along_ab_rule": d @ ab_rule,
        "fit_less_rarity": d @ (c + step) - space.discounts(rows, question.rows) * is_known,
        "bd_step_along_ac_step": unit(d - b) @ unit(c - a) * (is_known & (min(question.rows) >= 0)),
        "cd_step_along_ab_step": cd_steps @ ab_step,
        "cd_step_along_ab_rule": cd_steps @ ab_rule,
        "cd_rule_along_ab_step": cd_rules @ ab_step,
        "cd_rule_along_ab_rule": cd_rules @ ab_rule,
        "cd_step_along_cd_rule": (cd_steps * cd_rules).sum(axis=1),
    }


def _spelling(question: Question, option: Option, given: Derivation, own: Derivation) -> dict[str, float]:
    (a, b, c), d = question.words, option.word
    ab, cd, at_start = given.change.affix, own.change.affix, bool(given.change.start)
    same_edge = at_start == bool(own.change.start)
    return {
        "prior": option.prior,
        "log_prior": log(option.prior + 1e-3),
        "nearness": option.nearness,
        "copies": option.copies,
        "is_a_term": d in question.words,
        "same_change": same_edge and ab == cd,
        "added_shared_edge": same_edge * min((Prefix if at_start else Postfix).similarity(ab.added, cd.added), 4),
        "removed_similarity": same_edge * Indel.normalized_similarity(ab.removed, cd.removed),
        "added_similarity": same_edge * Indel.normalized_similarity(ab.added, cd.added),
        "cd_stem": min(len(own.stem), 6),
        "minus_cd_removed": -min(len(cd.removed), 8),
        "minus_cd_added": -min(len(cd.added), 8),
        "similarity_cd": Indel.normalized_similarity(c, d),
        "same_first_cd": c[:1] == d[:1],
        "same_last_cd": c[-1:] == d[-1:],
        "similarity_bd": Indel.normalized_similarity(b, d),
        "shared_start_bd": min(Prefix.similarity(b, d), 4),
        "shared_end_bd": min(Postfix.similarity(b, d), 4),
        "minus_length_error": -min(abs(len(d) - len(c) - len(b) + len(a)), 5),
    }


def _support(affixes: Affixes, own: Derivation) -> dict[str, float]:
    """How usual the change from C is: at all, and among words with 1, 2 or 3 of C's symbols beside the affix."""
    counts, shares = affixes.support(own.change, own.stem) if own.rule.pairs else ((0, 0, 0), (0.0, 0.0, 0.0))
    return {
        "cd_rule_pairs": log1p(own.rule.pairs),
        "cd_rule_coherence": own.rule.coherence,
        "pairs_in_context_1": log1p(counts[0]),
        "pairs_in_context_2": log1p(counts[1]),
        "pairs_in_context_3": log1p(counts[2]),
        "share_in_context_1": shares[0] ** 0.5,
        "share_in_context_2": shares[1] ** 0.5,
        "share_in_context_3": shares[2] ** 0.5,
    }


def _frequency(space: Space, question: Question, rows: Rows) -> dict[str, NDArray[np.float64]]:
    """D should be to C about as B is to A in frequency too. All are 0 for an unknown D."""
    (a, b, c), d, is_known = _rarity(space, np.array(question.rows)), _rarity(space, rows), (rows >= 0).astype(float)
    return {
        "d_is_known": is_known,
        "rarity_d": d * is_known,
        "rarity_d_over_c": (d - c) * is_known,
        "rarity_d_over_b": (d - b) * is_known,
        "rarity_error": np.abs(d - c - b + a) * is_known,
    }


def _equation(space: Space, question: Question, region: Region, given: Derivation) -> dict[str, float]:
    (a, b, c), rows = question.words, np.array(question.rows)
    cosines = space.matrix[rows] @ space.matrix[rows].T
    return {
        **dict(zip(("a_is_known", "b_is_known", "c_is_known"), rows >= 0, strict=True)),
        **dict(zip(("rarity_a", "rarity_b", "rarity_c"), _rarity(space, rows), strict=True)),
        "vocabulary_size": log(min(max(len(space), _SMALLEST_VOCABULARY), _LARGEST_VOCABULARY) / USUAL_RANK),
        "is_ordered": space.is_ordered,
        "affix_likeness": region.relation.affix_likeness,
        "cosine_ab": cosines[0, 1],
        "cosine_ac": cosines[0, 2],
        "cosine_bc": cosines[1, 2],
        "similarity_ab": Indel.normalized_similarity(a, b),
        "similarity_ac": Indel.normalized_similarity(a, c),
        "ab_stem": min(len(given.stem), 6),
        "ab_removed": min(len(given.change.affix.removed), 8),
        "ab_added": min(len(given.change.affix.added), 8),
        "length_c": min(len(c), 12),
        "ab_rule_pairs": log1p(given.rule.pairs),
        "ab_rule_coherence": given.rule.coherence,
    }


def _rarity(space: Space, rows: Rows) -> NDArray[np.float64]:
    return np.asarray(np.log((space.ranks[rows] + _RANK_SMOOTHING) / USUAL_RANK))
