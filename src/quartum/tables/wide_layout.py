"""Recognise a table with a word a row and a cell a column."""

from collections.abc import Iterable, Sequence

from quartum.base.errors import QuartumError
from quartum.formats.headers import Row, cell, columns_named, plain_name
from quartum.tables.columns import changes_like_others, holds_numbers, look_related, values
from quartum.tables.header import find_headings
from quartum.tables.labels import label_columns
from quartum.tables.layout import COLUMNS_ADVICE, Layout
from quartum.tables.notation import LEMMA_NAMES, OTHER_NAME, is_bundle, is_tag
from quartum.tables.rows import Content

FEW_VALUES = 10


def wide_by_contents(content: Content) -> Layout:
    """The layout of a table whose header names the cells. Columns of glosses, numbers and notes are left out."""
    header, last, headings = find_headings(content)
    sample = content.sample(last + 1)
    of_words = [column for column, heading in enumerate(headings) if _can_hold_words(sample, column, heading)]
    named_lemmas = columns_named(headings, LEMMA_NAMES)
    lemma = named_lemmas[0] if named_lemmas else _unnamed_lemma(headings, sample, of_words)
    labels = label_columns(content, last, headings, lemma)
    candidates = [column for column in of_words if column not in (lemma, *labels) and headings[column]]
    tagged = {column for column in candidates if len(headings[column]) > 1 and is_tag(headings[column])}
    labelled = bool(named_lemmas or tagged)
    if not labelled and any(changes_like_others(headings, sample, lemma, column) for column in candidates):
        raise QuartumError(
            "its first row holds forms, not headings, and no column holds features. "
            f"Add a header row that names each column's cell. {COLUMNS_ADVICE}"
        )
    forms = _form_columns(sample, headings, lemma, candidates, tagged)
    if not forms:
        raise QuartumError(f"no column looks like features, or like forms of column {lemma + 1}. {COLUMNS_ADVICE}")
    if labels and len(forms) == 1:
        return Layout(header, last + 1, lemma, forms[0], labels, labelled=labelled)
    return Layout(header, last + 1, lemma, features=labels, cells=_cells(headings, forms), labelled=labelled)


def wide_by_roles(content: Content, roles: Sequence[str], features: tuple[int, ...]) -> Layout:
    """The layout of a table whose columns the user named. A last role of `forms` runs to the end of the header."""
    header, last, headings = find_headings(content)
    columns = [column for column, role in enumerate(roles) if role == "forms"]
    if roles[-1] == "forms":
        columns += [column for column in range(len(roles), len(headings)) if headings[column]]
    return Layout(header, last + 1, roles.index("lemma"), features=features, cells=_cells(headings, columns))


def _can_hold_words(sample: Sequence[Row], column: int, heading: str) -> bool:
    return is_bundle(heading) or not (OTHER_NAME.fullmatch(plain_name(heading)) or holds_numbers(sample, column))


def _form_columns(
    sample: Sequence[Row], headings: Row, lemma: int, candidates: Sequence[int], tagged: set[int]
) -> list[int]:
    """The candidates that hold forms. Those that are `tagged` have a heading such as `V;PST` or `PL`."""

    def holds_forms(place: int, column: int) -> bool:
        if column in tagged and not headings[column].isalpha():  # Letters alone may be a word in capitals.
            return True
        if not values(sample, column):
            tags_are_rare = 2 * len(tagged) < len(candidates)
            return column in tagged or tags_are_rare
        # Lemmas can be numbers or glosses, so forms are also compared with the forms beside them.
        beside = {*candidates[max(0, place - 1) : place + 2]} - {column}
        return look_related(sample, lemma, column) or any(look_related(sample, other, column, 0.5) for other in beside)

    forms = [column for place, column in enumerate(candidates) if holds_forms(place, column)]
    if tagged or not forms:
        return forms
    # Between columns of forms, one with too little in it to judge is taken for another.
    between = [column for column in candidates if forms[0] < column < forms[-1]]
    return sorted({*forms, *(column for column in between if len(values(sample, column)) < FEW_VALUES)})


def _unnamed_lemma(headings: Row, sample: Sequence[Row], of_words: Sequence[int]) -> int:
    """The first column of words or, where that has gaps, a fuller one of roots."""
    filled = [column for column in of_words if values(sample, column)]
    first = min(filled or of_words, default=0)
    return max([first, *columns_named(headings, ("root", "stem"))], key=lambda column: len(values(sample, column)))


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
