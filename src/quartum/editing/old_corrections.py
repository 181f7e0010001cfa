"""The corrections that browsers hold from version 0.1: new text by the number of a slot, under a hash of all slots.

That version chose the lemmas and the columns of forms by other rules. So the readings that are nearest to today's are
tried in turn, and the hash proves which was made.
"""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, islice

from quartum.editing.edits import SetCell
from quartum.editing.opening import OpenedFile
from quartum.editing.stacked import VARIANTS
from quartum.formats.headers import cell, count_texts
from quartum.formats.revision import Place, RevisedSheet
from quartum.tables.layout import Layout
from quartum.tables.notation import NO_FORM, NOT_RECORDED, part_of_speech
from quartum.tables.rows import carried_labels, is_content
from quartum.tables.slots import Slot

HASHED_SLOTS, FEWEST_READINGS = 400_000, 4
"""Readings are tried until so many slots have been hashed, and at least so many."""

Stored = Mapping[str, Mapping[int, str]]


def fingerprint(slots: Iterable[Slot]) -> str:
    """The hash that version 0.1 gave a table of these slots."""
    each = (
        f"Slot(lemma={one.lemma!r}, features={one.features!r}, text={one.text!r}, line={one.line}, column={one.column})"
        for one in slots
    )
    return hashlib.sha256(f"[{', '.join(each)}]".encode()).hexdigest()


def old_corrections(file: OpenedFile, stored: Stored) -> tuple[str | None, list[SetCell]]:
    """The fingerprint among `stored` that is this file's, and its corrections as edits."""
    sheet, size = file.grid.sheet, max(1, len(file.grid.words) * len(file.grid.columns))
    for layout in islice(_layouts(file), max(FEWEST_READINGS, HASHED_SLOTS // size) if stored else 0):
        slots = list(_old_slots(sheet, layout))
        if (found := fingerprint(slots)) in stored:
            corrections = {slots[at]: text for at, text in stored[found].items() if 0 <= at < len(slots)}
            return found, _as_edits(file, corrections)
    return None, []


def _layouts(file: OpenedFile) -> Iterator[Layout]:
    """Today's layout, then with more and more columns turned into forms, or out of them."""
    layout, columns = file.grid.layout, file.grid.columns
    free = [at for at in range(file.grid.sheet.width) if at not in layout.features]
    lemmas = list(dict.fromkeys([*([] if layout.lemma is None else [layout.lemma]), *free[:2]]))
    if layout.words or layout.form is not None:
        yield from (replace(layout, lemma=lemma) for lemma in lemmas)
        return
    headings = {at: columns[at].heading for at in free if at in columns} | layout.cells
    turnable = sorted((at for at in headings if headings[at]), key=lambda at: at in layout.cells)
    for count in range(len(turnable) + 1):
        for turned in combinations(turnable, count):
            forms = sorted(layout.cells.keys() ^ turned)
            for lemma in (one for one in lemmas if one not in turned):
                yield replace(layout, lemma=lemma, cells={at: headings[at] for at in forms if at != lemma})


def _old_slots(sheet: RevisedSheet, layout: Layout) -> Iterator[Slot]:
    def text(row: int, column: int) -> str:
        return sheet.text((row, column)) or (NO_FORM if (row, column) in sheet.fixed else "")

    rows = sheet.rows
    body = [row for row in range(layout.start, len(rows)) if is_content(rows[row])]
    if layout.words:
        for row, labels in zip(body, carried_labels((rows[at] for at in body), layout.features), strict=True):
            for column, lemma in layout.words.items() if labels else ():
                yield Slot(lemma, ";".join(labels), text(row, column), sheet.lines[row], column)
        return
    lemmas = {row: cell(rows[row], layout.lemma or 0) for row in body}
    titles = {row for row, lemma in lemmas.items() if lemma[:1].isupper() and (" " in lemma or lemma.endswith(":"))}
    if not layout.cells or any(count_texts(rows[row]) > 1 for row in titles):
        titles = set()
    parts = {column: part_of_speech(heading) for column, heading in layout.cells.items()}
    for row in body:
        if not lemmas[row] or row in titles or (layout.header is not None and rows[row] == rows[layout.header]):
            continue
        labels = [label for column in layout.features if (label := cell(rows[row], column))]
        own = {part for column, part in parts.items() if part and text(row, column) not in NOT_RECORDED}
        cells = {at: [*labels, layout.cells[at]] for at, part in parts.items() if not own or not part or part in own}
        for column, features in (cells if layout.form is None else {layout.form: labels}).items():
            yield Slot(lemmas[row], ";".join(features), text(row, column), sheet.lines[row], column)


def _as_edits(file: OpenedFile, corrections: Mapping[Slot, str]) -> list[SetCell]:
    """One whose place is no cell today names its word and column as they were, and so is listed as a misfit."""
    grid, rows = file.grid, {line: row for row, line in enumerate(file.grid.sheet.lines)}
    texts: dict[Place, str] = {(rows[slot.line], slot.column): text for slot, text in corrections.items()}
    edits = {}
    for (slot, text), place in zip(corrections.items(), texts, strict=True):
        found = grid.cell_at(place)
        if found is None or found[1] not in grid.columns:
            edits[place] = SetCell("set", slot.lemma, slot.features, text)
            continue
        variants: Sequence[str] = [texts.get(one, grid.sheet.text(one)) for one in grid.places(*found)]
        keys, whole = (file.key_texts[found[0]], file.column_keys[found[1]]), VARIANTS.join(filter(None, variants))
        edits[grid.places(*found)[0]] = SetCell("set", *keys, whole, grid.text(*found))
    return list(edits.values())
