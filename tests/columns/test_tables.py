"""`quartum transform` on CSV and TSV. In the tables, what stands «so» is a gap, and the result that it should get."""

import gzip
import json
import re
import tracemalloc
import unicodedata
from pathlib import Path

import pytest

from quartum.columns import survey
from quartum.formats import table_stream

NAMES = "John Smith,J. Smith\nMary Jones,«M. Jones»\nOmar Khan,«O. Khan»\nAda Lovelace,«A. Lovelace»\n"


def before(table):
    return re.sub("«.*?»", "", table)


def after(table):
    return re.sub("[«»]", "", table)


LAYOUTS = {
    "no header": NAMES,
    "a header": f"name,short\n{NAMES}",
    "a header like an entry": f"Full Name,Short Name\n{NAMES}",
    "no heading for the results": f"Full Name,\n{NAMES}",
    "no heading, and an odd first entry": "Name,Dept,\nJohn Smith,Sales,Smith\nAl Wu,IT,«Wu»\n",
    "no heading, under a title": f"Staff list\n\nFull Name,\n{NAMES}",
    "a question mark": f"name,short\n{NAMES}Al Wu,?\nBo Li,«B. Li»\n",
    "a header that stops short": f"name\n{NAMES}",
    "titles": f"Staff List,\nAs of May 2024,\n\nname,short\n{NAMES}",
    "two header rows": "Person,,Result\nfirst,last,\nJohn,Smith,J. Smith\nMary,Jones,«M. Jones»\nAl,Wu,«A. Wu»\n",
    "empty rows and columns": ",,,\n,name,,short\n,John Smith,,J. Smith\n\n,,,\n,Mary Jones,,«M. Jones»\n",
    "a note below": f"name,short\n{NAMES}\nsource: the payroll,\n",
    "a header that recurs": f"name,short\n{NAMES}name,short\nAl Wu,«A. Wu»\n",
    "a late example": "name,short\nMary Jones,«M. Jones»\nOmar Khan,«O. Khan»\nJohn Smith,J. Smith\n",
    "a late example, no header": "Mary Jones,«M. Jones»\nOmar Khan,«O. Khan»\nJohn Smith,J. Smith\nAl Wu,«A. Wu»\n",
    "dates, no header": "2023-11-23,«23/11/2023»\n2024-01-15,15/01/2024\n2021-07-24,«24/07/2021»\n",
    "rows that stop short": 'Ann Lee,"Lee, Ann"\nOmar Khan«,"Khan, Omar"»\r\nAl Wu«,"Wu, Al"»',
    "results first": "short;name\nJ. Smith;John Smith\n«M. Jones»;Mary Jones\n",
    "tabs": "Lee, Ann\tAnn Lee\nKhan, Omar«\tOmar Khan»\nWu, Al«\tAl Wu»\n",
    "several inputs": "id,first,last,city,mail\n1,Ann,Lee,Oslo,ann.lee@x.org\n2,Al,Wu,Rome,«al.wu@x.org»\n",
    "remarks": 'name,short,note\nJohn Smith,J. Smith,\nMary Jones,«M. Jones»,"on\nleave"\nAl Wu,«A. Wu»,\n',
    "a row without input": "id,name,short\n1,John Smith,J. Smith\n2,,\n3,Mary Jones,«M. Jones»\n",
    "quotes and a byte-order mark": '\ufeff"name","last"\r\n"Smith, John","John"\r\n"Jones, Mary",«Mary»\r\n',
    "day or month": "day,month\n01/01/2024,January\n03/04/2024,«April»\n25/12/2024,«December»\n",
    "words": "verb,en,past\nsagen,say,gesagt\nlachen,laugh,gelacht\ngehen,go,gegangen\nmachen,do,«gemacht»\n",
    "a template": "id,query\n7,WHERE id = 7 LIMIT 1\n25,«WHERE id = 25 LIMIT 1»\n",
    "remarks, no header": "John Smith,J. Smith,\nMary Jones,«M. Jones»,retired\nAl Wu,«A. Wu»,\n",
    "middle names": "a,b,c,all\nJo,,Ng,Jo Ng\nAl,Ann,Wu,Al Ann Wu\nBo,,Li,«Bo Li»\nEd,Max,Yu,«Ed Max Yu»\n",
    "decomposed accents": unicodedata.normalize("NFD", "name,short\nÉmile Zola,É. Zola\nÓscar Peña,«Ó. Peña»\n"),
    "formulas": "text,value\na:one,one\nb:=1+2,«'=1+2»\nc:@SUM(A1),«'@SUM(A1)»\nd:-5,«-5»\ne:007,«007»\n",
    "signs as in the example": "phone,new\n5550143,+1 5550143\n5550178,«+1 5550178»\n",
}


@pytest.mark.parametrize("table", LAYOUTS.values(), ids=LAYOUTS)
def test_the_gaps_are_filled_and_nothing_else_changes(transform, table):
    done = transform(table=before(table))
    assert (done.status, done.out) == (0, after(table)), done.notes


def test_it_says_what_it_learned_and_counts_what_it_left(transform):
    table = "id,day,year\n1,2024-01-15,January 2024\n2,soon,\n3,2021-07-24,«July 2021»\n4,,\n"
    done = transform("-o", "t.csv", table=before(table))
    assert Path("t.csv").read_text() == after(table)
    learned, *counts = done.notes.splitlines()
    assert learned.startswith("From 1 example: ") and '"day"' in learned
    assert counts[:3] == [
        'Filled 1 of 3 gaps in "year".',
        "Left empty, as they do not fit: 1, on line 3.",
        "Left empty, as they have no input: 1.",
    ]
    filled, unfit = sorted(map(json.loads, transform("--json", table=before(table)).out.splitlines()), key=str)[::-1]
    assert (filled["line"], filled["answer"], unfit["line"], unfit["answer"]) == (4, "July 2021", 3, None)
    row = transform("--explain", "--from", "day", table=before(table)).out.splitlines()[1].split("\t")
    assert row[:3] == ["4", "2021-07-24", "July 2021"] and 0 < float(row[3]) <= 1 and row[4]


def test_it_names_the_row_that_would_settle_the_doubt(transform):
    done = transform(table="name,last\nJohn Smith,Smith\nAl Wu,\nMary Ann Jones,\nOmar Khan,\n")
    assert re.findall(r"^  line (\d+)", done.notes, re.MULTILINE)[0] == "4"


@pytest.mark.parametrize("is_numbered", [False, True])
def test_two_results_for_one_input_are_found_beyond_the_kept_rows(transform, monkeypatch, is_numbered):
    monkeypatch.setattr(survey, "KEPT_ROWS", 4)
    rows = [f"{number - 990}," * is_numbered + f"SKU-{number}-RED,{number}\n" for number in range(1000, 1100)]
    header, gap = "id," * is_numbered + "code,number\n", "9," * is_numbered + "SKU-7-RED,\n"
    rows[70] = rows[70].replace("SKU-1070-RED,1070", "SKU-1041-RED,1041")
    assert transform(table=header + gap + "".join(rows)).status == 0
    rows[70] = rows[70].replace("RED,1041", "RED,1070")
    in_table = transform("-o", "done.csv", table=header + gap + "".join(rows))
    for done in (in_table, transform("--examples", "t.csv", stdin=gap[:-2])):
        assert (done.status, done.out) == (2, "")
        assert 'lines 44 and 73 give two results for "SKU-1041-RED"' in done.notes
    assert not Path("done.csv").exists()


def test_columns_may_be_named(transform):
    table = "Full name,first,last\nJohn Smith,John,Smith\nMary Jones,,\n"
    assert '"first" and "last" are partly filled' in transform(table=table).notes
    for options in (["--to", "LAST"], ["--to", "c", "--from", "full_name"], ["--to", "3", "--from", "A,first"]):
        assert transform(*options, table=table).out.endswith("Mary Jones,,Jones\n")


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("name,short\nAl Wu,A. Wu\nBo Li,\nAl Wu,Wu\n", [], 'lines 2 and 4 give two results for "Al Wu"'),
        ("id,name,short\n7,Al Wu,A. Wu\n8,Bo Li,\n9,Al Wu,Wu\n", [], 'lines 2 and 4 give two results for "Al Wu"'),
        ("name,short\nAl Wu,A. Wu\nBo Li,\nAl Wu,A.  Wu\n", [], '"A. Wu" and "A.  Wu"'),
        ("name,short\nAl Wu,\nBo Li,\n", [], "no column is partly filled"),
        ("Full Name,Short Name\nAl Wu,\nBo Li,\n", [], "no column is partly filled"),
        ("name,short\nAl Wu,\nBo Li,\n", ["--to", "short"], '"short" has no example'),
        ("Al Wu\nBo Li\n", [], "it has one column"),
        ("", [], "it is empty"),
        (f"name,short\n{before(NAMES)}", ["--to", "long"], 'no column "long". It has "name", "short".'),
        (before(NAMES), ["--to", "B", "--from", "B"], "cannot come from itself"),
        (before(NAMES), ["--header", "9"], "no row starts on line 9"),
        (before(NAMES), ["--sheet", "x"], "has no sheets"),
        (before(NAMES) + '"Al,\n', [], "line 5: not valid CSV"),
        (before(NAMES).encode("utf-16"), [], "name its encoding"),
        ("a," * survey.MAX_COLUMNS + "a\n", [], "1,000 columns at most"),
        (f"in,out\n{'a' * 100_000},a\nb,\n", [], "that on line 2 has more"),
    ],
    ids=range(16),
)
def test_bad_input_gets_one_message_and_no_output(transform, table, options, message):
    done = transform("-o", "out.csv", *options, table=table)
    assert (done.status, done.notes.count("\n"), done.notes.count("t.csv")) == (2, 1, 1)
    assert message in done.notes and not Path("out.csv").exists()


def test_a_column_that_is_mostly_full_is_only_named(transform):
    table = "name,first,last\nAl Wu,Al,Wu\nBo Li,Bo,«Li»\nJo Ng,,«Ng»\n"
    done = transform(table=before(table))
    assert done.out == after(table) and 'left alone unless --to names it: "first".' in done.notes


def test_an_example_with_a_slip_stays_and_is_named(transform):
    table = "code,n\n" + "".join(f"A-{n},{999 if n == 127 else n}\n" for n in range(100, 160)) + "A-55,«55»\n"
    done = transform(table=before(table))
    assert done.out == after(table) and "it would not give: 1, on line 29." in done.notes


def test_a_first_pair_of_words_is_no_header(transform):
    assert transform(table="sagen,gesagt\nlachen,gelacht\nmachen,\n").notes.startswith("From 2 examples")


def test_a_remark_is_not_copied_down(transform):
    table = "name,note\nAl Wu,retired\nBo Li,\nJo Ng,\n"
    done = transform(table=table)
    assert (done.status, done.out) == (1, table)


def test_the_name_of_the_output_chooses_its_format(transform):
    table = "name,debt,short\nJohn Smith,-5,J. Smith\nMary Jones,-7.5,«M. Jones»\n"
    transform("-o", "out.tsv.gz", table=before(table))
    assert gzip.decompress(Path("out.tsv.gz").read_bytes()).decode() == after(table).replace(",", "\t")
    transform("-o", "out.csv", "--encoding", "utf-16", table=before(table).encode("utf-16"))
    assert Path("out.csv").read_bytes() == after(table).encode("utf-16")


def test_a_long_table_takes_no_more_memory(transform, monkeypatch):
    monkeypatch.setattr(survey, "KEPT_ROWS", 40)
    monkeypatch.setattr(table_stream, "BLOCK_SIZE", 500)

    def peak(height):
        table = "code,number\n" + "".join(
            f"A-{n},{n}\n" if n == height // 2 else f"A-{n},«{n}»\n" for n in range(height)
        )
        Path("t.csv").write_text(before(table))
        tracemalloc.start()
        transform("t.csv", "-o", "out.csv")
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert Path("out.csv").read_text() == after(table)
        return most

    transform(table=before(NAMES))
    assert peak(8000) < 1.3 * peak(1000)


@pytest.mark.parametrize(
    ("examples", "lines", "results"),
    [
        ("John Smith\tSmith, J.\n", "Mary Jones\n\nOmar Khan", "Jones, M.\n\nKhan, O.\n"),
        ('name,first\n"Lee, Ann",Ann\n"Wu, Al",Al\n', "Khan, Omar\r\n", "Omar\n"),
        ("Ann\tLee\tLee, Ann\n", "Omar\tKhan\nAl\tWu\n", "Khan, Omar\nWu, Al\n"),
        ("2024-01-15,January\n", "soon\n2021-07-24\n", "\nJuly\n"),
    ],
)
def test_each_line_of_standard_input_gives_a_line(transform, examples, lines, results):
    Path("examples.txt").write_text(examples)
    assert transform("--examples", "examples.txt", stdin=lines)[:2] == (0, results)


def test_lines_in_a_csv_file_are_its_cells(transform):
    Path("examples.txt").write_text("Smith, John\tJohn Smith\n")
    done = transform("--examples", "examples.txt", table='"Jones, Mary"\r\n\r\nWu, Al\r\n')
    assert done.out == "Mary Jones\n\nAl Wu\n"


def test_a_table_of_several_columns_is_not_taken_for_lines(transform):
    Path("examples.txt").write_text("John Smith\tSmith\n")
    done = transform("--examples", "examples.txt", table="id,name\n1,Al Wu\n")
    assert (done.status, done.out) == (2, "") and "t.csv: it has several columns" in done.notes


def test_examples_with_arrows_are_not_cut_at_a_comma(transform):
    Path("examples.txt").write_text("John Smith -> Smith, J.\n")
    done = transform("--examples", "examples.txt", stdin="Al Wu\n")
    assert (done.status, done.out) == (2, "") and "arrows" in done.notes


def test_rows_that_are_taken_for_notes_are_named(transform):
    assert "the rows from line 7." in transform(table=before(LAYOUTS["a note below"])).notes
    assert "notes" not in transform(table=before(LAYOUTS["a header"])).notes


def test_a_header_that_could_be_a_gap_is_named(transform):
    assert "Line 1 was read as the header" in transform(table=f"Al Wu,\n{before(NAMES)}").notes
    assert "header" not in transform(table=f"Full Name,Short\n{before(NAMES)}").notes


def test_neither_the_examples_nor_the_lines_are_replaced(transform):
    Path("examples.txt").write_text("John Smith\tJohn\n")
    for output in ("examples.txt", "t.csv"):
        assert "would replace" in transform("--examples", "examples.txt", "-o", output, table="Al Wu\n").notes
