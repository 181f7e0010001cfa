import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quartum.formats.corpus import cut_blocks
from quartum.meaning import _native
from quartum.meaning.counting import LINE_END, WordCounter
from quartum.meaning.spelling import SHORTEST_AFFIX, _shared_prefixes
from quartum.text.tokens import tokenize

TILE, WORDS = _native.TILE, 12
PARTS = ["a", "B", "é", "e\u0301", "猫", "किताब", "sixteenlettersxx", " ", " ", "\t", "\n", ",", "'", "\u00a0"]
TEXTS = st.lists(st.sampled_from(PARTS), max_size=150).map("".join)


def naive_gradients(encoder, decoder, gates, words, sampled):
    """Of the log-probability of each hidden word in a softmax with its tile's sampled words, one window at a time."""
    radius, found = len(gates) // 2, [np.zeros(matrix.shape) for matrix in (encoder, decoder, gates)]
    lines = np.split(words, np.flatnonzero(words < 0))
    places = [(line, at) for line in (line[line >= 0] for line in lines) if len(line) > 1 for at in range(len(line))]
    for number, (line, at) in enumerate(places):
        around = [other for other in range(max(at - radius, 0), min(at + radius + 1, len(line))) if other != at]
        context, offsets, scale = line[around], np.array(around) - at + radius, len(around) ** -0.5
        code = scale * (encoder[context] * gates[offsets]).sum(axis=0)
        rivals = [line[at], *(word for word in sampled[number - number % TILE :][:TILE] if word != line[at])]
        odds = np.exp(decoder[rivals] @ code)
        errors = np.eye(len(rivals))[0] - odds / odds.sum()
        at_code = scale * errors @ decoder[rivals]
        np.add.at(found[0], context, at_code * gates[offsets])
        np.add.at(found[1], rivals, np.outer(errors, code))
        if number // TILE % 8 == 0:
            found[2][offsets] += at_code * encoder[context]
    return found


@pytest.mark.parametrize("width", _native.register_widths())
@settings(max_examples=40)
@given(st.lists(st.integers(-1, WORDS - 1), max_size=170), st.sampled_from([16, 48, 144]), st.integers(1, 20))
def test_a_small_step_of_the_kernel_follows_the_naive_gradient(width, words, dimensions, radius):
    rng, words, rate = np.random.default_rng(len(words)), np.array(words, np.int32), 1e-4
    before = [rng.normal(0, 0.25, (rows, dimensions)).astype(np.float32) for rows in (WORDS, WORDS, 2 * radius + 1)]
    sampled = rng.integers(WORDS, size=len(words) + TILE, dtype=np.int32)
    rate_scales = rng.uniform(0.5, 1, WORDS).astype(np.float32)
    after = [matrix.copy() for matrix in before]
    _native.learn_windows(*after, rate_scales, words, sampled, rate, rate, 8, width)
    wanted = naive_gradients(*before, words, sampled)
    for old, new, gradient, scale in zip(
        before, after, wanted, (rate_scales[:, None], rate_scales[:, None], 1), strict=True
    ):
        np.testing.assert_allclose((new - old) / rate, gradient * scale, atol=0.003 + 0.01 * np.abs(gradient).max())


def test_the_kernel_refuses_a_word_outside_the_dictionary():
    matrices = [np.zeros((3, 16), np.float32) for _ in range(3)]
    with pytest.raises(ValueError, match="outside the dictionary"):
        _native.learn_windows(*matrices, np.ones(3, "f"), np.array([0, 3], "i"), np.zeros(20, "i"), 0.1, 0.1, 8, 4)


@given(st.lists(TEXTS, max_size=4))
def test_counting_agrees_with_the_tokeniser(blocks):
    counter, ids = WordCounter(), {}
    for block in blocks:
        lines = [[ids.setdefault(word, len(ids)) for word in tokenize(line)] for line in block.split("\n")]
        assert counter.encode(block).tolist() == [one for line in lines for one in (*line, LINE_END)][:-1]


@given(st.lists(TEXTS, max_size=4))
def test_the_chunk_cache_gives_the_ids_of_each_chunk_and_asks_for_them_once(blocks):
    cache, asked, seen = _native.ChunkCache(), [], {}
    for block in blocks:
        ids = cache.encode(block, lambda new: asked.extend(new) or [list(map(ord, chunk)) for chunk in new])
        chunks = list(filter(None, block.replace("\t", " ").replace("\n", " \n ").split(" ")))
        seen |= dict.fromkeys(chunks)
        assert "".join(map(chr, ids)) == "".join(chunks)
        assert (asked, len(cache)) == (list(seen), len(seen) + len("".join(seen)))


def test_the_chunk_cache_outlives_a_failure_of_the_tokeniser():
    cache = _native.ChunkCache()
    with pytest.raises(ValueError, match="each chunk"):
        cache.encode("a bb", lambda chunks: [])
    assert cache.encode("bb a", lambda chunks: [[len(chunk)] for chunk in chunks]).tolist() == [2, 1]


def test_a_full_chunk_cache_starts_afresh(monkeypatch):
    monkeypatch.setattr("quartum.meaning.counting.MOST_CACHED", 3)
    counter = WordCounter()
    assert [counter.encode(block).tolist() for block in ("a b c", "c a")] == [[0, 1, 2], [2, 0]]
    assert len(counter._cache) == 4


def test_a_full_counter_forgets_only_rare_words():
    counter = WordCounter(most_words=20)
    for block in range(30):
        counter.encode(f"often often rare{block} other{block}\n")
    words, counts, _ = counter.commonest(1)
    assert (words[0], counts[0]) == ("often", 60)
    assert len(words) <= 20


@given(st.lists(st.text("abc", min_size=1, max_size=7), max_size=40), st.integers(8, 20))
def test_blocks_are_bounded_and_keep_words_whole(words, size):
    blocks = list(cut_blocks(io.StringIO(" ".join(words)), size))
    assert [word for block in blocks for word in block.split()] == words
    assert max(map(len, blocks)) <= 2 * size + 1


@given(st.lists(st.text("abé", min_size=1, max_size=6), min_size=1, max_size=20, unique=True))
def test_shared_prefixes_are_those_of_two_words_or_more(words):
    groups = {}
    for row, word in enumerate(words):
        for size in range(SHORTEST_AFFIX, min(len(word), 4) + 1):
            groups.setdefault(word[:size], []).append(row)
    found = [np.flatnonzero(column).tolist() for column in _shared_prefixes(words, 4).toarray().T]
    assert sorted(filter(None, found)) == sorted(rows for rows in groups.values() if len(rows) > 1)
