"""Word vectors, apart from whatever trained them."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quartum.base.errors import QuartumError
from quartum.formats.text import PathName
from quartum.formats.vectors import read_vectors, write_vectors
from quartum.formats.vectors_faults import name_entries, unusable_rows
from quartum.formats.vectors_store import VectorTable
from quartum.meaning.distances import Metric, distance, inverse_lengths, unit
from quartum.text.tokens import fold, tokenize


class Neighbor(NamedTuple):
    word: str
    similarity: float
    """The cosine, from -1 to 1."""


class Vectors:
    """Words, commonest first, each with a row of `matrix` and, where it is known, its count in the training text.

    A word is looked up as typed, and failing that in any letter case or encoding, with `_` for a space. With `bias`,
    the rows are activations of a logistic layer that has this bias, and a phrase activates the layer as a whole.
    """

    def __init__(
        self, words: Iterable[str], matrix: ArrayLike, *, counts: ArrayLike | None = None, bias: ArrayLike | None = None
    ) -> None:
        self.words = list(words)
        self.matrix: NDArray[np.float32] = _numbers(matrix, np.float32, "matrix")
        self.counts: NDArray[np.int64] | None = None if counts is None else _numbers(counts, np.int64, "counts")
        self._bias: NDArray[np.float32] | None = None if bias is None else _numbers(bias, np.float32, "bias")
        if others := [word for word in self.words if not isinstance(word, str)]:
            raise QuartumError(f"a word must be text, not {others[0]!r}.")
        if self.matrix.ndim != 2 or len(self.matrix) != len(self.words) or not self.matrix.size:
            raise QuartumError(f"{len(self.words)} words need a row each, not a matrix of shape {self.matrix.shape}.")
        if self.counts is not None and self.counts.shape != (len(self.words),):
            raise QuartumError(f"{len(self.words)} words need a count each, not {self.counts.size} counts.")
        if self._bias is not None and self._bias.shape != self.matrix.shape[1:]:
            raise QuartumError(f"the bias needs {self.matrix.shape[1]} numbers, not {self._bias.size}.")
        if bad := unusable_rows(self.matrix):
            raise QuartumError(
                f"the matrix has NaN, an infinity or a far too large number in {name_entries(self.words, bad)}. "
                "Leave out those words, or give them zeros."
            )
        if self._bias is not None and not np.isfinite(self._bias).all():
            raise QuartumError("the bias has NaN or an infinity.")

    @classmethod
    def load(cls, source: PathName, *, encoding: str = "utf-8") -> Self:
        """From "en", a store's folder, or a word2vec, GloVe or fastText file. A binary file's name ends in `.bin`."""
        words, matrix, counts, bias = read_vectors(source, encoding)
        return cls(words, matrix, counts=counts, bias=bias)

    def save(self, target: PathName, *, quantise: bool = False) -> None:
        """As word2vec text (`.vec`, `.txt`) or binary (`.bin`), or else as a store, which `quantise` makes small."""
        write_vectors(target, VectorTable(self.words, self.matrix, self.counts, self._bias), quantise=quantise)

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._find(word) >= 0

    def __repr__(self) -> str:
        return f"<Vectors: {len(self):,} words, {self.matrix.shape[1]} dimensions>"

    def __getstate__(self) -> dict[str, object]:
        return {"words": self.words, "matrix": self.matrix, "counts": self.counts, "_bias": self._bias}

    def indices(self, words: Iterable[str]) -> NDArray[np.intp]:
        """The row of each word in `matrix`, or -1 for an unknown word."""
        return np.fromiter(map(self._find, words), np.intp)

    def vector(self, text: str) -> NDArray[np.float32]:
        """The row of a word. For a phrase that has none of its own, the mean direction of its words' rows."""
        rows = self._rows(text)
        if len(rows) == 1:
            return np.array(self.matrix[rows[0]])
        if self._bias is None:
            return np.asarray(unit(self.matrix[rows]).mean(axis=0))
        active = np.clip(self.matrix[sorted(set(rows))], 1e-7, 1 - 1e-7)
        inputs = self._bias + (np.log(active / (1 - active)) - self._bias).sum(axis=0)
        return np.asarray((1 + np.tanh(inputs / 2)) / 2)

    def distance(self, left: str, right: str, *, metric: Metric = "cosine") -> float:
        """Between two words or phrases."""
        return distance(self.vector(left), self.vector(right), metric=metric)

    def neighbors(self, text: str, *, top: int = 10, min_count: int | None = None) -> list[Neighbor]:
        """The words nearest to a word or phrase by cosine, nearest first, without its own words.

        Where counts are known, words seen under `min_count` times are left out. A word that was seen only a few times,
        beside a common one, lands right on it; so the default is a fiftieth of the text's own count, and at most 25.
        """
        if top < 1:
            raise QuartumError(f"top must be at least 1, not {top}.")
        cosines = np.clip(self.matrix @ unit(self.vector(text)) * self._inverse_lengths, -1, 1)
        own, wanted = self._rows(text), np.ones(len(self), bool)
        if self.counts is not None:
            wanted = self.counts >= (min(self.counts[own].min() // 50, 25) if min_count is None else min_count)
        wanted[own] = False
        order = np.argsort(-cosines, kind="stable")
        return [Neighbor(self.words[row], float(cosines[row])) for row in order[wanted[order]][:top].tolist()]

    def project(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """An x and a y for each word or phrase, on the plane along which their directions differ most."""
        if not texts:
            return np.zeros((0, 2))
        rows = unit(np.array([self.vector(text) for text in texts])).astype(np.float64)
        axes, spreads, _ = np.linalg.svd(rows - rows.mean(axis=0), full_matrices=False)
        points: NDArray[np.float64] = np.pad(axes * spreads, [(0, 0), (0, 1)])[:, :2]
        points[:, points[0] > 0] *= -1  # An axis could point either way; the first word settles it.
        return points

    @cached_property
    def _inverse_lengths(self) -> NDArray[np.float32]:
        return inverse_lengths(self.matrix)

    @cached_property
    def _exact(self) -> dict[str, int]:
        return _first_rows(self.words)

    @cached_property
    def _loose(self) -> dict[str, int]:
        spellings = list(map(_loosely, self.words))
        return self._exact if spellings == self.words else _first_rows(spellings)

    def _find(self, word: str) -> int:
        row = self._exact.get(word)
        if row is None:
            row = self._exact.get(unicodedata.normalize("NFC", word))
        return self._loose.get(_loosely(word), -1) if row is None else row

    def _rows(self, text: str) -> list[int]:
        if not isinstance(text, str):
            raise QuartumError(f"a word must be text, not {text!r}.")
        if text.strip() in self:
            return [self._find(text.strip())]
        words = [word for part in text.split() for word in ([part] if part in self else tokenize(part))]
        if not words:
            raise QuartumError(f"{text!r} has no words.")
        if unknown := [word for word in words if word not in self]:
            raise QuartumError(f"the vectors have no word {unknown[0]!r}.{self._suggest(unknown[0])}")
        return [self._find(word) for word in words]

    def _suggest(self, word: str) -> str:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        spelling = _loosely(word)
        edits = min(1 + len(spelling) // 4, 3)
        near = process.extract(spelling, list(self._loose), scorer=OSA.distance, score_cutoff=edits, limit=None)
        rows = [row for _, row in sorted((cost, self._loose[other]) for other, cost, _ in near)[:5]]
        return f" Near spellings: {', '.join(self.words[row] for row in rows)}." if rows else ""


def _numbers(values: ArrayLike, dtype: type, name: str) -> NDArray[Any]:
    try:
        with np.errstate(over="ignore", invalid="raise"):
            return np.asarray(values, dtype)
    except (ValueError, TypeError, ArithmeticError):
        raise QuartumError(f"the {name} must be an array of numbers, with rows of one length.") from None


def _loosely(word: str) -> str:
    return (word.lower() if word.isascii() else fold(word)).replace(" ", "_")


def _first_rows(words: Sequence[str]) -> dict[str, int]:
    """Where a spelling comes twice, its commoner entry wins."""
    return dict(zip(reversed(words), range(len(words) - 1, -1, -1), strict=True))
