"""Text, source code and light markup, which keep the lines of their files."""

import io
import json
import re
from collections.abc import Iterable

from quartum.base.errors import QuartumError
from quartum.formats.extraction import headings
from quartum.formats.extraction.outline import Extract, Outline
from quartum.formats.extraction.scrubbing import scrub
from quartum.formats.text import codec_name

MARKDOWN = (".md", ".markdown", ".mdx", ".rmd", ".qmd")
PROSE: dict[str, headings.Finder] = {
    **dict.fromkeys(("", ".txt", ".text", ".rst"), headings.underlined_headings),
    **dict.fromkeys(MARKDOWN, headings.markdown_headings),
    ".org": headings.marked_headings("*"),
    ".adoc": headings.marked_headings("="),
}
_TITLE_FIELD = re.compile(r"""^title: +(["']?)(?![>|])(.*\S)\1 *$""", re.MULTILINE)
_OPENING_HEADING = re.compile(r"\s*+(?:#+ (.*)|(.+)\n=+ *$)", re.MULTILINE)
_JSON = (".json", ".jsonl", ".ndjson")
_JSON_ESCAPES = re.compile(r'(?:\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt]))++')
_CONTROLS_AS_SPACES = dict.fromkeys(range(0x20), " ")


def decode(data: bytes, encoding: str) -> str:
    """With `\\n` for every kind of line end."""
    codec = "utf-8-sig" if codec_name(encoding) == "utf-8" else encoding
    try:
        text = io.TextIOWrapper(io.BytesIO(data), codec).read()
    except UnicodeError:
        raise not_text(encoding) from None
    if "\0" in text:
        raise not_text(encoding)
    return text


def not_text(encoding: str) -> QuartumError:
    return QuartumError(
        f"not {encoding} text. Save it in that encoding, or name that of all the files with --encoding, "
        "such as cp1252 or utf-16."
    )


def extract_plain(text: str, suffix: str) -> Extract:
    if suffix in _JSON:
        text = _JSON_ESCAPES.sub(_unescaped, text)
    title, text = take_title(scrub(text)) if suffix in MARKDOWN else ("", scrub(text))
    body = text.lstrip()
    outline = Outline(title, first_line=1 + text.count("\n", 0, len(text) - len(body)))
    add_headed_text(outline, body, PROSE[suffix](body) if suffix in PROSE else ())
    return outline.finish()


def add_headed_text(outline: Outline, text: str, found: Iterable[headings.Heading]) -> None:
    done = 0
    for start, end, level, label in found:
        outline.add(text[done:start])
        outline.add_heading(level, label, text[max(start, done) : end])  # Two headings may share a rule.
        done = end
    outline.add(text[done:])


def take_title(markdown: str) -> tuple[str, str]:
    """The opening heading, or else the title in the front matter, and the text with only its line ends left."""
    front = headings.FRONT_MATTER.match(markdown)
    body = front.end() if front else 0
    if found := _OPENING_HEADING.match(markdown, body):
        title = headings.markdown_label(found[2] or found[1])
    elif found := _TITLE_FIELD.search(markdown, 0, body):
        title = found[2]
    else:
        return "", markdown
    return title.strip(), markdown[: found.start()] + "\n" * found[0].count("\n") + markdown[found.end() :]


def _unescaped(escapes: re.Match[str]) -> str:
    """Most programs write every letter beyond ASCII as an escape. A line end becomes a space, to keep the lines."""
    text: str = json.loads(f'"{escapes[0]}"')
    return text.translate(_CONTROLS_AS_SPACES).encode(errors="replace").decode()
