"""Fit the ranker behind `audit`: `python -m recipes.audit DATA`."""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from quartum.base.progress import silent
from quartum.base.ranking import Floats
from quartum.formats import store
from quartum.formats.manifest import SHIPPED
from quartum.language.audit.evidence import EVIDENCE, scaled
from quartum.language.audit.examination import Case, Examination
from quartum.language.audit.suspects import TAUGHT_TYPO_RATE
from quartum.language.entries import Entry
from quartum.language.grid import Grid
from quartum.language.paradigms import Paradigms
from quartum.language.rankers import KIND, VERSION
from recipes.audit_examples import excerpt, spoil
from recipes.fitting import fit_ranker
from recipes.inflection_data import fitted_languages
from recipes.language_examples import Exercise, anonymous, largest_train_file

SHAPES = (
    *((words, cells, 1.0) for words in (5, 7, 10, 14, 20) for cells in (1, 1, 2, 2, 4, 8, 16)),
    *(
        (10, 10, 0.7),
        (4, 60, 1.0),
        (30, 20, 0.5),
        (50, 12, 1.0),
        (50, 30, 1.0),
        (150, 2, 1.0),
        (150, 1, 1.0),
        (100, 6, 1.0),
        (200, 10, 0.75),
    ),
)
"""The words, the cells and the share of forms that are given, in each language's tables."""
ROUNDS = 2

Lesson = tuple[Floats, list[bool]]


def tables(data: Path, language: str, rng: random.Random) -> Iterator[list[Entry]]:
    scattered, paradigms = (largest_train_file(data, task, language) for task in (1, 2))
    yield rng.sample(scattered, min(len(scattered), 300))
    yield from (excerpt(paradigms, *shape, rng) for shape in SHAPES)
    yield anonymous(Exercise(excerpt(paradigms, 30, 8, 0.9, rng), [])).table


def lessons(data: Path, rng: random.Random) -> Iterator[Lesson]:
    for language in fitted_languages(data) * ROUNDS:
        for clean in tables(data, language, rng):
            table = spoil(clean, TAUGHT_TYPO_RATE, rng)
            grid, mistakes = Grid(table.entries()), table.mistakes()
            for case in Examination(grid, Paradigms(grid.entries), silent).cases():
                yield scaled(case.evidence), _right_proposals(case, mistakes.get(case.entry))


def _right_proposals(case: Case, kind: str | None) -> list[bool]:
    """Those of the planted kind; or, where none is, any that at least calls the form a mistake."""
    of_kind = [proposal.kind == kind for proposal in case.proposals]
    return of_kind if any(of_kind) else [kind is not None] * len(of_kind)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    evidence, right = zip(*lessons(parser.parse_args().data, random.Random(0)), strict=True)
    sizes = list(map(len, right))
    layers = fit_ranker(np.concatenate(evidence), np.concatenate(right), sizes, hidden=(48,), epochs=12, decay=0.3)
    store.save(SHIPPED / "audit", KIND, VERSION, {"audit": {"evidence": EVIDENCE, "layers": layers}}, {})


if __name__ == "__main__":
    main()
