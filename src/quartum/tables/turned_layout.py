"""Recognise a table with a word a column and a cell a row, as grammars print them."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.distance import Indel

from quartum.base.errors import QuartumError
from quartum.formats.headers import Row, cell
from quartum.tables.asides import find_asides
from quartum.tables.column_relations import Relations
from quartum.tables.columns import holds_bundles, holds_references, look_related, values
from quartum.tables.form_columns import find_family
from quartum.tables.header import find_headings
from quartum.tables.headings import named_role
from quartum.tables.layout import Layout
from quartum.tables.roles import Overrides, Role, having
from quartum.tables.rows import TOP_ROWS, Content, carried_labels, is_content

MOST_LABELS = 3  # Columns before the first word, such as a tense and a person.
ROWS_JUDGED = 12
LEAST_ROWS_OF_FORMS = 0.4  # The other rows may hold attributes and glosses.


def turned_by_contents(content: Content) -> Layout | None:
    """The layout of a table whose forms resemble the headings above them, and not the labels that start their rows."""
    header, last, headings = find_headings(content)
    rows = content.sample(last + 1)
    sample = [row for row in rows if _resembles(row, headings)]
    if len(sample) < max(2, LEAST_ROWS_OF_FORMS * len(rows)):
        sample = rows

    def resembles_heading(column: int) -> bool:
        heading = cell(headings, column)
        return look_related([(heading, form) for form in set(values(sample, column)) - {heading}], 0, 1, 0.5)

    first = next((column for column in range(1, MOST_LABELS + 1) if resembles_heading(column)), None)
    untagged = [label for label in range(first or 0) if not holds_bundles(sample, label)]
    if first is None or any(look_related(sample, label, first) for label in untagged):
        return None
    words = {
        column: heading
        for column, heading in enumerate(headings[first:], first)
        if heading and (resembles_heading(column) or not named_role(heading))
    }
    filled = [column for column in words if values(sample, column)]
    most_resemble = 2 * sum(map(resembles_heading, filled)) > len(filled)
    top = rows[:TOP_ROWS]
    labels_are_distinct = len(set(map(tuple, carried_labels(top, range(first))))) >= max(2, len(top))
    if len(words) < 2 or not most_resemble or not labels_are_distinct:
        return None
    return Layout(header, last + 1, None, features=tuple(range(first)), words=words)


def _resembles(row: Row, headings: Row, first: int = 1) -> bool:
    """Whether at least half of a row's texts are like the headings above them."""
    texts = [(text, heading) for text, heading in zip(row[first:], headings[first:], strict=False) if text.strip()]
    alike = sum(Indel.normalized_similarity(text, heading, score_cutoff=0.55) > 0 for text, heading in texts)
    return 2 * alike >= max(1, len(texts))


def turned_by_roles(content: Content, roles: Sequence[Role], features: tuple[int, ...]) -> Layout:
    """The layout of a table whose columns the user named. The last role runs to the end of the header."""
    header, last, headings = find_headings(content)
    roles = [*roles, *[roles[-1]] * (len(headings) - len(roles))]
    words = {column: heading for column, heading in enumerate(headings) if heading and roles[column] == "lemmas"}
    if not words:
        raise QuartumError("the header has no lemmas in the columns that --columns names.")
    return Layout(header, last + 1, None, features=features, words=words)


def with_aside_rows(content: Content, layout: Layout, overrides: Overrides) -> Layout:
    """A turned layout with the rows that hold attributes and glosses. They are found as in the table turned back."""
    body = [index for index in range(layout.start, len(content.rows)) if is_content(content.rows[index])]
    labels = {
        index: " ".join(filter(None, (cell(content.rows[index], one) for one in layout.features))) for index in body
    }
    given = overrides.among(labels)
    # Such rows stand above or below the paradigm, which may be long.
    judged = sorted({*body[:ROWS_JUDGED], *body[-ROWS_JUDGED:], *given})
    rows = [[lemma, *(cell(content.rows[index], column) for index in judged)] for column, lemma in layout.words.items()]
    headings = ["", *(labels[index] for index in judged)]
    roles = {place: given[index] for place, index in enumerate(judged, 1) if index in given}
    places = range(1, len(headings))
    candidates = [one for one in places if roles.get(one, named_role(headings[one]) or "forms") == "forms"]
    candidates = [one for one in candidates if one in roles or not holds_references(rows, one)]
    relations = Relations(rows)
    family = find_family(relations, headings, [0, *candidates], 0, having(roles, "forms"))

    def is_half_regular(place: int) -> bool:
        """With so few words, one irregular is enough to make a row of forms look unrelated."""
        is_translation = relations.differs_in_case(0, place) or relations.is_near_copy(0, place)
        return not is_translation and _resembles([row[place] for row in rows], list(layout.words.values()), first=0)

    forms = [one for one in candidates if one in family.columns or not relations.forms(one) or is_half_regular(one)]
    rest = {place: headings[place] for place in places if place not in forms}
    asides = find_asides(rows, rest, 0, unclear=family.unclear, given=roles)
    return replace(layout, asides={judged[place - 1]: aside for place, aside in asides.items()})
