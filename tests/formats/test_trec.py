import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum.formats.trec import run_lines


@given(st.lists(st.sampled_from([0.0, 1.0, 1 + 1e-9, 2.5, 1e6, -3.0]) | st.floats(-1e3, 1e3), max_size=30))
def test_trec_eval_sees_our_order(scores):
    hits = [(f"d{place:02}", score) for place, score in enumerate(sorted(scores, reverse=True))]
    rows = [line.split() for line in run_lines("q", hits, "tag")]
    for precision in np.float32, np.float64:  # Its rule: by score, then by id, both falling.
        assert sorted(rows, key=lambda row: (precision(float(row[4])), row[2]), reverse=True) == rows
    assert [float(row[4]) for row in rows] == pytest.approx([score for _, score in hits], rel=1e-5, abs=1e-30)
