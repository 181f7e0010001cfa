"""Gathers a document's text, and notes where its headings and pages start."""

from typing import NamedTuple

from quartum.base.errors import QuartumError
from quartum.formats.document import MOST_BYTES, Section
from quartum.formats.extraction.scrubbing import scrub

_LONGEST_HEADING = 120


class Extract(NamedTuple):
    text: str
    title: str
    sections: tuple[Section, ...]


class Outline:
    def __init__(self, title: str = "", *, first_line: int | None = None) -> None:
        """With `first_line`, the text is the file's own, and its lines are counted."""
        self.title = title
        self._parts: list[str] = []
        self._length = 0
        self._line = first_line
        self._page: int | None = None
        self._above: list[tuple[int, str]] = []
        self._sections = [Section(0, line=first_line)]
        self._has_body = False

    def add(self, text: str) -> None:
        self._append(text)
        self._has_body |= bool(text) and not text.isspace()

    def add_heading(self, level: int, label: str, text: str, anchor: str = "") -> None:
        """Starts a section with `text`. Its `label` is how hits name it, unless that only repeats the title."""
        label = _one_line(label)
        repeats_title = not self._length and self.title.startswith(label)
        self._above = [(higher, name) for higher, name in self._above if higher < level]
        if label and not repeats_title:
            self._above.append((level, label))
        self._start_section(anchor)
        self._append(text)

    def turn_page(self, page: int) -> None:
        self._page = page
        self._start_section()

    def finish(self) -> Extract:
        text = "".join(self._parts).rstrip()
        sections = tuple(section for section in self._sections if section.start < len(text))
        return Extract(text, _one_line(self.title, longest=1000), sections)

    def _start_section(self, anchor: str = "") -> None:
        section = Section(self._length, " > ".join(name for _, name in self._above), self._line, self._page, anchor)
        last = self._sections[-1]
        # A heading with nothing under it joins the next: alone, it would rank too high for its few words.
        if last.start == section.start or (not self._has_body and last.page == section.page):
            self._sections[-1] = section._replace(start=last.start, line=last.line)
        else:
            self._sections.append(section)
        self._has_body = False

    def _append(self, text: str) -> None:
        self._parts.append(text := scrub(text))
        self._length += len(text)
        if self._line:
            self._line += text.count("\n")
        if self._length > MOST_BYTES:
            raise QuartumError("it has more text than an index holds. Split it.")


def _one_line(text: str, longest: int = _LONGEST_HEADING) -> str:
    line = " ".join(scrub(text).split())
    return line if len(line) <= longest else line[: longest - 1] + "…"
