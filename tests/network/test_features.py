"""What the convolutional network reads and how its outputs become scores, against plain Python."""

import math
from itertools import count, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from rapidfuzz.distance.LCSseq import similarity as lcs

from quartum.network import _native

terms = st.text("ab😀", max_size=12)
equations = st.tuples(terms, terms, terms).filter(lambda terms: len(terms[0]) <= len(terms[1] + terms[2]))
PAIRS = [(1, 0), (2, 0), (1, 2)]
NEAR = range(-3, 4)


def one_hot(value, choices):
    return [value == choice for choice in range(choices)]


def distance(symbols):
    return min(max(symbols / 4, -2), 2)


def place_features(equation, role, place):
    a, term = equation[0], equation[role]
    symbol = term[place : place + 1] or "none"
    row = one_hot(role, 3) + one_hot(place, 5) + one_hot(len(term) - place, 5)
    row += [place + step >= 0 and term[place + step :][:1] == symbol for step in NEAR if step]
    in_a, in_b, in_c = (one.count(symbol) for one in equation)
    row += [times > least for times in (in_a, in_b, in_c, in_b + in_c - in_a) for least in range(3)]
    row += [in_a == in_b, in_a == in_c]
    for other in equation[1:]:
        row += [distance(len(other) - len(a)), lcs(other, a) / (len(a) + 1)]
    return [*row, math.log(len(a) + 1) / 2 - 1]


def matches_of(equation):
    """The pair, row, column, start of the run and features of each match, diagonal by diagonal."""
    for pair, roles in enumerate(PAIRS):
        down, across = (equation[role] for role in roles)
        ones = {(r, c) for r, c in product(range(len(down)), range(len(across))) if down[r] == across[c]}
        for r, c in sorted(ones, key=lambda cell: (cell[1] - cell[0], cell[0])):
            slack = lcs(down, across) - lcs(down[:r], across[:c]) - 1 - lcs(down[r + 1 :], across[c + 1 :])
            if slack > 6:
                continue
            before, after = (next(n for n in count(1) if (r + n * way, c + n * way) not in ones) - 1 for way in (-1, 1))
            row = one_hot(pair, 3) + [(r + y, c + x) in ones for y, x in product(NEAR, NEAR) if y or x]
            row += [distance(before), distance(after), r == before, r + after + 1 == len(down)]
            row += [c == before, c + after + 1 == len(across), *one_hot(slack, 7)]
            start, end = r - c, (len(down) - r) - (len(across) - c)
            progress = (r + c + 1) / (len(down) + len(across))
            row += [start == 0, distance(start), end == 0, distance(end)]
            yield pair, r, c, (pair, r - before, c - before), [*row, distance(start * (1 - progress) - end * progress)]


def side(equation, role, place, facing):
    """Places are numbered through A, B and C, and each has a side for each other term."""
    number = sum(len(term) + 1 for term in equation[:role]) + place
    return 2 * number + [other for other in range(3) if other != role].index(facing)


def same_group(labels):
    return [[one == other for other in labels] for one in labels]


@given(equations)
def test_the_inputs(equation):
    places, term_numbers, matches, runs, sides = _native.Matches([equation]).inputs()
    every_place = [(role, place) for role, term in enumerate(equation) for place in range(len(term) + 1)]
    assert_allclose(places, [place_features(equation, *place) for place in every_place], atol=1e-5)
    assert same_group(term_numbers) == same_group([role for role, _ in every_place])
    wanted = list(matches_of(equation))
    assert_allclose(matches.ravel(), [value for *_, row in wanted for value in row], atol=1e-5)
    assert same_group(runs) == same_group([run for *_, run, _ in wanted])
    for found, (pair, r, c, _, _) in zip(sides.tolist(), wanted, strict=True):
        down, across = PAIRS[pair]
        assert found == [side(equation, down, r, across), side(equation, across, c, down)]


@given(equations, equations)
def test_move_scores_are_products_of_sides_plus_what_the_matches_add(earlier, equation):
    batch, wanted, rng = _native.Matches([earlier, equation]), list(matches_of(equation)), np.random.default_rng(0)
    _, term_numbers, _, runs, _ = batch.inputs()
    places = rng.standard_normal((len(term_numbers), _native.PLACE_OUTPUTS), np.float32)
    matches = rng.standard_normal((len(runs), _native.MATCH_OUTPUTS), np.float32)
    sides = places[len("".join(earlier)) + 3 :].reshape(-1, 4, 8)
    planes = []
    for down, across in PAIRS:
        rows = sides[[side(equation, down, r, across) for r in range(len(equation[down]) + 1)]]
        columns = sides[[side(equation, across, c, down) for c in range(len(equation[across]) + 1)]]
        planes.append(np.einsum("rmk,cmk->mrc", rows, columns))
    for (pair, r, c, _, _), added in zip(wanted, matches[len(runs) - len(wanted) :], strict=True):
        planes[pair][:, r, c] += added[:4]
        planes[pair][:, r + 1, c + 1] += added[4:]
    for found, plane in zip(batch.move_scores(1, places, matches), planes, strict=True):
        assert_allclose(found, plane, atol=1e-4)
