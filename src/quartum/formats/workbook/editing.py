"""Write edits into the cells of an .xlsx sheet, and leave all else in the workbook as it is."""

import re
from collections.abc import Mapping
from copy import copy
from itertools import groupby

from quartum.base.errors import QuartumError
from quartum.formats.delimited import FORMULA_SIGNS
from quartum.formats.table_sheet import CellEdit
from quartum.formats.workbook import markup
from quartum.formats.workbook.markup import Element, Place, add, child
from quartum.formats.workbook.notes import write_comments
from quartum.formats.workbook.package import SPREADSHEET_TYPE, Package
from quartum.formats.workbook.ranges import follow_edits, unmerge
from quartum.formats.workbook.styles import Styles, default_styles
from quartum.formats.workbook.values import Stored, ValueWriter, counts_from_1904

LONGEST_TEXT = 32_767
_AFTER_CALCULATION = (
    *("oleSize", "customWorkbookViews", "pivotCaches", "smartTagPr", "smartTagTypes", "webPublishing"),
    *("fileRecoveryPr", "webPublishObjects", "extLst"),
)
_FORMULA_END = re.compile(rb"</(?:[\w.-]+:)?f>")


def edit_sheet(package: Package, book: str, part: str, edits: Mapping[Place, CellEdit]) -> None:
    """`book` and `part` name the parts of the workbook and of the sheet."""
    if not edits:
        return
    # A strict workbook has other names for the types of relationships, and all start as that of its sheets does.
    link_types = next(link.type for link in package.links(book) if link.part == part).rpartition("/")[0]
    with package.editing(part) as sheet:
        styles_part = package.linked(book, "styles")
        if styles_part is None:
            styles_type, styles = f"{SPREADSHEET_TYPE}styles+xml", default_styles(markup.namespace(sheet))
            styles_part = package.add(book, f"{link_types}/styles", "xl/styles{}.xml", styles_type, styles).part
        edits = follow_edits(package, part, sheet, edits)
        unmerge(sheet, [place for place, edit in edits.items() if edit.alone])
        written = [place for place, edit in edits.items() if edit.text is not None]
        _check_shared_formulas(sheet, written)
        with package.editing(styles_part) as style_sheet:
            values = ValueWriter(style_sheet, from_1904=counts_from_1904(markup.parse(package.read(book))))
            replaced_formula = _edit_cells(sheet, Styles(style_sheet), values, edits)
        _widen_dimension(sheet, written)
        write_comments(package, part, sheet, link_types, {place: edit.comment for place, edit in edits.items()})
    if replaced_formula:  # Excel refuses a chain that lists a cell without a formula, and makes a missing one anew.
        package.remove(book, "calcChain")
    if written:
        _recalculate_on_opening(package, book)


def check_fits(line: int, column: int, text: str) -> None:
    if line > markup.LAST_ROW or column >= markup.COLUMNS or len(text) > LONGEST_TEXT:
        raise QuartumError(
            f"a sheet holds at most {markup.LAST_ROW:,} rows, {markup.COLUMNS:,} columns, "
            f"and {LONGEST_TEXT:,} characters in a cell. Write a .tsv file."
        )


def _edit_cells(sheet: Element, styles: Styles, values: ValueWriter, edits: Mapping[Place, CellEdit]) -> bool:
    """Whether a formula was replaced."""
    data, line = child(sheet, "sheetData"), 0
    rows = {(line := markup.line_of(row, line)): row for row in data}
    column_styles = {
        column: one.attrib["style"]
        for one in sheet.iterfind("{*}cols/{*}col[@style]")
        for column in range(int(one.attrib["min"]) - 1, min(int(one.attrib["max"]), markup.COLUMNS))
    }
    liked = {(edit.like, column) for (_, column), edit in edits.items() if edit.like}
    models = {(line, column): copy(markup.cells_of(rows[line]).get(column)) for line, column in liked if line in rows}
    replaced_formula = False
    for line, places in groupby(sorted(edits), key=lambda place: place[0]):
        row = rows[line] if line in rows else _insert(data, rows, line, add(data, "row", r=str(line)))
        cells = markup.cells_of(row)
        # An empty cell that the file leaves out has the style of its row, or else of its column.
        row_style = row.get("s") if row.get("customFormat") in markup.TRUE else None
        for _, column in places:
            edit = edits[line, column]
            check_fits(line, column, edit.text or "")
            if column not in cells:
                if not (edit.text or edit.tint or edit.comment):
                    continue
                cell = _insert(row, cells, column, add(row, "c", r=markup.reference_of(line, column)))
                if style := row_style or column_styles.get(column):
                    cell.set("s", style)
                row.attrib.pop("spans", None)
            replaced_formula |= edit.text is not None and cells[column].find("{*}f") is not None
            _edit_cell(cells[column], edit, styles, values.stored(edit.text or "", models.get((edit.like, column))))
    return replaced_formula


def _insert(parent: Element, children: dict[int, Element], number: int, new: Element) -> Element:
    """Put a new row or cell in its place among the numbered ones."""
    before = next((children[earlier] for earlier in range(number - 1, -1, -1) if earlier in children), None)
    if before is None:
        parent.insert(0, new)
    else:
        before.addnext(new)
    children[number] = new
    return new


def _edit_cell(cell: Element, edit: CellEdit, styles: Styles, value: Stored | None) -> None:
    if edit.text is not None:
        cell[:] = cell.findall("{*}extLst")
        for of_old_value in ("t", "cm", "vm"):
            cell.attrib.pop(of_old_value, None)
    if value:
        cell.set("t", value.type)
        cell.insert(0, add(cell, "v"))
        cell[0].text = value.number
    elif edit.text:  # In the cell itself, so that the shared strings stay as they are.
        cell.set("t", "inlineStr")
        string = add(cell, "is")
        cell.insert(0, string)
        markup.set_text(add(string, "t"), edit.text)
    old = int(cell.get("s", "0"))
    quoted = not value and (edit.text or "").startswith(FORMULA_SIGNS)
    new = styles.variant(old, edit.tint, quoted=quoted, formatted_as=value.style if value else None)
    if new != old:
        cell.set("s", str(new))


def _check_shared_formulas(sheet: Element, written: list[Place]) -> None:
    """Refuse to write over a formula that other cells take theirs from, or into the range that one fills."""
    places = set(written)
    for formula in sheet.iterfind("{*}sheetData/{*}row/{*}c/{*}f[@ref]"):
        (top, left), (bottom, right) = first, last = markup.corners(formula.attrib["ref"])
        if first == last:
            continue
        if formula.get("t") == "shared":
            own = next(formula.iterancestors()).get("r")
            needed = places & {markup.place_of(own) if own else first}
        else:
            needed = {(line, column) for line, column in places if top <= line <= bottom and left <= column <= right}
        if needed:
            cell, area = markup.reference_of(*min(needed)), formula.attrib["ref"]
            raise QuartumError(f"cell {cell} shares one formula with all of {area}. Change it in the spreadsheet.")


def _widen_dimension(sheet: Element, written: list[Place]) -> None:
    """Some readers look no further than the range that a sheet says it uses."""
    dimension = sheet.find("{*}dimension[@ref]")
    if dimension is not None:
        old = markup.corners(dimension.attrib["ref"])
        lines, columns = zip(*old, *written, strict=True)
        new = (min(lines), min(columns)), (max(lines), max(columns))
        if new != old:
            dimension.set("ref", ":".join(markup.reference_of(*corner) for corner in new))


def _recalculate_on_opening(package: Package, book: str) -> None:
    """Formulas keep their last values, but one that uses a written cell must not go on showing its old one."""
    sheets = (link.part for link in package.links(book) if link.kind == "worksheet" and link.part in package)
    if any(_FORMULA_END.search(package.read(sheet)) for sheet in sheets):
        with package.editing(book) as root:
            settings = root.find("{*}calcPr")
            if settings is None:
                settings = markup.add_before(root, "calcPr", _AFTER_CALCULATION)
            if settings.get("fullCalcOnLoad") not in markup.TRUE and settings.get("calcMode") != "manual":
                settings.set("fullCalcOnLoad", "1")
