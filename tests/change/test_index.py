import pickle
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Postfix, Prefix

from quartum import Change, ChangeIndex, QuartumError
from quartum.change import _native
from quartum.change.change import Edit

WORD = st.text("abc", min_size=1, max_size=7)
WORDS = st.lists(WORD, min_size=1, max_size=12, unique=True)
SHORT_WORDS = st.lists(st.text("ab", min_size=1, max_size=5), min_size=1, max_size=40, unique=True)
AFFIX = st.text("ab", max_size=2)
GERMAN = ["machen", "gemacht", "macht", "sagen", "gesagt", "sagt", "lachen", "gelacht", "lacht", "fragen", "fragt"]


def test_the_commonest_changes_and_their_pairs():
    index = pickle.loads(pickle.dumps(ChangeIndex(iter([*GERMAN, "", *GERMAN]))))
    participle = Change.between("kaufen", "gekauft")
    assert len(index) == len(GERMAN)
    assert index.commonest(1) == [(Change.between("kauft", "kaufen"), 4)]
    assert (participle, 3) in index.commonest()
    assert index.pairs(participle) == [("machen", "gemacht"), ("sagen", "gesagt"), ("lachen", "gelacht")]
    assert index.changes("gefragt")["fragen"] == participle.inverse()
    assert "machen" not in index.changes("machen")
    assert pickle.loads(pickle.dumps(index)).commonest() == index.commonest()


@pytest.mark.parametrize(
    "words", ["sulat sumulat bili bumili", "mtoto watoto mtu watu", "go goes do does", "ran run sang sung"]
)
def test_two_pairs_are_enough_to_recur(words):
    a, b, c, d = words.split()
    assert (Change.between(a, b), 2) in ChangeIndex([a, b, c, d]).commonest()


def test_words_are_compared_as_symbols():
    index = ChangeIndex(["가다", "갑니다", "오다", "옵니다", "cafe\u0301", "cafés", "x" * 100, "x" * 100 + "s"])
    assert index.pairs(Change.between("사다", "삽니다")) == [("가다", "갑니다"), ("오다", "옵니다")]
    assert index.pairs(Change.between("a", "as")) == [("café", "cafés"), ("x" * 100, "x" * 100 + "s")]
    assert list(index.changes("x" * 100)) == ["x" * 100 + "s"]


def test_an_empty_list_has_no_changes():
    index = ChangeIndex([])
    assert (index.commonest(), index.changes("a"), index.pairs(Change.between("aba", "aca"))) == ([], {}, [])


@pytest.mark.parametrize(
    "call",
    [
        lambda: ChangeIndex("words.txt"),
        lambda: ChangeIndex(None),
        lambda: ChangeIndex(["a", 1]),
        lambda: ChangeIndex(["a"]).pairs(("a", "b")),
        lambda: ChangeIndex(["a"]).changes(None),
        lambda: ChangeIndex(["a"]).commonest(0),
    ],
)
def test_bad_calls_are_refused(call):
    with pytest.raises(QuartumError):
        call()


@given(SHORT_WORDS, st.data())
def test_pairs_are_those_found_by_applying_the_change_to_every_word(words, data):
    change = Change.between(data.draw(st.sampled_from(words)), data.draw(st.sampled_from(words)))
    expected = [(word, change.apply(word)) for word in words if change.apply(word) in words]
    assert ChangeIndex(words).pairs(change) == expected != []


@given(SHORT_WORDS, AFFIX, AFFIX, AFFIX, st.integers(0, 3))
def test_support_counts_the_words_with_an_ending_that_take_a_change(words, removed, added, context, shortest):
    having = [word for word in words if word.endswith(context + removed)]
    stems = [word.removesuffix(removed) for word in having]
    taking = [stem for stem in stems if len(stem) >= shortest and stem + added in words]
    ends = ChangeIndex(words).ends
    assert ends.support(Edit(removed, added), shortest, [context + removed]) == [(len(taking), len(having))]


@given(SHORT_WORDS, st.booleans(), st.integers(2, 20))
def test_affix_changes_are_those_counted_naively(words, at_start, most):
    read, expected = [word[::-1] if at_start else word for word in words], Counter()
    for word, source in zip(read, words, strict=True):
        for size in range(1, len(word) + 1):
            if len(others := sorted(other for other in read if other.startswith(word[:size]))) <= most:
                break
        targets = [words[read.index(other)] for other in others[:most] if other != word]
        expected.update(Change.of_affix(source, target, at_start=at_start) for target in targets)
    stems = [(number, 1) for number in range(len(words))]
    found = ChangeIndex(words).affix_changes(stems, at_start=at_start, longest_affix=2, most_words=most, top=999)
    assert dict(found) == {change: n for change, n in expected.items() if n > 1 and len(change.affix.added) <= 2}


@given(WORD, WORD)
def test_a_change_of_affix_keeps_the_longer_shared_edge(source, target):
    change = Change.of_affix(source, target)
    edges = source[: Prefix.similarity(source, target)], source[len(source) - Postfix.similarity(source, target) :]
    assert (change.apply(source), change.stem_of(source)) == (target, max(edges, key=len))


def naive_stem(a, b):
    """The longest stem by which `Likeness` relates `a` to `b`, or 0."""
    shared = max(end - start for end in range(len(a) + 1) for start in range(end + 1) if a[start:end] in b)
    is_stem = shared >= 5 or (shared >= 3 and (shared == min(len(a), len(b)) or 4 * shared >= len(a) + len(b)))
    is_contained = 2 <= len(b) < len(a) and (a.startswith(b) or a.endswith(b))
    before = Prefix.similarity(a, b)
    after = Postfix.similarity(a[before:], b[before:])
    changed = max(len(a), len(b)) - before - after
    is_infixed = before > 0 and after > 0 and changed <= 2 and changed < before + after
    return max(shared * is_stem, len(b) * is_contained, (before + after) * is_infixed)


@given(WORDS)
def test_relatives_are_those_that_a_naive_search_finds(words):
    found = {
        (words[pair["source"]], words[pair["target"]]): pair["stem"] for pair in ChangeIndex(words).relatives(words)
    }
    assert found == {(a, b): stem for a, b in product(words, words) if (stem := naive_stem(a, b))}


@given(WORDS)
def test_relatives_with_one_key_are_an_analogy_by_their_letters(words):
    differences = {}
    for pair in ChangeIndex(words).relatives(words):
        a, b = words[pair["source"]], words[pair["target"]]
        difference = [a.count(letter) - b.count(letter) for letter in "abc"]
        assert differences.setdefault(pair["key"], difference) == difference
        assert (pair["stem"] + pair["removed"], pair["stem"] + pair["added"]) == (len(a), len(b))


@pytest.mark.parametrize(
    ("a", "b", "places"),
    [("began", "begun", (0, 1, 0)), ("machen", "gemacht", (1, 0, 1)), ("walks", "walked", (0, 0, 1))],
)
def test_relatives_have_the_key_of_their_change(a, b, places):
    (there,), (back,) = ChangeIndex([b]).relatives([a]), ChangeIndex([a]).relatives([b])
    assert there["key"] == -back["key"] == _native.key_between(a, b)
    assert there[["at_start", "inside", "at_end"]].tolist() == places


@given(st.lists(WORD | st.just("")), st.lists(WORD | st.just("")))
def test_an_extended_index_is_one_of_all_the_words(first, more):
    extended, whole = ChangeIndex.numbered(first).extended(more), ChangeIndex.numbered(first + more)
    for name, array in whole.to_arrays().items():
        assert extended.to_arrays()[name].tolist() == array.tolist()
