"""Recognise a table with a word a column and a cell a row, as grammars print them."""

from collections.abc import Sequence

from quartum.errors import QuartumError
from quartum.tables.columns import related, values
from quartum.tables.header import find_header
from quartum.tables.layout import Layout
from quartum.tables.notation import OTHER_NAME, plain_name
from quartum.tables.rows import TOP_ROWS, Content, carried_labels, cell

MOST_LABELS = 3  # Columns before the first word, such as a tense and a person.


def turned_by_contents(content: Content) -> Layout | None:
    """The forms resemble the headings above them, and not the distinct labels that start their rows."""
    header, headings = find_header(content)
    sample = content.sample(header + 1)

    def like_heading(column: int) -> bool:
        heading = cell(headings, column)
        return related([(heading, form) for form in set(values(sample, column)) - {heading}], 0, 1, 0.5)

    first = next((column for column in range(1, MOST_LABELS + 1) if like_heading(column)), None)
    if first is None or any(related(sample, label, first) for label in range(first)):
        return None
    words = {
        column: heading
        for column, heading in enumerate(headings)
        if column >= first and heading and (like_heading(column) or not OTHER_NAME.fullmatch(plain_name(heading)))
    }
    used = [column for column in words if values(sample, column)]
    top = sample[:TOP_ROWS]
    labels = set(map(tuple, carried_labels(top, range(first))))
    if len(words) < 2 or len(labels) < max(2, len(top)) or 2 * sum(map(like_heading, used)) <= len(used):
        return None
    return Layout(header, header + 1, first, features=tuple(range(first)), words=words)


def turned_by_roles(content: Content, roles: Sequence[str], features: tuple[int, ...]) -> Layout:
    header, headings = find_header(content)
    roles = [*roles, *[roles[-1]] * (len(headings) - len(roles))]
    words = {column: heading for column, heading in enumerate(headings) if heading and roles[column] == "lemmas"}
    if not words:
        raise QuartumError("the header has no lemmas in the columns that --columns names.")
    return Layout(header, header + 1, min(words), features=features, words=words)
