"""Where a word has several rows, find the columns that tell them apart: a tense, or a case and a number."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from quartum.formats.headers import Row, cell, plain_name
from quartum.tables.columns import holds_bundles, values
from quartum.tables.headings import named_role

ROWS_READ = 3000  # In one stretch, so that each word's rows are all there.
LEAST_ROWS_PER_WORD = 1.5  # With fewer, the repeated lemmas are homonyms or variants.
LEAST_VARYING = 0.3  # A column that varies within a smaller share of the words tells homonyms apart.


def label_columns(body: Sequence[Row], headings: Mapping[int, str], key: int, *, of_one_cell: bool) -> tuple[int, ...]:
    """The columns of labels: those whose texts many words share, and that tell more of one word's rows apart.

    A table `of_one_cell` has a single column of forms, under a heading such as `Plural`.
    """
    rows = [row for row in body[:ROWS_READ] if cell(row, key)]
    unnamed = [column for column in headings if column != key and not named_role(headings[column])]
    if tagged := [column for column in unnamed if holds_bundles(rows, column)]:
        return (tagged[0],)
    keys: list[tuple[str, ...]] = [(cell(row, key),) for row in rows]
    heights = Counter(keys)
    repeated = sum(height > 1 for height in heights.values())
    are_pairs_among_others = max(heights.values(), default=0) == 2 and (repeated < len(heights) or of_one_cell)
    are_homonyms = are_pairs_among_others and (repeated < 3 or of_one_cell)
    if not rows or are_homonyms or len(rows) < LEAST_ROWS_PER_WORD * len(heights):
        return ()
    chosen: list[int] = []
    for column, heading in headings.items():
        may_be_label = column in unnamed or plain_name(heading) == "gender"  # Adjectives inflect for gender.
        if (
            may_be_label
            and _shared_by_words(rows, column, key)
            and _varying(rows, column, key) > LEAST_VARYING * repeated
        ):
            longer = [(*known, cell(row, column)) for known, row in zip(keys, rows, strict=True)]
            if len(set(longer)) > len(set(keys)):
                chosen, keys = [*chosen, column], longer
    return tuple(chosen)


def _shared_by_words(rows: Sequence[Row], column: int, key: int) -> bool:
    """Whether most of a column's texts come with more than one word."""
    pairs = {(cell(row, column), cell(row, key)) for row in rows if values([row], column)}
    words = Counter(text for text, _ in pairs)
    return 2 * sum(count for count in words.values() if count > 1) > len(pairs)


def _varying(rows: Sequence[Row], column: int, key: int) -> int:
    """How many words have more than one text in the column."""
    texts = defaultdict(set)
    for row in rows:
        texts[cell(row, key)].update(values([row], column))
    return sum(len(own) > 1 for own in texts.values())
