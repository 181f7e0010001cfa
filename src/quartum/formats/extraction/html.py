"""What a reader sees of a web page, without its scripts and navigation."""

import re
from collections import Counter
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from quartum.base.errors import QuartumError
from quartum.formats.extraction.outline import Extract, Outline
from quartum.formats.extraction.plain import decode
from quartum.formats.text import codec_name

_UNSEEN = (
    "script, style, template, noscript, iframe, svg, select, rt, rp, annotation, [aria-hidden=true], "
    "[hidden]:not([hidden=until-found], [role=tabpanel]), nav, [role=navigation], [role=search], [role=banner], "
    "[role=contentinfo], body > footer, a.headerlink"
)
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "br", "button", "caption", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr"),
    *("legend", "li", "main", "ol", "p", "pre", "section", "summary", "table", "textarea", "tr", "ul"),
}
# A term with an id is an entry of a reference manual or a glossary.
_LEVELS = {f"h{level}": level for level in range(1, 7)} | {"dt": 7}
_SPACES = re.compile(r"[ \t\r\n\f]+")
_TAG = re.compile(rb"<(/?[a-z][\w-]*+)[^<>]*+(?<!/)>")
_NEED_NO_END = re.compile(rb"/.*|a|area|[bh]r|col|d[dt]|img|input|li|link|meta|option|p|r[pt]|source|t[dhr]|tbody|wbr")
_MOST_UNCLOSED = 20_000
# As HTML, each of these would take in all the rest of the page.
_EMPTY_IN_XHTML = re.compile(rb"<(?:title|script|style|iframe|textarea)\b[^<>]*+(?<=/)>")


def extract_html(data: bytes, encoding: str) -> Extract:
    page = _parse(data, encoding)
    for node in reversed(page.css(_UNSEEN)):  # Inner ones first, while they are still in the tree.
        if node.tag not in ("html", "body"):
            node.decompose()
    mains = page.css("main, [role=main]")
    root = mains[0] if len(mains) == 1 and mains[0].text(strip=True) else page.body
    outline = Outline(_title(page))
    lines: list[str] = []
    for line, heading in _lines(root) if root else ():
        if heading:
            outline.add("".join(lines))
            outline.add_heading(_LEVELS[heading.tag or ""], line, line + "\n", _anchor(heading))
            lines.clear()
        else:
            lines.append(line + "\n")
    outline.add("".join(lines))
    return outline.finish()


def _parse(data: bytes, encoding: str) -> LexborHTMLParser:
    """In the encoding that the page declares, unless another than UTF-8 was named."""
    tags = Counter(tag[1] for tag in _TAG.finditer(data.lower()))
    unclosed = sum(max(0, count - tags[b"/" + tag]) for tag, count in tags.items() if not _NEED_NO_END.fullmatch(tag))
    if unclosed > _MOST_UNCLOSED:  # Parsing takes time by the square of the depth.
        raise QuartumError(f"it leaves over {_MOST_UNCLOSED:,} tags open. Mend it, or save it as text.")
    data = _EMPTY_IN_XHTML.sub(b"", data)
    if codec_name(encoding) != "utf-8":
        return LexborHTMLParser(decode(data, encoding))
    page = LexborHTMLParser(data, encoding=True)
    if "\ufffd" in page.text():
        decode(data, encoding)  # Raises, unless the page really has that character.
    return page


def _title(page: LexborHTMLParser) -> str:
    """Without the site's name, where the heading of the main content shows what comes before that."""
    title, main, first = (
        " ".join(node.text().split()) if (node := page.css_first(selector)) else ""
        for selector in ("head > title", "main h1, [role=main] h1", "h1")
    )
    return main if main and title.startswith(main) else title or first


def _lines(root: LexborNode) -> Iterator[tuple[str, LexborNode | None]]:
    """Each block's text, with its element if it is a heading."""
    pieces: list[str] = []
    heading: LexborNode | None = None
    for node, entering in _tour(root):
        tag = node.tag
        if tag == "-text":
            pieces.append(node.text_content or "")
        elif tag == "img" and entering and not heading:
            pieces.append(f" {node.attrs.get('alt') or ''} ")
        elif tag in ("td", "th") or (heading and tag in _BLOCKS and node.mem_id != heading.mem_id):
            pieces.append(" ")
        elif tag in _BLOCKS:
            text = "".join(pieces)
            is_code = tag == "pre" and not entering
            if line := text.strip("\n") if is_code else _SPACES.sub(" ", text).strip():
                yield line, heading
            pieces.clear()
            heading = node if entering and tag in _LEVELS and (tag != "dt" or node.id) else None
    if line := _SPACES.sub(" ", "".join(pieces)).strip():
        yield line, None


def _tour(root: LexborNode) -> Iterator[tuple[LexborNode, bool]]:
    """Each node on the way in, and each element on the way out too. It does not recurse, as pages nest deeply."""
    above: list[LexborNode] = []
    node = root.first_child
    while node or above:
        if node is None:
            node = above.pop()
            yield node, False
            node = node.next
        else:
            yield node, True
            if node.is_element_node:
                above.append(node)
                node = node.first_child
            else:
                node = node.next


def _anchor(heading: LexborNode) -> str:
    """Its own id, that of a target inside it, or that of the section that it opens."""
    if heading.id:
        return heading.id
    if target := heading.css_first("[id], a[name]"):
        return target.id or target.attrs.get("name") or ""
    before = heading.prev
    while before and not before.text(strip=True):
        before = before.prev
    return (heading.parent.id or "") if heading.parent and not before else ""
