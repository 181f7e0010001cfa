"""Find the typos of a table: predict each given form without itself, and see how it compares."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from quartum.base.ranking import Floats
from quartum.language.alphabet import tidy
from quartum.language.entries import Entry, Suspect, checked
from quartum.language.evidence import Question, gather
from quartum.language.model import Language, grammar_of
from quartum.language.paradigms import Paradigms
from quartum.language.prediction import Guess, explain, guesses_in
from quartum.language.rankers import ranker
from quartum.progress import Progress, silent

LEAST_SUSPICION = 0.05
_CONTRADICTED = 0.95  # The suspicion of a form that is a slip or two from the one that the language has.
_SLIP = 0.1  # How much less likely a correction is for each further edit that it needs.


class Case(NamedTuple):
    """A given form that its word's other forms do not plainly lead to."""

    entry: Entry
    correction: Guess
    features: Floats


def audit(entries: Iterable[Entry], *, language: Language | None = None, progress: Progress = silent) -> list[Suspect]:
    """The given forms that the other entries and `language` speak against, likeliest mistake first."""
    given = [entry for entry in checked(entries) if entry.form.strip()]
    paradigms = grammar_of(language, given).paradigms
    suspects = {} if language is None else dict(_contradicted(grammar_of(language).paradigms, given))
    for cases in examine(paradigms, given, progress):
        features = np.array([case.features for case in cases])
        for (entry, correction, _), suspicion in zip(
            cases, ranker("audit").probabilities(features, [1] * len(cases)).tolist(), strict=True
        ):
            if suspicion >= LEAST_SUSPICION:
                reason = explain(paradigms.alphabet, correction)
                suspects.setdefault(entry, Suspect(*entry, correction.form, suspicion, reason))
    return sorted(suspects.values(), key=lambda suspect: -suspect.suspicion)


def examine(paradigms: Paradigms, given: Sequence[Entry], progress: Progress = silent) -> Iterator[list[Case]]:
    """Batches of cases. A cell's variants are hidden together, and none is offered as a correction of another."""
    variants: dict[Question, dict[str, Entry]] = defaultdict(dict)
    for entry in given:
        cell, symbols = paradigms.cell(entry.features), paradigms.alphabet.encode(tidy(entry.form))
        if cell and symbols:
            variants[Question(cell, paradigms.word(entry.lemma))].setdefault(symbols, entry)
    questions = [Question(place.target, place.word, given=tuple(forms)) for place, forms in variants.items()]
    entries = [list(forms.values()) for forms in variants.values()]

    done = 0
    for pools in gather(paradigms, questions, None):
        shares = ranker("fill").probabilities(pools.evidence, pools.sizes).tolist()
        cases = []
        for number, span in pools.spans():
            if rivals := guesses_in(paradigms, pools, span[len(entries[number]) :], shares):
                for entry, place in zip(entries[number], span, strict=False):
                    correction, measures = _compare(tidy(entry.form), shares[place], rivals)
                    cases.append(
                        Case(entry, correction, np.append(pools.evidence[place], np.array(measures, np.float32)))
                    )
        progress("Auditing", done := done + len(pools.questions), len(questions))
        if cases:
            yield cases


def _compare(form: str, share: float, rivals: Sequence[Guess]) -> tuple[Guess, list[float]]:
    """The likeliest correction of a form, and how the form stands to it and to the likeliest rival."""
    distances = [OSA.distance(form, rival.form, score_cutoff=5) for rival in rivals]
    chances = [rival.probability * _SLIP**distance for rival, distance in zip(rivals, distances, strict=True)]
    best = chances.index(max(chances))
    probabilities = (share, rivals[0].probability, rivals[best].probability, sum(chances) / _SLIP)
    return rivals[best], [
        *probabilities,
        *(math.log(probability + 1e-7) for probability in probabilities),
        distances[0],
        distances[best],
        distances[best] == 1,
        min(distances) == 1,
    ]


def _contradicted(learned: Paradigms, given: Iterable[Entry]) -> Iterator[tuple[Entry, Suspect]]:
    for entry in given:
        cell, form = learned.cell(entry.features), tidy(entry.form)
        forms = learned.forms(learned.word(entry.lemma), cell.number) if cell else []
        nearest = min(forms, key=lambda other: OSA.distance(form, other), default=form)
        if 0 < OSA.distance(form, nearest) <= 2:
            yield entry, Suspect(*entry, nearest, _CONTRADICTED, f"the language has {nearest} there")
