"""How the columns of a table relate to each other."""

import heapq
from collections.abc import Iterable, Sequence

from quartum.formats.headers import Row, cell
from quartum.tables.columns import look_related
from quartum.tables.notation import MARKS, forms_in
from quartum.tables.relation import RELATED, SURELY_RELATED, differ_in_case, is_near_copy, relatedness

NEIGHBOURS = 3


class Relations:
    """How the columns of some rows relate, each pair worked out once."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self._forms: dict[int, dict[int, str]] = {}
        self._copies: dict[tuple[int, int], bool] = {}
        self._scores: dict[tuple[int, int, bool], float | None] = {}

    def forms(self, column: int) -> dict[int, str]:
        """The first form in each cell that has one, by row."""
        if column not in self._forms:
            found = ((number, forms_in(cell(row, column), "", MARKS)) for number, row in enumerate(self.rows))
            self._forms[column] = {number: forms[0] for number, forms in found if forms and forms[0]}
        return self._forms[column]

    def to_family(self, column: int, family: Sequence[int]) -> float | None:
        """How well a column relates to the first of a family, or else to its nearest: a stem may be in only some."""
        first, *rest = sorted(family)
        nearest = _nearest(column, rest)
        # Two cells can be nearly the same, but a near copy of the lemmas is a translation.
        is_cognate = self.is_near_copy(column, first) and not any(self.copies(column, other) for other in nearest)
        # Forms that agree in their capitals, as German nouns do, set the standard for further ones.
        case_counts = any(self._pairs(first, other) and not self.differs_in_case(first, other) for other in nearest)
        best = self._score(column, first, case_counts)
        for other in nearest:
            if best is not None and best >= RELATED:
                break
            if (score := self._score(column, other, case_counts)) is not None:
                # Whatever is like the lemmas is a little like their forms.
                is_echo = column > first and score < SURELY_RELATED and bool(self._pairs(column, first))
                score = min(score, 0) if is_echo else score
                best = score if best is None else max(best, score)
        return min(best, 0) if is_cognate and best is not None else best

    def is_near_copy(self, left: int, right: int) -> bool:
        key = (min(left, right), max(left, right))
        if key not in self._copies:
            self._copies[key] = is_near_copy(self._pairs(*key))
        return self._copies[key]

    def copies(self, left: int, right: int) -> int:
        """How many rows have the same in both columns, or 0 if any has not."""
        return len(self._pairs(left, right)) if self.share_same(left, right) == 1 else 0

    def share_same(self, left: int, right: int) -> float:
        pairs = self._pairs(left, right)
        return sum(a.lower() == b.lower() for a, b in pairs) / max(1, len(pairs))

    def look_alike(self, column: int, family: Sequence[int]) -> bool:
        """Whether a column is at least more like one of the nearest in a family than chance would have it."""
        nearest = _nearest(column, family)
        return any(look_related(self.rows, column, one) and not self.differs_in_case(column, one) for one in nearest)

    def differs_in_case(self, left: int, right: int) -> bool:
        pairs = self._pairs(left, right)
        return 2 * sum(differ_in_case(a, b) for a, b in pairs) > len(pairs)

    def _score(self, one: int, other: int, case_counts: bool) -> float | None:
        key = (min(one, other), max(one, other), case_counts)
        if key not in self._scores:
            self._scores[key] = relatedness(self._pairs(*key[:2]), case_counts=case_counts)
        return self._scores[key]

    def _pairs(self, left: int, right: int) -> list[tuple[str, str]]:
        others = self.forms(right)
        return [(form, others[number]) for number, form in self.forms(left).items() if number in others]


def _nearest(column: int, others: Iterable[int]) -> list[int]:
    return heapq.nsmallest(NEIGHBOURS, others, key=lambda other: abs(other - column))
