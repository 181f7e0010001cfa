"""A table past a limit is refused before its rows are in memory, and one just within it is read."""

import gzip
import io
import zipfile
from pathlib import Path

import pytest

from quartum import QuartumError, Table
from quartum.formats import table_sheet, tables
from quartum.formats.table_text import TextSheet, new_text
from quartum.formats.workbook import ods, opening, package
from quartum.formats.workbook.converted import ConvertedSheet
from quartum.formats.workbook.creating import NewSheet, new_workbook
from quartum.formats.workbook.xlsx import XlsxSheet
from quartum.tables import limits

FILES = Path(__file__).parent / "workbooks"
WORDS = [f"w{first}{second}{third}" for first in "abcdefghij" for second in "abcdefghij" for third in "abcd"]
WIDE = [["Verbs"], ["lemma", "gloss", "V;PST", "V;PRS"], *([word, "to\nact", f"{word}ed", ""] for word in WORDS)]
LONG = [row for word in WORDS for row in ([word, f"{word}ed", "V;PST"], [word, "", "V;PRS"], ["", "", ""])]
TURNED = [["cell", "walk", "talk"], *([f"V;{number}", f"walk{number}", f"talk{number}"] for number in range(400))]
SAVERS = {"csv": lambda rows: new_text(rows, ","), "xlsx": lambda rows: new_workbook([NewSheet("Verbs", rows)], {})}


@pytest.fixture(params=SAVERS)
def save(request):
    return SAVERS[request.param]


def assert_refused_unread(monkeypatch, data, message, **options):
    monkeypatch.setattr(TextSheet, "__init__", lambda *_: pytest.fail("the text was read whole"))
    monkeypatch.setattr(XlsxSheet, "rows", property(lambda _: pytest.fail("the sheet was read whole")))
    with pytest.raises(QuartumError, match=message):
        Table(data, **options)


@pytest.mark.parametrize("rows", [WIDE, LONG, TURNED], ids=["wide", "long", "turned"])
def test_forms_and_gaps(rows, save, monkeypatch):
    assert len(Table(save(rows), max_slots=800).slots) == 800
    assert_refused_unread(monkeypatch, save(rows), "799 forms and gaps at most", max_slots=799)


def test_only_the_sheet_that_is_read_counts():
    data = new_workbook([NewSheet("Few", WIDE[:4]), NewSheet("Many", WIDE)], {})
    assert len(Table(data, max_slots=10).slots) == 4
    with pytest.raises(QuartumError, match="10 forms and gaps"):
        Table(data, sheet="many", max_slots=10)


def test_columns(save, monkeypatch):
    rows = [["lemma", *(f"V;{number}" for number in range(5000))], ["walk", "walked"]]
    assert_refused_unread(monkeypatch, save(rows), "5,000 columns at most")


def test_different_cells(save, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 100)
    monkeypatch.setattr(limits, "STRETCH", 20)
    rows = [[word, f"{word}s", tags] for number, word in enumerate(WORDS) for tags in (f"V;{number}", f"v;{number}")]
    assert len(Table(save(rows[:200])).slots) == 200
    assert_refused_unread(monkeypatch, save(rows[:201]), "100 different cells at most")


def test_the_span_of_a_sheet(monkeypatch):
    monkeypatch.setattr(table_sheet, "MAX_SPAN", 1000)
    with pytest.raises(QuartumError, match="spans more than 1,000 cells"):
        Table(SAVERS["xlsx"](WIDE))
    assert_refused_unread(monkeypatch, SAVERS["xlsx"](WIDE), "spans more than 1,000 cells", max_slots=1000)


@pytest.mark.parametrize("name", ["verbs.csv", "verbs.csv.gz"])
def test_bytes(name, tmp_path, monkeypatch):
    data = new_text(WIDE, ",")
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    monkeypatch.setattr(tables, "MAX_BYTES", len(data))
    assert len(Table.read(tmp_path / name).slots) == 800
    monkeypatch.setattr(tables, "MAX_BYTES", len(data) - 1)
    with pytest.raises(QuartumError, match="MB at most"):
        Table.read(tmp_path / name)


@pytest.mark.parametrize("repeat", [b"rows", b"columns"])
def test_a_value_repeated_across_an_ods_sheet(repeat, monkeypatch):
    monkeypatch.setattr(table_sheet, "MAX_SPAN", 1000)
    opening_tag = b"<table:table-row " if repeat == b"rows" else b"<table:table-cell "
    with zipfile.ZipFile(FILES / "errors.ods") as source, zipfile.ZipFile(stream := io.BytesIO(), "w") as target:
        target.writestr("mimetype", source.read("mimetype"))
        repeated = opening_tag + b'table:number-%s-repeated="1001" ' % repeat
        target.writestr("content.xml", source.read("content.xml").replace(opening_tag, repeated, 1))
    with pytest.raises(QuartumError, match="'Verbs' spans more than 1,000 cells"):
        Table(stream.getvalue())


def test_an_ods_file_is_refused_from_its_first_rows(monkeypatch):
    data = (FILES / "errors.ods").read_bytes()
    monkeypatch.setattr(ods, "PREVIEW_ROWS", 2)
    assert len(Table(data, max_slots=7).slots) == 7
    monkeypatch.setattr(ConvertedSheet, "rows", property(lambda _: pytest.fail("the sheet was read whole")))
    with pytest.raises(QuartumError, match="6 forms and gaps at most"):
        Table(data, max_slots=6)


def test_the_bytes_of_an_xls_file(monkeypatch):
    data = (FILES / "verbs.xls").read_bytes()
    monkeypatch.setattr(opening, "MAX_XLS_BYTES", len(data))
    assert len(Table(data).slots) == 3
    monkeypatch.setattr(opening, "read_xls", lambda *_: pytest.fail("it was read"))
    with pytest.raises(QuartumError, match=r"an \.xls file may have"):
        Table(data + b"\0")


def test_pictures_have_a_limit_of_their_own(monkeypatch):
    def with_part(name, megabytes):
        stream = io.BytesIO(SAVERS["xlsx"](WIDE[:4]))
        with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(name, b" " * (megabytes << 20))
        return stream.getvalue()

    monkeypatch.setattr(package, "MAX_XML_BYTES", 1 << 20)
    monkeypatch.setattr(package, "MAX_UNPACKED_BYTES", 2 << 20)
    assert len(Table(with_part("xl/media/image1.png", 1)).slots) == 4
    assert_refused_unread(monkeypatch, with_part("xl/worksheets/sheet2.xml", 1), "sheets unpack to more than 1 MB")
    assert_refused_unread(monkeypatch, with_part("xl/media/image1.png", 2), "unpacks to more than 2 MB")
