"""Each fast kernel against a naive one."""

from functools import cache
from itertools import pairwise

from hypothesis import example, given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq

from quartum.form import _native

short = st.text("abc", max_size=5)


def naive_solutions(a, b, c):
    """Every D with its least degree, by trying each move at each place."""

    @cache
    def rest(i, j, k, side):
        if (i, j, k) == (len(a), len(b), len(c)):
            return {"": 0}
        moves = []
        if a[i : i + 1] == b[j : j + 1] != "":
            moves.append((i + 1, j + 1, k, "kept", ""))
        if k < len(c):
            moves.append((i, j, k + 1, "kept", c[k]))
        if a[i : i + 1] == c[k : k + 1] != "":
            moves.append((i + 1, j, k + 1, "changed", ""))
        if j < len(b):
            moves.append((i, j + 1, k, "changed", b[j]))
        found = {}
        for *place, new_side, written in moves:
            for ending, degree in rest(*place, new_side).items():
                total = degree + (new_side != side)
                found[written + ending] = min(total, found.get(written + ending, total))
        return found

    return rest(0, 0, 0, None)


@st.composite
def solvable(draw):
    pieces = draw(st.lists(st.tuples(st.text("abc", max_size=2), st.text("abc", max_size=2)), min_size=1, max_size=4))
    rows = [(x, x, y) if i % 2 else (x, y, x) for i, (x, y) in enumerate(pieces)]
    return tuple(map("".join, zip(*rows, strict=True)))


equations = (st.tuples(short, short, short) | solvable()).filter(any)


@given(equations)
def test_the_lattice_finds_every_solution_with_its_least_degree(equation):
    assert dict(_native.solutions(*equation, 100_000)) == naive_solutions(*equation)


@given(equations, st.integers(1, 6))
def test_the_lattice_gives_the_k_best_in_order(equation, k):
    degrees = [degree for _, degree in _native.solutions(*equation, k)]
    assert degrees == sorted(naive_solutions(*equation).values())[:k]


def test_runs_of_one_letter_have_one_solution():
    assert _native.solutions("a" * 300, "a" * 400, "a" * 350, 10) == [("a" * 450, 2)]


def test_a_solution_of_a_degree_past_the_tables_is_still_found():
    a, b, c = "ab" * 1000, "a" * 1000, "b" * 1000 + "c"
    ((d, degree),) = _native.solutions(a, b, c, 3)
    assert d == "c"
    assert degree >= 2000


@given(equations, st.data())
def test_cuts_are_as_few_as_the_degree(equation, data):
    known = naive_solutions(*equation)
    d = "".join(data.draw(st.permutations(min(known, default=""))))
    terms = (*equation, d)
    cuts = _native.cut(*terms)
    assert len(cuts) == known.get(d, 0)
    for first, last in pairwise([[0] * 4, *cuts]):
        w, x, y, z = (term[start:end] for term, start, end in zip(terms, first, last, strict=True))
        assert (w, y) == (x, z) or (w, x) == (y, z)


@given(equations)
def test_the_1998_algorithm_gives_only_solutions(equation):
    assert _native.lepage(*equation) in (None, *naive_solutions(*equation))


@given(st.text("abĀ𝔸", max_size=200), st.text("abĀ𝔸", max_size=200))
@example("ab" * 100, "ba" * 90)
@example("a" * 64 + "b" * 64 + "a", "b" * 70 + "a" * 70)
def test_lcs_agrees_with_rapidfuzz(left, right):
    assert _native.lcs(left, right) == LCSseq.similarity(left, right)
