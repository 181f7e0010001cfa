"""A sheet of questions to take to a speaker, and its answers put back into the table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from quartum.base.errors import QuartumError
from quartum.formats import tables as files
from quartum.formats.file_kinds import stream_kind
from quartum.formats.headers import cell, plain_name
from quartum.formats.text import PathName, format_suffix
from quartum.language.alphabet import tidy
from quartum.language.ask.queries import Query
from quartum.language.features import cell_key
from quartum.language.words import Word
from quartum.tables.notation import NOT_RECORDED
from quartum.tables.table import Table

HEADINGS = ("lemma", "details", "gloss", "features", "form", "guess", "confidence", "reason")
"""`details` tells homonyms apart. It and `gloss` are left out where they would be empty."""
_NEEDED = {"features", "form"}


class Reply(NamedTuple):
    """An answer on a sheet, and what became of it."""

    line: int
    lemma: str
    details: str
    features: str
    form: str
    added: bool = False
    problem: str = ""
    """Why it was left out. An answer that the table already has is neither added nor a problem."""


class Merged(NamedTuple):
    table: Table
    replies: list[Reply]


def write_questions(queries: Iterable[Query], table: Table, path: PathName) -> None:
    """Save the queries about a table as .xlsx, .csv or .tsv, with an empty column for the answers."""
    check_sheet_target(path, table)
    glosses = table.glosses
    rows = []
    for one in queries:
        word = one.lemma, _details(one.word), glosses.get(one.word, "")
        rows.append((*word, one.features, "", one.guess, f"{one.confidence:.0%}" if one.guess else "", one.reason))
    columns = zip(HEADINGS, *rows, strict=True)
    kept = [column for column in columns if any(column[1:]) or column[0] not in ("details", "gloss")]
    sheet = list(zip(*kept, strict=True))
    if format_suffix(path) in files.WORKBOOK_SUFFIXES:
        files.write_table_bytes(path, files.as_new_workbook(sheet, path))
    else:
        files.write_table_bytes(path, b"".join(files.as_new_text([sheet], path)))


def check_sheet_target(path: PathName, table: Table) -> None:
    """Refuse a name that cannot be written, or whose file holds anything that a new sheet would lose."""
    files.check_table_target(path)
    if format_suffix(path) not in (*files.WORKBOOK_SUFFIXES, *files.SEPARATOR_OF):
        raise QuartumError("the ending chooses a sheet's format. Name an .xlsx, .csv or .tsv file.", path=path)
    if not Path(path).is_file() or not Path(path).stat().st_size:
        return
    try:
        replies = merge_answers(table, path).replies
    except QuartumError:
        raise QuartumError("this file is no sheet of questions, and would be lost. Name another.", path=path) from None
    if any(reply.added or reply.problem for reply in replies):
        raise QuartumError("it has answers that the table lacks. Merge them first, or name another file.", path=path)


def merge_answers(table: Table, path: PathName) -> Merged:
    """A copy of the table with a sheet's answers in its gaps, as they were typed. No given form is changed."""
    replies = list(_read(path))
    wanted = {tidy(reply.lemma) for reply in replies}
    slots: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index, slot in enumerate(table.slots):
        if (lemma := tidy(slot.lemma)) in wanted:
            slots[lemma, cell_key(slot.features)].append(index)

    texts: dict[int, str] = {}
    for number, reply in enumerate(replies):
        found = slots[tidy(reply.lemma), cell_key(reply.features)]
        words = {table.slots[index].word for index in found}
        if len(words) > 1 or not reply.lemma:
            found = [index for index in found if _details(table.slots[index].word) == tidy(reply.details)]
        held = {index: texts.get(index, table.slots[index].text) for index in found}
        given = [tidy(text) for text in held.values() if text not in NOT_RECORDED]
        if not found:
            problem = (
                "it does not say which homonym is meant" if reply.lemma and words else "the table has no such cell"
            )
            replies[number] = reply._replace(problem=problem)
        elif not given:
            texts[found[0]], replies[number] = reply.form, reply._replace(added=True)
        elif tidy(reply.form) not in given:
            replies[number] = reply._replace(problem=f"the table has {given[0]} there")
    return Merged(table.corrected(texts), replies)


def _read(path: PathName) -> Iterator[Reply]:
    """The rows that have an answer. The user may have added columns, sorted the rows or put a title above them."""
    with files.open_table(path) as stream:
        if stream_kind(stream) is None:
            _check_utf8(stream, path)
        sheets = files.read_sheets(stream, "utf-8", path)
    for sheet in sheets:
        headings = ([plain_name(text) for text in row] for row in sheet.rows[: files.PEEKED_LINES])
        if header := next(((at, row) for at, row in enumerate(headings) if set(row) >= _NEEDED), None):
            break
    else:
        raise QuartumError("no columns are headed `features` and `form`. Give a sheet from `quartum ask`.", path=path)
    start, names = header
    for line, row in list(zip(sheet.lines, sheet.rows, strict=True))[start + 1 :]:
        texts = {name: " ".join(cell(row, names.index(name)).split()) for name in HEADINGS if name in names}
        if texts["form"] not in NOT_RECORDED and plain_name(texts["features"]) != "features":
            yield Reply(line, texts.get("lemma", ""), texts.get("details", ""), texts["features"], texts["form"])


def _check_utf8(stream: BinaryIO, path: PathName) -> None:
    """A legacy encoding has lost the letters that it lacks, so such a sheet is not read at all."""
    stream.seek(0)
    try:
        stream.read().decode()
    except UnicodeDecodeError:
        raise QuartumError('it is not UTF-8 text. Save it as "CSV UTF-8" or as .xlsx.', path=path) from None
    stream.seek(0)


def _details(word: Word) -> str:
    return tidy(" ".join(str(word._replace(lemma="")).split()))
