"""Recognise a table with a word a row and a cell a column."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from quartum.errors import QuartumError
from quartum.tables.columns import follows_pattern, holds_numbers, related, values
from quartum.tables.layout import SAY_COLUMNS, Layout
from quartum.tables.notation import LEMMA_NAMES, OTHER_NAME, is_bundle, is_tag, plain_name
from quartum.tables.rows import Content, Row, cell, named, width

MAX_COLUMNS = 5000
FEW_VALUES = 10


def wide_by_contents(content: Content) -> Layout:
    header = _header_row(content)
    sample, headings = content.sample(header + 1), _headings(content.rows, header)
    free = [
        column
        for column, heading in enumerate(headings)
        if is_bundle(heading) or not (OTHER_NAME.fullmatch(plain_name(heading)) or holds_numbers(sample, column))
    ]
    lemmas = named(headings, LEMMA_NAMES)
    used = {column for column in free if values(sample, column)}
    lemma = lemmas[0] if lemmas else min(used or free, default=0)
    free = [column for column in free if column != lemma and headings[column]]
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
    return Layout(header, header + 1, lemma, cells=_cells(headings, forms), labelled=bool(lemmas or tags))


def wide_by_roles(content: Content, roles: Sequence[str]) -> Layout:
    header = _header_row(content)
    headings = _headings(content.rows, header)
    columns = [column for column, role in enumerate(roles) if role == "forms"]
    if roles[-1] == "forms":
        columns += [column for column in range(len(roles), len(headings)) if headings[column]]
    return Layout(header, header + 1, roles.index("lemma"), cells=_cells(headings, columns))


def _header_row(content: Content) -> int:
    """The first that names the lemmas or is about as full as any, so a title above it is passed over."""
    widths = {index: width(content.rows[index]) for index in content.top}
    widest = max(widths.values())
    if widest < 2:
        raise QuartumError("it has one column. A table needs lemmas and their forms, parted by tabs or commas.")
    if widest > MAX_COLUMNS:
        raise QuartumError(f"a table may have {MAX_COLUMNS:,} columns at most. Split it.")
    with_lemma = [index for index in widths if named(content.rows[index], LEMMA_NAMES)]
    return next(
        index
        for index, size in widths.items()
        if size > max(1, widest / 3 if index in with_lemma else 0.7 * widest - (not cell(content.rows[index], 0)))
        and not (index + 1 in with_lemma and size < len(content.rows[index + 1]) and index not in with_lemma)
    )


def _headings(rows: Sequence[Row], header: int) -> list[str]:
    """Where headings repeat, the row above names their groups: `singular` and `plural` over the same cases."""
    headings = [" ".join(text.split()) for text in rows[header][:MAX_COLUMNS]]
    repeated = {heading for heading in headings if heading and headings.count(heading) > 1}
    if not repeated or not header or width(rows[header - 1]) < 2:
        return headings
    above = [cell(rows[header - 1], column) for column in range(len(headings))]
    groups: Iterable[str] = accumulate(above, lambda earlier, group: group or earlier)
    return [
        f"{group} {heading}".strip() if heading in repeated else heading
        for group, heading in zip(groups, headings, strict=True)
    ]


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
