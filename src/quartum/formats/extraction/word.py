"""A Word document's text as it reads with its changes accepted: paragraphs, tables, text boxes and notes."""

import io
import zipfile
import zlib
from collections.abc import Iterator

import docx
from docx.opc.exceptions import OpcError
from lxml import etree

from quartum.base.errors import QuartumError
from quartum.formats.extraction.outline import Extract, Outline
from quartum.formats.workbook.markup import Element, name_of, parse

_MOST_XML_BYTES = 100 << 20
_MOST_UNPACKED_BYTES = 512 << 20
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_BODY_LEVEL = 9
# A text box is stored twice, the second time as a fallback.
_UNSEEN = (f"{_W}del", f"{_W}moveFrom", f"{_W}rt", "{*}Fallback")
_DAMAGE = (zipfile.BadZipFile, zlib.error, etree.LxmlError, OpcError, EOFError, RuntimeError, LookupError, ValueError)


def extract_word(data: bytes) -> Extract:
    try:
        _check_unpacked_size(data)
        return _read(data)
    except QuartumError:
        raise
    except (*_DAMAGE, AttributeError, TypeError):  # python-docx takes every part to be what its name says.
        raise QuartumError("not a whole Word document. Save it again as .docx.") from None


def _check_unpacked_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    markup = sum(part.file_size for part in parts if "/media/" not in part.filename)
    if markup > _MOST_XML_BYTES or sum(part.file_size for part in parts) > _MOST_UNPACKED_BYTES:
        limits = f"{_MOST_XML_BYTES >> 20} MB, or {_MOST_UNPACKED_BYTES >> 20} MB with its pictures"
        raise QuartumError(f"it unpacks to more than {limits}. Split it.")


def _read(data: bytes) -> Extract:
    document = docx.Document(io.BytesIO(data))
    styles = {style.get(f"{_W}styleId", ""): style for style in document.styles.element.iterfind(f"{_W}style")}
    outline = Outline()
    for paragraph, text in _paragraphs(document.element):
        style = styles.get(_value(paragraph, "pPr/pStyle"))
        name = "" if style is None else _value(style, "name").lower()
        if name == "title" and not outline.title:
            outline.title = text
        elif (level := _level(paragraph, styles)) < _BODY_LEVEL:
            outline.add_heading(level, text, text + "\n")
        elif not name.startswith("toc "):
            outline.add(text + _separator(paragraph))
    for link in document.part.rels.values():
        kind = link.reltype.rpartition("/")[2]
        is_notes = kind in ("footnotes", "endnotes") and not link.is_external
        if is_notes and (notes := [text for _, text in _paragraphs(parse(link.target_part.blob))]):
            outline.add_heading(0, kind.title(), "")
            outline.add("\n".join(notes) + "\n")
    return outline.finish()


def _paragraphs(root: Element) -> Iterator[tuple[Element, str]]:
    """Those with text. python-docx's own list lacks tracked insertions, form fields and text boxes."""
    etree.strip_elements(root, *_UNSEEN)
    for paragraph in root.iter(f"{_W}p"):
        runs = (run for run in paragraph.iter(f"{_W}r", "{*}oMath") if next(run.iterancestors(f"{_W}p")) is paragraph)
        if text := "".join(map(_run_text, runs)).strip():
            yield paragraph, text


def _run_text(run: Element) -> str:
    hidden = run.find(f"{_W}rPr/{_W}vanish")
    if hidden is not None and hidden.get(f"{_W}val") not in ("0", "false", "off"):
        return ""
    parts = run.iter("{*}t") if name_of(run) == "oMath" else run
    return "".join((part.text or "") if name_of(part) == "t" else _SIGNS.get(name_of(part), "") for part in parts)


def _separator(paragraph: Element) -> str:
    """A table's row is a line, with tabs between its cells."""
    cell = paragraph.getparent()
    return "\t" if cell is not None and name_of(cell) == "tc" and cell.getnext() is not None else "\n"


def _level(paragraph: Element, styles: dict[str, Element]) -> int:
    """Its level in the outline, from 0: its own, its style's, or that of a style that this is based on."""
    holder: Element | None = paragraph
    for _step in range(10):  # Styles may be based on each other in a ring.
        if holder is None:
            break
        if (level := _value(holder, "pPr/outlineLvl")).isdecimal():
            return int(level)
        name, _, number = _value(holder, "name").lower().partition(" ")
        if name == "heading" and number.isdecimal():  # Built-in styles are stored under English names.
            return int(number) - 1
        holder = styles.get(_value(holder, "pPr/pStyle") or _value(holder, "basedOn"))
    return _BODY_LEVEL


def _value(element: Element, path: str) -> str:
    found = element.find("/".join(_W + name for name in path.split("/")))
    return "" if found is None else found.get(f"{_W}val", "")
