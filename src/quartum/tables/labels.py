"""Where a word has several rows, find the columns that tell them apart: a tense, or a case and a number."""

from collections import Counter
from collections.abc import Sequence

from quartum.formats.headers import Row, cell, plain_name
from quartum.tables.columns import look_related, values
from quartum.tables.notation import OTHER_NAME, is_bundle
from quartum.tables.rows import Content, is_content

ROWS_READ = 3000  # In one stretch, so that each word's rows are all there.
LEAST_ROWS_PER_WORD = 1.5  # With fewer, the repeated lemmas are homonyms or variants.


def label_columns(content: Content, header: int, headings: Sequence[str], lemma: int) -> tuple[int, ...]:
    """The columns of labels: those whose texts many words share, and that tell more of one word's rows apart."""
    rows = [row for row in content.rows[header + 1 :][:ROWS_READ] if is_content(row) and cell(row, lemma)]
    chosen: list[int] = []
    keys: list[tuple[str, ...]] = [(cell(row, lemma),) for row in rows]
    if not rows or len(rows) < LEAST_ROWS_PER_WORD * len(set(keys)):
        return ()
    for column, heading in enumerate(headings):
        name = plain_name(heading)
        is_about_the_word = OTHER_NAME.fullmatch(name) and name != "gender"  # Adjectives inflect for gender.
        if column == lemma or is_bundle(heading) or is_about_the_word:
            continue
        if _shared_by_words(rows, column, lemma) and not look_related(rows, lemma, column):
            longer = [(*key, cell(row, column)) for key, row in zip(keys, rows, strict=True)]
            if len(set(longer)) > len(set(keys)):
                chosen, keys = [*chosen, column], longer
    return tuple(chosen)


def _shared_by_words(rows: Sequence[Row], column: int, lemma: int) -> bool:
    """Whether most of a column's texts come with more than one lemma."""
    pairs = {(cell(row, column), cell(row, lemma)) for row in rows if values([row], column)}
    words = Counter(text for text, _ in pairs)
    return 2 * sum(count for count in words.values() if count > 1) > len(pairs)
