"""Sets of solved equations, and how well answers and their confidence fit them."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

import numpy as np
from scipy.stats import mannwhitneyu

from quartum import Solver

Rows = list[list[str]]


def read_set(data: Path, name: str, split: str = "test") -> list[Rows]:
    """The rows of each of a set's files."""
    paths = sorted((data / "equations" / name).glob(f"*{split}.tsv"))
    if not paths:
        raise SystemExit(f"{data} has no {split} file under equations/{name}")
    texts = (unicodedata.normalize("NFC", path.read_text(encoding="utf-8")) for path in paths)
    return [[line.split("\t") for line in text.split("\n") if line] for text in texts]


def read_rows(data: Path, name: str, split: str = "test") -> Rows:
    return [row for rows in read_set(data, name, split) for row in rows]


def outcomes(solver: Solver, rows: Rows) -> tuple[list[bool], list[float]]:
    """Whether each answer is right, and its confidence. No answer is a wrong one with none."""
    answers = solver.solve_many(tuple(row[:3]) for row in rows)
    right = [answer is not None and answer.text == row[3] for answer, row in zip(answers, rows, strict=True)]
    return right, [answer.confidence if answer else 0.0 for answer in answers]


def percent_right(solver: Solver, *files: Rows) -> float:
    """The mean over the files, so that each language counts alike."""
    return 100 * mean(mean(outcomes(solver, rows)[0]) for rows in files)


def calibration_error(right: Sequence[bool], confidence: Sequence[float]) -> float:
    """The mean gap between confidence and accuracy, over ten bins."""
    sure = np.array(confidence)
    return np.abs(np.bincount(np.minimum(sure * 10, 9).astype(int), np.array(right) - sure)).sum() / len(sure)


def auroc(right: Sequence[bool], confidence: Sequence[float]) -> float:
    """The chance that a right answer is surer than a wrong one."""
    is_right, sure = np.array(right), np.array(confidence)
    return mannwhitneyu(sure[is_right], sure[~is_right])[0] / is_right.sum() / (~is_right).sum()
