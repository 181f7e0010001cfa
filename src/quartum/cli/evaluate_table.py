"""The half of `quartum evaluate` that tells how far to trust `fill` on a table."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from quartum.base.errors import QuartumError
from quartum.cli.console import print_json, print_line, progress_bar
from quartum.cli.table_options import count, load_attested, load_language, read_table

if TYPE_CHECKING:
    from quartum.tables.evaluation import Trial

THRESHOLDS = (0.0, 0.6, 0.9, 0.99)
HARDEST_CELLS = 5


def is_table(path: Path, encoding: str = "utf-8") -> bool:
    """Whether the start of a file is a table of forms and not equations. Standard input cannot be read twice."""
    from quartum.formats.tables import peek_rows
    from quartum.tables.columns import look_related, values
    from quartum.tables.detection import find_layout

    if str(path) == "-":
        return False
    try:
        if (rows := peek_rows(path, encoding)) is None:
            return True
        layout = find_layout(rows)
    except QuartumError:
        return False
    glosses = (column for column, aside in layout.asides.items() if aside.role in ("gloss", "unclear"))
    first = min(layout.words or [layout.lemma or 0, *glosses])
    fourth = first + 3
    # In equations, D is not a form of A.
    return layout.labelled or not values(rows, fourth) or look_related(rows, first, fourth, 0.55)


def report(
    path: Path,
    *,
    language: Path | None = None,
    vectors: str | None = None,
    words: Path | None = None,
    seed: int = 0,
    as_json: bool = False,
    columns: str | None = None,
    sheet: str | None = None,
    encoding: str = "utf-8",
) -> None:
    from quartum.tables.evaluation import hide_and_fill

    entries = read_table(path, encoding, columns, sheet).entries
    known, attested = load_language(language), load_attested(vectors, words, encoding)
    with progress_bar() as progress:
        trials = hide_and_fill(entries, language=known, attested=attested, seed=seed, progress=progress)
    kept = {least: [trial for trial in trials if trial.guess and trial.confidence >= least] for least in THRESHOLDS}
    by_cell = defaultdict(list)
    for trial in trials:
        by_cell[trial.features].append(trial)
    if as_json:
        print_json(
            {
                "hidden": len(trials),
                "accuracy": _accuracy(trials),
                "thresholds": [
                    {"min_confidence": least, "filled": len(part) / len(trials), "accuracy": _accuracy(part)}
                    for least, part in kept.items()
                    if part
                ],
                "cells": [
                    {"features": cell, "hidden": len(part), "accuracy": _accuracy(part)}
                    for cell, part in by_cell.items()
                ],
            }
        )
        return
    print_line(f"Hid {count(len(trials), 'known cell')}, a tenth at a time: {_accuracy(trials):.1%} came back right.")
    print_line("\n--min-confidence  filled   right")
    for least, part in kept.items():
        if part:
            print_line(f"{least:<16g}{len(part) / len(trials):8.1%}{_accuracy(part):8.1%}")
    wrong = {cell: [trial for trial in part if not trial.right] for cell, part in by_cell.items()}
    misses = {cell: missed for cell, missed in wrong.items() if missed}
    if misses:
        print_line("\nCells with the most misses:")
    for cell in sorted(misses, key=lambda cell: -len(misses[cell]))[:HARDEST_CELLS]:
        worst = max(misses[cell], key=lambda trial: trial.confidence)
        print_line(
            f"{cell}: {len(misses[cell])} of {len(by_cell[cell])}, such as {worst.guess or 'nothing'} for {worst.form}"
        )


def _accuracy(trials: Sequence["Trial"]) -> float:
    return sum(trial.right for trial in trials) / len(trials)
