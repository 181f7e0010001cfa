import io
import shutil
import zipfile
from contextlib import suppress
from datetime import date, datetime, time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from quartum import QuartumError, Table
from quartum.formats.tables import read_sheets
from quartum.language.entries import Inflection, Suspect

FILES = Path(__file__).parent / "workbooks"
VERBS = [["lemma", "V;PST"], ["walk", "wlaked"], ["talk"], ["jump"]]


def book_of(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def test_fills_are_tinted_and_explained_and_the_rest_is_kept():
    book = book_of(About=[["Collected", 2020], ["Total", "=1+1"]], Verbs=VERBS)
    book["Verbs"]["A1"].font = Font(bold=True)
    book["Verbs"]["B2"].comment = Comment("heard once", "Ann")
    table = Table(saved(book))
    assert table.notes == ["Read sheet 'Verbs', not 'About' (see --sheet)."]
    filled = [
        Inflection("talk", "V;PST", "talked", 0.95, "walk : walked :: talk : talked", (("talkt", 0.05),)),
        Inflection("jump", "V;PST", "jumped", 0.3, ""),
    ]
    suspects = [Suspect("walk", "V;PST", "wlaked", "walked", 0.9, "")]
    once = table.to_bytes(filled=filled, suspects=suspects)
    after = load_workbook(io.BytesIO(Table(once).to_bytes(suspects=suspects)))
    verbs = after["Verbs"]
    assert [cell.value for cell in verbs["B"]] == ["V;PST", "wlaked", "talked", "jumped"]
    assert len({cell.fill.fgColor.rgb for cell in verbs["B"]}) == 4
    assert "walk : walked :: talk : talked\nOr: talkt (5%)" in verbs["B3"].comment.text
    assert verbs["B2"].comment.text.startswith("heard once")
    assert verbs["B2"].comment.text.count("slip for walked") == 1
    assert verbs["A1"].font.bold
    assert after["About"]["B2"].value == "=1+1"


@pytest.mark.parametrize("form", ["=x", "+x", "-x", "#N/A", "007", "<r>a</r>"])
@pytest.mark.parametrize(
    "data", [saved(book_of(Verbs=VERBS)), b"lemma,V;PST\nwalk,walked\ntalk,\n"], ids=["xlsx", "csv"]
)
def test_forms_stay_text(form, data, tmp_path):
    Table(data).write(tmp_path / "out.xlsx", filled=[Inflection("talk", "V;PST", form, 1.0, "")])
    cell = load_workbook(tmp_path / "out.xlsx").active["B3"]
    assert (cell.value, cell.data_type) == (form, "s")


def test_values_that_a_spreadsheet_retyped_are_words():
    table = Table(saved(book_of(Nouns=[["lemma", "N;PL"], [True, "trues"], [7, "7s"], ["007", "007s"]])))
    assert [entry.lemma for entry in table.entries] == ["true", "7", "007"]


def test_formulas_are_not_gaps_and_merged_cells_share_their_text():
    rows = [["Verbs"], ["lemma", "V;PST", "V.PTCP"], ["walk", "walked"], ["talk", '=A4&"ed"', "-"]]
    book = book_of(Verbs=rows)
    book["Verbs"].merge_cells("A1:C1")
    book["Verbs"].merge_cells("B3:C3")
    assert Table(saved(book)).entries == [("walk", "V;PST", "walked"), ("walk", "V.PTCP", "walked")]


def test_a_sheet_is_chosen_by_name():
    data = saved(book_of(Verbs=VERBS, Nouns=[["lemma", "N;PL"], [], ["cat", "cats"]]))
    assert [(slot.text, slot.line) for slot in Table(data, sheet="nouns").slots] == [("cats", 3)]
    with pytest.raises(QuartumError, match="It has 'Verbs', 'Nouns'"):
        Table(data, sheet="Adverbs")


def test_a_far_empty_cell_costs_nothing():
    book = book_of(Verbs=VERBS)
    book["Verbs"]["XFD1048576"].font = Font(bold=True)
    assert len(Table(saved(book)).entries) == 3


def test_a_sheet_is_written_as_csv(tmp_path):
    Table(saved(book_of(Verbs=VERBS))).write(tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8-sig") == "lemma,V;PST\nwalk,wlaked\ntalk,\njump,\n"


def rewritten(data, old, new):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return stream.getvalue()


@pytest.mark.parametrize("area", ["C1:XFD1048576", "C:XFD"])
def test_a_vast_merged_range_costs_nothing(area):
    merge = f'</sheetData><mergeCells><mergeCell ref="{area}"/></mergeCells>'.encode()
    assert len(Table(rewritten(saved(book_of(Verbs=VERBS)), b"</sheetData>", merge)).entries) == 3


def test_a_correction_to_any_cell_of_a_merged_range_shows():
    book = book_of(Verbs=[["lemma", "V;PST", "V.PTCP"], ["walk", "wlaked"], ["talk", "talked", "talked"]])
    book["Verbs"].merge_cells("B2:C2")
    after = Table(Table(saved(book)).corrected({1: "walked"}).to_bytes())
    assert [entry.form for entry in after.entries] == ["walked", "walked", "talked", "talked"]


def test_numbers_and_dates_are_read_as_text():
    values = [7, 0.1 + 0.2, date(2024, 1, 15), datetime(2024, 1, 15, 9, 30), time(9, 30), False]
    for epoch in (WINDOWS_EPOCH, MAC_EPOCH):
        book = book_of(Values=[values])
        book.epoch = epoch
        [sheet] = read_sheets(io.BytesIO(saved(book)), "utf-8", "values")
        assert sheet.rows == [["7", "0.3", "2024-01-15", "2024-01-15 09:30:00", "09:30:00", "false"]]


@pytest.mark.parametrize(("name", "computed"), [("verbs.xls", "-"), ("verbs.ods", "sautéed")])
def test_other_workbooks_are_read_and_written_as_xlsx(name, computed, tmp_path):
    """LibreOffice saved both. In .xls it stores 0 for the text of a formula, which is no form."""
    table, notes = Table.read(FILES / name), []
    assert [(slot.lemma, slot.text, slot.line) for slot in table.slots] == [
        ("walk", "walked", 4),
        ("talk", "", 5),
        ("sauté", computed, 6),
    ]
    table.write(tmp_path / "out.xlsx", filled=[Inflection("talk", "V;PST", "talked", 1.0, "")], on_note=notes.append)
    after = load_workbook(tmp_path / "out.xlsx")
    assert [cell.value for cell in after["About"][1]] == ["Collected", datetime(2024, 1, 15), 7]
    assert (after["Verbs"]["C5"].value, after["Verbs"]["C5"].fill.fgColor.rgb) == ("talked", "FFD5EFD9")
    assert "To keep formulas and styles" in notes[0]


@pytest.mark.parametrize("name", ["verbs.xls", "verbs.ods"])
def test_their_merged_cells_are_no_gaps(name):
    table = Table.read(FILES / name, sheet="Merged")
    assert [entry.form for entry in table.entries] == ["walked", "walked", "tlaked", "tlaked"]
    after = load_workbook(io.BytesIO(table.corrected({3: "talked"}).to_bytes()))["Merged"]
    assert (after["E6"].value, sorted(map(str, after.merged_cells))) == ("talked", ["E5:F5", "E6:F6"])


@pytest.mark.parametrize("name", ["errors.xls", "errors.ods"])
@pytest.mark.parametrize("target", ["out.xlsx", "out.csv"])
def test_their_errors_and_empty_formulas_are_no_gaps_and_no_forms(name, target):
    table = Table.read(FILES / name)
    known = [("walk", "walked"), ("jump", "jumped"), ("ice skate", "ice  skatedout")]
    assert [(lemma, form) for lemma, _, form in table.entries] == [*known, ("pull", "")]
    guesses = [Inflection(slot.lemma, slot.features, "new", 1.0, "") for slot in table.slots]
    after = Table(table.to_bytes(filled=guesses, name=target))
    assert [slot.text for slot in after.slots if slot.lemma in ("talk", "look")] == ["#N/A", "#DIV/0!"]
    assert [(lemma, form) for lemma, _, form in after.entries if form] == [*known, ("pull", "new")]


@given(st.integers(512, 5600), st.binary(min_size=1, max_size=4))
def test_a_damaged_xls_file_is_read_or_refused(place, noise):
    data = (FILES / "errors.xls").read_bytes()
    with suppress(QuartumError):
        assert Table(data[:place] + noise + data[place + len(noise) :]).to_bytes().startswith(b"PK")


def test_an_old_workbook_under_a_new_name_is_not_replaced_by_its_values(tmp_path):
    path = shutil.copy(FILES / "verbs.xls", tmp_path / "verbs.xlsx")
    with pytest.raises(QuartumError, match="cannot be changed in place"):
        Table.read(path).write(path)


def zip_of(name):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(name, "lemma,V;PST")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.7\nwalk,walked\n", "this is a PDF, not a table"),
        (zip_of("verbs.csv"), "this is a zip archive, not a table. Unpack it"),
        (zip_of("word/document.xml"), "this is a Word document"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "password-protected or damaged"),
        ((FILES / "verbs.xls").read_bytes()[:3000], "password-protected or damaged"),
    ],
    ids=["pdf", "zip", "docx", "locked", "cut"],
)
def test_other_files_are_named(data, message):
    with pytest.raises(QuartumError, match=message):
        Table(data)


WHOLE = saved(book_of(Verbs=VERBS))


@given(st.integers(4, len(WHOLE) - 30))
def test_a_workbook_cut_short_is_refused(size):
    with pytest.raises(QuartumError, match="not a whole"):
        Table(WHOLE[:size])


@given(
    st.sampled_from(
        [b'r="B2"', b'r="2"', b't="inlineStr"', b't="s"', b"<v>1</v>", b'name="Verbs"', b"sheet1", b"<row"]
    ),
    st.sampled_from(
        [b"", b'r="B0"', b'r="ZZZZ9"', b'r="B99999999"', b't="d"', b't="b"', b's="99"', b"<v>99</v>", b"<"]
    ),
)
def test_damage_inside_a_workbook_is_refused_or_harmless(old, new):
    try:
        table = Table(rewritten(WHOLE, old, new))
        data = table.to_bytes(filled=[Inflection("talk", "V;PST", "talked\uffff", 1.0, "\x01")])
    except QuartumError:
        return
    assert ("talk", "V;PST", "talked\uffff") in Table(data).entries
