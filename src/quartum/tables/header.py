"""Find the header of a table whose headings can be any text, from how full its rows are."""

from quartum.base.errors import QuartumError
from quartum.formats.headers import Header, Row, cell, columns_named, count_texts, find_header
from quartum.tables.headings import LEMMA_NAMES
from quartum.tables.rows import Content

MAX_COLUMNS = 5000
# The share of the fullest row's texts that a header has. It may repeat its headings, and they count once.
FULL, FULL_IF_NAMED = 0.7, 1 / 3


def find_headings(content: Content) -> Header:
    """The first row that names the lemmas or is about as full as any, joined with a second row of headings."""
    most_texts = max(map(count_texts, content.top.values()))
    if most_texts < 2 and any(cell(row, 0).startswith("\\lx ") for row in content.top.values()):
        raise QuartumError("it is in Toolbox's standard format. Export it with an entry a row, as CSV or a workbook.")
    if most_texts < 2:
        raise QuartumError("it has one column. A table needs lemmas and their forms, parted by tabs or commas.")
    if most_texts > MAX_COLUMNS:
        raise QuartumError(f"a table may have {MAX_COLUMNS:,} columns at most. Split it.")

    def is_full(row: Row) -> bool:
        has_empty_corner = not cell(row, 0)
        least = FULL_IF_NAMED * most_texts if _names_lemmas(row) else FULL * most_texts - has_empty_corner
        return count_texts(row) > max(1, least)

    def is_title(index: int) -> bool:
        row, below = content.top[index], content.top.get(index + 1, ())
        is_shorter = count_texts(row) < len(below)
        return _names_lemmas(below) and not _names_lemmas(row) and (is_shorter or not _could_be_entry(below))

    top = {index: [" ".join(text.split()) for text in row[:MAX_COLUMNS]] for index, row in content.top.items()}
    titles = [row for index, row in top.items() if is_title(index)]
    if header := find_header(top, lambda row: is_full(row) and row not in titles, key_names=LEMMA_NAMES):
        return header
    raise QuartumError("no row looks like a header. Add one that names each column.")


def _could_be_entry(row: Row) -> bool:
    """Whether a row that names the lemmas may be an entry, as `word, palabra` and `lemma, lemmas` are."""
    name = cell(row, columns_named(row, LEMMA_NAMES)[0]).lower()
    return name == "word" or sum(text.lower().startswith(name[:-1]) for text in row) > 1


def _names_lemmas(row: Row) -> bool:
    return bool(columns_named(row, LEMMA_NAMES))
