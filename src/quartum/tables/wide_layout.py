"""Recognise a table with a word a row and a cell a column."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from quartum.base.errors import QuartumError
from quartum.formats.headers import Row, cell, columns_named
from quartum.tables.asides import find_asides
from quartum.tables.column_relations import Relations
from quartum.tables.columns import (
    changes_like_others,
    holds_bundles,
    holds_numbers,
    holds_references,
    values,
)
from quartum.tables.form_columns import find_family
from quartum.tables.header import find_headings
from quartum.tables.headings import LEMMA_NAMES, is_bundle_heading, named_role, names_cell
from quartum.tables.labels import label_columns
from quartum.tables.layout import COLUMNS_ADVICE, Layout
from quartum.tables.lemma_column import named_lemma, unnamed_lemma
from quartum.tables.notation import NO_LEMMA, NOT_RECORDED, is_tag
from quartum.tables.roles import Column, Overrides, Role, having
from quartum.tables.rows import Content


class _Found(NamedTuple):
    lemma: int
    forms: list[int]
    unclear: list[int]
    is_named: bool
    """Whether a heading or the user named the lemmas."""
    is_labelled: bool


def wide_by_contents(content: Content, overrides: Overrides) -> Layout:
    """The layout of a table whose header names the cells, and any other columns."""
    header, last, headings = find_headings(content)
    given, body = overrides.among(dict(enumerate(headings))), content.body(last + 1)
    found = _find_forms(Relations(content.sample(last + 1)), headings, given)
    lemma, forms = found.lemma, found.forms

    rest = {column: text for column, text in enumerate(headings) if column not in (lemma, *forms)}
    open_columns = {column: text for column, text in rest.items() if column not in given}
    of_one_cell = len(forms) == 1 and names_cell(headings[forms[0]])
    labels = having(given, "features") or label_columns(body, open_columns, lemma, of_one_cell=of_one_cell)
    gloss = None if found.is_named else _gloss_before(body, rest, lemma, labels, given)
    key = lemma
    if gloss is not None and not labels and (labels := label_columns(body, open_columns, gloss, of_one_cell=False)):
        # A word has several rows, so what seemed its lemma is a form, which differs from row to row.
        key, forms, given = gloss, sorted([lemma, *forms]), {gloss: "gloss", **given}
    if not forms:
        unsure = f" It is unclear what {headings[found.unclear[0]]!r} holds." if found.unclear else ""
        cause = f"no column looks like features, or like forms of column {lemma + 1}."
        raise QuartumError(f"{cause}{unsure} {COLUMNS_ADVICE}")

    rest = {column: text for column, text in rest.items() if column not in labels}
    asides = find_asides(body, rest, key, labels, found.unclear, given)
    own_lemma = lemma if key == lemma else None
    layout = Layout(header, last + 1, own_lemma, features=labels, asides=asides, labelled=found.is_labelled)
    if labels and len(forms) == 1:
        return replace(layout, form=forms[0])
    is_cell = given.get(lemma) == "forms" or (gloss is not None and is_bundle_heading(headings[lemma]))
    if not labels and headings[lemma] and (is_cell or _lacks_lemmas(body, found, asides)):
        forms = sorted([lemma, *forms])
    return replace(layout, cells=_cells(headings, forms))


def wide_by_roles(content: Content, roles: Sequence[Role], features: tuple[int, ...]) -> Layout:
    """The layout of a table whose columns the user named. A last role of `forms` runs to the end of the header."""
    header, last, headings = find_headings(content)
    columns = [column for column, role in enumerate(roles) if role == "forms"]
    if roles[-1] == "forms":
        columns += [column for column in range(len(roles), len(headings)) if headings[column]]
    lemma = roles.index("lemma") if "lemma" in roles else None if features else columns[0]
    return Layout(header, last + 1, lemma, features=features, cells=_cells(headings, columns))


def _find_forms(relations: Relations, headings: Row, given: Mapping[int, Role]) -> _Found:
    sample = relations.rows
    of_words = [column for column, heading in enumerate(headings) if _can_hold_words(sample, column, heading, given)]
    named = named_lemma(relations, headings, of_words, given)
    headwords = [column for column in columns_named(headings, LEMMA_NAMES) if column != named and column not in given]
    candidates = [
        column
        for column in of_words
        if (headings[column] or column == of_words[0]) and (column not in headwords or names_cell(headings[column]))
    ]
    family = find_family(relations, headings, candidates, named, having(given, "forms"))
    lemma = unnamed_lemma(relations, headings, family, given) if named is None else named
    candidates = [column for column in candidates if column != lemma and headings[column]]
    tagged = {column for column in candidates if len(headings[column]) > 1 and is_tag(headings[column])}
    is_labelled = bool(named is not None or tagged or given or any(map(names_cell, headings)))
    if not is_labelled and any(changes_like_others(headings, sample, lemma, column) for column in candidates):
        raise QuartumError(
            "its first row holds forms, not headings, and no column holds features. "
            f"Add a header row that names each column's cell. {COLUMNS_ADVICE}"
        )

    def holds_forms(column: int) -> bool:
        may_be_cell = column in tagged or (column > lemma and 2 * len(tagged) < len(candidates))
        return column in family.columns or (may_be_cell and not values(sample, column))

    return _Found(lemma, list(filter(holds_forms, candidates)), family.unclear, named is not None, is_labelled)


def _can_hold_words(sample: Sequence[Row], column: int, heading: str, given: Mapping[int, Role]) -> bool:
    if column in given:
        return given[column] in ("lemma", "forms")
    holds_other = named_role(heading) or holds_numbers(sample, column) or holds_bundles(sample, column)
    return (is_bundle_heading(heading) or not holds_other) and not holds_references(sample, column)


def _gloss_before(
    body: Sequence[Row], headings: Mapping[int, str], lemma: int, labels: Sequence[int], given: Mapping[int, Role]
) -> int | None:
    """A column to the left of all forms that may name each row's word."""
    before = (column for column in headings if column < lemma and column not in labels and values(body, column))
    before = (column for column in before if column in given or not holds_references(body, column))
    return next((one for one in before if (given.get(one) or named_role(headings[one])) in ("gloss", None)), None)


def _lacks_lemmas(body: Iterable[Row], found: _Found, asides: Mapping[int, Column]) -> bool:
    """Whether the lemma is a form to fill like any other. Under a name such as `lemma`, only a gloss allows that."""
    glosses = [column for column in asides if asides[column].role in ("gloss", "unclear")]
    if found.is_named and not glosses:
        return False
    signs_of_word = found.forms if found.is_named else [*found.forms, *glosses]
    without = (row for row in body if cell(row, found.lemma) in NOT_RECORDED)
    return any(cell(row, column) not in NO_LEMMA for row in without for column in signs_of_word)


def _cells(headings: Sequence[str], columns: Iterable[int]) -> dict[int, str]:
    """The heading of each of these columns. One that is missing or repeated is an error."""
    first: dict[str, int] = {}
    for column in columns:
        if not (heading := cell(headings, column)):
            raise QuartumError(f"column {column + 1} has no heading. Name its cell in the header row.")
        if first.setdefault(heading, column) != column:
            raise QuartumError(
                f"columns {first[heading] + 1} and {column + 1} are both headed {heading!r}. "
                "Rename one, or leave one out as `other` in --columns."
            )
    return {column: heading for heading, column in first.items()}
