"""Find where a sheet's header is and what each column holds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from quartum.errors import QuartumError
from quartum.tables.columns import (
    Row,
    cell,
    follows_pattern,
    holds_labels,
    holds_numbers,
    holds_tags,
    related,
    values,
)
from quartum.tables.notation import (
    FEATURES_NAMES,
    FORM_NAMES,
    LEMMA_NAMES,
    OTHER_NAME,
    is_tag,
    plain_name,
)

TOP_ROWS = 30  # The header, or the first entry, is among so many rows that are not empty.
SAMPLE_ROWS = 300
SAY_COLUMNS = "Say what each column holds, as in --columns lemma,form,features or --columns lemma,other,forms."


@dataclass(frozen=True)
class Layout:
    """A long table has a form a row, with `form` and `features` columns. A wide one has a word a row, and `cells`."""

    header: int | None
    start: int
    """The first row that can hold forms."""
    lemma: int
    form: int | None = None
    features: int | None = None
    cells: dict[int, str] = field(default_factory=dict)
    """The features of each column of forms."""
    labelled: bool = True
    """Whether names or tags show this to be a table of forms, and not just their likeness."""


def is_content(row: Row) -> bool:
    """Neither empty nor a `#` comment."""
    texts = [text for text in row if text.strip()]
    return bool(texts) and not (row[0].startswith("# ") or (len(texts) == 1 and row[0].startswith("#")))


def find_layout(rows: Sequence[Row], roles: Sequence[str] | None = None) -> Layout:
    """From the headings and contents, or with the role of each column given."""
    content = [index for index, row in enumerate(rows) if is_content(row)]
    if not content:
        raise QuartumError("the table is empty.")
    top = content[:TOP_ROWS]
    body = [rows[index] for index in content[:: 1 + len(content) // SAMPLE_ROWS]]
    if roles is not None:
        return _from_roles(rows, top, roles)
    layout = _long_by_names(rows, top, body) or _long_by_contents(rows, top, content)
    return layout or _wide(rows, top, content)


def _named(row: Row, names: Sequence[str]) -> list[int]:
    headings = [plain_name(text) for text in row]
    return [headings.index(name) for name in names if name in headings]


def _width(row: Row) -> int:
    """A merged title repeats its text, and counts once."""
    return len({text.strip() for text in row} - {""})


def _sample(rows: Sequence[Row], content: Sequence[int], start: int) -> list[Row]:
    """The first rows from `start`, and some from all the rest."""
    rest = [index for index in content if index >= start]
    return [rows[index] for index in (*rest[:TOP_ROWS], *rest[TOP_ROWS :: 1 + len(rest) // SAMPLE_ROWS])]


def _long_by_names(rows: Sequence[Row], top: Sequence[int], body: Sequence[Row]) -> Layout | None:
    for index in top:
        lemma, form, features = (_named(rows[index], names) for names in (LEMMA_NAMES, FORM_NAMES, FEATURES_NAMES))
        if len(lemma) > 1 and features and not form:  # As in `lemma, word, tag`.
            form = lemma[1:]
        if _width(rows[index]) == 3 and bool(lemma) + bool(form) + bool(features) == 2 and form:
            rest = [column for column, text in enumerate(rows[index]) if text.strip()]
            rest = [column for column in rest if column not in (*lemma, *form, *features)]
            lemma, features = lemma or rest, features or rest
        if lemma and form and features:
            # Paralex may have a column of spellings that holds none.
            fullest = max(form, key=lambda column: len(values(body, column)) > 1)
            return Layout(index, index + 1, lemma[0], fullest, features[0])
    return None


def _long_by_contents(rows: Sequence[Row], top: Sequence[int], content: Sequence[int]) -> Layout | None:
    """UniMorph and SIGMORPHON: a lemma, then a form and its features in either order."""
    wide_enough = [index for index in top if _width(rows[index]) > 1]
    if not wide_enough:
        return None
    sample = _sample(rows, content, wide_enough[0])
    lemma = min(column for row in sample for column in range(len(row)) if cell(row, column))
    pair = (lemma + 1, lemma + 2)
    tagged = [column for column in pair if holds_tags(sample, column) and not related(sample, lemma, column)]
    labelled = bool(tagged)
    if not tagged and max(map(_width, sample)) <= 3:
        tagged = [column for column in pair if holds_labels(sample, column) and not related(sample, lemma, column)]
    if not tagged:
        return None
    features = tagged[0]
    form = sum(pair) - features
    start = next((index for index in wide_enough if is_tag(cell(rows[index], features))), wide_enough[0])
    above = [index for index in wide_enough if index < start and _width(rows[index]) > 2]
    headings = rows[above[-1] if above else start]
    if OTHER_NAME.fullmatch(plain_name(cell(headings, features))) or (above and _width(headings) > 3):
        return None  # A wide table's column for the part of speech.
    if len(tagged) > 1:
        raise QuartumError(f"columns {pair[0] + 1} and {pair[1] + 1} both look like features. {SAY_COLUMNS}")
    return Layout(above[-1] if above else None, start, lemma, form, features, labelled=labelled)


def _header_row(rows: Sequence[Row], top: Sequence[int]) -> int:
    """The first that is about as full as any, so a title or a note above it is passed over."""
    widest = max(_width(rows[index]) for index in top)
    if widest < 2:
        raise QuartumError("it has one column. A table needs lemmas and their forms, parted by tabs or commas.")
    named = (index for index in top if _named(rows[index], LEMMA_NAMES) and _width(rows[index]) > max(1, widest / 3))
    corner = {index: not cell(rows[index], 0) for index in top}
    full = next(index for index in top if _width(rows[index]) > max(1, 0.7 * widest - corner[index]))
    return min(next(named, full), full)


def _wide(rows: Sequence[Row], top: Sequence[int], content: Sequence[int]) -> Layout:
    header = _header_row(rows, top)
    sample = _sample(rows, content, header + 1)
    headings = _headings(rows, header)
    free = [
        column
        for column, heading in enumerate(headings)
        if not OTHER_NAME.fullmatch(plain_name(heading)) and not holds_numbers(sample, column)
    ]
    named = _named(rows[header], LEMMA_NAMES)
    with_text = [column for column in free if values(sample, column)]
    lemma = next(iter([*named, *with_text, *free]), 0)
    free = [column for column in free if column != lemma and headings[column]]
    tags = [column for column in free if is_tag(headings[column])]
    if not named and not tags and any(follows_pattern(rows[header], sample, lemma, column) for column in free):
        raise QuartumError(
            "its first row holds forms, not headings, and no column holds features. "
            f"Add a header row that names each column's cell. {SAY_COLUMNS}"
        )
    # Lemmas can be numbers or glosses, so forms are also compared with the forms beside them.
    neighbours = dict(zip(free, zip([lemma, *free], [*free[1:], lemma], strict=False), strict=False))
    forms = [
        column
        for column in free
        if (column in tags and not headings[column].isalpha())
        or (column not in with_text and (column in tags or 2 * len(tags) < len(free)))
        or any(related(sample, other, column) for other in dict.fromkeys([lemma, *neighbours[column]]))
    ]
    if not forms:
        raise QuartumError(f"no column looks like features, or like forms of column {lemma + 1}. {SAY_COLUMNS}")
    return Layout(header, header + 1, lemma, cells=_cells(headings, forms), labelled=bool(named or tags))


def _headings(rows: Sequence[Row], header: int) -> list[str]:
    """Where headings repeat, the row above names their groups: `singular` and `plural` over the same cases."""
    headings = [" ".join(text.split()) for text in rows[header]]
    written = list(filter(None, headings))
    if len(set(written)) == len(written) or not header or _width(rows[header - 1]) < 2:
        return headings
    groups = accumulate((cell(rows[header - 1], column) for column in range(len(headings))), lambda a, b: b or a)
    return [
        f"{group} {heading}" if heading and group and written.count(heading) > 1 else heading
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


def _from_roles(rows: Sequence[Row], top: Sequence[int], roles: Sequence[str]) -> Layout:
    wanted = sorted(role for role in roles if role != "other")
    if wanted == ["features", "form", "lemma"]:
        lemma, form, features = map(roles.index, ("lemma", "form", "features"))
        start = next((index for index in top if cell(rows[index], features) and _width(rows[index]) > 1), top[0])
        headed = _width(rows[start]) > 1 and len(_named(rows[start], LEMMA_NAMES + FORM_NAMES + FEATURES_NAMES)) > 1
        return Layout(start if headed else None, start + headed, lemma, form, features)
    if set(wanted) != {"lemma", "forms"} or wanted.count("lemma") > 1:
        raise QuartumError(
            "--columns needs one lemma, and either one form and one features, or some forms. "
            "Any column besides is other, as in other,lemma,form,features."
        )
    header = _header_row(rows, top)
    headings = _headings(rows, header)
    columns = [column for column, role in enumerate(roles) if role == "forms"]
    if roles[-1] == "forms":
        columns += [column for column in range(len(roles), len(headings)) if headings[column]]
    return Layout(header, header + 1, roles.index("lemma"), cells=_cells(headings, columns))
