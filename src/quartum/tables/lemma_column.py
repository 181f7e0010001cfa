"""Find the column of lemmas in a table with a word a row. A gloss is never taken for it."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from quartum.formats.headers import Row, columns_named, plain_name
from quartum.tables.column_relations import Relations
from quartum.tables.columns import holds_categories, holds_identifiers, holds_references, values
from quartum.tables.form_columns import Family
from quartum.tables.headings import LEMMA_NAMES, is_bundle_heading, named_role, names_cell, names_words
from quartum.tables.relation import FAR_APART
from quartum.tables.roles import Role, having


def named_lemma(relations: Relations, headings: Row, of_words: Sequence[int], given: Mapping[int, Role]) -> int | None:
    """The column that the user or a heading names as lemmas. Of several, as a lexicon exports, it is the fullest."""

    def size(column: int) -> int:
        return len(values(relations.rows, column))

    if chosen := having(given, "lemma"):
        return chosen[0]
    if named := [column for column in columns_named(headings, LEMMA_NAMES) if column not in given]:
        lemma = max(named, key=size)
        return None if _is_gloss(relations, headings, lemma, of_words) else lemma
    # Roots are the lemmas where the first column of words has gaps.
    roots = [column for column in columns_named(headings, ("root", "stem")) if column not in given]
    first_size = next(filter(None, map(size, of_words)), 0)
    return next((column for column in roots if size(column) > first_size), None)


def unnamed_lemma(relations: Relations, headings: Row, family: Family, given: Mapping[int, Role]) -> int:
    """The first column of forms, unless one before it may well hold their lemmas, though they are irregular."""
    filled = [column for column in family.columns if relations.forms(column)]
    first = min(filled or family.columns, default=0)
    unknown = (column for column in range(first) if column not in given and not named_role(headings[column]))
    before = [column for column in unknown if relations.forms(column) and not holds_references(relations.rows, column)]
    if len(family.columns) > 1 or len(before) > 1:
        before = [column for column in before if not holds_categories(relations.rows, column)]
    for column in reversed(before):
        is_needed = len(family.columns) == 1 and (column in family.unclear or is_bundle_heading(headings[first]))
        is_full = all(relations.forms(other).keys() <= relations.forms(column).keys() for other in filled)
        is_irregular = is_full and column in family.unclear and not relations.is_near_copy(column, first)
        if names_words(headings[column]) or is_irregular or is_needed:
            return column
    return _citation_form(relations, headings, filled) if filled else min(before, default=first)


def _citation_form(relations: Relations, headings: Row, columns: Sequence[int]) -> int:
    """The first of these columns of forms or, where it has gaps, a full one of forms that are shorter."""

    def length(column: int) -> float:
        return fmean(map(len, relations.forms(column).values()))

    rows = {row for column in columns for row in relations.forms(column)}
    full = [column for column in columns if len(relations.forms(column)) == len(rows)]
    shorter = (column for column in full if length(column) < length(columns[0]) and not names_cell(headings[column]))
    return columns[0] if columns[0] in full else min(shorter, key=length, default=columns[0])


def _is_gloss(relations: Relations, headings: Row, column: int, of_words: Sequence[int]) -> bool:
    """`Word` can head the word that was asked for, beside forms in another language."""
    others = [other for other in of_words if other != column and relations.forms(other)]
    if plain_name(headings[column]) != "word" or len(others) < 2 or holds_identifiers(relations.rows, column):
        return False
    return all((relations.to_family(other, [column]) or 0) <= FAR_APART for other in others)
