"""Cuts a document into the sections that are searched."""

import re
from collections.abc import Iterator

from quartum.formats.document import Document, Section

LONGEST = 4000
"""Code points in a section: about a page. A shorter document is cut only at its headings and pages."""

# The best places first: between paragraphs, lines, sentences, words, and then beside any punctuation.
_BREAKS = [re.compile(f"(?s:.*)(?:{end})") for end in (r"\n[ \t]*\n", r"\n", r"[.!?]\s|[。！？]", r"\s", r"\W")]


def split_sections(document: Document, longest: int = LONGEST) -> Iterator[tuple[Section, str]]:
    """Each section with its text, of at most `longest` code points. There is always one, and they join to the text."""
    text, given = document.text, document.sections
    sections = given if given and given[0].start == 0 else (Section(0), *given)
    for section, end in zip(sections, [*(each.start for each in sections[1:]), len(text)], strict=True):
        while end - section.start > longest:
            cut = _find_break(text, section.start, end, longest)
            yield section, text[section.start : cut]
            section = section._replace(start=cut, line=line_at(section, text, cut))
        yield section, text[section.start : end]


def line_at(section: Section, text: str, place: int) -> int | None:
    """The file's line at a place in a document's text, which lies in this section."""
    return section.line and section.line + text.count("\n", section.start, place)


def _find_break(text: str, start: int, end: int, longest: int) -> int:
    """The end of the next part. What is left is never a scrap, which would rank too high for its few words."""
    latest = min(start + longest, end - longest // 4)
    earliest = start + (latest - start) // 2
    return next((found.end() for kind in _BREAKS if (found := kind.match(text, earliest, latest))), latest)
