"""Tell a user the choices that reading a table made, and that they may want to change."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from quartum.formats.headers import Row, cell
from quartum.formats.table_sheet import Sheet
from quartum.tables.layout import Layout
from quartum.tables.rows import subheadings
from quartum.tables.slots import Slot

TEXTS_NAMED = 5


def describe_choices(
    sheet: Sheet, layout: Layout, slots: Iterable[Slot], other_sheets: Sequence[str], also_read: Collection[int]
) -> list[str]:
    """A sentence for each. `also_read` are columns that are used beside those of the layout."""
    notes = []
    if other_sheets:
        notes.append(f"Read sheet {sheet.name!r}, not {', '.join(map(repr, other_sheets))} (see --sheet).")
    if layout.header is not None:
        notes += _describe_columns(sheet.rows[layout.header], layout, also_read)
    if layout.cells:
        places = Counter((slot.lemma, slot.features) for slot in slots)
        if repeated := list(dict.fromkeys(lemma for (lemma, _), times in places.items() if times > 1)):
            notes.append(f"Read rows with the same lemma as one word: {_some(repeated)}.")
        title_rows = sorted(subheadings(sheet.rows, layout.start, layout.lemma))
        if titles := [cell(sheet.rows[index], layout.lemma) for index in title_rows]:
            notes.append(f"Took these for subheadings, as they have no forms: {_some(titles)}.")
    return notes


def _describe_columns(header: Row, layout: Layout, also_read: Collection[int]) -> list[str]:
    notes = []
    usual_feature_columns = 0 if layout.form is None else 1
    if layout.words:
        notes.append("Read a word a column, with the lemmas in the header.")
    elif len(layout.features) > usual_feature_columns:
        names = (cell(header, column) or str(column + 1) for column in layout.features)
        notes.append(f"Took features from these columns: {', '.join(names)} (see --columns).")
    used = {layout.lemma, layout.form, *layout.features, *layout.cells, *layout.words, *also_read}
    if unused := [text.strip() for column, text in enumerate(header) if column not in used and text.strip()]:
        notes.append(f"Left these columns alone: {', '.join(unused)} (see --columns).")
    return notes


def _some(texts: list[str]) -> str:
    more = f" and {len(texts) - TEXTS_NAMED:,} more" if len(texts) > TEXTS_NAMED else ""
    return ", ".join(texts[:TEXTS_NAMED]) + more
