"""Find the typos of a table: predict each given form without itself, and see how it compares."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from quartum.base.progress import Progress, silent
from quartum.base.ranking import Floats
from quartum.language.alphabet import tidy
from quartum.language.candidates import Question, gather
from quartum.language.entries import Entry, Suspect, checked
from quartum.language.evidence import EVIDENCE, evidence_of
from quartum.language.model import Language, grammar_of
from quartum.language.paradigms import Paradigms
from quartum.language.prediction import Guess, explain, guesses_in
from quartum.language.rankers import ranker

LEAST_SUSPICION = 0.05
CONTRADICTED_SUSPICION, CONTRADICTED_EDITS = 0.95, 2
"""The suspicion of a form that is at most so many edits from the one that the language has for its cell."""
EDIT_ODDS = 0.1
"""How much less likely a correction is for each further edit that it needs."""


class Comparison(NamedTuple):
    """How a given form stands to its rivals: the likeliest of all, and the likeliest to be what was meant."""

    form_probability: float
    rival_probability: float
    correction_probability: float
    near_probability: float
    """Of all the rivals, each counting for less with every edit past the first."""
    log_form_probability: float
    log_rival_probability: float
    log_correction_probability: float
    log_near_probability: float
    edits_to_rival: int
    edits_to_correction: int
    correction_is_one_edit: bool
    any_is_one_edit: bool


AUDIT_EVIDENCE = (*EVIDENCE, *Comparison._fields)


class Case(NamedTuple):
    """A given form that its word's other forms do not plainly lead to."""

    entry: Entry
    correction: Guess
    evidence: Floats
    """A value for each of AUDIT_EVIDENCE."""


def audit(entries: Iterable[Entry], *, language: Language | None = None, progress: Progress = silent) -> list[Suspect]:
    """The given forms that the other entries and `language` speak against, likeliest mistake first."""
    given = [entry for entry in checked(entries) if entry.form.strip()]
    paradigms = grammar_of(language, given).paradigms
    suspects = {} if language is None else dict(_contradicted(grammar_of(language).paradigms, given))
    for cases in examine(paradigms, given, progress):
        evidence = np.array([case.evidence for case in cases])
        suspicions = ranker("audit", AUDIT_EVIDENCE).probabilities(evidence, [1] * len(cases)).tolist()
        for (entry, correction, _), suspicion in zip(cases, suspicions, strict=True):
            if suspicion >= LEAST_SUSPICION:
                reason = explain(paradigms.alphabet, correction)
                suspects.setdefault(entry, _suspect(entry, correction.form, suspicion, reason))
    return sorted(suspects.values(), key=lambda suspect: -suspect.suspicion)


def examine(paradigms: Paradigms, given: Sequence[Entry], progress: Progress = silent) -> Iterator[list[Case]]:
    """Batches of cases. A cell's variants are hidden together, and none is offered as a correction of another."""
    variants: dict[Question, dict[str, Entry]] = defaultdict(dict)
    for entry in given:
        cell, symbols = paradigms.cell(entry.features), paradigms.alphabet.encode(tidy(entry.form))
        if cell and symbols:
            variants[Question(cell, paradigms.word(entry.word))].setdefault(symbols, entry)
    questions = [Question(place.target, place.word, given=tuple(forms)) for place, forms in variants.items()]
    entries = [list(forms.values()) for forms in variants.values()]

    done = 0
    for pools in gather(paradigms, questions, None):
        evidence = evidence_of(pools.measures, pools.sizes)
        shares = ranker("fill", EVIDENCE).probabilities(evidence, pools.sizes).tolist()
        cases = []
        for number, span in pools.spans():
            if rivals := guesses_in(paradigms, pools, span[len(entries[number]) :], shares):
                for entry, place in zip(entries[number], span, strict=False):
                    correction, comparison = _compare(tidy(entry.form), shares[place], rivals)
                    cases.append(Case(entry, correction, np.append(evidence[place], np.array(comparison, np.float32))))
        progress("Auditing", done := done + len(pools.questions), len(questions))
        if cases:
            yield cases


def _compare(form: str, share: float, rivals: Sequence[Guess]) -> tuple[Guess, Comparison]:
    """The likeliest correction of a form, and how the form stands to it and to the likeliest rival."""
    distances = [OSA.distance(form, rival.form, score_cutoff=5) for rival in rivals]
    chances = [rival.probability * EDIT_ODDS**distance for rival, distance in zip(rivals, distances, strict=True)]
    best = chances.index(max(chances))
    rival, correction, near = rivals[0].probability, rivals[best].probability, sum(chances) / EDIT_ODDS
    return rivals[best], Comparison(
        form_probability=share,
        rival_probability=rival,
        correction_probability=correction,
        near_probability=near,
        log_form_probability=_log(share),
        log_rival_probability=_log(rival),
        log_correction_probability=_log(correction),
        log_near_probability=_log(near),
        edits_to_rival=distances[0],
        edits_to_correction=distances[best],
        correction_is_one_edit=distances[best] == 1,
        any_is_one_edit=min(distances) == 1,
    )


def _log(probability: float) -> float:
    return math.log(probability + 1e-7)


def _contradicted(learned: Paradigms, given: Iterable[Entry]) -> Iterator[tuple[Entry, Suspect]]:
    """The given forms that are nearly, but not quite, what the language has in their cells."""
    for entry in given:
        cell, form = learned.cell(entry.features), tidy(entry.form)
        forms = learned.forms(learned.word(entry.word), cell.number) if cell else []
        nearest = min(forms, key=lambda other: OSA.distance(form, other), default=form)
        if 0 < OSA.distance(form, nearest) <= CONTRADICTED_EDITS:
            yield entry, _suspect(entry, nearest, CONTRADICTED_SUSPICION, f"the language has {nearest} there")


def _suspect(entry: Entry, suggestion: str, suspicion: float, reason: str) -> Suspect:
    return Suspect(*entry, suggestion, suspicion, reason, attributes=entry.attributes, sense=entry.sense)
