"""The documents and queries of a search, from a folder or a file."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from quartum.base.errors import QuartumError
from quartum.formats.document import Document
from quartum.formats.records import Fields, read_records
from quartum.formats.store_folder import users_files
from quartum.formats.text import PathName, binary_kind, format_suffix, open_text

__all__ = ["MOST_BYTES", "Document", "read_documents", "read_queries", "too_large", "with_distinct_ids"]

MOST_BYTES = 1 << 30
MARKDOWN = (".md", ".markdown", ".mdx")
TEXT = ("", ".txt", ".text", ".rst", ".org", ".adoc", *MARKDOWN)
_NAMED_REPEATS = 5
_FRONT_MATTER = re.compile(r"---\n.*?\n---(?:\n|\Z)", re.DOTALL)
_TITLE_FIELD = re.compile(r"""^title: +(["']?)(?![>|])(.+)\1 *\n""", re.MULTILINE)
_HEADING = re.compile(r"\s*+(?:#+ (.*)|(.+)\n=+ *$)", re.MULTILINE)
_CLOSING_MARKS = re.compile(r" #++ *$")

OnSkip = Callable[[str], None]


def read_documents(
    path: PathName,
    *,
    encoding: str = "utf-8",
    id_field: str | None = None,
    text_fields: Sequence[str] = (),
    on_skip: OnSkip | None = None,
) -> Iterator[Document]:
    """A folder has a document in each file, unless it has BEIR's `corpus.jsonl`; a file has one to a line or row.

    A file of a folder that is not text is left out, and a line that names it goes to `on_skip`, or else to the log.
    """
    source, found = _in_beir_folder(path, "corpus"), False
    fields = Fields(id_field, (text_fields,) if isinstance(text_fields, str) else tuple(text_fields))
    if source.is_dir() or format_suffix(source) in MARKDOWN:
        if fields != Fields():
            raise QuartumError("text files have no fields. Name a JSON lines or CSV file.", path=path)
        documents = _read_files(source, encoding, on_skip or logging.getLogger("quartum").warning)
    else:
        if source.is_file() and source.stat().st_size > 2 * MOST_BYTES:  # JSON may spell a letter in twice its bytes.
            raise too_large(source)
        documents = with_distinct_ids(read_records(source, encoding, fields), source)
    for document in documents:
        found = True
        yield document
    if not found:
        raise QuartumError("it has no documents. Name text or Markdown files, JSON lines or CSV.", path=path)


def read_queries(path: PathName, *, encoding: str = "utf-8") -> dict[str, str]:
    """Texts by their ids, from a file in any layout that documents can have."""
    source = _in_beir_folder(path, "queries")
    records = with_distinct_ids(read_records(source, encoding, Fields()), source)
    if queries := {query.id: f"{query.title} {query.text}".strip() for query in records}:
        return queries
    raise QuartumError("it has no queries. Write one on each line.", path=source)


def with_distinct_ids(
    documents: Iterable[tuple[int | None, Document]], path: PathName | None = None
) -> Iterator[Document]:
    """Stops at the first repeated id, after reading on to name the next few. Each document comes with its line."""
    lines: dict[str, int | None] = {}
    repeats: list[str] = []
    for line, document in documents:
        if document.id in lines:
            repeats.append(repr(document.id) + (f" (lines {lines[document.id]} and {line})" if line else ""))
        elif not repeats:
            yield document
        lines.setdefault(document.id, line)
    if repeats:
        more = f" and {len(repeats) - _NAMED_REPEATS:,} more" if len(repeats) > _NAMED_REPEATS else ""
        raise QuartumError(f"repeated ids: {', '.join(repeats[:_NAMED_REPEATS])}{more}. Give each its own.", path=path)


def too_large(path: PathName | None = None) -> QuartumError:
    return QuartumError(f"an index holds up to {MOST_BYTES >> 30} GiB of text. Index it in parts.", path=path)


def _in_beir_folder(path: PathName, name: str) -> Path:
    files = Path(path, f"{name}.jsonl"), Path(path, f"{name}.jsonl.gz")
    return next((file for file in files if file.is_file()), Path(path))


def _read_files(source: Path, encoding: str, on_skip: OnSkip) -> Iterator[Document]:
    files = list(_walk(source, on_skip)) if source.is_dir() else [source]
    if sum(file.stat().st_size for file in files if file.is_file()) > MOST_BYTES:
        raise too_large(source)
    for file in files:
        if kind := binary_kind(file):
            on_skip(f"{file}: skipped, as it is {kind}.")
            continue
        try:
            with open_text(file, encoding) as stream:
                text = stream.read(MOST_BYTES + 1)
        except QuartumError as error:
            if file == source:
                raise
            on_skip(f"Skipped {error}")
            continue
        if "\0" in text:
            on_skip(f"{file}: skipped, as it is binary. If it is text, name its encoding with --encoding.")
            continue
        title, text = _take_title(text) if format_suffix(file) in MARKDOWN else ("", text)
        name = file.relative_to(source).as_posix() if source.is_dir() else file.name
        # A name in another encoding than the system's must still be its own id.
        yield Document(name.encode(errors="backslashreplace").decode(), text.strip(), title)


def _take_title(markdown: str) -> tuple[str, str]:
    """The opening heading, or else the title in the front matter, and the text without it."""
    front = _FRONT_MATTER.match(markdown)
    body = front.end() if front else 0
    if found := _HEADING.match(markdown, body):
        title = found[2] or _CLOSING_MARKS.sub("", found[1])
    elif found := _TITLE_FIELD.search(markdown, 0, body):
        title = found[2]
    else:
        return "", markdown
    return title.strip(), markdown[: found.start()] + markdown[found.end() :]


def _walk(folder: Path, on_skip: OnSkip) -> Iterator[Path]:
    """Text files in the order of their names, leaving out hidden ones and Quartum's own stores."""
    for file in users_files(folder, lambda error: on_skip(f"{error.filename}: cannot read it.")):
        if format_suffix(file) in TEXT and file.is_file():
            yield file
        else:
            on_skip(f"{file}: skipped, as it is not a text or Markdown file.")
