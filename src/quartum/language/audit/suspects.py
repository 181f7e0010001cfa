"""The mistakes of a table, each with its kind, a suggestion and a reason."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from rapidfuzz.distance import OSA

from quartum.base.progress import Progress, silent
from quartum.language.alphabet import tidy
from quartum.language.audit.evidence import EVIDENCE, scaled
from quartum.language.audit.examination import Case, Examination
from quartum.language.audit.lookalikes import find_lookalikes
from quartum.language.entries import OF_LEMMA, Entry, MistakeKind, Suspect
from quartum.language.grid import Grid
from quartum.language.model import Language, grammar_of
from quartum.language.paradigms import Paradigms
from quartum.language.rankers import ranker

LEAST_SUSPICION = 0.05
CONTRADICTED_SUSPICION, CONTRADICTED_EDITS = 0.95, 2
"""The suspicion of a form that is at most so many edits from the one that the language has for its cell."""
TAUGHT_TYPO_RATE = 0.04
"""The share of typos in the tables that the ranker was fitted on."""
USUAL_TYPO_RATE, USUAL_RATE_FORMS = 0.015, 200
"""A table's own share is estimated as if it had so many more forms, with the usual share."""
LEAST_TYPO_RATE = 0.004
MISPLACED_ODDS = 0.3
"""Misplaced forms are taken to be this much rarer than in the tables that the ranker was fitted on."""


def audit(entries: Iterable[Entry], *, language: Language | None = None, progress: Progress = silent) -> list[Suspect]:
    """The given forms that the other entries and `language` speak against, likeliest mistake first.

    Give the entries in the table's order, with its gaps: that shows which forms are shifted or pasted.
    """
    grid = Grid(entries)
    suspects = {entry: _suspect(entry, *found, "look-alike") for entry, found in find_lookalikes(grid)}
    typed = {_mended(entry, suspects): entry for entry in grid.entries} if suspects else {}
    if suspects:  # Mended, they mislead no other prediction.
        grid = Grid([_mended(entry, suspects) for entry in grid.entries])
    contradicted = _contradicted(grammar_of(language).paradigms, grid) if language else ()
    cases = list(Examination(grid, grammar_of(language, grid.entries).paradigms, progress).cases())
    for entry, suspect in (*contradicted, *judge(cases, grid)):
        given = typed.get(entry, entry)
        suspects.setdefault(given, replace(suspect, lemma=given.lemma))
    return sorted(suspects.values(), key=lambda suspect: -suspect.suspicion)


def judge(cases: Sequence[Case], grid: Grid) -> Iterator[tuple[Entry, Suspect]]:
    """The cases that may well be mistakes. In a table with few clear typos, an unclear one is less likely to be one."""
    if not cases:
        return
    logits = ranker("audit", EVIDENCE).logits(scaled(np.concatenate([case.evidence for case in cases])))
    taught_odds = np.exp(np.minimum(logits, 100), dtype=np.float64)
    sizes = np.array([len(case.proposals) for case in cases])
    starts = sizes.cumsum() - sizes
    is_typo = np.array([proposal.kind == "typo" for case in cases for proposal in case.proposals])
    rate = USUAL_TYPO_RATE
    for _ in range(5):
        odds = taught_odds * np.where(is_typo, rate / TAUGHT_TYPO_RATE, MISPLACED_ODDS)
        shares = odds / np.repeat(1 + np.add.reduceat(odds, starts), sizes)
        typos = shares[is_typo].sum() + USUAL_TYPO_RATE * USUAL_RATE_FORMS
        rate = min(max(typos / (len(grid.forms) + USUAL_RATE_FORMS), LEAST_TYPO_RATE), TAUGHT_TYPO_RATE)
    # The rarer typos are, the better several in one word are explained by its being irregular.
    words = np.repeat([case.word for case in cases], sizes)
    chance_typos = rate * np.bincount([place.word for place in grid.forms])[words]
    others = np.bincount(words, shares * is_typo)[words] - shares - chance_typos
    odds *= (rate / TAUGHT_TYPO_RATE) ** (is_typo * np.clip(others, 0, 1) / 2)
    shares = odds / np.repeat(1 + np.add.reduceat(odds, starts), sizes)
    for (entry, _, proposals, _), own in zip(cases, np.split(shares, starts[1:]), strict=True):
        if (suspicion := min(1.0, float(own.sum()))) >= LEAST_SUSPICION:
            kind, suggestion, reason = proposals[own.argmax()]
            yield entry, _suspect(entry, suggestion, suspicion, reason, kind)


def _mended(entry: Entry, lookalikes: Mapping[Entry, Suspect]) -> Entry:
    lemma, form = lookalikes.get(Entry.of(entry.word, OF_LEMMA, entry.lemma)), lookalikes.get(entry)
    return entry._replace(
        lemma=lemma.suggestion if lemma else entry.lemma, form=form.suggestion if form else entry.form
    )


def _contradicted(learned: Paradigms, grid: Grid) -> Iterator[tuple[Entry, Suspect]]:
    """The given forms that are nearly, but not quite, what the language has in their cells."""
    for entry in grid.entries:
        cell, form = learned.cell(entry.features), tidy(entry.form)
        forms = learned.forms(learned.word(entry.word), cell.number) if cell and form else []
        nearest = min(forms, key=lambda other: OSA.distance(form, other), default=form)
        if 0 < OSA.distance(form, nearest) <= CONTRADICTED_EDITS:
            yield entry, _suspect(entry, nearest, CONTRADICTED_SUSPICION, f"the language has {nearest} there", "typo")


def _suspect(entry: Entry, suggestion: str, suspicion: float, reason: str, kind: MistakeKind) -> Suspect:
    return Suspect(*entry, suggestion, suspicion, reason, kind, attributes=entry.attributes, sense=entry.sense)
