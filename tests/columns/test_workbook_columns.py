from datetime import datetime, time

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900


def book_of(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def completed(transform, book, sheet="Sheet"):
    book.save("t.xlsx")
    done = transform("t.xlsx", "-o", "out.xlsx")
    assert done.status == 0, done.notes
    return load_workbook("out.xlsx")[sheet]


@pytest.mark.parametrize("epoch", [CALENDAR_WINDOWS_1900, CALENDAR_MAC_1904])
@pytest.mark.parametrize(
    "rows",
    [
        [[datetime(2024, 1, 15), "January"], [datetime(2021, 7, 24), "July"]],
        [["15.01.2024", datetime(2024, 1, 15)], ["24.07.2021", datetime(2021, 7, 24)]],
        [["at 14:30", time(14, 30)], ["at 09:15", time(9, 15)]],
        [[3.14659, 3.15], [-2.71828, -2.72]],
        [["A-1042", 1042], ["B-77", 77], ["C-007", "007"], ["D-1234567890123456789", "1234567890123456789"]],
        [[7, "007"], [120, "120"]],
    ],
)
def test_results_are_of_the_type_and_format_of_the_example(transform, rows, epoch):
    book = book_of([["given", "wanted"], rows[0], *(row[:1] for row in rows[1:])])
    book.epoch, book.active["B3"].font = epoch, Font(bold=True)
    sheet = completed(transform, book)
    assert [list(row) for row in sheet.values][1:] == rows
    assert (sheet["B3"].number_format, sheet["B3"].font.bold) == (sheet["B2"].number_format, True)


def test_formulas_stay_and_no_result_becomes_one(transform):
    book = book_of([["text", "value"], ["a:one", "one"], ["b:two", '=""'], ["c:=1+2"], ["d:four"], ["e:five"]])
    book.active.merge_cells("A5:B5")
    sheet = completed(transform, book)
    found = [(cell.value, cell.data_type) for cell in sheet["B"][2:]]
    assert found == [('=""', "f"), ("=1+2", "s"), (None, "n"), ("five", "s")]


def test_the_sheet_is_the_one_where_a_column_follows(transform):
    book = book_of([["topic", "remark"], ["pay", "monthly"], ["leave"]])
    staff = book.create_sheet("Staff")
    for row in (["name", "first"], ["John Smith", "John"], ["Mary Jones"]):
        staff.append(row)
    assert completed(transform, book, "Staff")["B3"].value == "Mary"
    assert "name the file to write" in transform("t.xlsx").notes


def test_text_becomes_a_workbook_of_text(transform):
    transform("-o", "out.xlsx", table="text,value\na:one,one\nb:=1+2,\nc:007,\n")
    cells = load_workbook("out.xlsx").active["B"][2:]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+2", "s"), ("007", "s")]
