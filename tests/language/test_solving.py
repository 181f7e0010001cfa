import pickle

import pytest

from quartum import Entry, Solver, learn, solve


@pytest.fixture(scope="module")
def language(stems):
    return learn(
        Entry(word, cell, word + ending.replace("a", vowels[0]))
        for seed, vowels in enumerate(("aou", "eöü"))
        for word in stems(40, vowels, seed)
        for cell, ending in (("N;PL", "lar"), ("N;ABL", "dan"))
    )


def orders(a, b, c, d):
    for w, x, y, z in ((a, b, c, d), (b, a, d, c), (c, d, a, b), (d, c, b, a)):
        yield from ((w, x, y, z), (w, y, x, z))


@pytest.mark.parametrize(
    "analogy", [("kolan", "kolanlar", "gümet", "gümetler"), ("kolandan", "kolanlar", "gümetden", "gümetler")]
)
def test_an_analogy_of_new_words_is_solved_in_all_eight_orders(language, analogy):
    equations = list(orders(*analogy))
    answers = Solver(language=language).solve_many([terms[:3] for terms in equations])
    assert [answer.text for answer in answers] == [terms[3] for terms in equations]


def test_the_language_overrules_form_and_names_the_cells(language):
    assert solve("kolan", "kolandan", "gümet").text == "gümetdan"
    answer = solve("kolan", "kolandan", "gümet", language=language)
    assert answer.text == "gümetden"
    assert "from the lemma to N;ABL" in answer.reason


def test_an_equation_of_another_language_is_left_to_form(language):
    assert solve("читать", "читал", "делать", language=language).text == "делал"


def test_a_solver_travels_with_its_language(language):
    solver = Solver(language=language)
    equation = ("kolan", "kolanlar", "gümet")
    assert pickle.loads(pickle.dumps(solver)).solve(*equation) == solver.solve(*equation)
