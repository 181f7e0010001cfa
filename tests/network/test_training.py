import random

import numpy as np
import pytest
import torch
from click.testing import CliRunner
from numpy.testing import assert_allclose, assert_array_equal

import quartum
from quartum import Network, QuartumError, train_network
from quartum.cli import app
from quartum.network._native import Matches
from quartum.network.convolution import Convolution
from quartum.network.dense import Dense
from quartum.network.model import named_weights, untrained
from quartum.network.operations import Operations
from quartum.network.training.tensors import TensorOperations

TINY = {
    "convolution": {"layers": 1, "nodes": 16, "batch_size": 16, "learning_rate": 0.01},
    "paper": {"preset": "paper", "size": 12, "nodes": 64, "batch_size": 8, "learning_rate": 0.005},
}


def affixations(count, seed=0):
    rng = random.Random(seed)

    def piece(least, most):
        return "".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=rng.randint(least, most)))

    pieces = ((piece(3, 4), piece(3, 4), piece(1, 2), piece(0, 1)) for _ in range(count))
    return [(one, before + one + after, other, before + other + after) for one, other, after, before in pieces]


def share_right(network, analogies):
    answers = quartum.solve_many([row[:3] for row in analogies], method="network", model=network)
    return np.mean([answer.text == row[3] for answer, row in zip(answers, analogies, strict=True)])


def command(*arguments):
    """In this process, as PyTorch takes seconds to import."""
    return CliRunner().invoke(app._build_app("train"), ["train", *map(str, arguments)], catch_exceptions=False)


@pytest.mark.parametrize("options", TINY.values(), ids=TINY)
def test_a_tiny_network_learns(options):
    network = train_network(affixations(500), epochs=4, **options)
    unseen = affixations(100, seed=1)
    before = share_right(untrained(network.design, 0).with_decoder(network.decoder), unseen)
    assert share_right(network, unseen) > max(0.8, before + 0.3)
    assert network.history["validation"][-1]["loss"] < network.history["training"][0]["loss"] / 2


@pytest.mark.parametrize("design", [Convolution(), Dense(layers=2)])
@pytest.mark.parametrize("analogies", [affixations(5), [("", "", "", "")]])
def test_numpy_and_pytorch_agree(design, analogies):
    weights = untrained(design, 0).weights + np.float32(0.01)
    with_numpy = Operations(named_weights(design, weights))
    with_torch = TensorOperations(named_weights(design, torch.from_numpy(weights)))
    if isinstance(design, Dense):
        inputs, _ = design.examples(analogies)
        pairs = [(design.forward(with_numpy, inputs), design.forward(with_torch, torch.from_numpy(inputs)))]
    else:
        inputs = Matches([row[:3] for row in analogies]).inputs()
        tensors = [torch.from_numpy(array) for array in inputs]
        pairs = zip(design.forward(with_numpy, inputs), design.forward(with_torch, tensors), strict=True)
    for ours, theirs in pairs:
        assert_allclose(ours, theirs, atol=1e-4)


@pytest.mark.parametrize("options", TINY.values(), ids=TINY)
def test_a_stopped_run_resumes_to_the_same_weights(tmp_path, options):
    analogies, options = affixations(70), options | {"epochs": 2}
    unbroken = train_network(analogies, **options)

    def interrupt(stage, done, total):
        if done == total - 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train_network(analogies, output=tmp_path, progress=interrupt, **options)
    assert Network.load(tmp_path / "checkpoint").design == unbroken.design
    for other in ({"analogies": analogies, "seed": 1}, {"analogies": affixations(70, seed=1)}):
        with pytest.raises(QuartumError, match="--restart"):
            train_network(output=tmp_path, **other, **options)

    steps = []
    train_network(analogies, output=tmp_path, progress=lambda *step: steps.append(step), **options)
    resumed = Network.load(tmp_path)
    assert len(steps) == 2
    assert_array_equal(resumed.weights, unbroken.weights)
    assert (resumed.history, resumed.calibrations) == (unbroken.history, unbroken.calibrations)
    assert not (tmp_path / "checkpoint").exists()
    assert not np.array_equal(train_network(analogies, seed=1, **options).weights, unbroken.weights)


def test_the_command_reports_what_it_leaves_out_and_draws_its_curve(tmp_path):
    rows = [*affixations(20), ("go", "went", "see", "saw"), ("x" * 301, "x" * 301, "y", "y"), ("ab", "ba", "ab", "ab")]
    (tmp_path / "rows.csv").write_text("A,B,C,D\n" + "".join(",".join(row) + "\n" for row in rows))
    done = command(tmp_path / "rows.csv", "-o", tmp_path / "out", "--preset", "paper", "-z", 4, "-q", 8, "--epochs", 2)
    assert "1 against the count rule, 1 with a term of over 300 symbols" in done.stderr
    assert "Epoch 2 of 2" in done.stderr and not done.stdout
    assert Network.load(tmp_path / "out").design == Dense(size=4, nodes=8)
    assert (tmp_path / "out" / "loss.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("is_given", [True, False])
def test_confidence_allows_for_the_share_of_analogies_that_break_the_count_rule(is_given):
    def half_broken(count, seed):
        return [(a, b, c, d + "!" * (n % 2)) for n, (a, b, c, d) in enumerate(affixations(count, seed))]

    validation = half_broken(60, 1) if is_given else None
    network = train_network(half_broken(400, 0), validation=validation, epochs=2, **TINY["convolution"])
    answers = quartum.solve_many([row[:3] for row in affixations(40, 2)], method="network", model=network)
    assert np.mean([answer.confidence for answer in answers]) == pytest.approx(0.5, abs=0.15)


def test_options_may_be_numpy_numbers(tmp_path):
    options = {"preset": "paper", "size": np.int64(4), "epochs": np.int64(1), "learning_rate": np.float32(0.01)}
    train_network(affixations(5), output=tmp_path, **options)
    assert Network.load(tmp_path).design == Dense(size=4)


def test_a_stopped_command_names_its_checkpoint(tmp_path, monkeypatch):
    def interrupt(run):
        raise KeyboardInterrupt

    monkeypatch.setattr("quartum.network.training.run.Run._validate", interrupt)
    (tmp_path / "rows.tsv").write_text("\n".join(map("\t".join, affixations(5))))
    done = command(tmp_path / "rows.tsv", "-o", tmp_path / "out", "--preset", "paper")
    assert Network.load(done.stderr.split("--model ")[1].strip()).design == Dense()


def test_a_row_without_its_answer_is_named(tmp_path):
    (tmp_path / "rows.tsv").write_text("a\tab\tc\tcb\ncat\tcats\tdog\n")
    with pytest.raises(QuartumError, match="line 2: it has no fourth term"):
        command(tmp_path / "rows.tsv", "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"analogies": [("go", "went", "see", "saw")] * 3}, "3 against the count rule"),
        ({"analogies": ["abcd"]}, "not four strings"),
        ({"analogies": [dict.fromkeys("abcd", "x"), 1]}, "analogy 1 is not four strings"),
        ({"analogies": "solved.tsv"}, "one str"),
        ({"validation": 0.1}, "validate on are one float"),
        ({"learning_rate": "0.1"}, "learning rate"),
        ({"validation": []}, "too few analogies to validate on"),
        ({"size": 32}, "has no size"),
        ({"preset": "paper", "size": 1000}, "from 2 to 64"),
        ({"epochs": 0}, "epochs"),
        ({"learning_rate": float("nan")}, "learning rate"),
        ({"decoder": "beam"}, "lattice, assignment, greedy"),
        ({"device": "tpu"}, "unknown device"),
        ({"device": "cuda:99"}, "GPU"),
    ],
)
def test_bad_input_is_refused_before_training(options, message):
    with pytest.raises(QuartumError, match=message):
        train_network(**{"analogies": affixations(5)} | options)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("options", TINY.values(), ids=TINY)
def test_it_learns_on_a_gpu(options):
    assert share_right(train_network(affixations(500), epochs=4, device="cuda", **options), affixations(100, 1)) > 0.8
