"""A PDF's text by page, with its bookmarks as headings."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from ctypes import c_ushort
from threading import Lock
from unicodedata import normalize

import pypdfium2 as pdfium

from quartum.base.errors import QuartumError
from quartum.formats.extraction.headings import Heading
from quartum.formats.extraction.outline import Extract, Outline
from quartum.formats.extraction.plain import add_headed_text

_ONE_AT_A_TIME = Lock()  # PDFium is not safe for threads, even on different files.
_PROTECTED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
_NO_TEXT = re.compile("[\0\r]")
# PDFium joins two lines where the first ends in a hyphen, and leaves one of these in its place.
_BREAK = re.compile("[\x02\ufffe]")
_WORD = re.compile(r"[\w\x02\ufffe]+")
# TeX draws an accent and its letter apart. Before a consonant, `´` is more likely an apostrophe.
_LOOSE_ACCENT = re.compile(r"([¨ˆ˜ˇ˘˙˚˝]|´(?=[aeiıouyAEIOUY])|(?<=\w)`(?=[aeiıou]))([A-Za-zı])")
_SPACING_ACCENTS = {"`": "\u0300", "ˆ": "\u0302", "ˇ": "\u030c"}  # Unicode decomposes the others.
_LONGEST_RUNNING_HEAD = 80


def extract_pdf(data: bytes) -> Extract:
    try:
        with _ONE_AT_A_TIME, closing(pdfium.PdfDocument(data)) as pdf:
            extract = _read(pdf)
    except pdfium.PdfiumError as error:
        if error.err_code in _PROTECTED:
            raise QuartumError("a PDF that needs a password. Save a copy without one.") from None
        raise QuartumError("not a whole PDF. Save or download it again.") from None
    if not extract.text:
        raise QuartumError("a PDF with no text, such as a scan. Add text with an OCR program, such as OCRmyPDF.")
    return extract


def _read(pdf: pdfium.PdfDocument) -> Extract:
    bookmarks: defaultdict[int | None, list[tuple[int, str]]] = defaultdict(list)
    for bookmark in pdf.get_toc():
        if target := bookmark.get_dest():
            bookmarks[target.get_index()].append((bookmark.level, _if_whole(bookmark.get_title)))
    outline = Outline(_if_whole(lambda: pdf.get_metadata_value("Title")))
    pages = (_NO_TEXT.sub("", _page_text(pdf, number)).strip() for number in range(len(pdf)))
    for number, text in enumerate(_mend_breaks([_LOOSE_ACCENT.sub(_join_accent, page) for page in pages])):
        outline.turn_page(number + 1)
        add_headed_text(outline, text and text + "\n\n", _find_bookmarks(text, bookmarks[number]))
    return outline.finish()


def _page_text(pdf: pdfium.PdfDocument, number: int) -> str:
    """pypdfium2's own call recurses once for each unknown character at the page's ends, and so can overflow."""
    with closing(pdf[number]) as page, closing(page.get_textpage()) as characters:
        count = characters.count_chars()
        units = (c_ushort * (2 * count + 1))()
        pdfium.raw.FPDFText_GetText(characters, 0, count, units)
    return bytes(units).decode("utf-16-le", "ignore")


def _mend_breaks(pages: list[str]) -> list[str]:
    """Joins `inter-national`. `well-known` keeps its hyphen if the document has only its halves as words."""
    known = {word for page in pages for word in _WORD.findall(page.lower())}

    def mended(word: re.Match[str]) -> str:
        halves = _BREAK.split(word[0].lower())
        is_compound = "".join(halves) not in known and known.issuperset(halves)
        return _BREAK.sub("-" if is_compound else "", word[0])

    return [_WORD.sub(mended, page) if _BREAK.search(page) else page for page in pages]


def _if_whole(get_title: Callable[[], str]) -> str:
    try:
        return get_title()
    except UnicodeError:
        return ""


def _join_accent(found: re.Match[str]) -> str:
    mark = _SPACING_ACCENTS.get(found[1]) or normalize("NFKD", found[1])[-1]
    letter = normalize("NFC", found[2].replace("ı", "i") + mark)
    return letter if len(letter) == 1 else found[0]


def _find_bookmarks(text: str, bookmarks: list[tuple[int, str]]) -> Iterator[Heading]:
    """Each is at the next line that ends with its title, or else right after the one before."""
    at = 0
    for level, title in bookmarks:
        spelled = r"\s*".join(map(re.escape, title.split()[:30]))
        found = re.compile(spelled + " *$", re.MULTILINE | re.IGNORECASE).search(text, at) if spelled else None
        start, end = (max(at, text.rfind("\n", 0, found.start()) + 1), found.end()) if found else (at, at)
        is_below_running_head = not at and start < _LONGEST_RUNNING_HEAD and text.count("\n", 0, start) == 1
        yield Heading(0 if is_below_running_head else start, end, level, title)
        at = end
