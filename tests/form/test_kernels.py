"""Each fast kernel against a naive one."""

from functools import cache
from itertools import pairwise

from hypothesis import example, given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq

from quartum.form import _native
from quartum.form.engine import KIND_BITS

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


def naive_lepage(a, b, c, copies_b=True):
    """From the ends. A's distance to a mean is how many of its symbols the mean lacks."""

    def distance(term, mean):
        return len(term) - LCSseq.similarity(term, mean)

    def then(symbol, *rest):
        start = naive_lepage(*rest)
        return None if start is None else start + symbol

    to_b, to_c = distance(a, b), distance(a, c)
    if not a + b + c or to_b + to_c > len(a):
        return None if a else ""
    in_b, in_c = (bool(a) and mean.endswith(a[-1]) for mean in (b, c))
    if in_b and in_c:
        return then(a[-1], a[:-1], b[:-1], c[:-1], copies_b)
    if in_b and distance(a[:-1], c) != to_c:
        return then("", a[:-1], b[:-1], c, False)
    if in_c and distance(a[:-1], b) != to_b:
        return then("", a[:-1], b, c[:-1], True)
    spare_b, spare_c = b and not in_b and distance(a, b[:-1]) == to_b, c and not in_c and distance(a, c[:-1]) == to_c
    if spare_b and (not spare_c or (copies_b if to_b == to_c else to_b < to_c)):
        return then(b[-1], a, b[:-1], c, copies_b)
    return then(c[-1], a, b, c[:-1], copies_b) if spare_c else None


@given(equations)
def test_the_1998_algorithm_gives_a_solution_or_none(equation):
    assert _native.lepage(*equation) == naive_lepage(*equation) in (None, *naive_solutions(*equation))


def naive_copies(a, b, c):
    """Each copy that A and B show, made of C."""

    def doubled(term):
        return "".join(2 * symbol for symbol in term)

    if a and b.count(a) > 1:
        yield b.replace(a, c), "repetition"
    if b and a.count(b) > 1:
        parts = (c[start:end] for end in range(len(c) + 1) for start in range(end))
        yield from ((d, "repetition") for d in parts if a.replace(b, d) == c)
    if a != b == a[::-1]:
        yield c[::-1], "mirror"
    if len(a) > 1 and b == doubled(a):
        yield doubled(c), "reduplication"
    if len(b) > 1 and a == doubled(b) and c == doubled(c[::2]):
        yield c[::2], "reduplication"
    single, twice = sorted((a, b), key=len)
    size = len(twice) - len(single)
    span = size if single == a else 2 * size
    for start in range(len(single) - size + 1) if size else ():
        if single[: start + size] + single[start:] == twice:
            after = len(single) - start - size
            places = {start} if after or not start else set()
            places |= {len(c) - after - span} if start or not after else set()
            for at in (at for at in places if 0 <= at <= len(c) - span):
                if single == a:
                    yield c[: at + size] + c[at:], "reduplication"
                elif c[at : at + size] == c[at + size : at + span]:
                    yield c[:at] + c[at + size :], "reduplication"


@given(st.tuples(*[st.text("ab", max_size=5)] * 3), st.text("ab", max_size=6))
def test_copies_are_those_of_their_definitions(equation, other):
    a, b, c = equation
    copies = {*naive_copies(a, b, c), *naive_copies(a, c, b)}
    for d in {other, *(text for text, _ in copies)}:
        assert _native.copy_kinds(a, b, c, d) == sum(KIND_BITS[kind] for text, kind in copies if text == d)


@given(st.text("abĀ𝔸", max_size=200), st.text("abĀ𝔸", max_size=200))
@example("ab" * 100, "ba" * 90)
@example("a" * 64 + "b" * 64 + "a", "b" * 70 + "a" * 70)
def test_lcs_agrees_with_rapidfuzz(left, right):
    assert _native.lcs(left, right) == LCSseq.similarity(left, right)


@given(st.tuples(short, short, short), st.lists(short, max_size=4))
def test_a_check_gives_the_kinds_of_answers_and_how_far_they_break_the_count_rule(equation, others):
    a, b, c = equation
    solutions = naive_solutions(a, b, c)
    answers = [*others, *list(solutions)[:2]]
    for d, (kinds, imbalance) in zip(answers, _native.check(a, b, c, answers), strict=True):
        assert kinds == (KIND_BITS["commutation"] if d in solutions else _native.copy_kinds(a, b, c, d))
        assert imbalance == sum(abs((a + d).count(symbol) - (b + c).count(symbol)) for symbol in "abc")
