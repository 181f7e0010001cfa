"""Finds the headings of Markdown, reStructuredText, Org, AsciiDoc and plain text."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

FRONT_MATTER = re.compile(r"--- *\n.*?\n--- *(?:\n|\Z)", re.DOTALL)
_MARKDOWN = re.compile(
    r"^ {0,3}(?:(?P<fence>`{3,}+(?!.*`)|~{3,}+).*"
    r"|(?P<hashes>#{1,6})[ \t](?P<after>.*)"
    r"|(?P<above>(?![-*+>] )[^\s|].*+)\n {0,3}(?P<rule>=+|-{2,})[ \t]*$)",
    re.MULTILINE,
)
_CLOSING_MARKS = re.compile(r" #++ *$")
_INLINE_MARKS = re.compile(r"[`*]|!?\[([^\[\]]*+)\]\([^()]*+\)|\{#[^{}]*+\}|<a [^<>]*+>|</a>")
_RULE = re.compile(r"""\n([=\-~^"'*+#])\1{2,}+[ \t]*+(?=\n|\Z)""")
_ROLES = re.compile(r":[a-z]{1,12}:(?=`)|`!?")


class Heading(NamedTuple):
    start: int
    end: int
    level: int
    label: str


Finder = Callable[[str], Iterator[Heading]]


def markdown_headings(text: str) -> Iterator[Heading]:
    front = FRONT_MATTER.match(text)
    at = front.end() if front else 0
    while found := _MARKDOWN.search(text, at):
        at = found.end()
        if fence := found["fence"]:  # In code, `#` starts a comment.
            closing = re.compile(rf"\n {{0,3}}{fence}{fence[0]}*+[ \t]*(?=\n|\Z)").search(text, at)
            at = closing.end() if closing else len(text)
            continue
        level = len(found["hashes"] or "") or (1 if found["rule"][0] == "=" else 2)
        yield Heading(found.start(), at, level, markdown_label(found["above"] or found["after"]))


def markdown_label(heading: str) -> str:
    """Its words, without emphasis, the targets of links, and closing hashes."""
    return _INLINE_MARKS.sub(lambda mark: (mark[1] or "").strip("`*"), _CLOSING_MARKS.sub("", heading))


def underlined_headings(text: str) -> Iterator[Heading]:
    """A line that opens a paragraph and has a rule under it. Kinds of rule rank in the order of their first use."""
    levels: dict[tuple[str, bool], int] = {}
    for rule in _RULE.finditer(text):
        start = text.rfind("\n", 0, rule.start()) + 1
        before = text.rfind("\n", 0, max(0, start - 1)) + 1
        label, above, underline = text[start : rule.start()].strip(), text[before:start].strip(), rule[0].strip()
        is_overlined = above == underline
        is_covered = len(label) <= len(underline) + 2
        if is_covered and (is_overlined or not above) and any(map(str.isalnum, label)):
            level = levels.setdefault((rule[1], is_overlined), len(levels) + 1)
            yield Heading(before if is_overlined else start, rule.end(), level, _ROLES.sub("", label))


def marked_headings(mark: str) -> Finder:
    """For lines that start with a mark for each level."""
    pattern = re.compile(rf"^({re.escape(mark)}{{1,8}}) +(\S.*)", re.MULTILINE)
    return lambda text: (Heading(*found.span(), len(found[1]), found[2]) for found in pattern.finditer(text))
