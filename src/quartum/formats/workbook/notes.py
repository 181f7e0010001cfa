"""Our comments on the cells of a sheet. Each is a paragraph of the cell's note, after any that the user wrote."""

import re
from collections.abc import Mapping

from quartum.formats.workbook import markup, note_boxes
from quartum.formats.workbook.markup import Element, Place, add, child
from quartum.formats.workbook.package import SPREADSHEET_TYPE, Package

AUTHOR = "Quartum"
END = " ▪"
"""Closes our paragraph, so that what the user types after it is not taken for ours."""
_OWN = re.compile(rf"(?:\A|\n\n?){AUTHOR}: (?:(?!\n{AUTHOR}: ).)*?{END}", re.DOTALL)
# Version 0.1 wrote no end: a line that ends in a percentage, a reason, and perhaps alternatives.
_OWN_WITHOUT_END = re.compile(rf"(?:\A|\n\n?){AUTHOR}: .*\d%\)?\.$(?:\n.*)?(?:\nOr: .*)?", re.MULTILINE)


def write_comments(package: Package, part: str, sheet: Element, link_types: str, comments: Mapping[Place, str]) -> None:
    """Replace our paragraph at each place; an empty text removes it. `link_types` starts the types of relationships."""
    # The note of a threaded comment only stands in for it, and Excel would drop what is added there.
    threaded = _threaded_places(package, part)
    comments = {place: text for place, text in comments.items() if place not in threaded}
    notes_part = package.linked(part, "comments")
    if notes_part is None:
        if not any(comments.values()):
            return
        empty = f'<comments xmlns="{markup.namespace(sheet)}"><authors/><commentList/></comments>'.encode()
        link_type, content_type = f"{link_types}/comments", f"{SPREADSHEET_TYPE}comments+xml"
        notes_part = package.add(part, link_type, "xl/comments{}.xml", content_type, empty).part

    with package.editing(notes_part) as root:
        listed = child(root, "commentList")
        notes = {markup.corners(note.attrib["ref"])[0]: note for note in listed}
        new = {place: text for place, text in sorted(comments.items()) if text and place not in notes}
        author = _author_number(child(root, "authors")) if new else ""
        for place, text in new.items():
            note = add(listed, "comment", ref=markup.reference_of(*place), authorId=author)
            _add_paragraph(add(note, "text"), text)
        emptied = set()
        for place in notes.keys() & comments.keys():
            body = child(notes[place], "text")
            had_ours = _remove_paragraphs(body)
            if comments[place]:
                _add_paragraph(body, comments[place])
            elif had_ours and not markup.plain_text(body):
                listed.remove(notes[place])
                emptied.add(place)
    if new or emptied:
        note_boxes.update(package, part, sheet, link_types, added=new, removed=emptied)


def own_paragraphs(text: str) -> list[re.Match[str]]:
    """Ours, in the text of a note."""
    return list(_OWN.finditer(text)) or list(_OWN_WITHOUT_END.finditer(text))


def _threaded_places(package: Package, part: str) -> set[Place]:
    threads = package.linked(part, "threadedComment")
    comments = markup.parse(package.read(threads)) if threads else ()
    return {markup.place_of(reference) for comment in comments if (reference := comment.get("ref"))}


def _author_number(authors: Element) -> str:
    if AUTHOR not in (author.text for author in authors):
        add(authors, "author").text = AUTHOR
    return str([author.text for author in authors].index(AUTHOR))


def _add_paragraph(body: Element, comment: str) -> None:
    gap = "\n\n" if markup.plain_text(body) else ""
    for bare in body.findall("{*}t"):  # Some programs read either a bare text or runs, and not both.
        run = add(body, "r")
        bare.addprevious(run)
        run.append(bare)
    run = markup.add_before(body, "r", ("rPh", "phoneticPr")) if len(body) else add(body, "r")
    markup.set_text(add(run, "t"), f"{gap}{AUTHOR}: {comment.strip().replace(END, '')}{END}")


def _remove_paragraphs(body: Element) -> bool:
    """Whether there were any. A spreadsheet that saved the note may have cut it into other runs."""
    found = own_paragraphs(markup.plain_text(body))
    ours = {position for paragraph in found for position in range(*paragraph.span())}
    start = 0
    for run in markup.runs(body):
        before = markup.unescape(run.text or "")
        kept = "".join(symbol for position, symbol in enumerate(before, start) if position not in ours)
        start += len(before)
        if kept != before:
            markup.set_text(run, kept)
            if not kept:
                body.remove(next(part for part in body if part is run or run in part))
    return bool(found)
