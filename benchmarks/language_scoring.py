"""How right, and how sure, filled cells are."""

from collections.abc import Sequence
from statistics import mean

from benchmarks.scoring import auroc, calibration_error
from quartum import Entry, Inflection
from quartum.language.alphabet import tidy

Outcomes = list[tuple[bool, float]]
"""For each question, whether the answer is right, and its confidence."""


def accuracy(outcomes: Outcomes) -> float:
    return 100 * mean(right for right, _ in outcomes)


def confidence_cells(outcomes: Outcomes) -> list[str]:
    right, sure = zip(*outcomes, strict=True)
    return [f"{calibration_error(right, sure):.3f}", f"{auroc(right, sure):.2f}"]


def emptied(entries: Sequence[Entry]) -> list[Entry]:
    return [entry._replace(form="") for entry in entries]


def outcomes(found: Sequence[Inflection | None], covered: Sequence[Entry], gold: Sequence[Entry]) -> Outcomes:
    """One for each gap of `covered`."""
    return [
        (one.form == tidy(wanted.form), one.confidence) if one else (False, 0.0)
        for one, given, wanted in zip(found, covered, gold, strict=True)
        if not given.form
    ]
