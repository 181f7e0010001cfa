import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quartum
from quartum import Network, QuartumError
from quartum.formats.manifest import SHIPPED
from quartum.network.convolution import Convolution
from quartum.network.decoders import DECODERS
from quartum.network.dense import Dense
from quartum.network.limits import LONGEST_TERM
from quartum.network.model import untrained
from quartum.network.source import NetworkSource
from quartum.solving.solver import Solver

SAMPLE = Path(__file__).parent.parent / "samples" / "network-1"
ANALOGIES = [
    ("walk", "walked", "talk", "talked"),
    ("known", "unknown", "lucky", "unlucky"),
    ("relate", "unrelated", "modulate", "unmodulated"),
    ("machen", "gemacht", "sagen", "gesagt"),
    ("kataba", "kutiba", "darasa", "durisa"),
    ("가다", "갑니다", "보다", "봅니다"),
    ("लड़का", "लड़कों", "घोड़ा", "घोड़ों"),
    ("aaa", "aa", "a", ""),
    ("", "", "", ""),
    (
        "she walks to the old market and buys a pear before the rain begins",
        "she walked to the old markets and buys a pear before the rain began",
        "he talks to the young farmer and sells a plum before the rain begins",
        "he talked to the young farmers and sells a plum before the rain began",
    ),
]


@pytest.fixture(scope="module")
def solver():
    return Solver(method="network")


@pytest.mark.parametrize("decoder", DECODERS)
def test_the_shipped_network_solves_any_script_and_length(decoder):
    answers = quartum.solve_many(
        [row[:3] for row in ANALOGIES], method="network", model=Network.load().with_decoder(decoder)
    )
    assert [(answer.text, answer.exact) for answer in answers] == [(row[3], True) for row in ANALOGIES]


def test_the_shipped_weights_are_small():
    assert sum(path.stat().st_size for path in (SHIPPED / "network").iterdir()) < 5_000_000


def test_untrained_weights_do_not_solve_what_the_trained_ones_do():
    rows = ANALOGIES[2:6] + ANALOGIES[-1:]
    solvers = [Solver(method="network", model=untrained(Convolution(), seed)) for seed in range(5)]
    assert np.mean([solver.solve(*row[:3]).text == row[3] for solver in solvers for row in rows]) < 0.6


def test_confidence_is_shared_among_rivals_and_does_not_depend_on_top(solver):
    answer = quartum.solve("", "ab", "cd", method="network", top=3)
    shares = [one.confidence for one in (answer, *answer.alternatives)]
    assert len(shares) == 3 and shares == sorted(shares, reverse=True) and sum(shares) <= 1
    assert solver.solve("", "ab", "cd").confidence == pytest.approx(shares[0])
    assert shares[0] < solver.solve("walk", "walked", "talk").confidence


@settings(max_examples=40)
@given(st.lists(st.tuples(*3 * [st.text("abc", max_size=6)]), max_size=5))
def test_answers_depend_on_neither_the_batch_nor_the_symbols(solver, equations):
    greek = str.maketrans("abc", "γβα")
    for equation, together in zip(equations, solver.solve_many(equations), strict=True):
        alone = solver.solve(*(term.translate(greek) for term in equation))
        assert (alone is None) == (together is None)
        if alone:
            assert alone.confidence == pytest.approx(together.confidence, abs=1e-3)
            assert alone.text == together.text.translate(greek) or alone.confidence < 0.51


@pytest.mark.parametrize("design", [Convolution(layers=4, nodes=4), Dense(size=4, nodes=4)])
@pytest.mark.parametrize("decoder", DECODERS)
@settings(max_examples=25)
@given(st.tuples(*3 * [st.text("a\0\u0301각\u200d😀", max_size=3)]))
def test_any_text_gets_an_answer_or_none(design, decoder, equation):
    (pool,) = NetworkSource(untrained(design, 0).with_decoder(decoder)).propose([equation], [[]], 3)
    assert len({candidate.text for candidate in pool}) == len(pool) <= 3
    assert 0 <= sum(candidate.probability for candidate in pool) <= 1


def test_an_equation_that_cannot_be_taken_leaves_the_others_alone(solver):
    long = "x" * (LONGEST_TERM + 1)
    answers = solver.solve_many([(long, long + "s", "y"), ("go", "went", "see"), ("cat", "cats", "dog")])
    assert [answer and answer.text for answer in answers] == [None, None, "dogs"]
    assert "count rule" in solver.why_not("go", "went", "eat")
    assert str(LONGEST_TERM) in solver.why_not(long, long + "s", "y")


def test_it_pickles():
    source = pickle.loads(pickle.dumps(NetworkSource()))
    assert source.propose([("cat", "cats", "dog")], [[]], 1)[0][0].text == "dogs"


def test_solving_needs_no_pytorch():
    code = "import sys; sys.modules['torch'] = None; from quartum.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", code, "solve", "--method", "network", "cat", "cats", "dog"],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (0, "dogs\n")


def test_the_stored_sample_still_opens():
    network = Network.load(SAMPLE)
    assert (network.design, network.decoder) == (Convolution(layers=1, nodes=16), "lattice")
    assert set(network.calibrations) == set(DECODERS)
    answer = quartum.solve("relate", "unrelated", "modulate", method="network", model=SAMPLE)
    assert (answer.text, answer.confidence) == ("unmodulated", pytest.approx(0.9889, abs=1e-3))


def test_the_sample_of_format_2_opens_with_its_weighted_confidence():
    answer = quartum.solve("relate", "unrelated", "modulate", method="network", model=SAMPLE.with_name("network-2"))
    assert (answer.text, answer.confidence) == ("unmodulated", pytest.approx(0.5142, abs=1e-3))


@pytest.mark.parametrize("decoder", DECODERS)
def test_it_doubts_an_exact_answer_that_a_language_may_well_not_have(decoder):
    equations = [("walk", "walked", "plan"), ("walk", "walked", "go"), ("walk", "walked", "talk")]
    planed, goed, talked = quartum.solve_many(equations, method="network", decoder=decoder)
    assert max(planed.confidence, goed.confidence) < 0.65 < talked.confidence


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda manifest: manifest.update(version=3), "format 3"),
        (lambda manifest: manifest["settings"].update(design="other"), "damaged"),
        (lambda manifest: manifest["settings"].update(decoder="other"), "damaged"),
        (lambda manifest: manifest["settings"]["shape"].update(nodes=17), "do not fit"),
        (lambda manifest: manifest["settings"]["shape"].update(layers=10**9), "damaged"),
        (lambda manifest: manifest["settings"]["calibrations"].update(lattice=[1, -5, 0]), "calibration"),
        (lambda manifest: manifest["settings"]["calibrations"].update(lattice="abc"), "damaged"),
        (lambda manifest: manifest["settings"]["calibrations"].update(lattice=[1, 1, 0, {"spaces": "x"}]), "damaged"),
        (lambda manifest: manifest["arrays"].clear(), "lacks"),
    ],
)
def test_a_spoiled_model_is_refused_by_name(tmp_path, spoil, message):
    folder = shutil.copytree(SAMPLE, tmp_path / "spoiled")
    manifest = json.loads((folder / "quartum.json").read_text())
    spoil(manifest)
    (folder / "quartum.json").write_text(json.dumps(manifest))
    with pytest.raises(QuartumError, match=f"spoiled: .*{message}"):
        Network.load(folder)


def test_weights_that_are_not_numbers_are_refused(tmp_path):
    network = untrained(Dense(size=2, nodes=1), 0)
    network.weights[0] = np.nan
    network.save(tmp_path)
    with pytest.raises(QuartumError, match="damaged"):
        Network.load(tmp_path)
