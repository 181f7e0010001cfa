"""Recognise a table with a form a row: UniMorph, SIGMORPHON or Paralex."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from quartum.base.errors import QuartumError
from quartum.formats.headers import Row, cell, columns_named, count_texts, find_header
from quartum.tables.asides import find_asides
from quartum.tables.column_relations import Relations
from quartum.tables.columns import (
    holds_bundles,
    holds_labels,
    holds_references,
    holds_segments,
    holds_tags,
    look_related,
    values,
)
from quartum.tables.headings import FEATURES_NAMES, FORM_NAMES, LEMMA_NAMES, named_role, names_cell, names_words
from quartum.tables.layout import COLUMNS_ADVICE, Layout
from quartum.tables.notation import is_bundle, is_tag, joined_tags
from quartum.tables.relation import FAR_APART
from quartum.tables.roles import Overrides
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
    after = (column for column in count(lemma + 1) if not holds_references(sample, column))
    next_two = (next(after), next(after))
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
        raise QuartumError(f"columns {next_two[0] + 1} and {next_two[1] + 1} both look like features. {COLUMNS_ADVICE}")
    form = next(column for column in next_two if column != features)
    beyond = range(next_two[1] + 1, max(map(len, sample))) if form in not_forms and values(sample, form) else ()
    further = [column for column in beyond if not holds_references(sample, column)]
    if any(look_related(sample, word, column) for column in further for word in (lemma, form)):
        if header is not None:
            return None  # An attribute or a gloss stands among the first three, as in a wide table with labels.
        form = next((column for column in further if look_related(sample, lemma, column)), form)
    for column in (lemma, form):
        if holds_segments(sample, column):
            raise QuartumError(f"column {column + 1} holds segments, where words are expected. {COLUMNS_ADVICE}")
    return Layout(header, start, lemma, form, (features,), labelled=bool(tagged))


def long_by_roles(content: Content, lemma: int | None, form: int, features: tuple[int, ...]) -> Layout:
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


def with_asides(content: Content, layout: Layout, overrides: Overrides) -> Layout | None:
    """A long layout with the roles of its other columns; None if the user gave another role to one that it needs."""
    header = () if layout.header is None else content.rows[layout.header]
    sample, key, form = content.sample(layout.start), layout.lemma or 0, layout.form or 0
    headings = {column: cell(header, column) for column in range(max(map(len, (header, *sample))))}
    given, needed = overrides.among(headings), (key, form, *layout.features)
    if given.get(key) == "gloss" or (key not in given and _holds_glosses(sample, headings[key], key, form)):
        layout, needed, given = replace(layout, lemma=None), needed[1:], {key: "gloss", **given}
    if any(column in given for column in needed):
        return None
    rest = {column: heading for column, heading in headings.items() if column not in needed}
    return replace(layout, asides=find_asides(content.body(layout.start), rest, key, layout.features, given=given))


def _holds_glosses(sample: Sequence[Row], heading: str, column: int, form: int) -> bool:
    """Whether what stands in the lemma's place has nothing to do with the forms, and is not headed as lemmas."""
    if not heading or columns_named([heading], LEMMA_NAMES) or names_words(heading):
        return False
    score = Relations(sample).to_family(column, [form]) or 0
    return named_role(heading) == "gloss" or (score <= FAR_APART and not look_related(sample, column, form))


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
    if named_role(cell(first_row, column)) and not columns_named([cell(first_row, column)], FEATURES_NAMES):
        return True
    if is_header and any(map(names_cell, first_row)) and not holds_bundles(sample, column):
        return True
    has_many_headings = is_header and count_texts(first_row) > 3
    return has_many_headings and (any(map(is_bundle, first_row)) or not holds_bundles(sample, column))
