"""Chooses the reader for a file, by its first bytes and its name."""

import gzip
import io
import zlib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from enum import Enum
from typing import IO, cast

from quartum.base.errors import QuartumError, needs_extra
from quartum.formats.document import MOST_BYTES, Document
from quartum.formats.extraction.notebook import extract_notebook
from quartum.formats.extraction.outline import Extract
from quartum.formats.extraction.plain import MARKDOWN, PROSE, decode, extract_plain, not_text
from quartum.formats.file_kinds import FileKind, stream_kind
from quartum.formats.text import codec_name, format_suffix, is_gzip_name


class Format(Enum):
    """Each has the most megabytes that a file of it may have. Larger code and data are seldom meant for reading."""

    PROSE = "text", 256
    CODE = "code or data", 20
    HTML = "HTML", 50
    NOTEBOOK = "a notebook", 200
    PDF = "a PDF", 512
    WORD = "a Word document", 512


_BY_SUFFIX = {
    **dict.fromkeys((*PROSE, ".tex"), Format.PROSE),
    **dict.fromkeys((".html", ".htm", ".xhtml"), Format.HTML),
    ".ipynb": Format.NOTEBOOK,
    ".pdf": Format.PDF,
    ".docx": Format.WORD,
}
_LINED = (Format.PROSE, Format.CODE)
_OPENING_BYTES = 8192
_BY_KIND = {FileKind.PDF: Format.PDF, FileKind.DOCX: Format.WORD}
_REMEDIES = {
    **dict.fromkeys((FileKind.XLSX, FileKind.ODS), " Save it as CSV."),
    FileKind.XLS: " Save it as .docx, PDF or CSV, with no password.",
    FileKind.ODT: " Save it as .docx or PDF.",
    FileKind.GZIP: " Give it a name that ends in .gz.",
}


def named_format(name: str) -> Format:
    return _BY_SUFFIX.get(format_suffix(name), Format.CODE)


def is_one_document(name: str, kind: FileKind | None) -> bool:
    """Whether a file that is indexed alone is one document, and not one for each line or record."""
    is_lines = named_format(name) in _LINED and format_suffix(name) not in MARKDOWN
    return kind in _BY_KIND or not is_lines


def load_file(stream: IO[bytes], name: str, encoding: str, *, any_size: bool = False) -> tuple[bytes, Format]:
    """A file's bytes, unpacked, and its format. One that is binary or too large is refused before it is all read."""
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    try:
        source = cast(IO[bytes], gzip.GzipFile(fileobj=stream)) if is_gzip_name(name) else stream
        opening = source.read(_OPENING_BYTES)
        # Finding what a zip file holds takes a seek to its end, which under gzip may be any way off.
        source.seek(0)
        format = _find_format(stream_kind(source if source is stream else io.BytesIO(opening)), opening, name, encoding)
        description, megabytes = format.value
        most = MOST_BYTES if any_size and format in _LINED else megabytes << 20
        source.seek(0)
        # A read sets aside all the memory that it is asked for, so it is asked for a piece at a time.
        data = io.BytesIO()
        while size <= most and data.tell() <= most and (piece := source.read(1 << 20)):
            data.write(piece)
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise QuartumError("not a whole gzip file. Pack it again.") from None
    if max(size, data.tell()) > most:
        remedy = "Split it" + (", or name it with --also" if most < MOST_BYTES and format in _LINED else "")
        raise QuartumError(f"{description} of more than {most >> 20:,} MB. {remedy}.")
    return data.getvalue(), format


def _find_format(kind: FileKind | None, opening: bytes, name: str, encoding: str) -> Format:
    if kind in _BY_KIND:
        return _BY_KIND[kind]
    format = named_format(name)
    if kind and not (kind is FileKind.ZIP and format is Format.WORD):
        raise QuartumError(f"{kind}, not text.{_REMEDIES.get(kind, '')}")
    if format in _LINED and b"\0" in opening and not codec_name(encoding).startswith(("utf-16", "utf-32")):
        may_be_text = opening.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or (
            format is Format.PROSE and format_suffix(name)
        )
        raise not_text(encoding) if may_be_text else QuartumError("binary, not text.")
    return format


def make_document(data: bytes, name: str, format: Format, encoding: str) -> Document:
    text, title, sections = _extract(data, name, format, encoding)
    return Document(name, text, title, name, sections=sections)


def _extract(data: bytes, name: str, format: Format, encoding: str) -> Extract:
    with needs_extra("documents", "a reader"):  # The same words for each format, so that their files share a note.
        if format is Format.HTML:
            from quartum.formats.extraction.html import extract_html

            return extract_html(data, encoding)
        if format is Format.PDF:
            from quartum.formats.extraction.pdf import extract_pdf

            return extract_pdf(data)
        if format is Format.WORD:
            from quartum.formats.extraction.word import extract_word

            return extract_word(data)
    if format is Format.NOTEBOOK:
        return extract_notebook(data)
    return extract_plain(decode(data, encoding), format_suffix(name))
