"""Find the cells of a sheet that an earlier run tinted or commented on."""

from quartum.formats.table_sheet import Tint
from quartum.formats.workbook import markup
from quartum.formats.workbook.markup import Place
from quartum.formats.workbook.notes import own_paragraphs
from quartum.formats.workbook.package import Package
from quartum.formats.workbook.styles import Styles

SLIP = " may be a slip for "
"""Is in the comment on a suspect, in every version."""


def marked_places(package: Package, book: str, part: str, *, suspects_only: bool) -> set[Place]:
    """A cell that has a colour of the user's has only our comment, and one with a threaded comment only our tint."""
    places = set()
    if notes := package.linked(part, "comments"):
        for note in markup.parse(package.read(notes)).iterfind("{*}commentList/{*}comment"):
            paragraphs = own_paragraphs(markup.plain_text(markup.child(note, "text")))
            if any(SLIP in found[0] or not suspects_only for found in paragraphs):
                places.add(markup.corners(note.attrib["ref"])[0])
    styles = package.linked(book, "styles")
    tints = Styles(markup.parse(package.read(styles))).tints() if styles else {}
    if wanted := {str(style) for style, tint in tints.items() if tint is Tint.RED or not suspects_only}:
        line = 0
        for row in markup.child(markup.parse(package.read(part)), "sheetData"):
            line = markup.line_of(row, line)
            places.update((line, column) for column, cell in markup.cells_of(row).items() if cell.get("s") in wanted)
    return places
