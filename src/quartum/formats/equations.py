"""Equations from a file: TSV, CSV, JSON lines, the colon notation and Nlg's clusters, or words between spaces."""

import io
import json
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, count, islice
from typing import NamedTuple

from quartum.base.errors import QuartumError
from quartum.formats import nlg
from quartum.formats.colons import BAD_COLONS, UNKNOWN, split_colons, to_terms
from quartum.formats.delimited import BAD_QUOTES, BLANK, TextRow, choose_separator, split_rows
from quartum.formats.equation_batches import BATCH_CHARACTERS, Batch, Row, in_batches, read_plain
from quartum.formats.equation_columns import FOURTH_NAMES, NAMES, Columns, find_columns, has_balanced_symbols, shown
from quartum.formats.text import PathName, open_text

_SAMPLE = 50
_MOST_TITLES, _MOST_NOTE_CELLS, _MOST_NOTES = 5, 3, 10
_COMMENT = re.compile(r"#|:\s")  # The second is how the Google analogy set heads its sections.
_BAD_JSON = 'this is not a JSON equation. Write ["A", "B", "C"] or {"a": "A", "b": "B", "c": "C"}.'


class _Notation(NamedTuple):
    split: Callable[[Iterable[str]], Iterator[TextRow]]
    """Gives the rows that are not empty. One that is not in this notation has no cells."""
    complaint: str
    """What is wrong with such a row."""
    separator: str = ""
    """Between its columns, if it is a spreadsheet's, with room for subheadings and notes."""


def read_equations(
    path: PathName, *, encoding: str = "utf-8", gaps: bool = True, on_note: Callable[[str], None] = lambda note: None
) -> Iterator[Row]:
    """A row for each equation and each bad line."""
    for batch in read_batches(path, encoding=encoding, gaps=gaps, on_note=on_note):
        yield from batch.rows()


def read_batches(
    path: PathName, *, encoding: str = "utf-8", gaps: bool = True, on_note: Callable[[str], None] = lambda note: None
) -> Generator[Batch, None, None]:
    """The same rows, in batches. `on_note` is told how a line was read that has two readings.

    Without `gaps`, the empty cells of Nlg's grids give no equations.
    """
    notes = count(1)

    def note(line: int, text: str) -> None:
        if (place := next(notes)) <= _MOST_NOTES:
            on_note(f"Line {line}: {text}" + " More such notes are left out." * (place == _MOST_NOTES))

    with open_text(path, encoding) as stream:
        sample = _read_sample(stream)
        notation = _choose_notation(sample, gaps)
        columns = _find_start(list(islice(notation.split(sample), _SAMPLE)), notation, note)
        reader = _Reader(path, notation, columns, note)
        # Until there are quotes, no row runs over the end of a line, so each block of lines can be read by itself.
        text, skipped = "".join(sample), 0
        while text and notation.separator and '"' not in text:
            plain = read_plain(text, skipped + 1, notation.separator, columns) if skipped else None
            yield from [plain] if plain else in_batches(reader.rows(io.StringIO(text), skipped))
            skipped += len(plain.lines) if plain else text.count("\n")
            text = stream.read(BATCH_CHARACTERS) + stream.readline()
        yield from in_batches(reader.rows(chain(io.StringIO(text), stream), skipped))


@dataclass
class _Reader:
    path: PathName
    notation: _Notation
    columns: Columns
    note: Callable[[int, str], None]
    has_noted_extra: bool = False

    def rows(self, lines: Iterable[str], skipped: int) -> Iterator[Row]:
        """The rows of the lines that follow so many others."""
        columns = self.columns
        in_order = not columns.margin and list(columns.named) == list(range(len(columns.named)))
        plain_widths = range(3, 1 + (len(columns.named) or 4)) if in_order else ()
        for number, cells, text in self.notation.split(lines):
            line = skipped + number
            if line < columns.start or cells == columns.header:  # Joined files repeat it.
                continue
            if len(cells) in plain_widths and cells[1] and cells[-1] not in UNKNOWN:  # Most rows, quickly.
                yield Row(line, tuple(cells))
                continue
            try:
                if terms := self._terms(line, cells, text):
                    yield Row(line, terms)
            except QuartumError as error:
                if not _COMMENT.match(text):
                    yield Row(line, (), QuartumError(str(error), path=self.path, line=line))

    def _terms(self, line: int, cells: list[str], text: str) -> tuple[str, ...]:
        """Nothing for a heading, or a note alone."""
        columns, has_columns = self.columns, bool(self.notation.separator)
        if has_columns and len(cells) > 1 and not cells[1] and not any(cells[2:]):
            self.note(line, f"read {shown(cells)} as a heading, not as an equation.")
            return ()
        if not cells:
            raise QuartumError(self.notation.complaint)
        cells = _named_cells(cells, columns.named) if columns.named else cells[columns.margin :]
        if len(cells) > 4 and has_columns and _has_note(cells, text):
            if not self.has_noted_extra:
                self.note(line, "read what follows the fourth term as a note, here and below.")
            cells, self.has_noted_extra = cells[:4], True
        return to_terms(cells) if any(cells) or not has_columns else ()


def _read_sample(lines: Iterable[str]) -> list[str]:
    """The lines up to the fiftieth that is neither empty nor a comment."""
    sample, counted = [], 0
    for line in lines:
        sample.append(line)
        counted += bool(line.strip(BLANK)) and not line.startswith("# ")
        if counted == _SAMPLE:
            break
    return sample


def _choose_notation(sample: Sequence[str], gaps: bool) -> _Notation:
    """The notation in which most of the sample has three cells or more; of equals, the least likely by chance."""
    separator = choose_separator([line for line in sample if not line.startswith("# ")], least_cells=3)
    delimited = _Notation(partial(_delimited_rows, separator=separator), BAD_QUOTES, separator)
    colons = _Notation(partial(_colon_rows, gaps=gaps), BAD_COLONS)
    notations = [_Notation(_json_rows, _BAD_JSON), *((delimited, colons) if separator == "\t" else (colons, delimited))]

    def fit(notation: _Notation) -> int:
        return len({line for line, cells, _ in notation.split(sample) if len(cells) >= 3})

    best = max(notations, key=fit)
    if fit(best):
        return best
    return delimited if any("\t" in line for line in sample) else _Notation(_spaced_rows, "")


def _find_start(top: Sequence[TextRow], notation: _Notation, note: Callable[[int, str], None]) -> Columns:
    """Where the equations are. In a notation without columns, the plain text above the first equation is a title."""
    top = [(line, cells, text) for line, cells, text in top if len(cells) >= 3 or not _COMMENT.match(text)]
    if notation.separator:
        # A row with bad quotes may be a title too, so it is cut at every separator.
        return find_columns({line: cells or re.split("[,;|]", text) for line, cells, text in top}, note)
    for place, (line, cells, text) in enumerate(top[: _MOST_TITLES + 1]):
        if len(cells) in (3, 4) or "::" in text or text.lstrip().startswith(("[", "{")):
            for title_line, _, title in top[:place]:
                note(title_line, f"read {shown([title.strip()])} as a heading, not as an equation.")
            if notation.split is _spaced_rows:
                return find_columns({line: cells for line, cells, _ in top[place:]}, note)
            return Columns(line)
    return Columns()


def _named_cells(cells: Sequence[str], columns: Sequence[int]) -> list[str]:
    if len(cells) <= max(columns[:3]):
        raise QuartumError(f"it has {len(cells)} of the header's columns. Give A, B and C.")
    return [cells[column] for column in columns if column < len(cells)]


def _has_note(cells: Sequence[str], text: str) -> bool:
    """Whether there is text past the fourth cell, with no sign that a label or an unquoted comma pushed it there."""
    has_label = has_balanced_symbols(cells[1:]) and not has_balanced_symbols(cells)
    spaced = {piece.startswith(" ") for piece in text.split(",")[1:4]}
    has_comma_in_term = len(spaced) > 1 and text.count(",") == len(cells) - 1
    return 0 < sum(map(bool, cells[4:])) <= _MOST_NOTE_CELLS and not has_label and not has_comma_in_term


def _delimited_rows(lines: Iterable[str], separator: str) -> Iterator[TextRow]:
    for number, cells, text in split_rows(lines, separator, lenient=True):
        cells = [*map(str.strip, cells)]
        if not cells or (any(cells) and cells[0][:2] != "# "):
            yield number, cells, text


def _spaced_rows(lines: Iterable[str]) -> Iterator[TextRow]:
    for number, line in enumerate(lines, 1):
        if line.strip(BLANK) and not _COMMENT.match(line) and (words := line.split()):
            yield number, words, line


def _colon_rows(lines: Iterable[str], gaps: bool) -> Iterator[TextRow]:
    for number, line in nlg.join_aligned(lines):
        cells = split_colons(line)
        if (not cells or line.startswith(nlg.REPEAT_MARKS)) and (grid := nlg.parse_grid(line)):
            yield from ((number, terms, line) for terms in nlg.equations_in(grid) if gaps or len(terms) == 4)
        elif line.strip(BLANK) and not (cells and cells[0].startswith("# ")):
            yield number, cells, line


def _json_rows(lines: Iterable[str]) -> Iterator[TextRow]:
    return ((number, _split_json(line), line) for number, line in enumerate(lines, 1) if line.strip(BLANK))


def _split_json(line: str) -> list[str]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return []
    if isinstance(value, dict):
        named = {key.casefold(): term for key, term in value.items()}
        fourth = [named[name] for name in FOURTH_NAMES if named.get(name) is not None]
        value = [*map(named.get, NAMES), *fourth[:1]]
    return value if isinstance(value, list) and all(isinstance(term, str) for term in value) else []
