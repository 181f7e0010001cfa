"""What the rows without a result say of a part: it should fit them all, in like surroundings, with one shape."""

from collections.abc import Sequence
from itertools import islice, zip_longest
from math import sqrt

from quartum.programs import costs, limits
from quartum.programs.examples import Row, cell
from quartum.programs.proposing.site import Site, Steps
from quartum.programs.shapes import classes, shape
from quartum.programs.steps.step import Step

Texts = tuple[str | None, ...]
"""A text for each of some rows, or None where a step did not fit."""

_EDGE = "\0"


class Runner:
    """Runs steps on all of some rows, and never the same step twice on the same texts."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self._columns: dict[int, Texts] = {}
        self._after: dict[tuple[Texts, Step], Texts] = {}

    def column(self, column: int) -> Texts:
        if column not in self._columns:
            self._columns[column] = tuple(cell(row, column) for row in self._rows)
        return self._columns[column]

    def run(self, texts: Texts, steps: Steps) -> Texts:
        for step in steps:
            key = texts, step
            if (after := self._after.get(key)) is None:
                run = step.run
                after = self._after[key] = tuple([None if text is None else run(text) for text in texts])
            texts = after
        return texts


class Witnesses(Runner):
    """A few rows that stand for all: every shape gets its turn, and a rare one weighs less than a common one."""

    def __init__(self, others: Sequence[Row]) -> None:
        groups: dict[tuple[str, ...], list[Row]] = {}
        for row in others:
            groups.setdefault(tuple(map(shape, row)), []).append(row)
        by_size = sorted(groups.values(), key=len, reverse=True)
        in_turn = (
            (number, row) for turn in zip_longest(*by_size) for number, row in enumerate(turn) if row is not None
        )
        chosen = list(islice(in_turn, limits.WITNESSES))
        numbers = [number for number, _ in chosen]
        weights = [sqrt(len(by_size[number])) / numbers.count(number) for number in numbers]
        # One row is weaker evidence than many.
        scale = len(others) / (len(others) + 0.5) / (sum(weights) or 1)
        self.rows = [row for _, row in chosen]
        self.weights = [weight * scale for weight in weights]
        self._judged: dict[tuple[object, ...], float] = {}
        super().__init__(self.rows)

    def judge(self, site: Site, cuts: Steps, edits: Steps, text: str, shown: Texts) -> tuple[float, Texts]:
        """The cost of a part and its results. `text` is the seed's column, and `shown` the part in each example."""
        cells = self.column(site.column)
        pieces = self.run(cells, cuts)
        results = self.run(pieces, edits)
        start, end = site.taken
        beside = (_neighbour(text[start - 1 : start]), _neighbour(text[end : end + 1])) if end else ("", "")
        key = (cells, pieces, results, beside, shown, site.is_value)
        if key not in self._judged:
            self._judged[key] = self._cost(cells, pieces, results, beside, shown, site.is_value)
        return self._judged[key], results

    def _cost(
        self, cells: Texts, pieces: Texts, results: Texts, beside: tuple[str, str], shown: Texts, is_value: bool
    ) -> float:
        shapes = {shape(text or "") for text in shown}
        lengths = {len(text or "") for text in shown}
        has_one_length = len(lengths) == 1 and not any("a" in one for one in shapes)
        left, right = beside
        total = 0.0
        for weight, text, piece, result in zip(self.weights, cells, pieces, results, strict=True):
            if result is None or not (result or "" in shapes):
                total += weight * costs.NO_RESULT
                continue
            if piece and text:
                framed = f"{_EDGE}{text.strip()}{_EDGE}"
                strange = (left + piece not in framed) + (piece + right not in framed)
                total += weight * costs.OTHER_NEIGHBOUR * (strange if piece != text or _EDGE not in beside else 0)
            if is_value:
                continue
            if shape(result) not in shapes:
                total += weight * costs.OTHER_SHAPE
            elif has_one_length and len(result) not in lengths:
                total += weight * costs.OTHER_LENGTH
        return total


def _neighbour(character: str) -> str:
    """A character beside a cut, where it could mark the cut: a letter or a digit does not."""
    return _EDGE if not character else "" if classes(character) in "Aa9" else character
