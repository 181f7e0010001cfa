import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import Entry, Language, QuartumError, learn
from quartum.formats import store
from quartum.language.features import cell_features, cell_key
from quartum.language.model import KIND, VERSION, grammar_of

SAMPLES = Path(__file__).parent.parent / "samples"
SAMPLE = SAMPLES / "language-2"


def test_a_saved_language_gives_the_same_results_in_any_thread(verbs, stems, tmp_path):
    language = learn(verbs[::7])
    language.save(tmp_path)
    lemmas = [stem + "ar" for stem in stems(12, seed=2)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(Language.load(tmp_path).paradigm, lemmas)) == list(map(language.paradigm, lemmas))


def test_the_same_table_gives_the_same_bytes(run, verbs, tmp_path):
    text = "".join(f"{lemma}\t{form}\t{features}\n" for lemma, features, form in verbs)
    for seed in "12":
        run("learn", "-", "-o", tmp_path / seed, stdin=text, env={"PYTHONHASHSEED": seed})
    assert (tmp_path / "1/quartum.json").read_bytes() == (tmp_path / "2/quartum.json").read_bytes()  # It has checksums.


@pytest.mark.parametrize("version", [1, 2])
def test_every_format_opens_whole(version):
    language = Language.load(SAMPLES / f"language-{version}")
    assert (language.cells, len(language)) == (["V;PST", "V;3;SG"], 12)
    assert [one.form for one in language.paradigm("talk")] == ["talked", "talks"]


def test_stored_weights_still_mean_the_same():
    stages, grammar = [], grammar_of(Language.load(SAMPLE))
    transducer = grammar.transducer(lambda stage, *_: stages.append(stage))
    assert not stages
    assert transducer.log_probability(grammar.paradigms.table, "talk", 1, "talks") == pytest.approx(-6.74, abs=0.01)


@pytest.mark.parametrize(
    "damage",
    [
        lambda arrays: {"transducer.from_end.keys": arrays["transducer.from_end.keys"][1:]},
        lambda arrays: {"transducer.from_start.codes": arrays["transducer.from_start.codes"][1:]},
        lambda arrays: {"places": arrays["places"] + 100},
    ],
)
def test_a_damaged_language_is_refused(tmp_path, damage):
    with store.loading(SAMPLE, KIND, VERSION) as stored:
        store.save(tmp_path, KIND, VERSION, {}, stored.arrays | damage(stored.arrays))
    with pytest.raises(QuartumError, match="damaged"):
        Language.load(tmp_path)


def test_a_paradigm_has_the_cells_of_like_words_and_keeps_given_forms(verbs, stems):
    nouns = [Entry(f"{stem}ion", "N;PL", f"{stem}iones") for stem in stems(10, seed=3)]
    language = learn([*verbs, *nouns, Entry("ir", "V;PRS;1", "voy")])
    assert [one.form for one in language.paradigm("nacion")] == ["naciones"]
    assert [one.features for one in language.paradigm("bailar")] == [entry.features for entry in verbs[:6]]
    assert language.inflect("ir", "1;PRS;V").form == "voy"


@given(st.lists(st.sampled_from(["V", "PRF", "PL", "NOM(PL;PSS(1,PL))"]), min_size=1), st.randoms())
def test_the_order_of_features_does_not_matter_but_repeats_do(features, rng):
    key = cell_key(";".join(features))
    assert key == cell_key(";".join(rng.sample(features, len(features))))
    assert len(cell_features(cell_key(";".join([*features, "PL"])))) == len(cell_features(key)) + 1


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_stops_learning_before_it_ends():
    code = """
import random, quartum
rng = random.Random(0)
word = lambda: "".join(rng.choices("abcdefgh", k=12))
def report(stage, done, total):
    print(done, total, flush=True)
quartum.learn([(word(), "X", word()) for _ in range(20_000)], progress=report)
"""
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job would inherit "ignore".
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], preexec_fn=heed, bufsize=0, **pipes) as process:
        first = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        rest, errors = process.communicate(timeout=120)
    done, total = map(int, (first + rest).split()[-2:])
    assert b"KeyboardInterrupt" in errors
    assert done < total / 2
