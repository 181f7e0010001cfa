"""Keep the ranges of a sheet true to its cells: merged cells, the filter, and what Excel calls tables."""

import html
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import count

from quartum.formats.table_sheet import CellEdit
from quartum.formats.workbook import markup
from quartum.formats.workbook.markup import Area, Element, Place, add, child
from quartum.formats.workbook.package import Package

_WITH_BRACKETS = re.compile(rb">([^<>\[]*\[[^<]*)</(?!(?:\w+:)?[tv]>)")  # A formula, and no text or value.


def unmerge(sheet: Element, places: Collection[Place]) -> None:
    """Dissolve the merged ranges that hold any of these cells."""
    merges = sheet.find("{*}mergeCells")
    if merges is None or not places:
        return
    by_line: dict[int, list[int]] = {}
    for line, column in places:
        by_line.setdefault(line, []).append(column)
    for merge in list(merges):
        (top, left), (bottom, right) = markup.corners(merge.attrib["ref"])
        if any(left <= column <= right for line in range(top, bottom + 1) for column in by_line.get(line, ())):
            merges.remove(merge)
    merges.set("count", str(len(merges)))
    if not len(merges):  # Excel refuses an empty list.
        sheet.remove(merges)


def used_headings(package: Package, book: str, part: str) -> Iterator[Place]:
    """The header cells of the sheet's tables whose texts a formula may name, as `Verbs[past]` does."""
    if not (tables := _tables(package, part)):
        return
    sheets = [link.part for link in package.links(book) if link.kind == "worksheet" and link.part in package]
    parts = [book, *sheets, *(table for sheet in sheets for table in _tables(package, sheet))]
    found = b"\n".join(formula for one in parts for formula in _WITH_BRACKETS.findall(package.read(one)))
    formulas = _plain(html.unescape(found.decode(errors="replace")))
    for table in tables:
        for place, column in _headings(markup.parse(package.read(table))).items():
            if re.search(rf"[\[@]\s*{re.escape(_plain(markup.unescape(column.attrib['name'])))}\s*\]", formulas):
                yield place


def follow_edits(package: Package, part: str, sheet: Element, edits: Mapping[Place, CellEdit]) -> dict[Place, CellEdit]:
    """Let the filter and the tables take in what is added at their edge, and name a table's columns as their headers.

    Excel refuses a table whose header differs from those names, or has an empty or repeated one. So the result is the
    edits, with such a header numbered.
    """
    edits = dict(edits)
    added = {place for place, edit in edits.items() if edit.alone and edit.text}
    for own_filter in sheet.iterfind("{*}autoFilter[@ref]"):
        _set_area(own_filter, _grown(markup.corners(own_filter.attrib["ref"]), added))
    tables = _tables(package, part)
    for table_part in tables:
        with package.editing(table_part) as table:
            is_plain = table.get("tableType", "worksheet") == "worksheet" and table.get("totalsRowCount", "0") == "0"
            if is_plain and len(tables) == 1:  # Tables may not overlap.
                _grow_table(table, added)
            _name_columns(table, edits)
    return edits


def _tables(package: Package, part: str) -> list[str]:
    return [link.part for link in package.links(part) if link.kind == "table" and link.part in package]


def _plain(text: str) -> str:
    return text.replace("'", "").strip().casefold()  # A formula escapes some characters with an apostrophe.


def _headings(table: Element) -> dict[Place, Element]:
    (line, left), _ = markup.corners(table.attrib["ref"])
    columns = child(table, "tableColumns") if table.get("headerRowCount") != "0" else ()
    return {(line, at): column for at, column in enumerate(columns, left)}


def _grown(area: Area, added: Collection[Place]) -> Area:
    (top, left), (bottom, right) = area
    while (top, right + 1) in added:
        right += 1
    while any((bottom + 1, column) in added for column in range(left, right + 1)):
        bottom += 1
    return (top, left), (bottom, right)


def _set_area(element: Element, area: Area) -> None:
    if area != markup.corners(element.attrib["ref"]):
        element.set("ref", ":".join(markup.reference_of(*corner) for corner in area))


def _grow_table(table: Element, added: Collection[Place]) -> None:
    (_, left), (_, right) = area = _grown(markup.corners(table.attrib["ref"]), added)
    for element in (table, *table.iterfind("{*}autoFilter[@ref]")):
        _set_area(element, area)
    columns = child(table, "tableColumns")
    while len(columns) <= right - left:
        number = str(1 + max(int(column.attrib["id"]) for column in columns))
        add(columns, "tableColumn", id=number, name=f"Column{number}")
        columns.set("count", str(len(columns)))


def _name_columns(table: Element, edits: dict[Place, CellEdit]) -> None:
    headings = _headings(table)
    changed = [place for place in headings if place in edits and edits[place].text is not None]
    taken = {markup.unescape(one.attrib["name"]).casefold() for place, one in headings.items() if place not in changed}
    for place in changed:
        text = edits[place].text
        names = (f"{text or 'Column'}{number}" if number or not text else text for number in count(0 if text else 1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        headings[place].set("name", markup.escape(name))
        edits[place] = edits[place]._replace(text=name, like=0)
