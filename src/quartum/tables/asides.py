"""The roles of the columns beside the forms. Attributes are evidence, and glosses only tell words apart."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from quartum.formats.headers import Row, cell, plain_name
from quartum.tables.columns import (
    holds_categories,
    holds_identifiers,
    holds_numbers,
    holds_references,
    holds_segments,
    values,
)
from quartum.tables.headings import FORM_NAMES, LEMMA_NAMES, named_role
from quartum.tables.roles import Column, Role

MOST_ATTRIBUTES = 12
ROWS_READ = 3000


def find_asides(
    rows: Sequence[Row],
    headings: Mapping[int, str],
    key: int,
    features: Sequence[int] = (),
    unclear: Collection[int] = (),
    given: Mapping[int, Role] | None = None,
) -> dict[int, Column]:
    """The role of each of these columns. `key` names a row's word, which has several rows if there are `features`."""
    rows = rows[:ROWS_READ]
    asides, attributes = {}, 0
    for column, heading in headings.items():
        if given and column in given:
            role = given[column]
        elif not heading and not values(rows, column):
            continue
        else:
            role = _role(rows, column, heading, key, features, is_unclear=column in unclear)
            role = "other" if role == "attribute" and attributes >= MOST_ATTRIBUTES else role
        attributes += role == "attribute"
        asides[column] = Column(heading, role)
    return asides


def _role(
    rows: Sequence[Row], column: int, heading: str, key: int, features: Sequence[int], *, is_unclear: bool
) -> Role:
    if holds_references(rows, column):
        return "other"
    is_second_headword = (name := plain_name(heading)) in LEMMA_NAMES + FORM_NAMES and name != "word"
    named = "other" if is_second_headword else named_role(heading)
    if named == "attribute":
        return named
    if _numbers_homonyms(rows, column, key):
        return "gloss"
    if not named and is_unclear:
        return "unclear"
    role = named or _by_contents(rows, column, key)
    is_about_forms = features and role != "other" and not _describes_words(rows, column, key, features)
    return "other" if is_about_forms else role


def _by_contents(rows: Sequence[Row], column: int, key: int) -> Role:
    if not values(rows, column) or holds_segments(rows, column):
        return "other"
    by_word = list({(cell(row, key), cell(row, column)): row for row in rows}.values())
    if holds_categories(by_word, column):
        return "attribute"
    return "other" if holds_numbers(rows, column) or holds_identifiers(rows, column) else "gloss"


def _numbers_homonyms(rows: Sequence[Row], column: int, key: int) -> bool:
    """Whether the column counts the rows of each repeated lemma from 1, and no others."""
    numbers: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        if cell(row, column) not in ("", "0"):
            numbers[cell(row, key)].add(cell(row, column))
    counts = (len(own) > 1 and own == {str(number + 1) for number in range(len(own))} for own in numbers.values())
    return bool(numbers) and all(counts)


def _describes_words(rows: Sequence[Row], column: int, key: int, features: Sequence[int]) -> bool:
    """Whether a lemma has a second text in the column only where it has a cell twice, unlike a gloss of each form.

    A column that few words have anything in holds remarks on single forms.
    """
    texts: dict[str, set[str]] = defaultdict(set)
    cells: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for row in rows:
        if text := cell(row, column):
            texts[cell(row, key)].add(text)
            cells[cell(row, key)][tuple(cell(row, label) for label in features)] += 1
    agree = [len(texts[lemma]) <= max(own.values()) for lemma, own in cells.items() if len(own) > 1]
    is_common = 2 * len(texts) > len({cell(row, key) for row in rows})
    return sum(agree) >= 0.9 * len(agree) and (is_common or bool(agree))
