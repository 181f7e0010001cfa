"""A workbook is changed in place: whatever is not a written cell stays as it was."""

import io
import re
import zipfile
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from openpyxl import load_workbook
from PIL import Image

from quartum import Inflection, QuartumError, Suspect, Table
from quartum.formats.table_sheet import CellEdit, Tint
from quartum.formats.tables import read_sheets

SHEET, STYLES, NOTES, TYPES = "xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/comments1.xml", "[Content_Types].xml"
SHEET_LINKS, BOOK_LINKS = "xl/worksheets/_rels/sheet1.xml.rels", "xl/_rels/workbook.xml.rels"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
TALKED = [Inflection("talk", "V;PST", "talked", 0.95, "walk : walked :: talk : talked")]
SLIP = [Suspect("walk", "V;PST", "wlaked", "walked", 0.9, "")]


def verbs(decorate=lambda book, sheet: None):
    """B2 has a slip, and B3 is a gap."""
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Verbs")
        for row, texts in enumerate([["lemma", "V;PST"], ["walk", "wlaked"], ["talk"], ["jump", "jumped"]]):
            sheet.write_row(row, 0, texts)
        decorate(book, sheet)
    return stream.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return stream.getvalue()


def swapped(data, part, old, new):
    parts = parts_of(data)
    changed, times = re.subn(old.encode(), new.encode(), parts[part], flags=re.DOTALL)
    assert times
    return zipped(parts | {part: changed})


def with_link(data, links, kind, target):
    return swapped(data, links, "</Rel", f'<Relationship Id="x" Type="{kind}" Target="{target}"/></Rel')


def changed_parts(before, after):
    before, after = parts_of(before), parts_of(after)
    return {name for name in before | after if before.get(name) != after.get(name)}


def marked(data):
    return Table(data).to_bytes(filled=TALKED, suspects=SLIP)


def only_sheet(data):
    return read_sheets(io.BytesIO(data), "utf-8", "book")[0]


def opened(data):
    return load_workbook(io.BytesIO(data)).worksheets[0]


def children(data, part=SHEET):
    return [etree.QName(element).localname for element in etree.fromstring(parts_of(data)[part])]


def picture():
    stream = io.BytesIO()
    Image.new("RGB", (30, 20), "blue").save(stream, "PNG")
    return stream


def everything(book, sheet):
    book.add_worksheet("Lists").write_column("A1", [3, 1, 2])
    sheet.insert_textbox("H2", "Checked in May")
    sheet.add_sparkline("D2", {"range": "Lists!A1:A3"})
    sheet.data_validation("B2:B4", {"validate": "list", "source": "=Lists!$A$1:$A$3", "show_error": False})
    sheet.conditional_format("F2:F4", {"type": "data_bar", "data_bar_2010": True})
    sheet.insert_checkbox("C2", True)
    sheet.write_dynamic_array_formula("F2:F4", "=SORT(Lists!A1:A3)", None, 1)
    sheet.embed_image("C3", "a.png", {"image_data": picture()})
    sheet.insert_image("H10", "b.png", {"image_data": picture()})
    sheet.set_header("&L&G", {"image_left": "c.png", "image_data_left": picture()})
    sheet.insert_button("E6", {"caption": "Go"})
    sheet.write_comment("A2", "heard once")
    sheet.write("A4", "jump", book.add_format({"bg_color": "#00FFFF"}))


def test_all_but_the_written_cells_stays():
    before = verbs(everything)
    after = marked(before)
    assert changed_parts(before, after) == {SHEET, STYLES, NOTES, "xl/drawings/vmlDrawing1.vml"}

    def without_written(data):
        return re.sub(rb'<c r="B[23]".*?</c>| spans="[\d:]+"', b"", parts_of(data)[SHEET].partition(b"?>")[2].strip())

    assert without_written(after) == without_written(before)
    for section in ("fonts", "fills", "cellXfs", "dxfs", "extLst"):
        old, new = (etree.fromstring(parts_of(data)[STYLES]).findall(f"{{*}}{section}/*") for data in (before, after))
        assert list(map(etree.tostring, new[: len(old)])) == list(map(etree.tostring, old))
    old_shapes, new_shapes = (parts_of(data)["xl/drawings/vmlDrawing1.vml"] for data in (before, after))
    assert new_shapes.startswith(old_shapes.rpartition(b"</xml>")[0])
    assert len(set(re.findall(rb"_x0000_s\d+", new_shapes))) == 4
    assert Table(after).entries[1].form == "talked"


def test_plain_cells_change_the_sheet_alone():
    before = verbs(everything)
    after = Table(before).to_bytes(filled=TALKED, suspects=SLIP, plain=True)
    assert changed_parts(before, after) == {SHEET}
    assert Table(after).entries[1].form == "talked"


def test_no_edit_changes_no_byte():
    before = verbs(everything)
    assert Table(before).to_bytes(name="out.xlsx") == before


def test_the_drawing_of_new_notes_has_its_place_and_its_own_numbers():
    def decorate(book, sheet):
        sheet.add_table("A1:B4", {"columns": [{"header": "lemma"}, {"header": "V;PST"}]})
        sheet.set_header("&L&G", {"image_left": "c.png", "image_data_left": picture()})
        sheet.insert_textbox("H2", "Checked in May")
        book.add_worksheet().write_comment("A1", "other")

    before = verbs(decorate)
    after = marked(before)
    assert children(after)[-4:] == ["drawing", "legacyDrawing", "legacyDrawingHF", "tableParts"]
    assert changed_parts(before, after) & parts_of(before).keys() == {SHEET, SHEET_LINKS, STYLES, TYPES}
    ours = parts_of(after)["xl/drawings/vmlDrawing3.vml"]
    assert re.findall(rb'data="(\d+)"|_x0000_s(\d+)', ours) == [(b"2", b""), (b"", b"2049"), (b"", b"2050")]
    assert opened(after)["B3"].comment.text.startswith("Quartum: filled")


def test_controls_come_after_the_drawing_and_their_rows_are_not_the_sheets():
    control = '<AlternateContent xmlns="urn:mc"><Choice><controls><row>9</row></controls></Choice></AlternateContent>'
    after = marked(swapped(verbs(), SHEET, "</worksheet>", f"{control}</worksheet>"))
    assert children(after)[-2:] == ["legacyDrawing", "AlternateContent"]


def test_the_users_fills_and_notes_stay_under_our_marks():
    def decorate(book, sheet):
        sheet.write("B2", "wlaked", book.add_format({"bg_color": "#00FFFF"}))
        sheet.write_comment("B2", "Quartum: is it right?", {"author": "Ann"})

    before = verbs(decorate)
    after = marked(before)
    cell = opened(after)["B2"]
    assert (cell.fill.fgColor.rgb, cell.comment.author) == ("FF00FFFF", "Ann")
    assert cell.comment.text == "Quartum: is it right?\n\nQuartum: wlaked may be a slip for walked (typo, 90%). ▪"
    cleared = opened(only_sheet(after).render({(1, 1): CellEdit()}))["B2"]
    assert (cleared.fill.fgColor.rgb, cleared.comment.text) == ("FF00FFFF", "Quartum: is it right?")


def test_what_the_user_types_after_our_comment_stays():
    replied = swapped(marked(verbs()), NOTES, "talked ▪", "tal</t></r><r><t>ked ▪\nAnn: yes")
    assert opened(only_sheet(replied).render({(2, 1): CellEdit()}))["B3"].comment.text.strip() == "Ann: yes"


def test_a_threaded_comment_is_left_alone():
    thread = b'<ThreadedComments><threadedComment ref="B2"><text>Sure?</text></threadedComment></ThreadedComments>'
    before = verbs(lambda book, sheet: sheet.write_comment("B2", "[Threaded comment] Sure?", {"author": "tc={1}"}))
    kind = "http://schemas.microsoft.com/office/2017/10/relationships/threadedComment"
    before = with_link(zipped(parts_of(before) | {"xl/thread.xml": thread}), SHEET_LINKS, kind, "../thread.xml")
    after = Table(before).to_bytes(suspects=SLIP)
    assert changed_parts(before, after) == {SHEET, STYLES}
    assert opened(after)["B2"].fill.fgColor.rgb == "FF" + Tint.RED


def test_marking_again_piles_nothing_up():
    once = marked(verbs(everything))
    assert changed_parts(once, Table(once).to_bytes(suspects=SLIP)) == set()
    emptied = Table(once).corrected({1: ""}).to_bytes()
    again = parts_of(marked(emptied))
    assert again[STYLES] == parts_of(once)[STYLES]
    assert again[NOTES].count(b"<comment ") == again["xl/drawings/vmlDrawing1.vml"].count(b'"Note"') == 3


@pytest.mark.parametrize("made_by", ["this version", "0.1"])
def test_a_correction_clears_our_marks(made_by):
    if made_by == "0.1":
        data = (Path(__file__).parent / "workbooks" / "marked-by-0.1.xlsx").read_bytes()
    else:
        data = marked(verbs(lambda book, sheet: sheet.write_comment("B2", "heard once")))
    after = Table(data).corrected({0: "walked", 1: "talkt"}).to_bytes()
    sheet = opened(after)
    assert [sheet[place].fill.patternType for place in ("B2", "B3")] == [None, None]
    assert (sheet["B2"].comment.text, sheet["B3"].comment) == ("heard once", None)
    assert b"".join(parts_of(after).values()).count(b'ObjectType="Note"') == 1


@pytest.mark.parametrize("styled", ["cell", "row", "column"])
def test_a_filled_cell_keeps_the_style_that_it_showed(styled):
    def decorate(book, sheet):
        italic = book.add_format({"italic": True})
        sheet.set_column(1, 1, 20, italic if styled == "column" else book.add_format({"bold": True}))
        if styled == "row":
            sheet.set_row(2, None, italic)
        if styled == "cell":
            sheet.write_blank("B3", None, italic)

    cell = opened(marked(verbs(decorate)))["B3"]
    assert (cell.font.italic, cell.font.bold, cell.fill.fgColor.rgb) == (True, False, "FF" + Tint.GREEN)


def test_a_computed_form_is_given_and_stays():
    before = verbs(lambda book, sheet: sheet.write_formula("B4", '=A4&"ed"', None, "jumped"))
    after = marked(before)
    assert Table(after).entries[2] == ("jump", "V;PST", "jumped")
    assert b'<f>A4&amp;"ed"</f><v>jumped</v>' in parts_of(after)[SHEET]


@pytest.mark.parametrize("value", ["", "?", 0, "#REF!"])
def test_a_formula_with_no_form_is_no_gap(value):
    data = verbs(lambda book, sheet: sheet.write_formula("B3", "=Z9", None, value))
    assert [entry.lemma for entry in Table(data).entries] == ["walk", "jump"]
    assert Table(data).to_bytes(filled=TALKED) == data


def test_a_picture_or_the_range_of_an_array_is_no_gap():
    with_picture = verbs(lambda book, sheet: sheet.embed_image("B3", "a.png", {"image_data": picture()}))
    spilled = swapped(verbs(), SHEET, '<c r="B2".*?</c>', '<c r="B2"><f t="array" ref="B2:B3">Z1:Z2</f></c>')
    for data in (with_picture, spilled):
        assert all(entry.form for entry in Table(data).entries)
    with pytest.raises(QuartumError, match="B3 shares one formula with all of B2:B3"):
        Table(spilled).corrected({1: "talked"}).to_bytes()


def test_formulas_are_computed_again_on_opening():
    before = verbs(lambda book, sheet: book.add_worksheet().write_formula("A1", "=COUNTA(Verbs!B:B)", None, 3))
    before = swapped(before, "xl/workbook.xml", "<calcPr.*?/>", "<extLst/>")
    after = marked(before)
    assert children(after, "xl/workbook.xml")[-2:] == ["calcPr", "extLst"]
    assert b'fullCalcOnLoad="1"' in parts_of(after)["xl/workbook.xml"]


def test_a_correction_replaces_a_formula_unless_others_depend_on_its_text():
    first = '<c r="B2" t="str"><f t="shared" ref="B2:B4" si="0">A2&amp;"ed"</f><v>walked</v></c>'
    data = swapped(verbs(), SHEET, '<c r="B2".*?</c>', first)
    data = swapped(data, SHEET, '<c r="B4".*?</c>', '<c r="B4" t="str"><f t="shared" si="0"/><v>jumped</v></c>')
    chained = zipped(parts_of(data) | {"xl/calcChain.xml": b"<calcChain/>"})
    table = Table(with_link(chained, BOOK_LINKS, f"{LINKS}/calcChain", "calcChain.xml"))
    after = table.corrected({2: "leapt"}).to_bytes()
    assert [cell.value for cell in opened(after)["B"]] == ["V;PST", '=A2&"ed"', None, "leapt"]
    assert parts_of(after).keys() == parts_of(data).keys()
    assert b"calcChain" not in parts_of(after)[BOOK_LINKS]
    with pytest.raises(QuartumError, match="B2 shares one formula"):
        table.corrected({0: "went"}).to_bytes()


def test_the_suffix_decides_on_macros():
    macros = verbs(lambda book, sheet: book.add_vba_project(io.BytesIO(b"macros"), is_stream=True))
    notes = []
    as_xlsx = parts_of(Table(macros).to_bytes(filled=TALKED, name="out.xlsx", on_note=notes.append))
    assert b"spreadsheetml.sheet.main+xml" in as_xlsx[TYPES]
    assert b"macroEnabled" not in as_xlsx[TYPES]
    assert "xl/vbaProject.bin" not in as_xlsx
    assert b"vbaProject" not in as_xlsx[BOOK_LINKS] + as_xlsx[TYPES]
    assert "Left out the macros" in notes[0]
    assert parts_of(Table(macros).to_bytes(filled=TALKED, name="out.xlsm"))["xl/vbaProject.bin"] == b"macros"
    for source in (verbs(), b"talk\t\tV;PST\n"):
        assert b"macroEnabled" in parts_of(Table(source).to_bytes(name="out.xlsm"))[TYPES]


def test_rich_text_keeps_a_run_of_one_space_and_drops_its_readings():
    def decorate(book, sheet):
        sheet.write_rich_string("B4", "jumped", book.add_format({"bold": True}), " ", "up")

    before = swapped(verbs(decorate), "xl/sharedStrings.xml", "up</t></r>", "up</t></r><rPh><t>ジャンプ</t></rPh>")
    assert Table(marked(before)).entries[2].form == "jumped up"


def prefixed(data):
    parts = parts_of(data)
    for name, xml in parts.items():
        if f'xmlns="{MAIN}"'.encode() in xml:
            parts[name] = re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x=")
    return zipped(parts)


def strict(data):
    def renamed(xml):
        xml = xml.replace(MAIN.encode(), b"http://purl.oclc.org/ooxml/spreadsheetml/main")
        return xml.replace(LINKS.encode(), b"http://purl.oclc.org/ooxml/officeDocument/relationships")

    return zipped({name: renamed(xml) for name, xml in parts_of(data).items()})


def in_utf16(data):
    parts = parts_of(data)
    for name in (SHEET, "xl/sharedStrings.xml"):
        parts[name] = parts[name].decode().replace("UTF-8", "UTF-16").encode("utf-16")
    return zipped(parts)


WAYS = {
    "prefixes": prefixed,
    "strict": strict,
    "utf-16": in_utf16,
    "no references": lambda data: swapped(data, SHEET, r' r="\w+"', ""),
    "self-closed rows": lambda data: swapped(data, SHEET, "</sheetData>", '<row r="7"/><row/></sheetData>'),
    "indented": lambda data: swapped(data, SHEET, "><(?=row|c |/row)", ">\n  <!-- a -->\n  <"),
    "absolute targets": lambda data: swapped(data, BOOK_LINKS, 'Target="', 'Target="/xl/'),
    "no styles": lambda data: swapped(data, BOOK_LINKS, '<Relationship [^>]*styles.xml"/>', ""),
    "no fills": lambda data: swapped(data, STYLES, "<fills.*</fills>", ""),
}


@pytest.mark.parametrize("way", WAYS)
def test_however_it_was_written_it_gets_the_same_marks(way):
    before = WAYS[way](verbs())
    after = marked(before)
    assert [entry.form for entry in Table(after).entries] == ["wlaked", "talked", "jumped"]
    parts = parts_of(after)
    main = etree.QName(etree.fromstring(parts_of(before)[SHEET])).namespace
    sheet, styles, notes = (etree.fromstring(parts[name]) for name in (SHEET, max(filter(is_styles, parts)), NOTES))
    assert {etree.QName(one).namespace for root in (sheet, styles, notes) for one in root.iter()} == {main}
    style = styles.find("{*}cellXfs")[int(sheet.find(".//{*}c[@r='B3']").get("s"))]
    assert int(style.get("fillId")) >= 2
    assert styles.find("{*}fills")[int(style.get("fillId"))][0][0].get("rgb") == "FF" + Tint.GREEN
    assert [etree.QName(one).localname for one in styles][:3] == ["fonts", "fills", "borders"]
    assert [note.get("ref") for note in notes.iter("{*}comment")] == ["B2", "B3"]


@pytest.mark.parametrize("part", [SHEET, STYLES, NOTES, TYPES, BOOK_LINKS, "xl/workbook.xml", "xl/sharedStrings.xml"])
def test_an_emptied_part_is_reported_as_damage(part):
    with pytest.raises(QuartumError, match="not a whole workbook"):
        Table(swapped(marked(verbs()), part, r"\?>.*", "?>")).to_bytes(suspects=SLIP, name="out.xlsx")


def is_styles(name):
    return name.startswith("xl/styles")


TEXTS = st.lists(st.sampled_from(["a", " ", "\n", "\r", "\x01", "<&", "_x0041_", "_x0041", "=", "😀"])).map("".join)


@settings(max_examples=25)
@given(st.dictionaries(st.tuples(st.integers(0, 3), st.integers(0, 30)), TEXTS.filter(bool), max_size=6))
def test_written_texts_read_back_and_cells_stay_in_order(texts):
    sheet = only_sheet(verbs())
    after = sheet.render({place: CellEdit(text, Tint.GREEN, text) for place, text in texts.items()})

    def cells(rows):
        return {(row, column): text for row, line in enumerate(rows) for column, text in enumerate(line) if text}

    assert cells(only_sheet(after).rows) == cells(sheet.rows) | texts
    root = etree.fromstring(parts_of(after)[SHEET])
    for row in root.iter("{*}row"):
        references = [cell.get("r") for cell in row]
        assert references == sorted(references, key=lambda reference: (len(reference), reference))
    assert root.find("{*}dimension").get("ref") == opened(after).dimensions
