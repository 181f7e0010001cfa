"""The cell styles of a workbook, and variants of them that are tinted or that keep a text from being a formula."""

from copy import deepcopy

from quartum.formats.table_sheet import Tint
from quartum.formats.workbook.markup import Element, add, add_before, child, name_of, namespace, parse

_SECTIONS = ("fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs", "tableStyles", "colors")
_DEFAULTS = """<styleSheet xmlns="{}">\
<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>\
<fills count="2"><fill><patternFill patternType="none"/></fill>\
<fill><patternFill patternType="gray125"/></fill></fills>\
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>\
<cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellXfs>\
</styleSheet>"""


def default_styles(main_namespace: str) -> bytes:
    return _DEFAULTS.format(main_namespace).encode()


class Styles:
    """A style is added only if the workbook has none like it, so marking a file again adds nothing."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self._variants: dict[tuple[int, Tint | None, bool, int | None], int] = {}

    def variant(self, style: int, tint: Tint | None, *, quoted: bool, formatted_as: int | None = None) -> int:
        """The number of a style like this one, with `tint` for any tint that it had. A fill of the user's stays.

        It shows numbers as the style `formatted_as` does.
        """
        key = style, tint, quoted, formatted_as
        if key not in self._variants:
            self._variants[key] = self._find_variant(*key)
        return self._variants[key]

    def tints(self) -> dict[int, Tint]:
        """The tint of each style that has one of ours."""
        by_fill = {str(number): _tint_of(fill) for number, fill in enumerate(self._root.findall("{*}fills/*"))}
        return {at: tint for at, style in enumerate(self._styles()) if (tint := by_fill.get(style.get("fillId", "0")))}

    def _styles(self) -> list[Element]:
        """Some programs wrap a style in alternatives, of which the last is the standard one."""
        return [list(one.iter("{*}xf"))[-1] for one in self._root.iterfind("{*}cellXfs/*")]

    def _find_variant(self, style: int, tint: Tint | None, quoted: bool, formatted_as: int | None) -> int:
        if tint or quoted:
            self._add_missing_sections()
        fills, styles = self._root.findall("{*}fills/*"), self._styles()
        if not styles or not fills:
            return style
        old = styles[style if style < len(styles) else 0]
        new, fill = deepcopy(old), fills[int(old.get("fillId", "0"))]
        if tint and (_is_blank(fill) or _tint_of(fill)):
            new.attrib.update({"fillId": str(self._fill_number(tint)), "applyFill": "1"})
        elif _tint_of(fill):
            new.set("fillId", "0")
        if quoted:
            new.set("quotePrefix", "1")
        model = old if formatted_as is None or formatted_as >= len(styles) else styles[formatted_as]
        if (number_format := model.get("numFmtId", "0")) != old.get("numFmtId", "0"):
            new.attrib.update({"numFmtId": number_format, "applyNumberFormat": "1"})
        wanted = _looks(new)
        if wanted == _looks(old):
            return style
        for number, other in enumerate(styles):
            if _looks(other) == wanted:
                return number
        return _append(child(self._root, "cellXfs"), new)

    def _fill_number(self, tint: Tint) -> int:
        fills = child(self._root, "fills")
        for number, fill in enumerate(fills):
            if _tint_of(fill) == tint:
                return number
        fill = add(fills, "fill")
        pattern = add(fill, "patternFill", patternType="solid")
        add(pattern, "fgColor", rgb=f"FF{tint}")
        add(pattern, "bgColor", indexed="64")
        return _append(fills, fill)

    def _add_missing_sections(self) -> None:
        """Scripts leave out what they do not use. Excel takes the first two fills for its own, whatever they say."""
        for defaults in parse(default_styles(namespace(self._root))):
            name = name_of(defaults)
            section = self._root.find("{*}" + name)
            if section is None:
                section = add_before(self._root, name, (*_SECTIONS[_SECTIONS.index(name) + 1 :], "extLst"))
            for item in defaults[len(section) :]:
                _append(section, item)


def _append(section: Element, item: Element) -> int:
    section.append(item)
    section.set("count", str(len(section)))
    return len(section) - 1


def _looks(style: Element) -> object:
    """What two styles that look the same have in common."""
    attributes = {name: value for name, value in style.items() if name != "applyFill"}
    return {"fillId": "0"} | attributes, [(part.tag, part.items(), part.text) for part in style.iterdescendants()]


def _is_blank(fill: Element) -> bool:
    return all(name_of(one) == "patternFill" and one.get("patternType", "none") == "none" for one in fill)


def _tint_of(fill: Element) -> Tint | None:
    """Our tints are known by their colours, which no spreadsheet's palette has, and which outlast its saving."""
    colour = fill.find("{*}patternFill[@patternType='solid']/{*}fgColor")
    rgb = "" if colour is None else colour.get("rgb", "")[-6:].upper()
    return next((tint for tint in Tint if tint == rgb), None)
