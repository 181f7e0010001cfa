"""The Google analogies, BATS and the similarity sets, and how vectors score on them."""

import random
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from quartum import Vectors
from quartum.meaning.distances import unit

Rows = list[list[str]]

COMMON_WORDS = 30_000
SIMILARITY_SETS = {"WordSim": "wordsim353.tsv", "SimLex": "simlex999.txt", "Rare Words": "rarewords.tsv"}


def google(data: Path) -> dict[str, Rows]:
    """The questions, split in two ways: by their kind, and into the sections for tuning and those held out."""
    sets: dict[str, Rows] = {"Semantic": [], "Syntactic": [], "Odd sections": [], "Even sections": []}
    for number, section in enumerate(_lines(data / "meaning/questions-words.txt", ": "), 1):
        title, *questions = section.strip().split("\n")
        for name in ("Syntactic" if "gram" in title else "Semantic", "Odd sections" if number % 2 else "Even sections"):
            sets[name] += map(str.split, questions)
    return sets


def bats(data: Path) -> dict[str, Rows]:
    """200 questions from each file. D may list several right answers, with / between them."""
    rng, sets = random.Random(0), {}
    for folder in sorted((data / "meaning/bats").iterdir()):
        rows = sets[f"BATS {folder.name.split('_')[1].lower()}"] = []
        for path in sorted(folder.glob("*.txt")):
            pairs = [line.split() for line in _lines(path)]
            rows += [[a, b.split("/")[0], c, d] for (a, b), (c, d) in (rng.sample(pairs, 2) for _ in range(200))]
    return sets


def by_offset(vectors: Vectors, rows: Rows, *, among: int | None = None) -> list[str | None]:
    """The word nearest to B - A + C, other than those three (3CosAdd); None where one of them is unknown."""
    matrix, answers = unit(vectors.matrix[:among]), []
    for start in range(0, len(rows), 500):
        terms = np.array([vectors.indices(row[:3]) for row in rows[start : start + 500]])
        known = ((terms >= 0) & (terms < len(matrix))).all(axis=1)
        terms[~known] = 0
        fits = (matrix[terms[:, 1]] - matrix[terms[:, 0]] + matrix[terms[:, 2]]) @ matrix.T
        np.put_along_axis(fits, terms, -np.inf, axis=1)
        answers += [vectors.words[row] if ok else None for row, ok in zip(fits.argmax(axis=1), known, strict=True)]
    return answers


def are_right(answers: list[str | None], rows: Rows) -> np.ndarray:
    return np.array([answer in row[3].split("/") for answer, row in zip(answers, rows, strict=True)])


def covered_analogies(vectors: Vectors, rows: Rows) -> np.ndarray:
    """Right or wrong, for each question whose four words are among the commonest."""
    common = set(vectors.words[:COMMON_WORDS])
    covered = [row for row in rows if common.issuperset(row)]
    return are_right(by_offset(vectors, covered, among=COMMON_WORDS), covered)


def similarity(vectors: Vectors, path: Path) -> float:
    """Spearman's correlation with people's ratings, over the pairs that are known."""
    rows = [line.split("\t") for line in _lines(path) if not line.startswith("#")]
    known = [(1 - vectors.distance(a, b), float(rating)) for a, b, rating in rows if a in vectors and b in vectors]
    return spearmanr(*zip(*known, strict=True))[0]


def _lines(path: Path, separator: str = "\n") -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").lower().split(separator) if line.strip()]
