import pickle
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import Change, QuartumError
from quartum.change import _native
from quartum.change.alignment import align

words = st.text("abc", max_size=8)


def test_pairs_that_change_alike_give_one_value():
    change = Change.between("machen", "gemacht")
    assert change == Change.between("lachen", "gelacht") != Change.between("machen", "macht")
    assert len({change, Change.between("lachen", "gelacht"), pickle.loads(pickle.dumps(change))}) == 1
    assert (change.apply("sagen"), change.apply("xyz"), change.inverse().apply("gesagt")) == ("gesagt", None, "sagen")
    assert str(change) == '"ge" is added at the start, "en" becomes "t" at the end'


@pytest.mark.parametrize(
    ("source", "target", "text", "result"),
    [
        ("sing", "sang", "drink", "drank"),
        ("sing", "sang", "walk", None),
        ("Hand", "Hände", "Anfang", "Anfänge"),
        ("sulat", "sumulat", "bili", "bumili"),
        ("go", "went", "undergo", "underwent"),
        ("가다", "갑니다", "오다", "옵니다"),
        ("가다", "갑니다", "먹다", None),
        ("cafe", "cafe\u0301", "the", "thé"),
        ("axa", "x", "a", None),
    ],
)
def test_apply(source, target, text, result):
    assert Change.between(source, target).apply(text) == result


@given(words, words)
def test_a_change_gives_its_own_target_and_its_inverse_gives_the_source(source, target):
    change = Change.between(source, target)
    assert change.apply(source) == target
    assert change.inverse().apply(target) == source
    assert change.inverse().inverse() == change
    assert (change == Change()) == (source == target)


@given(st.lists(st.tuples(st.text("ab", max_size=5), st.text("ab", max_size=5)), min_size=10, max_size=20))
def test_the_packed_key_is_equal_where_changes_are_and_negated_for_the_inverse(pairs):
    keyed = [(Change.between(*pair), _native.key_between(*pair)) for pair in pairs]
    for change, key in keyed:
        for other, other_key in keyed:
            assert (change == other) == (key == other_key)
            assert (change.inverse() == other) == (key == -other_key)


@pytest.mark.parametrize("term", [3, None, "x" * 6001])
def test_bad_terms_are_refused(term):
    with pytest.raises(QuartumError):
        Change.between("a", term)
    with pytest.raises(QuartumError):
        Change().apply(term)
    with pytest.raises(QuartumError, match="between"):
        Change("a", term)


def score(left, right, i, j, size):
    starts_both, ends_both = i == j == 0, (i + size, j + size) == (len(left), len(right))
    return 8 * size - 5 + 2 * starts_both + 2 * ends_both


def best_score(left, right):
    """Over every list of shared blocks."""

    @cache
    def best(first, second):
        return max(
            (
                score(left, right, i, j, size) + best(i + size, j + size)
                for i in range(first, len(left))
                for j in range(second, len(right))
                for size in range(1, len(left) - i + 1)
                if left[i : i + size] == right[j : j + size]
            ),
            default=0,
        )

    return best(0, 0)


@given(words, words)
def test_the_aligner_finds_the_best_blocks(left, right):
    blocks = align(left, right)
    assert all(size and left[i : i + size] == right[j : j + size] for i, j, size in blocks)
    assert all(i + size <= k and j + size <= m for (i, j, size), (k, m, _) in pairwise(blocks))
    assert sum(score(left, right, *block) for block in blocks) == best_score(left, right)


def test_the_aligner_prefers_a_whole_stem_to_scattered_letters():
    assert align("abc", "axbxcxabc") == [(0, 6, 3)]
