import gzip
import random
import signal
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from quartum import QuartumError, Vectors, embed

TOPICS = [
    ["cat", "dog", "vet", "bowl", "fur", "paw"],
    ["disk", "laptop", "file", "screen", "code", "chip"],
    ["किताब", "पढ़ो", "猫", "café", "izmir", "книга"],
]
_RNG = random.Random(0)
TEXT = "".join(" ".join(_RNG.choices(_RNG.choice(TOPICS), k=8)) + "\n" for _ in range(600))


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus.txt").write_text(TEXT, encoding="utf-8")
    return tmp_path / "corpus.txt"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("workers", [1, 2])
def test_words_of_one_topic_become_neighbours_in_any_script(corpus, workers):
    vectors = embed(corpus, dimensions=20, workers=workers)
    assert vectors.matrix.shape == (18, 20)
    assert vectors.counts.tolist() == sorted(vectors.counts, reverse=True)
    for topic in TOPICS:
        assert {near.word for near in vectors.neighbors(topic[0], top=5)} == set(topic[1:])


def test_a_rare_word_leans_toward_those_spelled_like_it(tmp_path):
    (tmp_path / "corpus.txt").write_text(TEXT + "laptops\n" * 5, encoding="utf-8")
    assert embed(tmp_path).neighbors("laptops")[0].word == "laptop"


def test_the_same_seed_gives_the_same_bytes_under_any_hash_seed(run, corpus, tmp_path):
    for name, hash_seed, seed in (("one", "1", 7), ("two", "2", 7), ("other", "1", 8)):
        assert not run("embed", corpus, "-o", tmp_path / name, "--seed", seed, env={"PYTHONHASHSEED": hash_seed}).stdout
    assert contents(tmp_path / "one") == contents(tmp_path / "two") != contents(tmp_path / "other")


def test_gzip_folders_byte_order_marks_and_encodings_give_the_same_vectors(corpus, tmp_path):
    (tmp_path / "folder/inner").mkdir(parents=True)
    (tmp_path / "folder/.hidden").write_bytes(b"\0\1")
    (tmp_path / "folder/inner/text.gz").write_bytes(gzip.compress(TEXT.replace("\n", "\r\n").encode("utf-8-sig")))
    (tmp_path / "wide.txt").write_text(TEXT, encoding="utf-16")
    wanted = embed(corpus, epochs=1)
    for found in (embed(tmp_path / "folder", epochs=1), embed(tmp_path / "wide.txt", epochs=1, encoding="utf-16")):
        assert found.words == wanted.words
        assert np.array_equal(found.matrix, wanted.matrix)
    with pytest.raises(QuartumError, match=r"wide\.txt.*--encoding"):
        embed(tmp_path / "wide.txt")


def test_a_corpus_on_one_line_is_all_used_in_bounded_memory(tmp_path):
    peaks = []
    for repeats in (150_000, 600_000):
        (tmp_path / "line.txt").write_text("alpha beta gamma delta " * repeats + "omega " * 5)
        tracemalloc.start()
        vectors = embed(tmp_path / "line.txt", dimensions=16, epochs=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert (vectors.counts.tolist(), vectors.words[-1]) == ([repeats] * 4 + [5], "omega")
    assert peaks[1] < 1.3 * peaks[0]


@pytest.mark.parametrize("preset", [None, "post"])
def test_the_threshold_and_the_highest_count_are_named(tmp_path, preset):
    (tmp_path / "few.txt").write_text("to be or not to")
    with pytest.raises(QuartumError, match="minimum count of 5: the highest count is 2, of 'to'"):
        embed(tmp_path / "few.txt", min_count=5, preset=preset)


@pytest.mark.parametrize("text", ["word", "word word", "one\ntwo\n"])
def test_the_smallest_corpora_give_finite_vectors(tmp_path, text):
    (tmp_path / "tiny.txt").write_text(text)
    assert np.isfinite(embed(tmp_path / "tiny.txt", min_count=1, dimensions=1).matrix).all()


def test_bad_corpora_and_targets_are_refused(run, corpus, tmp_path):
    (tmp_path / "blank.txt").write_text(" ... \n")
    with pytest.raises(QuartumError, match="no words"):
        embed(tmp_path / "blank.txt")
    with pytest.raises(QuartumError, match="no such file"):
        embed(tmp_path / "missing.txt")
    with pytest.raises(QuartumError, match="window must be a whole number from 1 to 100"):
        embed(corpus, window=0)
    with pytest.raises(QuartumError, match="dimensions must be a whole number"):
        embed(corpus, dimensions=2.5)
    assert run("embed", corpus, "-o", corpus).returncode == 2
    assert corpus.read_text(encoding="utf-8") == TEXT


def test_an_error_in_a_progress_callback_stops_training_at_once(corpus):
    def interrupt(stage, done, total):
        if stage == "Training":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        embed(corpus, epochs=10_000, dimensions=4096, workers=2, progress=interrupt)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_an_interrupted_run_leaves_the_earlier_store_whole(tmp_path):
    Vectors(["old"], [[1, 2]]).save(tmp_path / "store")
    before = contents(tmp_path / "store")
    command = [sys.executable, "-m", "quartum", "embed", "-", "-o", tmp_path / "store", "--epochs", "10000"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(TEXT.encode() * 50)  # More than a pipe holds, so the command has started by its end.
        process.stdin.close()
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode != 0
    assert contents(tmp_path / "store") == before
