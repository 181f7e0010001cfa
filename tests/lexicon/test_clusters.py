import json
import os
import pickle
import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, permutations, product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Indel

import quartum
from quartum import Cluster, QuartumError, find_clusters
from quartum.lexicon import partitions, rounds, vocabulary

vocabularies = st.one_of(
    st.lists(st.text(alphabet, min_size=1, max_size=longest), min_size=least, max_size=12, unique=True)
    for alphabet, longest, least in [("ab", 4, 6), ("abc", 3, 6), ("aж😀", 6, 0)]
)


def is_analogy(first, second):
    (a, b), (c, d) = first, second
    distance = Indel.distance
    return Counter(a + d) == Counter(b + c) and distance(a, b) == distance(c, d) and distance(a, c) == distance(b, d)


def either_way(ratios):
    return frozenset([frozenset(ratios), frozenset((right, left) for left, right in ratios)])


def brute_force(words, min_size):
    """Every set of mutual analogies is grown by every ratio; those that none extends are maximal."""
    ratios = list(permutations(words, 2))
    agreeing = {ratio: set() for ratio in ratios}
    for first, second in combinations(ratios, 2):
        if is_analogy(first, second):
            agreeing[first].add(second)
            agreeing[second].add(first)
    maximal, sets = set(), {frozenset([ratio]) for ratio in ratios}
    while sets:
        additions = {members: set.intersection(*map(agreeing.get, members)) for members in sets}
        maximal |= {either_way(members) for members in sets if not additions[members] and len(members) >= min_size}
        sets = {members | {ratio} for members in sets for ratio in additions[members]}
    return maximal


def counted(clusters):
    return Counter(either_way(cluster.ratios) for cluster in clusters)


def strings(alphabet, longest):
    return ["".join(word) for size in range(1, longest + 1) for word in product(alphabet, repeat=size)]


@given(vocabularies, st.integers(2, 4))
def test_equals_brute_force(words, min_size):
    found = find_clusters(words, min_size=min_size)
    assert counted(found) == Counter(brute_force(words, min_size))
    assert all(cluster.exhaustive for cluster in found)


@given(vocabularies, st.text("ab", min_size=1, max_size=3))
def test_focus_keeps_the_clusters_that_hold_the_word(words, focus):
    every = find_clusters([*words, focus])
    assert find_clusters(words, focus=focus) == [c for c in every if any(focus in ratio for ratio in c.ratios)]


@given(st.lists(st.text(st.sampled_from(["가", "각", "나", "낙", "e", "\u0301"]), min_size=1, max_size=2), max_size=9))
def test_agrees_with_verify(words):
    words = vocabulary.Vocabulary(words).words
    found = {pair for cluster in find_clusters(words) for pair in map(either_way, combinations(cluster.ratios, 2))}
    verdicts = {pair: quartum.verify(*pair[0], *pair[1]) for pair in combinations(permutations(words, 2), 2)}
    assert found == {either_way(pair) for pair, verdict in verdicts.items() if verdict.counts and verdict.distances}


@given(vocabularies)
def test_groups_and_anagrams_are_counted_as_with_counters(words):
    index = vocabulary.Vocabulary(words).index
    pairs = list(permutations(range(len(words)), 2))
    for a, b in pairs[:20]:
        alike = [sorted(words[a] + words[d]) == sorted(words[b] + words[c]) for c, d in pairs]
        assert index.group_size(a, b) == sum(alike)
    assert index.count_anagram_ratios() == sum(sorted(words[a]) == sorted(words[b]) for a, b in pairs)


@given(vocabularies.filter(len), st.data())
def test_agreeing_rows_are_those_whose_rectangles_with_kept_rows_are_analogies(words, data):
    cell = st.none() | st.integers(0, len(words) - 1)
    rows, kept = data.draw(st.lists(st.tuples(cell, cell, cell), max_size=15)), []
    for place, row in enumerate(rows):
        corners = [(*one, *two) for other in kept for one, two in combinations(zip(row, rows[other], strict=True), 2)]
        rectangles = [[words[corner] for corner in four] for four in corners if None not in four]
        if all(is_analogy((a, b), (c, d)) for a, c, b, d in rectangles):
            kept.append(place)
    assert vocabulary.Vocabulary(words).index.agreeing_rows(rows) == kept


def test_a_listing_that_takes_too_many_steps_is_not_exhaustive(monkeypatch):
    monkeypatch.setattr(partitions, "LISTING_STEPS", 0)
    monkeypatch.setattr(partitions, "LISTING_STEPS_PER_CLUSTER", 0)
    assert not all(cluster.exhaustive for cluster in find_clusters(strings("ab", 4), max_overlap=10**6))


def test_more_symbols_than_a_pattern_looks_up_directly():
    filler = ["".join(map(chr, range(start, start + 700))) for start in range(0x4E00, 0x5634, 700)]
    words = strings("ab", 3)
    assert find_clusters([*filler, *words]) == find_clusters(words)


def test_words_longer_than_a_machine_word():
    stems = ["ab" * 50, "ba" * 70 + "c", "c" * 65]
    words = [stem[:40] + infix + stem[40:] for stem in stems for infix in ("", "x", "ab")]
    assert counted(find_clusters(words)) == Counter(brute_force(words, 2))


@pytest.mark.parametrize("lengths", [(5, 14), (5, 30), (20, 31), (14, 40)])
def test_clusters_of_a_group_wider_than_the_lanes_are_maximal_sets_of_analogies(lengths):
    rng = random.Random(0)
    stems = ["".join(rng.choices("abcd", k=size)) for size in sorted(rng.choices(range(*lengths), k=150))]
    ratios = {(stem, stem[:at] + "x" + stem[at:]) for stem in stems for at in [rng.randrange(len(stem))]}
    ordered = sorted(ratios, key=lambda ratio: (len(ratio[0]), ratio))
    found = find_clusters([word for ratio in ordered for word in ratio], min_size=6, max_overlap=3)
    inserting = [cluster for cluster in found if cluster.ratios[0] in ratios]
    assert len(inserting) >= 3
    for cluster in inserting:
        agreeing = {one for one in ratios if all(is_analogy(one, other) for other in cluster.ratios)}
        assert agreeing == set(cluster.ratios)


def test_a_sample_of_the_words_finds_the_large_clusters(monkeypatch):
    rng = random.Random(0)
    stems = ["".join(rng.choices("abcdefgh", k=9)) for _ in range(700)]
    words = [
        stem + ending for ending, count in [("", 700), ("s", 600), ("ed", 300), ("ly", 90)] for stem in stems[:count]
    ]
    sampled = find_clusters(words, min_size=256)
    monkeypatch.setattr(rounds, "EXPECTED_SEEN", 10**6)
    assert sampled == find_clusters(words, min_size=256)
    assert [len(cluster) for cluster in sampled] == [600, 300, 300]


@given(vocabularies, st.integers(1, 8))
def test_the_largest_are_the_first_of_all(words, top):
    assert find_clusters(words, top=top) == find_clusters(words)[:top]


@pytest.mark.parametrize("stems", [40, 150, 700])
def test_a_group_is_passed_over_only_if_it_has_no_cluster_of_the_wanted_size(stems):
    rng = random.Random(0)
    drawn = ["".join(rng.choices("abcdefgh", k=9)) for _ in range(stems)]
    places = rng.choices(range(10), [1] * 9 + [3], k=stems)
    changed = [stem[:at] + "x" + stem[at:] for stem, at in zip(drawn, places, strict=True)]
    index = vocabulary.Vocabulary(drawn + changed).index

    def sizes(wanted):
        search = (0, 1, 8, 3, partitions.MAX_GROUP, 10**6, wanted, None, rounds.Round.between(8))
        return index.clusters(*search)[0].tolist()

    every = sizes(8)
    assert max(sizes(max(every))) == max(every)
    assert sizes(stems * 3 // 4) == ([] if stems > 64 else every)


def test_largest_first_with_the_shorter_word_on_the_left():
    found = find_clusters(["walked", "walk", "", "jump", "talk", "walk", "talked", "jumped"])
    assert str(found[0]) == "walk : walked :: jump : jumped :: talk : talked"
    assert [len(cluster) for cluster in found] == [3, 2, 2, 2]
    assert found[-1] == Cluster((("jump", "talk"), ("jumped", "talked")))
    assert list(found[1:]) == list(found)[1:]
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("focus", [None, "abc"])
def test_partitions_do_not_change_the_result(monkeypatch, focus):
    words = strings("abc", 4)[::2]
    whole = find_clusters(words, focus=focus, min_size=3)
    monkeypatch.setattr(partitions, "WORK_PER_PARTITION", 100)
    steps = []
    with ThreadPoolExecutor(2) as executor:
        parted = find_clusters(words, focus=focus, min_size=3, executor=executor, progress=lambda *s: steps.append(s))
    assert parted == whole
    assert steps[-1][1] == steps[-1][2] > 5
    assert find_clusters(words, focus=focus, min_size=3, top=7) == whole[:7]


def test_too_many_overlapping_clusters_give_some_that_are_maximal():
    words = strings("ab", 4)
    every, bounded = find_clusters(words, max_overlap=10**12), find_clusters(words, max_overlap=3)
    assert all(cluster.exhaustive for cluster in every)
    assert set(counted(bounded)) < set(counted(every))
    assert set(counted(bounded).values()) == {1}

    def change(cluster):
        left, right = map(Counter, cluster.ratios[0])
        sides = frozenset(frozenset(side.items()) for side in (left - right, right - left))
        return sides, Indel.distance(*cluster.ratios[0])

    had = Counter(map(change, every))
    assert max(Counter(map(change, bounded)).values()) == 3
    assert all(cluster.exhaustive == (had[change(cluster)] <= 3) for cluster in bounded)


def test_a_huge_group_keeps_its_commonest_words(monkeypatch):
    monkeypatch.setattr(partitions, "MAX_GROUP", 4)
    words = [stem + ending for stem in "abcdef" for ending in ("", "s")]
    assert find_clusters(words, min_size=3) == [Cluster(tuple((s, s + "s") for s in "abcd"), exhaustive=False)]
    assert ("f", "fs") in find_clusters(words, min_size=3, focus="f")[0].ratios


def test_runs_of_one_letter_give_a_cluster_for_each_step():
    found = find_clusters(["a" * size for size in range(1, 301)])
    assert [len(cluster) for cluster in found] == list(range(299, 1, -1))


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        (map("".join, permutations("abcdefg")), {}, "anagrams.*--most-frequent"),
        ((f"{number:x}" for number in range(30_000)), {}, "--most-frequent"),
        (map(str, range(10**9)), {}, "500,000 words.*--most-frequent"),
        (["a" * 1001], {}, "1,000 characters"),
        ("walk walked", {}, "one str"),
        (Path("words.txt"), {}, "Give a list of words"),
        (["walk", float("nan")], {}, "not a string"),
        (["a"], {"min_size": 1}, "min_size .* at least 2"),
        (["a"], {"min_size": 2.5}, "min_size must be a whole number"),
        (["a"], {"top": 0}, "top .* at least 1"),
        (["a"], {"top": "1"}, "top must be a whole number"),
        (["a"], {"max_overlap": 0}, "max_overlap .* at least 1"),
        (["a"], {"focus": ""}, "empty"),
    ],
)
def test_refusals(words, options, message):
    with pytest.raises(QuartumError, match=message):
        find_clusters(words, **options)


def test_too_many_results_are_refused_unless_few_are_wanted(monkeypatch):
    monkeypatch.setattr(partitions, "MAX_FOUND_RATIOS", 100)
    with pytest.raises(QuartumError, match="--min-size"):
        find_clusters(strings("ab", 4))
    assert len(find_clusters(strings("ab", 4), top=2)) == 2


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_ctrl_c_stops_the_kernel():
    index = vocabulary.Vocabulary(map("".join, permutations("abcdef"))).index
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    start = time.process_time()
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.3)
        with pytest.raises(KeyboardInterrupt):
            index.clusters(0, 1, 2, 10**6, partitions.MAX_GROUP, 10**11, 2, None, rounds.Round.between(2))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
    is_sanitized = "ASAN_OPTIONS" in os.environ
    assert time.process_time() - start < (20 if is_sanitized else 2)


def test_command_on_running_text(run):
    text = "Walk, I said, and they walked. Talk! They talked. Talk, talk, talked and jump, jumped."
    done = run("clusters", "-", "--min-size", 3, "--focus", "WALK", "--json", stdin=text)
    ratios = [["talk", "talked"], ["walk", "walked"], ["jump", "jumped"]]
    assert json.loads(done.stdout) == {"size": 3, "exhaustive": True, "ratios": ratios}
    assert "running text" in done.stderr
    fewer = run("clusters", "-", "--min-size", 3, "--most-frequent", 8, stdin=text)
    assert (fewer.returncode, fewer.stdout) == (1, "")


def test_command_says_when_clusters_are_left_out(run):
    done = run("clusters", "-", "--max-overlap", 1, "--workers", 2, stdin="\n".join(strings("ab", 4)))
    assert done.stdout.splitlines() == ["#", *map(str, find_clusters(strings("ab", 4), max_overlap=1))]
    assert "--max-overlap" in done.stderr


def test_the_bound_keeps_a_plain_suffix_whole():
    stems = strings("abs", 4)[::3]
    words = list(dict.fromkeys([*stems, *(stem + "s" for stem in stems), *strings("abs", 3)]))
    suffixed = {(word, word + "s") for word in words if word + "s" in words}
    assert any(suffixed <= set(c.ratios) and not c.exhaustive for c in find_clusters(words, max_overlap=1))


def test_the_words_may_be_the_lines_of_a_file():
    words = ["walk", "walks", "talk", "talks"]
    assert find_clusters(["walk\n", "walks\r\n", "\n", "talk\n", "talks"]) == find_clusters(words) != []


def test_finding_nothing_shows_what_was_read(run):
    done = run("clusters", "-", stdin="walk walks talk\ntalks\n")
    assert done.returncode == 1
    assert "among 2 entries, such as 'walk walks talk'" in done.stderr
