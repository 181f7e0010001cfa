"""Tell a user the choices that reading a table made, and that they may want to change."""

from collections import Counter
from collections.abc import Iterable, Sequence

from quartum.formats.headers import cell
from quartum.formats.table_sheet import Sheet
from quartum.tables.layout import Layout
from quartum.tables.notation import unlearned
from quartum.tables.roles import Column, Role
from quartum.tables.slots import Slot
from quartum.tables.subheadings import subheadings

TEXTS_NAMED = 5


def describe_choices(
    sheet: Sheet, layout: Layout, columns: Sequence[Column], slots: Sequence[Slot], other_sheets: Sequence[str]
) -> list[str]:
    """A sentence for each."""
    notes = []
    if other_sheets:
        notes.append(f"Read sheet {sheet.name!r}, not {', '.join(map(repr, other_sheets))} (see --sheet).")
    if layout.words:
        notes.append("Read a word a column, with the lemmas in the header.")
        notes += _describe_asides(list(layout.asides.values()), "rows")
    else:
        named = [Column(heading or str(number), role) for number, (heading, role) in enumerate(columns, 1)]
        notes += _describe_keys(named, layout) if layout.header is not None else []
        worth_naming = [one for one, own in zip(named, columns, strict=True) if own.heading or own.role == "attribute"]
        notes += _describe_asides(worth_naming, "columns")
    notes += _describe_words(slots, layout)
    if layout.cells and layout.lemma is not None:
        title_rows = sorted(subheadings(sheet.rows, layout.start, layout.lemma))
        if titles := [cell(sheet.rows[index], layout.lemma) for index in title_rows]:
            notes.append(f"Took these for subheadings, as they have no forms: {some(titles)}.")
    if marked := [form for slot in slots for form in unlearned(slot.text, slot.lemma, slot.letters)]:
        notes.append(f"Kept, but did not learn from, forms marked as doubtful or wrong: {some(marked)}.")
    return notes


def _headings(columns: Iterable[Column], *roles: Role) -> str:
    return ", ".join(heading for heading, role in columns if role in roles)


def _describe_keys(columns: Sequence[Column], layout: Layout) -> list[str]:
    notes = []
    if layout.lemma is None:
        notes.append("Found no lemmas, so each word is filled from its own forms (see --columns).")
    elif layout.cells and any(role in ("gloss", "unclear") for _, role in columns[: layout.lemma]):
        notes.append(f"Took the lemmas from {columns[layout.lemma].heading} (see --columns).")
    usual_feature_columns = 0 if layout.form is None else 1
    if len(layout.features) > usual_feature_columns:
        notes.append(f"Took features from these columns: {_headings(columns, 'features')} (see --columns).")
    return notes


def _describe_asides(asides: Sequence[Column], noun: str) -> list[str]:
    notes = []
    if attributes := _headings(asides, "attribute"):
        notes.append(f"Took attributes of the words from these {noun}: {attributes} (see --columns).")
    if unused := _headings(asides, "gloss", "other"):
        notes.append(f"Left these {noun} alone: {unused} (see --columns).")
    if unclear := [heading for heading, role in asides if role == "unclear"]:
        notes.append(
            f"Left these {noun} alone, as it is unclear whether they hold forms: {', '.join(unclear)}. "
            f'To fill one, give --columns "{unclear[0]}=forms".'
        )
    return notes


def _describe_words(slots: Sequence[Slot], layout: Layout) -> list[str]:
    notes = []
    words = dict.fromkeys(slot.word for slot in slots) if layout.asides else {}
    namesakes = Counter(word.lemma for word in words)
    if homonyms := [str(word) for word in words if word.lemma and namesakes[word.lemma] > 1]:
        notes.append(f"Read these as different words: {some(homonyms)}.")
    places = Counter((slot.word, slot.features) for slot in slots if layout.cells)
    if repeated := list(dict.fromkeys(word.lemma or word.sense for (word, _), times in places.items() if times > 1)):
        notes.append(f"Read rows with the same lemma as one word: {some(repeated)}.")
    return notes


def some(texts: list[str]) -> str:
    more = f" and {len(texts) - TEXTS_NAMED:,} more" if len(texts) > TEXTS_NAMED else ""
    return ", ".join(texts[:TEXTS_NAMED]) + more
