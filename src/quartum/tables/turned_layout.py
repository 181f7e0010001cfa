"""Recognise a table with a word a column and a cell a row, as grammars print them."""

from collections.abc import Sequence

from quartum.base.errors import QuartumError
from quartum.formats.headers import cell, plain_name
from quartum.tables.columns import look_related, values
from quartum.tables.header import find_headings
from quartum.tables.layout import Layout
from quartum.tables.notation import OTHER_NAME
from quartum.tables.rows import TOP_ROWS, Content, carried_labels

MOST_LABELS = 3  # Columns before the first word, such as a tense and a person.


def turned_by_contents(content: Content) -> Layout | None:
    """The layout of a table whose forms resemble the headings above them, and not the labels that start their rows."""
    header, last, headings = find_headings(content)
    sample = content.sample(last + 1)

    def resembles_heading(column: int) -> bool:
        heading = cell(headings, column)
        return look_related([(heading, form) for form in set(values(sample, column)) - {heading}], 0, 1, 0.5)

    first = next((column for column in range(1, MOST_LABELS + 1) if resembles_heading(column)), None)
    if first is None or any(look_related(sample, label, first) for label in range(first)):
        return None
    words = {
        column: heading
        for column, heading in enumerate(headings[first:], first)
        if heading and (resembles_heading(column) or not OTHER_NAME.fullmatch(plain_name(heading)))
    }
    filled = [column for column in words if values(sample, column)]
    most_resemble = 2 * sum(map(resembles_heading, filled)) > len(filled)
    top = sample[:TOP_ROWS]
    labels_are_distinct = len(set(map(tuple, carried_labels(top, range(first))))) >= max(2, len(top))
    if len(words) < 2 or not most_resemble or not labels_are_distinct:
        return None
    return Layout(header, last + 1, first, features=tuple(range(first)), words=words)


def turned_by_roles(content: Content, roles: Sequence[str], features: tuple[int, ...]) -> Layout:
    """The layout of a table whose columns the user named. The last role runs to the end of the header."""
    header, last, headings = find_headings(content)
    roles = [*roles, *[roles[-1]] * (len(headings) - len(roles))]
    words = {column: heading for column, heading in enumerate(headings) if heading and roles[column] == "lemmas"}
    if not words:
        raise QuartumError("the header has no lemmas in the columns that --columns names.")
    return Layout(header, last + 1, min(words), features=features, words=words)
