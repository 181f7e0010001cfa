"""Recognise a table with a form a row: UniMorph, SIGMORPHON or Paralex."""

from quartum.errors import QuartumError
from quartum.tables.columns import holds_bundles, holds_labels, holds_tags, related, values
from quartum.tables.layout import SAY_COLUMNS, Layout
from quartum.tables.notation import FEATURES_NAMES, FORM_NAMES, LEMMA_NAMES, OTHER_NAME, is_bundle, is_tag, plain_name
from quartum.tables.rows import Content, cell, named, width


def long_by_names(content: Content) -> Layout | None:
    for index in content.top:
        row = content.rows[index]
        lemma, form, features = (named(row, names) for names in (LEMMA_NAMES, FORM_NAMES, FEATURES_NAMES))
        if len(lemma) > 1 and features and not form:  # As in `lemma, word, tag`.
            form = lemma[1:]
        if width(row) == 3 and len(form) == 1 and not any(map(is_tag, row)):  # The others are known by elimination.
            rest = [column for column in range(len(row)) if cell(row, column) and column not in lemma + form + features]
            lemma, features = lemma or rest[:1], features or rest[-1:]
        if lemma and form and features:
            sample = content.sample(index + 1)
            used = max(form, key=lambda column: bool(values(sample, column)))  # Paralex may hold no spellings.
            return Layout(index, index + 1, lemma[0], used, (features[0],))
        if any(map(is_bundle, row)) and width(row) > 1:
            break  # The entries have begun, and `form` or `cell` would be words among them.
    return None


def long_by_contents(content: Content) -> Layout | None:
    """A lemma, then a form and its features in either order."""
    rows = content.rows
    top = [index for index in content.top if width(rows[index]) > 1]
    if not top:
        return None
    sample = content.sample(top[0])
    lemma = min(next(column for column, text in enumerate(row) if text.strip()) for row in sample)
    pair = (lemma + 1, lemma + 2)
    unlike = [column for column in pair if not related(sample, lemma, column)]
    tagged = [column for column in pair if holds_bundles(sample, column) and column in unlike]
    tagged = tagged or [column for column in unlike if holds_tags(sample, column)]
    if len(sample) == 1 and len(tagged) != 1 and any(map(is_tag, sample[0])):
        return None  # A wide table's header.
    for column in range(len(sample[0])) if not tagged else ():
        if is_bundle(cell(sample[0], column)) and holds_bundles(sample[1:], column) and column not in pair:
            raise QuartumError(f"its features are in column {column + 1}, not just after the lemma. {SAY_COLUMNS}")
    found = tagged or [column for column in unlike if max(map(width, sample)) <= 3 and holds_labels(sample, column)]
    if not found:
        return None
    features = found[0]
    start = next((index for index in top if tagged and is_tag(cell(rows[index], features))), top[0])
    header = max((index for index in top if index < start and width(rows[index]) > 2), default=None)
    headings = rows[start if header is None else header]
    many_headings = header is not None and width(headings) > 3
    if OTHER_NAME.fullmatch(plain_name(cell(headings, features))) or (
        many_headings and (any(map(is_bundle, headings)) or not holds_bundles(sample, features))
    ):
        return None  # A wide table's column for the part of speech.
    if len(found) > 1:
        raise QuartumError(f"columns {pair[0] + 1} and {pair[1] + 1} both look like features. {SAY_COLUMNS}")
    return Layout(header, start, lemma, sum(pair) - features, (features,), labelled=bool(tagged))


def long_by_roles(content: Content, lemma: int, form: int, features: tuple[int, ...]) -> Layout:
    rows, first = content.rows, features[0]
    start = next((index for index in content.top if cell(rows[index], first) and width(rows[index]) > 1), 0)
    headed = len(named(rows[start], LEMMA_NAMES + FORM_NAMES + FEATURES_NAMES)) > 1 or (
        not is_tag(cell(rows[start], first)) and holds_tags(content.sample(start + 1), first)
    )
    if len(features) > 1 and not headed:  # Plain labels recur in their columns, and headings do not.
        sample = content.sample(start + 1)
        headed = bool(sample) and not any(cell(rows[start], column) in values(sample, column) for column in features)
    return Layout(start if headed else None, start + headed, lemma, form, features)
