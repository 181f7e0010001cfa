"""Where the entries lie, below any titles and header and above any notes, and what its columns are called."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from quartum.base.errors import QuartumError
from quartum.columns.looks import Looks
from quartum.columns.survey import LAST_ROWS, TOP_ROWS, Record, Survey
from quartum.formats.headers import Row, cell, count_texts, find_header, plain_name

FULL = 0.7
"""A header has at least this share of the texts of the fullest row."""
EVERY_LINE = range(1, sys.maxsize)
_LISTED_COLUMNS = 20


@dataclass(frozen=True)
class Extent:
    lines: range
    """Those of the entries."""
    header: Record | None = None

    def heading(self, column: int) -> str:
        return " ".join(self.header.text(column).split()) if self.header else ""

    def name(self, column: int) -> str:
        """What to call a column in a message: by its heading, or else as a spreadsheet does."""
        return f'"{heading}"' if (heading := self.heading(column)) else f"column {letters(column)}"

    def is_header(self, record: Record) -> bool:
        headings = self.header.cells if self.header else ()
        return list(map(str.strip, record.cells)) == headings

    def find_all(self, names: str, width: int) -> list[int]:
        """The columns of a list with commas, unless it is one heading."""
        is_heading = plain_name(names) in (plain_name(self.heading(column)) for column in range(width))
        return [self.find(name, width) for name in ([names] if is_heading else names.split(","))]

    def find(self, name: str, width: int) -> int:
        """The column that has this heading, or else these letters, or this number from 1."""
        for spelled in (str, plain_name):
            wanted = spelled(" ".join(name.split()))
            named = [column for column in range(width) if wanted and spelled(self.heading(column)) == wanted]
            if len(named) > 1:
                raise QuartumError(f'columns {" and ".join(map(letters, named))} are headed "{name}". Give the letter.')
            if named:
                return named[0]
        for column in range(width):
            if name.strip().upper() in (letters(column), str(column + 1)):
                return column
        listed = ", ".join(map(self.name, range(min(width, _LISTED_COLUMNS))))
        raise QuartumError(f'it has no column "{name}". It has {listed}{", ..." * (width > _LISTED_COLUMNS)}.')


def letters(column: int) -> str:
    """`A` for 0, `AA` for 26."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class Outline:
    """The ways to read the top of a table. Headings can be any text, so only the examples can settle some."""

    def __init__(self, survey: Survey) -> None:
        self._records, self._top = survey.records, survey.records[:TOP_ROWS]
        self._end = self._end_of_entries()

    def looks_below(self, line: int) -> Looks:
        return Looks([one for one in self._records if line < one.line < self._end])

    def under(self, line: int) -> Extent:
        """With the header on a given line, or none for 0."""
        header = next((one for one in self._records if one.line == line), None)
        if line and not header:
            raise QuartumError(f"no row starts on line {line:,}. Give --header the line of the headings, or 0.")
        return Extent(range(line + 1, self._end), header)

    def with_header(self, names: Sequence[str] = ()) -> Extent | None:
        """Under the first row that has one of the names, or else is about as full as any. None if that is an entry."""
        top = {one.line: one.cells for one in self._top}
        fullest, wanted = max(map(count_texts, top.values())), set(map(plain_name, names))
        usual = self.looks_below(self._top[len(self._top) // 2].line - 1)

        def is_full(row: Row) -> bool:
            return count_texts(row) >= max(2, FULL * fullest - (not cell(row, 0)))

        named = find_header(top, lambda row: is_full(row) and not wanted.isdisjoint(map(plain_name, row)))
        if not (found := named or find_header(top, is_full)):
            return None
        # What follows a header is sometimes taken for its second row, or for units.
        if found.row != found.last and not usual.stands_out(top[found.last]):
            found = found._replace(last=found.row)
        above = [row for line, row in top.items() if line < found.row]
        looks, row = self.looks_below(found.last), top[found.row]
        is_among_entries = not looks.stands_out(row) and sum(not usual.stands_out(one) for one in above) > 1
        if not named and (looks.is_plainly_entry(row) or is_among_entries):
            return None
        return Extent(range(found.last + 1, self._end), Record(found.row, found.headings))

    def without_header(self) -> Extent:
        """No row names all the columns. Yet titles may come first, or a header that lacks the new column."""
        fullest = max(count_texts(one.cells) for one in self._top)
        leading = list(takewhile(lambda one: count_texts(one.cells) < fullest, self._top))
        first_full = self._top[len(leading)]
        looks = self.looks_below(first_full.line - 1)
        titles = list(takewhile(lambda one: looks.stands_out(one.cells), leading))
        if len(leading) == 1 and not looks.is_plainly_entry(leading[0].cells):
            titles = leading  # People type their first example into the first entry.
        elif 0 < len(titles) < len(leading) and not looks.is_plainly_entry((next_row := leading[len(titles)]).cells):
            is_set_off = next_row.line > titles[-1].line + 1
            titles += [next_row] * is_set_off  # What follows a title and an empty row is the header.
        if not titles:
            return self.under(0)
        names_columns = count_texts(titles[-1].cells) >= fullest - 1
        extent = self.under(titles[-1].line)
        return extent if names_columns else replace(extent, header=None)

    def _end_of_entries(self) -> int:
        """Before the last few rows, if an empty row sets them off and they all stand out, as notes and totals do."""
        last = self._records[-LAST_ROWS:]
        for above, first in pairwise(last):
            if first.line > above.line + 1 + len(above.written.splitlines()[1:]):
                entries = [one for one in self._records if one.line < first.line]
                looks, notes = Looks(entries[len(entries) // 2 :]), last[last.index(first) :]
                if len(entries) > len(notes) + 1 and all(looks.stands_out(one.cells) for one in notes):
                    return first.line
        return EVERY_LINE.stop
