import gzip
import io
import zipfile

import pytest

from quartum.formats.file_kinds import FileKind, file_kind


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in members.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return data.getvalue()


FILES = {
    FileKind.PDF: b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n",
    FileKind.XLS: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504),
    FileKind.XLSX: zipped({"xl/workbook.xml": "<workbook/>"}),
    FileKind.DOCX: zipped({"word/document.xml": "<document/>"}),
    FileKind.ODS: zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}),
    FileKind.ZIP: zipped({"glove.txt": "the 0.1 0.2"}),
    FileKind.GZIP: gzip.compress(b"walk"),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_is_known_by_its_bytes_and_not_its_name(tmp_path, kind):
    (tmp_path / "table.csv").write_bytes(FILES[kind])
    assert file_kind(tmp_path / "table.csv") is kind


def test_a_workbook_that_is_cut_short_is_a_zip(tmp_path):
    (tmp_path / "book.xlsx").write_bytes(FILES[FileKind.XLSX][:-30])
    assert file_kind(tmp_path / "book.xlsx") is FileKind.ZIP


@pytest.mark.parametrize("text", ["", "PK,PKs\n", "PAR1,PAR2\n", "BZh\n", "%PDF is a format\n"])
def test_text_has_no_kind(tmp_path, text):
    (tmp_path / "words.pdf").write_text(text)
    assert file_kind(tmp_path / "words.pdf") is None


def test_a_folder_and_a_missing_file_have_no_kind(tmp_path):
    assert file_kind(tmp_path) is None
    assert file_kind(tmp_path / "absent") is None
