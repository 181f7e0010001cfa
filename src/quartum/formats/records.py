"""Texts with ids, one to a line or a row: from JSON lines, CSV, TSV or plain text."""

import json
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, dropwhile, islice
from typing import Any

from quartum.base.errors import QuartumError
from quartum.formats.delimited import choose_separator, split_rows
from quartum.formats.document import Document, FieldValues
from quartum.formats.headers import Row, cell, count_texts, find_header, is_caption
from quartum.formats.text import PathName, format_suffix, open_text

ID_NAMES = ("_id", "id", "doc_id", "docid", "docno", "query_id", "qid")
TEXT_NAMES = ("text", "body", "content", "contents", "abstract", "description", "summary", "query", "question")
_HEADER_ROWS = 20
_SAMPLE_CHARACTERS = 1 << 20
_LONGEST_FIELD = 2000
"""In characters. A longer field is an embedding or a copy of the text, and nothing to filter by."""


Numbered = Iterator[tuple[int, Document]]
"""Documents, each with the line that it starts on."""


@dataclass(frozen=True)
class Fields:
    """The fields that the user named. Where there are none, the usual names serve."""

    id: str | None = None
    texts: Sequence[str] = ()

    def find_id(self, names: Iterable[str]) -> str | None:
        present = set(names)
        return next((name for name in ([field_name(self.id)] if self.id else ID_NAMES) if name in present), None)

    def find_texts(self, names: Iterable[str]) -> list[str]:
        present = set(names)
        return [name for name in map(field_name, self.texts or TEXT_NAMES) if name in present]

    def lack(self, names: Sequence[str]) -> str | None:
        """Why fields of these names cannot make a document."""
        listed = f"The fields are: {', '.join(name for name in names[:20] if name)[:300] or 'none'}."
        for wanted in filter(None, [self.id, *self.texts]):
            if field_name(wanted) not in names:
                return f"there is no field {wanted!r}. {listed}"
        # Beside a field of an unknown name, which may be the text, a title is not enough.
        if not self.find_texts(names) and set(names) - {"", self.find_id(names)} != {"title"}:
            return f"there is no field named text. {listed} Rename one, or for documents name it with --text-field."
        return None


def read_records(path: PathName, encoding: str, fields: Fields) -> Numbered:
    layout = format_suffix(path)
    with open_text(path, encoding) as stream:
        sample = stream.readlines(_SAMPLE_CHARACTERS)
        whole = _without_nul(chain(sample, stream), path, encoding)
        if layout in (".csv", ".tsv"):
            yield from _table_records(whole, choose_separator(sample, prose=True), path, fields)
        elif layout in (".jsonl", ".ndjson", ".json") or (layout != ".txt" and "".join(sample).lstrip()[:2] == '{"'):
            yield from _json_records(whole, path, fields)
        elif fields != Fields():
            raise QuartumError("plain text has no fields. A table's name must end in .csv or .tsv.", path=path)
        else:
            yield from ((at, Document(str(at), line.strip())) for at, line in enumerate(whole, 1) if line.strip())


def _without_nul(lines: Iterable[str], path: PathName, encoding: str) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            cause = f"not {encoding} text: it has NUL bytes. If it is text, name its encoding with --encoding."
            raise QuartumError(cause, path=path, line=number)
        yield line


def _json_records(lines: Iterable[str], path: PathName, fields: Fields) -> Numbered:
    has_ids = False
    for ordinal, (line, text) in enumerate(((at, text) for at, text in enumerate(lines, 1) if text.strip()), 1):
        try:
            # A number keeps its digits as they were typed, for it may be an id.
            record = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
        except (ValueError, RecursionError) as error:
            cause = f"not valid JSON: {getattr(error, 'msg', 'it is nested too deeply').removesuffix(' at')}"
            raise QuartumError(f"{cause}. Write one whole object on each line.", path=path, line=line) from None
        if not isinstance(record, dict):
            raise QuartumError('not a JSON object. Write one, {"text": ...}, on each line.', path=path, line=line)
        values = {field_name(name): value for name, value in record.items()}
        # The first record shows the layout. A later one may leave out some of its texts, but not all.
        if (lack := fields.lack(list(values))) and (
            ordinal == 1 or not (fields.find_texts(values) or "title" in values)
        ):
            raise QuartumError(lack, path=path, line=line)
        has_id = fields.find_id(values) is not None
        has_ids = has_id if ordinal == 1 else has_ids
        if has_id and not has_ids:
            raise QuartumError("the first record has no id. Give every record one, or none.", path=path, line=line)
        yield line, _document(values, fields, None if has_ids else str(ordinal), path, line)


def _table_records(lines: Iterable[str], separator: str, path: PathName, fields: Fields) -> Numbered:
    every_row = split_rows(lines, separator, path, prose=True)
    rows = ((line, cells) for line, cells, _ in every_row if any(map(str.strip, cells)))
    if not (top := dict(islice(rows, _HEADER_ROWS))):
        return
    names, start = _name_columns(top, separator, path, fields)
    has_ids = fields.find_id(names) is not None
    body = ((line, cells) for line, cells in chain(top.items(), rows) if line >= start)
    for ordinal, (line, cells) in enumerate(body, 1):
        if cell(cells, len(names)):  # Past an empty cell, it would be a note.
            cause = f"{len(cells)} cells under a header of {len(names)}"
            raise QuartumError(f"{cause}. Put quotation marks around a text with {separator!r}.", path=path, line=line)
        values = dict(zip(names, cells, strict=False))
        yield line, _document(values, fields, None if has_ids else str(ordinal), path, line)


def _name_columns(top: Mapping[int, Row], separator: str, path: PathName, fields: Fields) -> tuple[list[str], int]:
    """The names of the columns, and the first line that can hold a document."""

    def count_known(row: Row) -> int:
        """A caption such as "Summary" may stand above the header, which has more names that are known."""
        names = [field_name(text) for text in row]
        return 0 if fields.lack(names) else max(1, len({*names} & {"title", *ID_NAMES, *TEXT_NAMES}))

    if header := find_header(top, count_known):
        return [field_name(heading) for heading in header.headings], header.last + 1
    pairs = list(dropwhile(lambda line: is_caption(top[line]), top))
    are_pairs = pairs and all(len(top[line]) > 1 and not cell(top[line], 2) for line in pairs)
    if separator == "\t" and fields == Fields() and are_pairs:  # The layout of MS MARCO and of TREC topics.
        return ["id", "text"], pairs[0] + (field_name(top[pairs[0]][0]) in ID_NAMES)
    widest = max(top, key=lambda line: count_texts(top[line]))
    raise QuartumError(str(fields.lack([field_name(text) for text in top[widest]])), path=path, line=widest)


def _document(values: Mapping[str, object], fields: Fields, ordinal: str | None, path: PathName, line: int) -> Document:
    def text_of(name: str | None) -> str:
        value = values.get(name) if name else None
        parts: list[Any] = value if isinstance(value, list) else [] if value is None else [value]
        if not all(isinstance(part, str) for part in parts):
            raise QuartumError(f"the field {name!r} is not text. Make it a string.", path=path, line=line)
        return "\n".join(parts).strip()

    if not (id := ordinal or text_of(fields.find_id(values))):
        raise QuartumError("there is no id. Give every record one, or none.", path=path, line=line)
    texts = fields.find_texts(values)
    text, title = "\n".join(filter(None, map(text_of, texts))), "" if "title" in texts else text_of("title")
    return Document(id, text, title, fields=other_fields(values, {fields.find_id(values), "title", *texts}))


def other_fields(values: Mapping[str, object], used: Container[str | None]) -> FieldValues:
    """The fields that can serve in filters. Those of an inner object are named as in `metadata.year`."""
    kept = []
    waiting = [(name, value) for name, value in values.items() if name and name not in used]
    for name, value in waiting:
        if isinstance(value, dict):
            waiting += [(f"{name}.{field_name(str(inner))}", item) for inner, item in value.items()]
            continue
        items = value if isinstance(value, list) else [value]
        texts = [_field_text(item) for item in items if item is not None and not isinstance(item, dict | list)]
        if 0 < sum(map(len, texts)) <= _LONGEST_FIELD:
            kept.append((name, tuple(filter(None, texts))))
    return FieldValues(kept)


def _field_text(value: object) -> str:
    is_whole_number = isinstance(value, float) and value.is_integer()  # As pandas has those of a column with gaps.
    text = str(value).lower() if isinstance(value, bool) else str(value).strip()
    return text.removesuffix(".0") if is_whole_number else text


def field_name(name: str) -> str:
    """A name in lower case, with underscores for its spaces and hyphens."""
    return "_".join(name.lower().replace("-", " ").split())
