"""Recognise a table with a form a row: UniMorph, SIGMORPHON or Paralex."""

from collections.abc import Sequence

from quartum.base.errors import QuartumError
from quartum.formats.headers import Row, cell, columns_named, count_texts, find_header, plain_name
from quartum.tables.columns import holds_bundles, holds_labels, holds_segments, holds_tags, look_related, values
from quartum.tables.layout import COLUMNS_ADVICE, Layout
from quartum.tables.notation import FEATURES_NAMES, FORM_NAMES, LEMMA_NAMES, OTHER_NAME, is_bundle, is_tag, joined_tags
from quartum.tables.rows import Content


def long_by_names(content: Content) -> Layout | None:
    """The layout of a table whose header names the columns of lemmas, forms and features."""

    def is_entry(row: Row) -> bool:  # Among the entries, `form` or `cell` would be words.
        return any(map(is_bundle, row)) and count_texts(row) > 1

    header = find_header(content.top, lambda row: all(_named_columns(row)), is_entry, LEMMA_NAMES)
    if not header:
        return None
    lemmas, forms, features = _named_columns(header.headings)
    sample = content.sample(header.last + 1)
    form = max(forms, key=lambda column: bool(values(sample, column)))  # Paralex may hold no spellings.
    return Layout(header.row, header.last + 1, lemmas[0], form, (features[0],))


def long_by_contents(content: Content) -> Layout | None:
    """The layout of a table whose rows have a lemma, then a form and its features in either order."""
    top = {index: row for index, row in content.top.items() if count_texts(row) > 1}
    if not top:
        return None
    sample = content.sample(min(top))
    lemma = min(next(column for column, text in enumerate(row) if text.strip()) for row in sample)
    next_two = (lemma + 1, lemma + 2)
    not_forms = [column for column in next_two if not look_related(sample, lemma, column)]
    tagged = [column for column in not_forms if holds_bundles(sample, column)]
    tagged = tagged or [column for column in not_forms if holds_tags(sample, column)]
    is_lone_wide_header = len(sample) == 1 and len(tagged) != 1 and any(map(is_tag, sample[0]))
    if is_lone_wide_header:
        return None
    if not tagged:
        _refuse_features_elsewhere(sample, next_two)
    has_three_columns = max(map(count_texts, sample)) <= 3
    candidates = tagged or [column for column in not_forms if has_three_columns and holds_labels(sample, column)]
    if not candidates:
        return None
    features = candidates[0]
    start = next((index for index, row in top.items() if tagged and _is_tag_in_any_case(cell(row, features))), min(top))
    header = max((index for index, row in top.items() if index < start and count_texts(row) > 2), default=None)
    if _is_part_of_speech(sample, features, top[start if header is None else header], header is not None):
        return None
    if len(candidates) > 1:
        raise QuartumError(f"columns {lemma + 2} and {lemma + 3} both look like features. {COLUMNS_ADVICE}")
    form = next(column for column in next_two if column != features)
    for column in (lemma, form):
        if holds_segments(sample, column):
            raise QuartumError(f"column {column + 1} holds segments, where words are expected. {COLUMNS_ADVICE}")
    return Layout(header, start, lemma, form, (features,), labelled=bool(tagged))


def long_by_roles(content: Content, lemma: int, form: int, features: tuple[int, ...]) -> Layout:
    """The layout of a table whose columns the user named. It remains to tell whether the first row is a header."""
    column = features[0]
    first = next((index for index, row in content.top.items() if cell(row, column) and count_texts(row) > 1), 0)
    row, below = content.rows[first], content.sample(first + 1)
    has_names = len(columns_named(row, LEMMA_NAMES + FORM_NAMES + FEATURES_NAMES)) > 1
    heads_tags = not is_tag(cell(row, column)) and holds_tags(below, column)
    recurs = any(cell(row, label) in values(below, label) for label in features)
    heads_labels = len(features) > 1 and bool(below) and not recurs
    if has_names or heads_tags or heads_labels:
        return Layout(first, first + 1, lemma, form, features)
    return Layout(None, first, lemma, form, features)


def _named_columns(row: Row) -> tuple[list[int], list[int], list[int]]:
    """The columns that a row names as lemmas, as forms and as features."""
    lemmas, forms, features = (columns_named(row, names) for names in (LEMMA_NAMES, FORM_NAMES, FEATURES_NAMES))
    if len(lemmas) > 1 and features and not forms:  # As in `lemma, word, tag`.
        forms = lemmas[1:]
    known_by_elimination = count_texts(row) == 3 and len(forms) == 1 and not any(map(is_tag, row))
    if known_by_elimination:
        rest = [column for column in range(len(row)) if cell(row, column) and column not in lemmas + forms + features]
        lemmas, features = lemmas or rest[:1], features or rest[-1:]
    return lemmas, forms, features


def _is_tag_in_any_case(text: str) -> bool:
    """`v|pst` is no heading either, though `tag` and `gram.` may be."""
    return is_tag(text) or ("|" in text and is_tag(joined_tags(text)))


def _refuse_features_elsewhere(sample: Sequence[Row], usual: tuple[int, int]) -> None:
    for column in range(len(sample[0])):
        if column not in usual and is_bundle(cell(sample[0], column)) and holds_bundles(sample[1:], column):
            raise QuartumError(f"its features are in column {column + 1}, not just after the lemma. {COLUMNS_ADVICE}")


def _is_part_of_speech(sample: Sequence[Row], column: int, first_row: Row, is_header: bool) -> bool:
    """Whether a column of tags describes the words of a wide table, and not the forms of a long one."""
    if OTHER_NAME.fullmatch(plain_name(cell(first_row, column))):
        return True
    has_many_headings = is_header and count_texts(first_row) > 3
    return has_many_headings and (any(map(is_bundle, first_row)) or not holds_bundles(sample, column))
