"""The reader of plain blocks, against the one that looks at each line."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum.formats import equations
from quartum.formats.equation_batches import read_plain
from quartum.formats.equation_columns import Columns

# Above the lines, and before the terms of each.
LAYOUTS = [([], []), (["a", "b", "c"], []), (["id", "c", "b", "a", "answer"], ["7"]), ([], ["7"])]
cells = st.sampled_from(["ab", "ab", "ab", "ü", " a ", "a", "b", "c", "", "?", "# x", "---", '"', "x y"])
odd_rows = st.lists(cells, max_size=6) | st.lists(cells, min_size=3, max_size=4)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("batches") / "equations.txt"


@given(st.sampled_from("\t,|"), st.sampled_from(LAYOUTS), st.booleans(), st.lists(odd_rows, max_size=4), st.booleans())
def test_a_file_reads_the_same_by_blocks_as_by_lines(path, separator, layout, has_fourth, odd, ends_line):
    header, margin = layout
    usual = [*margin, "walk", "walked", "talk", *["talked"] * has_fourth]
    rows = [header, *[usual] * 55, *(row for one in (*odd, header) for row in (one, *[usual] * 3))]
    path.write_text("\n".join(map(separator.join, rows)) + "\n" * ends_line, encoding="utf-8")

    def read(**changes):
        notes = []
        with pytest.MonkeyPatch.context() as patch:
            for name, value in changes.items():
                patch.setattr(equations, name, value)
            found = equations.read_equations(path, on_note=notes.append)
            return [(line, terms, str(error)) for line, terms, error in found], notes

    by_lines = read(read_plain=lambda *_: None)
    assert read(BATCH_CHARACTERS=1) == read(BATCH_CHARACTERS=40) == by_lines


def test_plain_lines_are_read_as_a_block():
    batch = read_plain("a, ab ,c,?\nd,de,f,fe\n", 7, ",", Columns())
    assert [row[:2] for row in batch.rows()] == [(7, ("a", "ab", "c")), (8, ("d", "de", "f", "fe"))]
    assert read_plain("a,b,c\na,b\na,b,c,d\n", 1, ",", Columns()) is None
