"""Rows a column at a time, against the same rows one by one."""

from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from quartum.programs.bulk import texts_of
from quartum.programs.learning import learn

EXAMPLES = [
    [(("Ann Lee", "7"), "Lee, Ann")],
    [(("Ann Lee", "7"), "a007")],
    [(("Ann Lee", "7"), "Lee-7"), (("Bo Wu", ""), "Wu-")],
    [(("March 5", "2020"), "2020-03-05")],
    [(("Ann Lee", "7"), "7"), (("Bo Wu", ""), "Bo Wu"), (("Al Ng", "12"), "12"), (("Jo Li", ""), "Jo Li")],
]
cells = st.lists(st.sampled_from(["Ann", "E\u0301mile", "May 3", "1999", "7"]), max_size=3).map(" ".join)


@cache
def learned(index):
    return learn(EXAMPLES[index])


@given(st.integers(0, len(EXAMPLES) - 1), st.lists(st.tuples(cells, cells), max_size=6))
def test_columns_give_what_their_rows_do(index, rows):
    columns = [[row[column] for row in rows] for column in (0, 1)]
    assert texts_of(learned(index), columns) == list(map(learned(index).text_function(), rows))
