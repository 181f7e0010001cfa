"""The candidates and evidence that the kernels give the rankers, against their definitions."""

from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq, Postfix, Prefix

from quartum.change.alignment import align
from quartum.form import _native
from quartum.form.evidence import SEEN, evidence_of, measure, measured_names
from quartum.form.vowels import BACK, CLOSE, MARKED, ROUNDED, VOWEL, vowel_bits

lcs, prefix, suffix = LCSseq.similarity, Prefix.similarity, Postfix.similarity
alphabets = st.shared(st.sampled_from(["abc", "aük", "ıőu", "еон"]))
words = alphabets.flatmap(lambda symbols: st.text(symbols, max_size=6))
related = st.tuples(*[words.map(lambda word: word[:3])] * 6).map(
    lambda x: (x[0] + x[1] + x[2], x[0] + x[3] + x[4], x[5] + x[1] + x[2])
)
equations = (st.tuples(words, words, words) | related).filter(any)


def scaled(counts):
    return {name: pytest.approx(4 * count / (4 + abs(count)), abs=1e-6) for name, count in counts.items()}


def nearer_mean_first(a, b, c):
    return (a, c, b) if (lcs(a, c), len(b), b) > (lcs(a, b), len(c), c) else (a, b, c)


def grams(term):
    padded = f"##{term}#"
    return {
        "symbols": Counter(term),
        "bigrams": Counter(pairwise(padded[1:])),
        "trigrams": Counter(zip(padded, padded[1:], padded[2:], strict=False)),
    }


def pair_gaps(a, mean, other, d):
    """How the other mean and D stand to each other, less how A and the mean do."""

    def lined_up(step):
        """For each symbol of D: whether it matches `other` where the mean's matches A, and if it is the mean's."""
        w, x, y, z = a[::step], mean[::step], other[::step], d[::step]
        return [
            (
                any((one, two) == (x[at : at + 1], symbol) for one, two in zip(w, y, strict=False)),
                x[at : at + 1] == symbol,
            )
            for at, symbol in enumerate(z)
        ][::step]

    from_start, from_end, longer = lined_up(1), lined_up(-1), len(other) - len(a)
    return {
        "symbols lost": longer - lcs(other, d) + lcs(a, mean),
        "prefix": prefix(other, d) - prefix(a, mean),
        "suffix": suffix(other, d) - suffix(a, mean),
        "symbols after the prefix": longer - prefix(other, d) + prefix(a, mean),
        "symbols before the suffix": longer - suffix(other, d) + suffix(a, mean),
        "matches in place from the start": sum(match for match, _ in from_start) - lcs(a, mean),
        "matches in place from the end": sum(match for match, _ in from_end) - lcs(a, mean),
        "symbols in no such place": sum(not any(x + y) for x, y in zip(from_start, from_end, strict=True)),
        "other mean's symbols in place from the start": sum(same for _, same in from_start) - lcs(a, other),
        "other mean's symbols in place from the end": sum(same for _, same in from_end) - lcs(a, other),
    }


def syllables(term):
    pairs = [(bool(vowel_bits(one)), bool(vowel_bits(other))) for one, other in pairwise(term)]
    backness = [bits & BACK for bits in map(vowel_bits, term) if bits]
    return {
        "vowels": len(backness),
        "pairs of vowels": pairs.count((True, True)),
        "pairs of consonants": pairs.count((False, False)),
        "changes between front and back vowels": sum(one != other for one, other in pairwise(backness)),
    }


def seam(a_head, c_head, a_tail, b_tail):
    sides = {"head of A": a_head[::-1], "head of C": c_head[::-1], "tail of A": a_tail, "tail of B": b_tail}
    counts, nearest = {}, []
    for name, side in sides.items():
        vowels = list(filter(vowel_bits, side))
        nearest.append(vowels[0] if vowels else object())
        counts[f"{name}: symbols before a vowel"] = side.index(vowels[0]) if vowels else len(side)
        counts[f"{name}: vowels"] = len(vowels)
        counts[f"{name}: has a back vowel"] = any(vowel_bits(vowel) & BACK for vowel in vowels)
        for quality, bit in {"back": BACK, "rounded": ROUNDED, "close": CLOSE, "marked": MARKED}.items():
            counts[f"{name}: nearest vowel is {quality}"] = (1 if vowel_bits(vowels[0]) & bit else -1) if vowels else 0
    return counts | {
        "heads have the same nearest vowel": nearest[0] == nearest[1],
        "tails have the same nearest vowel": nearest[2] == nearest[3],
        "tail of B repeats the vowel of A's head": nearest[3] == nearest[0],
        "tail of A repeats the vowel of A's head": nearest[2] == nearest[0],
    }


@pytest.mark.parametrize(
    ("symbols", "bits"),
    [
        ("bkyßнйბβकか1 ", 0),
        ("aAаяაαअा", VOWEL | BACK),
        ("eеэეε", VOWEL),
        ("uуюუ", VOWEL | BACK | ROUNDED | CLOSE),
        ("ı", VOWEL | BACK | CLOSE),
        ("öőø", VOWEL | ROUNDED | MARKED),
        ("áā", VOWEL | BACK | MARKED),
    ],
)
def test_unicode_names_tell_the_vowels(symbols, bits):
    assert {symbol: vowel_bits(symbol) for symbol in symbols} == dict.fromkeys(symbols, bits)


def naive_evidence(a, b, c, d):
    def doubles(term):
        return sum(one == other for one, other in pairwise(term))

    counts = {
        "length of A": len(a),
        "symbols of A not in B": len(a) - lcs(a, b),
        "symbols of B not in A": len(b) - lcs(a, b),
        "symbols of A in C": lcs(a, c),
        "symbols of C not in A": len(c) - lcs(a, c),
        "length of C less A": len(c) - len(a),
        "prefix of A and B": prefix(a, b),
        "suffix of A and B": suffix(a, b),
        "prefix of A and C": prefix(a, c),
        "suffix of A and C": suffix(a, c),
        "symbols of A in both B and C": lcs(a, b) + lcs(a, c) - len(a),
        "AD less BC: shared symbols": lcs(a, d) - lcs(b, c),
        "extra doubled symbols": doubles(a) + doubles(d) - doubles(b) - doubles(c),
    }
    of_a, of_b, of_c, of_d = map(syllables, (a, b, c, d))
    counts |= {f"extra {name}": of_a[name] + of_d[name] - of_b[name] - of_c[name] for name in of_a}
    with_head, with_tail = (c, b) if prefix(a, c) + suffix(a, b) > prefix(a, b) + suffix(a, c) else (b, c)
    cut = prefix(a, with_head)
    counts |= seam(a[:cut], with_tail[: max(len(with_tail) - len(a) + cut, 0)], a[cut:], with_head[cut:])
    counts |= {f"CD less AB: {name}": gap for name, gap in pair_gaps(a, b, c, d).items()}
    counts |= {f"BD less AC: {name}": gap for name, gap in pair_gaps(a, c, b, d).items()}
    for size, in_d in grams(d).items():
        in_a, in_means = grams(a)[size], grams(b)[size] + grams(c)[size]
        counts[f"unexpected {size}"] = (in_d - (in_means - in_a)).total()
        counts[f"imbalance of {size}"] = (in_a + in_d - in_means).total() + (in_means - in_a - in_d).total()
    return counts


@pytest.mark.parametrize("ranker", SEEN)
def test_a_ranker_sees_only_what_is_measured_and_each_name_is_one_column(ranker):
    assert set(SEEN[ranker]) <= set(measured_names(ranker))
    assert len(set(measured_names(ranker))) == len(measured_names(ranker))


@given(equations)
def test_each_name_measures_what_it_says(equation):
    pools, terms = measure(*equation), nearer_mean_first(*equation)
    degrees = dict(_native.solutions(*terms, 1000))
    for ranker in pools.keys() - {"gate", "picker"}:
        for d, evidence in evidence_of(ranker, pools[ranker]).items():
            expected = naive_evidence(*terms, d)
            if ranker == "exact" and evidence["paths"]:
                least = min(degrees.values())
                expected |= {"least degree": least, "degree above the least": degrees[d] - least}
            assert {name: evidence[name] for name in expected} == scaled(expected)


def naive_single_edits(a, b, c):
    """Each way to replace one stretch of A, and the same stretch of C: D, then the parts of A, B and C."""
    for start in range(len(a) + 1):
        for end in range(start, len(a) + 1):
            before, removed, after = a[:start], a[start:end], a[end:]
            if b.startswith(before) and b[start:].endswith(after):
                added = b[start : len(b) - len(after)]
                for at in range(len(c) + 1):
                    if c.startswith(removed, at):
                        yield c[:at] + added + c[at + len(removed) :], before, removed, added, c[:at]


@given(equations)
def test_the_gate_sees_a_single_edit_and_which_symbols_around_it_are_equal(equation):
    a, b, c = equation
    if not (measured := measure(a, b, c).get("gate")):
        return
    ((d, evidence),) = evidence_of("gate", measured).items()

    def described(before, removed, added, before_in_c):
        around = {f"A[-{back}]": before[-back:][:1] for back in range(1, min(len(before), 4) + 1)}
        around |= {f"C[-{back}]": before_in_c[-back:][:1] for back in range(1, min(len(before_in_c), 4) + 1)}
        for name, side in (("removed", removed), ("added", added)):
            around |= {f"{name}[{at}]": side[at] for at in (0, 1, -2, -1) if -len(side) <= at < len(side)}
        pairs = {name: name.split(" = ") for name in evidence if " = " in name}
        equal = {name: around.get(one, 1) == around.get(other, 2) for name, (one, other) in pairs.items()}
        lengths = {
            "symbols of A before the edit": len(before),
            "symbols removed": len(removed),
            "symbols added": len(added),
            "symbols of C before the edit": len(before_in_c),
            "shared context before the edit": suffix(before, before_in_c),
            "suffix of removed and added": suffix(removed, added),
        }
        after = a[len(before + removed) :]
        return equal | scaled(lengths | seam(before, before_in_c, removed + after, added + after))

    edits = [parts for text, *parts in (*naive_single_edits(a, b, c), *naive_single_edits(a, c, b)) if text == d]
    assert any(all(evidence[name] == value for name, value in described(*parts).items()) for parts in edits)


ADJUSTMENTS = [(0, 0), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, -1), (0, 1), (2, 0), (-2, 0), (2, 2)]


def naive_edge_guesses(a, b, c, block):
    """B's prefix, C's stem and B's ending, with the cut at one changed edge moved a little, or the edge doubled."""
    in_a, in_b, size = block
    a_ending, b_end = len(a) - in_a - size, in_b + size
    at_start, at_end = bool(in_a or in_b), bool(a_ending or b[b_end:])
    moves = [(0, 0, 0, 0), *((*one, 0, 0) for one in ADJUSTMENTS if at_start)]
    for c_start, b_start, c_cut, b_cut in moves + [(0, 0, *one) for one in ADJUSTMENTS if at_end]:
        start, end = in_a + c_start, len(c) - a_ending - c_cut
        if 0 <= start < end <= len(c) and 0 <= in_b + b_start <= b_end - b_cut <= len(b):
            yield b[: in_b + b_start] + c[start:end] + b[b_end - b_cut :]
    if stem := c[in_a : max(len(c) - a_ending, 0)]:
        if in_b and b[in_b - 1] == b[in_b]:
            yield b[: in_b - 1] + stem[0] + stem + b[b_end:]
        if b[b_end : b_end + 1] == b[b_end - 1]:
            yield b[:in_b] + stem + stem[-1] + b[b_end + 1 :]


@given(equations)
def test_guesses_carry_the_edges_over_and_inner_edits_too(equation):
    a, b, c = nearer_mean_first(*equation)
    late = [(len(a) - i - size, len(c) - j - size, size) for i, j, size in reversed(align(a[::-1], c[::-1]))]
    orders = [(b, c, align(a, b)), (c, b, late)]
    expected = {
        guess
        for mean, other, blocks in orders
        if blocks
        for guess in naive_edge_guesses(a, mean, other, max(blocks, key=lambda block: block[2]))
    }
    pools = measure(*equation)
    exact, guesses = (set(pools[ranker].texts if ranker in pools else ()) for ranker in ("exact", "guess"))
    has_inner_edits = any(len(blocks) > 1 for *_, blocks in orders)
    assert guesses >= expected - exact if has_inner_edits else guesses == expected - exact


def test_an_inner_edit_is_guessed_in_its_place_and_also_left_out():
    assert {"stangs", "stungs"} <= set(measure("ring", "rangs", "stung")["guess"].texts)
