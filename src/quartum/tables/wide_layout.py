"""Recognise a table with a word a row and a cell a column."""

from collections.abc import Iterable, Sequence

from quartum.errors import QuartumError
from quartum.tables.columns import follows_pattern, holds_numbers, related, values
from quartum.tables.header import find_header
from quartum.tables.labels import label_columns
from quartum.tables.layout import SAY_COLUMNS, Layout
from quartum.tables.notation import LEMMA_NAMES, OTHER_NAME, is_bundle, is_tag, plain_name
from quartum.tables.rows import Content, Row, cell, named

FEW_VALUES = 10


def wide_by_contents(content: Content) -> Layout:
    header, headings = find_header(content)
    sample = content.sample(header + 1)
    free = [
        column
        for column, heading in enumerate(headings)
        if is_bundle(heading) or not (OTHER_NAME.fullmatch(plain_name(heading)) or holds_numbers(sample, column))
    ]
    lemmas = named(headings, LEMMA_NAMES)
    used = {column for column in free if values(sample, column)}
    lemma = lemmas[0] if lemmas else _unnamed_lemma(headings, sample, min(used or free, default=0))
    labels = label_columns(content, header, headings, lemma)
    free = [column for column in free if column not in (lemma, *labels) and headings[column]]
    tags = {column for column in free if len(headings[column]) > 1 and is_tag(headings[column])}
    if not lemmas and not tags and any(follows_pattern(headings, sample, lemma, column) for column in free):
        raise QuartumError(
            "its first row holds forms, not headings, and no column holds features. "
            f"Add a header row that names each column's cell. {SAY_COLUMNS}"
        )

    def holds_forms(place: int, column: int) -> bool:
        if column in tags and not headings[column].isalpha():
            return True
        if column not in used:
            return column in tags or 2 * len(tags) < len(free)
        # Lemmas can be numbers or glosses, so forms are also compared with the forms beside them.
        beside = {*free[max(0, place - 1) : place + 2]} - {column}
        return related(sample, lemma, column) or any(related(sample, other, column, 0.5) for other in beside)

    forms = [column for place, column in enumerate(free) if holds_forms(place, column)]
    # Amid columns of forms, one with too little in it to judge is taken for another.
    amid = [column for column in free if forms and forms[0] < column < forms[-1]]
    forms = sorted({*forms, *(column for column in amid if not tags and len(values(sample, column)) < FEW_VALUES)})
    if not forms:
        raise QuartumError(f"no column looks like features, or like forms of column {lemma + 1}. {SAY_COLUMNS}")
    labelled = bool(lemmas or tags)
    if labels and len(forms) == 1:
        return Layout(header, header + 1, lemma, forms[0], labels, labelled=labelled)
    return Layout(header, header + 1, lemma, features=labels, cells=_cells(headings, forms), labelled=labelled)


def wide_by_roles(content: Content, roles: Sequence[str], features: tuple[int, ...]) -> Layout:
    header, headings = find_header(content)
    columns = [column for column, role in enumerate(roles) if role == "forms"]
    if roles[-1] == "forms":
        columns += [column for column in range(len(roles), len(headings)) if headings[column]]
    return Layout(header, header + 1, roles.index("lemma"), features=features, cells=_cells(headings, columns))


def _unnamed_lemma(headings: Row, sample: Sequence[Row], first: int) -> int:
    """The first column of words or, where that has gaps, a fuller one of roots."""
    return max([first, *named(headings, ("root", "stem"))], key=lambda column: len(values(sample, column)))


def _cells(headings: Sequence[str], columns: Iterable[int]) -> dict[int, str]:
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
