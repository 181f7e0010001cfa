"""The boxes that show a sheet's notes. They are shapes of its legacy drawing, which also holds its form controls.

Excel's drawings are often not well-formed XML, so they are edited as bytes.
"""

import re
from collections.abc import Collection, Iterator
from itertools import count

from lxml import etree

from quartum.formats.workbook import markup
from quartum.formats.workbook.markup import Element, Place
from quartum.formats.workbook.package import Package

_LINK_TYPE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/vmlDrawing"
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.vmlDrawing"
_AFTER_DRAWING = (
    *("legacyDrawingHF", "drawingHF", "picture", "oleObjects", "controls"),
    *("webPublishItems", "tableParts", "extLst"),
)
_PREFIXES = (
    'xmlns:v="urn:schemas-microsoft-com:vml"',
    'xmlns:o="urn:schemas-microsoft-com:office:office"',
    'xmlns:x="urn:schemas-microsoft-com:office:excel"',
)
_EMPTY = f'<xml {" ".join(_PREFIXES)}><o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data=""/></o:shapelayout></xml>'
_BOX_TYPE = (
    '<v:shapetype {prefixes} id="_x0000_t202" coordsize="21600,21600" o:spt="202" path="m,l,21600r21600,l21600,xe">'
    '<v:stroke joinstyle="miter"/><v:path gradientshapeok="t" o:connecttype="rect"/></v:shapetype>'
)
_BOX = (
    '<v:shape {prefixes} id="_x0000_s{number}" type="#_x0000_t202" fillcolor="#ffffe1" o:insetmode="auto" '
    'style="position:absolute;width:255pt;height:82pt;visibility:hidden"><v:fill color2="#ffffe1"/>'
    '<v:shadow on="t" color="black" obscured="t"/><v:path o:connecttype="none"/>'
    '<v:textbox style="mso-direction-alt:auto"><div style="text-align:left"></div></v:textbox>'
    '<x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/><x:Anchor>{anchor}</x:Anchor>'
    "<x:AutoFill>False</x:AutoFill><x:Row>{row}</x:Row><x:Column>{column}</x:Column></x:ClientData></v:shape>"
)
_SHAPE = re.compile(rb"<(\w+:|)shape\s[^>]*(?<!/)>.*?</\1shape>", re.DOTALL)
_NOTE_CELL = re.compile(rb"""ObjectType=["']Note["'].*?\bRow>\s*(\d+).*?\bColumn>\s*(\d+)""", re.DOTALL)
_SHAPE_NUMBER = re.compile(rb"_x0000_s(\d+)")
# Shapes are numbered across the workbook. Each drawing lists the blocks of numbers that are its own.
_BLOCKS = re.compile(rb"""(idmap\b[^>]*?\bdata=["'])([\d, ]*)""")
_BLOCK_SIZE = 1024


def update(
    package: Package,
    part: str,
    sheet: Element,
    link_types: str,
    *,
    added: Collection[Place],
    removed: Collection[Place],
) -> None:
    """Give a box to each note that was added, and take it from each that was removed."""
    drawing_part = _drawing_part(package, part, sheet, link_types)
    drawing = package.read(drawing_part)
    stale = {*added, *removed}
    drawing = _SHAPE.sub(lambda shape: b"" if _place(shape[0]) in stale else shape[0], drawing)
    if added:
        drawing = _with_boxes(drawing, added, package)
    package.write(drawing_part, drawing)


def _drawing_part(package: Package, part: str, sheet: Element, link_types: str) -> str:
    """The sheet's legacy drawing, which is added if it has none. Pictures in a header have another."""
    reference = sheet.find("{*}legacyDrawing")
    link_id = f"{{{link_types}}}id"
    if reference is not None:
        for link in package.links(part):
            if link.id == reference.get(link_id) and link.part in package:
                return link.part
        sheet.remove(reference)
    link = package.add(part, _LINK_TYPE, "xl/drawings/vmlDrawing{}.vml", _CONTENT_TYPE, _EMPTY.encode())
    placeholder = markup.add_before(sheet, "legacyDrawing", _AFTER_DRAWING)
    sheet.replace(placeholder, etree.Element(placeholder.tag, {link_id: link.id}, nsmap={"r": link_types}))
    return link.part


def _place(shape: bytes) -> Place | None:
    found = _NOTE_CELL.search(shape)
    return (int(found[1]) + 1, int(found[2])) if found else None


def _with_boxes(drawing: bytes, places: Collection[Place], package: Package) -> bytes:
    root_start = drawing.index(b"<xml")
    root_tag = drawing[root_start : drawing.index(b">", root_start)]
    prefixes = " ".join(prefix for prefix in _PREFIXES if prefix.encode() not in root_tag)
    numbered = list(zip(places, _free_numbers(drawing, package), strict=False))
    shapes = [] if b'id="_x0000_t202"' in drawing else [_BOX_TYPE.format(prefixes=prefixes)]
    for (line, column), number in numbered:
        left, top = min(column + 1, markup.COLUMNS - 5), min(line - 1, markup.LAST_ROW - 7)
        anchor = f"{left}, 15, {top}, 2, {left + 4}, 15, {top + 6}, 2"  # Columns and rows, each with pixels more.
        shapes.append(_BOX.format(prefixes=prefixes, number=number, anchor=anchor, row=line - 1, column=column))
    blocks = sorted(_listed_blocks(drawing) | {number // _BLOCK_SIZE for _, number in numbered})
    drawing = _BLOCKS.sub(lambda found: found[1] + ",".join(map(str, blocks)).encode(), drawing, count=1)
    if root_tag.endswith(b"/"):
        drawing = drawing[:root_start] + root_tag[:-1] + b"></xml>"
    end = drawing.rindex(b"</xml>")
    return drawing[:end] + "".join(shapes).encode() + drawing[end:]


def _listed_blocks(drawing: bytes) -> set[int]:
    found = _BLOCKS.search(drawing)
    return set(map(int, found[2].replace(b",", b" ").split())) if found else set()


def _free_numbers(drawing: bytes, package: Package) -> Iterator[int]:
    """Those left in the drawing's own blocks, and then those of blocks that no drawing has."""
    drawings = [package.read(part) for part in package.stored_parts(".vml")]
    taken = {int(number) for one in drawings for number in _SHAPE_NUMBER.findall(one)}
    taken_blocks = {number // _BLOCK_SIZE for number in taken}.union(*map(_listed_blocks, drawings))
    for blocks in (sorted(_listed_blocks(drawing)), count(max(taken_blocks, default=0) + 1)):
        for block in blocks:
            numbers = range(block * _BLOCK_SIZE + 1, (block + 1) * _BLOCK_SIZE)
            yield from (number for number in numbers if number not in taken)
