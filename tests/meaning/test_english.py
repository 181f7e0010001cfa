"""What is stored for the English vectors, and the answers that need no search."""

import subprocess
import sys

import numpy as np
import pytest

from quartum import Solver, Vectors, solve
from quartum.formats import store
from quartum.formats.manifest import SHIPPED
from quartum.formats.vectors_store import load_codes
from quartum.meaning.affixes import Affixes
from quartum.meaning.english import CONFIRMED, REGULAR_WORDS, RULES
from quartum.meaning.rules import SHORTEST_STEM
from quartum.meaning.source import RULES_KIND, RULES_VERSION
from quartum.meaning.space import Space
from recipes.english_rules import unrivalled
from recipes.english_vectors import common_words


@pytest.fixture(scope="module")
def space():
    return Space(load_codes(SHIPPED / "en"))


@pytest.fixture(scope="module")
def stored():
    with store.loading(RULES, RULES_KIND, RULES_VERSION) as found:
        return found.arrays


def test_the_common_words_are_those_of_the_vectors():
    assert (SHIPPED / "en/common.txt").read_text(encoding="utf-8") == common_words(Vectors.load("en"))


def test_what_is_stored_belongs_to_the_shipped_vectors(space, stored):
    for name, measured in space.to_arrays().items():
        assert stored[name] == pytest.approx(measured, rel=0.01, abs=1e-5)
    index = space.change_index()
    assert np.array_equal(stored["starts"], index.starts.order)
    assert np.array_equal(stored["ends"], index.ends.order)
    affixes = Affixes(space, stored)
    listed = next(
        line for line in REGULAR_WORDS.read_text(encoding="utf-8").splitlines() if line.startswith("y\ties\t")
    )
    worked_out = unrivalled(space, affixes, affixes.rules.keys.index((False, "y", "ies")))
    assert len(set(listed.split()[2:]) ^ set(worked_out)) < len(worked_out) / 50  # Processors round differently.


def test_the_support_of_a_rule_counts_the_words_that_take_it(space, stored):
    affixes, words = Affixes(space, stored), set(space.words)
    sources, targets = ["plan", "city", "happy"], ["planned", "cities", "unhappy"]
    derived = affixes.derivations(sources, targets)
    counts, _ = affixes.support(affixes.spans(sources), np.arange(3), derived.rules)
    long_enough = [word for word in words if len(word) >= SHORTEST_STEM]
    assert counts[:, 1].tolist() == [
        sum(word.endswith("an") and word + "ned" in words for word in long_enough),
        sum(word.endswith("ity") and word[:-1] + "ies" in words for word in long_enough),
        sum(word.startswith("ha") and "un" + word in words for word in long_enough),
    ]


def test_a_regular_form_with_no_rival_loads_no_vectors():
    code = "import sys, quartum; print(quartum.solve('walk', 'walked', 'talk'), 'numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "talked False\n"


@pytest.mark.parametrize("word", ["see", "sing", "plan", "star", "hop"])
def test_a_word_that_only_looks_regular_is_not_confirmed(word):
    assert solve("walk", "walked", word).text != word + "ed" or solve("walk", "walked", word).confidence < CONFIRMED


def test_alternatives_do_not_change_a_confirmed_answer():
    alone, first = (Solver(vectors="en", top=top).solve("walk", "walked", "talk") for top in (1, 4))
    assert (first.text, first.confidence, first.reason) == (alone.text, CONFIRMED, alone.reason)
    assert len(first.alternatives) == 3
    assert 0 < sum(one.confidence for one in first.alternatives) <= 1 - CONFIRMED + 1e-9


def test_an_answer_does_not_depend_on_its_batch():
    equations = [("man", "king", "woman"), ("walk", "walked", "talk"), ("cat", "cats", "blorf"), ("a", "ax", "ré")] * 40
    solver = Solver(vectors="en")
    alone = [solver.solve(*equation) for equation in equations[:4]] * 40
    for one, other in zip(solver.solve_many(equations), alone, strict=True):
        assert (one.text, one.confidence) == (other.text, pytest.approx(other.confidence, abs=1e-4))
