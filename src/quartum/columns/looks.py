"""Whether a row looks like the entries of its table, or stands out as a title, a header or a note does."""

from collections.abc import Sequence
from statistics import median_low

from quartum.columns.survey import Record
from quartum.formats.headers import Row, cell, count_texts

NEARLY_ALL = 0.9
_COMPARED_ROWS = 60
_NEVER_BY_CHANCE = {"letter", "first capital"}
"""A cell stands out by having these in a column that does not. It may well be the first there with a hyphen."""
_NOT_IN_HEADINGS = {"digit", "@", "/", "\\"}


class Looks:
    """The traits that the cells of each column have, in some entries."""

    def __init__(self, entries: Sequence[Record]) -> None:
        self._rows = [one.cells for one in entries[:: 1 + len(entries) // _COMPARED_ROWS]]
        self._traits = [[_traits(text.strip()) for text in row] for row in self._rows]
        self._usual_count = median_low(map(count_texts, self._rows)) if entries else 0

    def stands_out(self, row: Row) -> bool:
        return 2 * count_texts(row) < self._usual_count or any(not alike for _, alike in self._compared(row))

    def is_plainly_entry(self, row: Row) -> bool:
        """Whether its cells are like their columns in what headings seldom have, more than they are unlike them."""
        compared = self._compared(row)
        telling = sum(alike and not shared.isdisjoint(_NOT_IN_HEADINGS) for shared, alike in compared)
        return telling > sum(not alike for _, alike in compared) and 2 * count_texts(row) >= self._usual_count

    def _compared(self, row: Row) -> list[tuple[set[str], bool]]:
        """For each text with others in its column: the traits that it shares with any, and whether it is like them."""
        compared = []
        for column in range(len(row)):
            others = [found for traits in self._traits for found in traits[column : column + 1] if found]
            if others and (own := _traits(cell(row, column))):
                occurring = set().union(*others)
                usual = {one for one in occurring if sum(one in other for other in others) >= NEARLY_ALL * len(others)}
                if len(others) < 3:  # Too few to tell a rule from chance, but for the plainest traits.
                    usual &= _NOT_IN_HEADINGS | _NEVER_BY_CHANCE | {" ", "later capital"}
                compared.append((own & occurring, usual <= own and not (own - occurring) & _NEVER_BY_CHANCE))
        return compared


def _traits(text: str) -> set[str]:
    """The kinds of character in a text. Each that is no letter or digit is a kind of its own."""
    traits = {"letter" if one.isalpha() else "digit" if one.isdigit() else one for one in set(text)}
    if text[:1].isupper():
        traits.add("first capital")
    if any(map(str.isupper, text[1:])):
        traits.add("later capital")
    return traits
