"""Any set of sources can join, and none knows another."""

import pickle
from dataclasses import dataclass, replace
from typing import get_args

import pytest

from quartum import Entry, QuartumError, Solver, Vectors, learn
from quartum.base.sources import Candidate, Source
from quartum.form.source import FormSource
from quartum.solving.options import Method
from quartum.solving.pooling import pool_opinions
from quartum.solving.sources import METHODS
from quartum.solving.weighing import weigh

REGULAR = "walk talk jump look play call help work kick turn open pull push wash clean cook lift paint rain watch"
IRREGULAR = {"go": "went", "smite": "smote", "speak": "spoke"}


@pytest.fixture(scope="module")
def knowledge():
    pasts = {verb: verb + "ed" for verb in REGULAR.split()} | IRREGULAR
    return {"vectors": Vectors.load("en"), "language": learn(Entry(verb, "V;PST", pasts[verb]) for verb in pasts)}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("names", [["vectors"], ["language"], ["vectors", "language"]])
def test_every_method_joins_every_set_of_knowledge(knowledge, method, names):
    solver = Solver(method=method, top=5, **{name: knowledge[name] for name in names})
    equations = [("walk", "walked", "climb"), ("walk", "walked", "speak"), ("читать", "читал", "делать")]
    answers = solver.solve_many(equations)
    assert [answer.text for answer in answers] == ["climbed", "spoke", "делал"]
    assert all(sum(one.confidence for one in (answer, *answer.alternatives)) <= 1.0001 for answer in answers)


def test_with_both_each_answers_what_only_it_knows(knowledge):
    solver = pickle.loads(pickle.dumps(Solver(**knowledge)))
    assert solver.solve("man", "king", "woman").text == "queen"
    answer = solver.solve("walk", "walked", "smite")
    assert (answer.text, "learned language" in answer.reason) == ("smote", True)


@dataclass
class Fixed(Source):
    """A whole source: it proposes, and leaves scoring to the default."""

    beliefs: dict

    def propose(self, equations, earlier, limit):
        return [[Candidate(text, "fixed", share) for text, share in self.beliefs.items()] for _ in equations]


def ranked(*sources):
    pool = weigh([FormSource(), *sources], [("walk", "walked", "go")], 1)[0].pool
    return [(one.text, round(one.probability, 5), one.kind) for one in pool]


def test_one_opinion_stands_and_without_any_the_priors_do():
    assert ranked(Fixed({"went": 0.9}), Fixed({})) == [("went", 0.9, "guess")]
    assert ranked(Fixed({}))[0] == ranked()[0]


def test_the_order_of_the_sources_does_not_matter_and_the_surer_wins():
    sure, unsure = Fixed({"went": 0.95, "goed": 0.02}), Fixed({"went": 0.1, "gone": 0.3})
    assert ranked(sure, unsure) == ranked(unsure, sure)
    assert ranked(sure, unsure)[0][0] == "went"


def test_agreement_is_surer_than_disagreement():
    one, other = Candidate("x", "a", 0.7), Candidate("y", "a", 0.1)
    swapped = [replace(one, text="y"), replace(other, text="x")]
    agreed, disputed = (pool_opinions([], [[one, other], second]) for second in ([one, other], swapped))
    assert max(one.probability for one in agreed) > max(one.probability for one in disputed)


def test_the_methods_of_the_options_are_those_listed():
    assert get_args(Method) == tuple(METHODS)


def test_knowledge_needs_characters():
    with pytest.raises(QuartumError, match="Drop --unit"):
        Solver(vectors="en", unit="word")
