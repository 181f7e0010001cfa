"""Edits to a workbook move nothing, and lose nothing of the user's."""

import io
import zipfile
from pathlib import Path

import pytest
import xlsxwriter
from openpyxl import load_workbook
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from quartum import Table
from quartum.formats.table_sheet import Tint

from .edited import VERBS, User, as_workbook

SAMPLES = Path(__file__).parent / "workbooks"
ROWS = [["lemma", "V;PST", "V;PTCP", "V;3;SG"], *([verb, f"{verb}ed", f"{verb}ed", f"{verb}s"] for verb in VERBS)]
ROLES = ("lemma", "forms")
BLUE = PatternFill("solid", fgColor="FF00B0F0")


def sheet_of(data):
    return load_workbook(io.BytesIO(data)).worksheets[0]


def saved(sheet):
    sheet.parent.save(stream := io.BytesIO())
    return stream.getvalue()


def values(sheet, area):
    return [cell.value for row in sheet[area] for cell in row]


def written(prepare):
    """The rows as Excel would save them, with all that `prepare` adds."""
    with xlsxwriter.Workbook(stream := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet("Verbs")
        for index, row in enumerate(ROWS):
            sheet.write_row(index, 0, row)
        prepare(book, sheet)
    return stream.getvalue()


def test_nothing_moves():
    def prepare(book, sheet):
        sheet.write_formula("D6", '=A6&"s"', value="helps")
        sheet.write_comment("B7", "ask again")
        sheet.data_validation("D2:D15", {"validate": "length", "criteria": ">", "value": 2})
        sheet.merge_range("A17:D18", "Source: my own notes")
        sheet.autofilter("A1:D15")
        book.add_worksheet("Sums").write_formula("A1", "=Verbs!D9")

    data = written(prepare)
    user = User(data).remove_word("jump").remove_column("V;PTCP").add_word({"lemma": "talk"}).add_column("V;GER")
    sheet = sheet_of(downloaded := user.set("walk", "V;GER", "walking").download(guesses=True, tints=False))
    assert values(sheet, "A1:E1") == ["lemma", "V;PST", None, "V;3;SG", "V;GER"]
    assert values(sheet, "A3:E3") == [None] * 5
    assert values(sheet, "A19:E19") == ["talk", "talked", None, "talks", "talking"]
    assert (sheet["D6"].value, sheet["B7"].comment.text, str(sheet.merged_cells)) == ('=A6&"s"', "ask again", "A17:D18")
    assert (str(sheet.data_validations.dataValidation[0].sqref), sheet.auto_filter.ref) == ("D2:D15", "A1:E15")
    before, after = (zipfile.ZipFile(io.BytesIO(one)).read("xl/worksheets/sheet2.xml") for one in (data, downloaded))
    assert before == after
    assert list(User(downloaded).rows[-1].values()) == ["talk", "talked", "talks", "talking"]


@pytest.mark.parametrize(
    ("corrections", "texts", "merged"),
    [
        ({"V;PST": "walkt"}, ["walkt", "walked"], ""),
        ({"V;PTCP": "walken"}, ["walked", "walken"], ""),
        ({"V;PST": "walkt", "V;PTCP": "walken"}, ["walkt", "walken"], ""),
        ({"V;PST": "walkt", "V;PTCP": "walkt"}, ["walkt", None], "B2:C2"),
    ],
)
def test_a_corrected_merged_cell_is_in_the_file(corrections, texts, merged):
    user = User(as_workbook(ROWS, lambda sheet: sheet.merge_cells("B2:C2")))
    for heading, text in corrections.items():
        user.set("walk", heading, text)
    sheet = sheet_of(user.download())
    assert (values(sheet, "B2:C2"), str(sheet.merged_cells)) == (texts, merged)
    assert User(user.download()).rows == user.rows


def test_a_removed_row_leaves_what_it_shared_with_others():
    rows = [["lemma", "class", "past"], ["walk", 1, "walked"], ["jump", "", "jumped"], ["sing", 2, "sang"]]
    user = User(as_workbook(rows, lambda sheet: sheet.merge_cells("B2:B3"))).remove_word("walk")
    assert values(sheet_of(user.set("sing", "class", "3").download()), "B2:B4") == [None, 1, 3]


def excel_table(book, sheet):
    sheet.add_table("A1:D15", {"name": "Verbs", "columns": [{"header": heading} for heading in ROWS[0]]})
    book.add_worksheet("Sums").write_formula("A1", "=COUNTA(Verbs[lemma])")


def test_an_excel_table_follows_its_header_and_grows():
    user = User(written(excel_table)).rename_column("V;PST", "past").remove_column("V;PTCP").add_column("V;GER")
    sheet = sheet_of(user.add_word({"lemma": "talk"}).rename_column("lemma", "verb").download())
    table = sheet.tables["Verbs"]
    assert table.column_names == values(sheet, "A1:E1") == ["lemma", "past", "Column1", "V;3;SG", "V;GER"]
    assert table.ref == table.autoFilter.ref == "A1:E16"
    assert user.misfits == [
        ("Rename lemma to verb", "cell A1 is a heading that formulas name. Change it in the spreadsheet.")
    ]


def test_an_edit_that_would_break_a_formula_is_listed_and_blocks_no_download():
    data = written(lambda _, sheet: sheet.write_array_formula("D2:D3", '{=A2:A3&"s"}', value="walks"))
    user = User(data).set("walk", "V;3;SG", "x").remove_word("jump").remove_column("V;3;SG").set("kick", "V;PST", "y")
    assert [why.partition(" is ")[2][:24] for _, why in user.misfits] == ["part of an array formula"] * 3
    assert User(user.download()).rows == user.rows == User(data).set("kick", "V;PST", "y").rows


def marks(sheet):
    """The colour and the comment of each cell that has either."""
    cells = (cell for row in sheet.iter_rows() for cell in row if cell.comment or cell.fill.patternType)
    return {one.coordinate: (one.fill.fgColor.rgb[2:], one.comment.text if one.comment else "") for one in cells}


@pytest.fixture(scope="module")
def marked():
    """Typos in B3, in the user's blue B5 and in B7, and a gap in D9."""

    def prepare(sheet):
        sheet["B3"], sheet["B5"], sheet["B7"], sheet["D9"] = "jumpde", "lokoed", "wroked", None
        sheet["B5"].fill = sheet["C6"].fill = BLUE
        sheet["B5"].comment = Comment("ask again", "me")

    data = User(as_workbook(ROWS, prepare)).download(guesses=True, suspects=True)
    found = marks(sheet_of(data))
    assert (found["B3"][0], found["D9"][0]) == (Tint.RED, Tint.GREEN)
    assert "slip" in found["B5"][1]
    return data


THE_USERS = {"B5": ("00B0F0", "ask again"), "C6": ("00B0F0", "")}


def test_a_mended_suspect_loses_our_mark(marked):
    sheet = sheet_of(marked)
    sheet["B3"], sheet["B5"] = "jumped", "looked"
    user = User(saved(sheet)).set("work", "V;PST", "worked")
    found = marks(sheet_of(user.download(suspects=True)))
    assert found.pop("D9")[0] == Tint.GREEN  # It is still a guess.
    assert found == THE_USERS
    assert marks(sheet_of(user.set("pull", "V;3;SG", "pulls").download(suspects=True))) == THE_USERS
    assert marks(sheet_of(Table(saved(sheet)).to_bytes(suspects=[]))).keys() == {"D9", *THE_USERS}


def test_a_download_without_tints_has_none_of_ours(marked):
    assert marks(sheet_of(User(marked).download(tints=False))) == THE_USERS
    assert marks(sheet_of(User(marked).download(suspects=True))) == marks(sheet_of(marked))


@pytest.mark.parametrize("name", ["verbs.ods", "verbs.xls", "marked-by-0.1.xlsx"])
def test_other_workbooks_take_edits(name):
    user = User((SAMPLES / name).read_bytes())
    lemma, cell = (next(one.heading for one in user.table.grid.columns.values() if one.role == role) for role in ROLES)
    user.set(0, cell, "changed").remove_word(1).add_word({lemma: "new", cell: "newed"})
    downloaded = user.download(tints=False)
    assert User(downloaded).rows == user.rows
    assert not any(colour in set(Tint) or "Quartum" in note for colour, note in marks(sheet_of(downloaded)).values())
