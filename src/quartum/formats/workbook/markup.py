"""The XML of a workbook. Elements are found by local name, so any prefix and both of its namespaces are served."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element
Place = tuple[int, int]
"""A cell's row, from 1, and its column, from 0."""
Area = tuple[tuple[int, int], tuple[int, int]]
"""The first and last cell of a range."""

LAST_ROW, COLUMNS = 1 << 20, 1 << 14
TRUE = ("1", "true")
_KEEP_SPACE = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}
# A character that XML cannot hold is written as _x0001_, and so is the underscore of a text that looks like that.
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def parse(data: bytes) -> Element:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))


def serialise(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)


def namespace(element: Element) -> str:
    return etree.QName(element).namespace or ""


def name_of(element: Element) -> str:
    """Its name without the namespace."""
    return str(element.tag).rpartition("}")[2]


def child(parent: Element, name: str) -> Element:
    """The first child of this name, which the format requires."""
    found = parent.find("{*}" + name)
    if found is None:
        raise KeyError(name)
    return found


def add(parent: Element, name: str, /, **attributes: str) -> Element:
    """A new last child, in its parent's namespace."""
    opening, brace, _ = str(parent.tag).rpartition("}")
    return etree.SubElement(parent, opening + brace + name, attributes)


def add_before(parent: Element, name: str, followers: Collection[str]) -> Element:
    """A new child, ahead of those that the format puts after it. Excel refuses any other order."""
    tags = ["{*}" + follower for follower in followers]

    def follows(element: Element) -> bool:
        is_wrapper = name_of(element) == "AlternateContent"
        return name_of(element) in followers or (is_wrapper and bool(list(element.iter(*tags))))

    position = next((index for index, element in enumerate(parent) if follows(element)), len(parent))
    new = add(parent, name)
    parent.insert(position, new)
    return new


def set_text(element: Element, text: str) -> None:
    element.attrib.update(_KEEP_SPACE)
    element.text = escape(text)


def escape(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def unescape(text: str) -> str:
    if "_x" not in text:
        return text
    halves = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def runs(rich_text: Element) -> list[Element]:
    """The elements that hold its text, without the phonetic readings that Japanese Excel adds."""
    return [run for part in rich_text.iterchildren("{*}t", "{*}r") for run in part.iter("{*}t")]


def plain_text(rich_text: Element) -> str:
    return "".join(unescape(run.text or "") for run in runs(rich_text))


@lru_cache(maxsize=COLUMNS)
def column_of(letters: str) -> int:
    """0 for `A`, 26 for `AA`."""
    number = 0
    for letter in letters:
        number = 26 * number + int(letter, 36) - 9
    if not 0 < number <= COLUMNS:
        raise ValueError(f"no column {letters}")
    return number - 1


def place_of(reference: str) -> Place:
    """(3, 1) for `B3`."""
    letters = reference.rstrip("0123456789")
    return int(reference[len(letters) :]), column_of(letters.replace("$", ""))


def reference_of(line: int, column: int) -> str:
    """`B3` for (3, 1)."""
    letters, number = "", column + 1
    while number:
        number, digit = divmod(number - 1, 26)
        letters = chr(ord("A") + digit) + letters
    return f"{letters}{line}"


def corners(area: str) -> Area:
    """The first and last cell of a range such as `B3:C5`, `B3`, `B:C` or `3:5`."""
    first, _, last = area.replace("$", "").partition(":")
    if first.isalpha():
        first, last = f"{first}1", f"{last}{LAST_ROW}"
    elif first.isdigit():
        first, last = f"A{first}", f"XFD{last}"
    return place_of(first), place_of(last or first)


def line_of(row: Element, previous: int) -> int:
    """A row's number. One without any follows the previous."""
    line = int(row.get("r") or previous + 1)
    if not previous < line <= LAST_ROW:
        raise ValueError(f"row {line} after row {previous}")
    return line


def cells_of(row: Element) -> dict[int, Element]:
    """A row's cells by column. One without a reference follows the previous."""
    cells, column = {}, -1
    for cell in row.iterchildren("{*}c"):
        reference = cell.get("r")
        column = column_of(reference.rstrip("0123456789")) if reference else column + 1
        cells[column] = cell
    return cells
