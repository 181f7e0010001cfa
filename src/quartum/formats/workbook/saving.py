"""Any sheet, with its edits, as an .xlsx or .xlsm file."""

from collections.abc import Callable

from quartum.base.errors import QuartumError
from quartum.formats.table_sheet import CellEdits, Sheet
from quartum.formats.text import PathName
from quartum.formats.workbook.converted import ConvertedSheet
from quartum.formats.workbook.creating import NewSheet, new_workbook
from quartum.formats.workbook.package import SPREADSHEET_TYPE, Package, damage_reported

_CONTENT_TYPES = {
    ".xlsx": f"{SPREADSHEET_TYPE}sheet.main+xml",
    ".xlsm": "application/vnd.ms-excel.sheet.macroEnabled.main+xml",
}


def render_workbook(
    sheet: Sheet, edits: CellEdits, suffix: str, source: PathName, note: Callable[[str], None]
) -> bytes:
    data = sheet.render(edits) if sheet.name else new_workbook([NewSheet("", sheet.rows)], edits)
    if isinstance(sheet, ConvertedSheet):
        note("Copied the values of every sheet. To keep formulas and styles too, save the table as .xlsx first.")
    return named_as(data, suffix, source, note)


def named_as(data: bytes, suffix: str, source: PathName, note: Callable[[str], None]) -> bytes:
    """Excel opens a workbook only if what it says of itself agrees with `suffix`, that of its new name."""
    if suffix not in _CONTENT_TYPES:
        return data
    with damage_reported(source):
        package = Package(data)
        book = package.linked("", "officeDocument") or ""
        if suffix == ".xlsx":
            if any(link.kind.endswith("Macrosheet") for link in package.links(book)):
                raise QuartumError("it has sheets of macros, which .xlsx cannot hold. Name an .xlsm file.", path=source)
            if package.linked(book, "vbaProject"):
                package.remove(book, "vbaProject")
                note("Left out the macros, which .xlsx cannot hold. To keep them, name an .xlsm file.")
        package.set_content_type(book, _CONTENT_TYPES[suffix])
        return package.to_bytes()
