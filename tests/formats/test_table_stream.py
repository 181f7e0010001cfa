"""A table read in blocks, against the same table read whole."""

import io
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import QuartumError
from quartum.formats import table_stream
from quartum.formats.delimited import choose_separator
from quartum.formats.headers import cell
from quartum.formats.table_sheet import CellEdit
from quartum.formats.table_stream import TextStream, write_new
from quartum.formats.table_text import TextSheet

CELLS = ["", "", " ", "a", " é", '"b{0}c"', '"d\ne"', '""', 'f"g', '"', "'=h", "```", '"i""j"']
rows = st.tuples(st.lists(st.sampled_from(CELLS), max_size=4), st.sampled_from(["\n", "\r\n", "\r"]))


@given(
    st.lists(rows, max_size=12),
    st.sampled_from(",\t;"),
    st.integers(1, 30),
    st.integers(0, 3),
    st.booleans(),
    st.sampled_from(["=ü()", "x,;y", "x", " =", '"']),
)
def test_blocks_read_and_write_as_the_whole_file_does(rows, separator, size, column, is_utf_16, new):
    body = "".join(separator.join(cells).format(separator) + end for cells, end in rows)
    encoding = "utf-16" if is_utf_16 else "utf-8"
    data = f"\ufeffsep={separator}\n{body}z".encode("utf-16-be" if is_utf_16 else encoding)
    with mock.patch.object(table_stream, "BLOCK_SIZE", size):
        stream = TextStream(io.BytesIO(data), encoding, "t")
        try:
            sheet = TextSheet(data, encoding, "t")
        except QuartumError as error:
            with pytest.raises(QuartumError) as same:
                list(stream.blocks())
            assert str(same.value) == str(error)
            return
        blocks = list(stream.blocks())

    def text_for(row):
        return new if any(map(str.strip, row)) and not cell(row, column) else None

    assert [row for block in blocks for row in block.rows] == sheet.rows
    assert [line for block in blocks for line in block.lines] == sheet.lines
    edits = {(index, column): CellEdit(text_for(row)) for index, row in enumerate(sheet.rows)}
    filled = ((block, list(map(text_for, block.rows))) for block in blocks)
    assert b"".join(stream.rewrite(filled, column)) == sheet.render(edits)


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("Lee, Ann;Ann Lee\nPetrov, Ivan;\nKhan, Omar;\n", ";"),
        ("Lee, Ann\tAnn Lee\nPetrov, Ivan\nKhan, Omar\n", "\t"),
        ("name;new\nLee, Ann;Ann Lee\nPetrov, Ivan\nKhan, Omar\n", ";"),
        ("1,5;2\n3,7;\n4,2;\n", ";"),
        ("a;b,b\nc;d,\ne;f,\n", ","),
        ("Staff; May\nname,new\nAnn Lee,AL\nOmar Khan,\n", ","),
    ],
)
def test_the_separator_of_a_table_with_gaps(text, separator):
    assert choose_separator(text.splitlines(keepends=True), gaps=True) == separator


@pytest.mark.parametrize(
    ("text", "bare_signs", "written"),
    [
        ("-5.25", "", "-5.25"),
        ("-2+3", "-", "'-2+3"),
        ("+1 (202) 555-0143", "", "'+1 (202) 555-0143"),
        ("+1 (202) 555-0143", "+", "+1 (202) 555-0143"),
        ("@ann", "@", "@ann"),
        ("@SUM(A1)", "@", "'@SUM(A1)"),
        ("+cmd|x!A0", "+", "'+cmd|x!A0"),
        ("=A1", "=", "'=A1"),
    ],
)
def test_only_what_can_run_nothing_is_left_unguarded(text, bare_signs, written):
    assert write_new(text, ",", bare_signs) == written
