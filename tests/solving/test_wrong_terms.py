"""A number where a term is expected, as a data frame's column may hold, is one clear error."""

import pytest

from quartum import QuartumError, solve, solve_many, verify


@pytest.mark.parametrize(
    "call",
    [
        lambda: solve(1, 2, 3),
        lambda: solve("walk", "walked", float("nan")),
        lambda: solve_many([("a", "b", "c"), ("a", 2, "c")]),
        lambda: verify(1, 2, 3, 4),
    ],
)
def test_a_number_is_no_term(call):
    with pytest.raises(QuartumError, match="be text"):
        call()
