"""What the picker sees and the answers of its ways, against their definitions."""

from collections import Counter

from hypothesis import assume, given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq, Postfix, Prefix

from quartum.change.alignment import align
from quartum.form.evidence import evidence_of, measure
from quartum.form.vowels import vowel_bits
from quartum.form.ways import WAYS

lcs, prefix, suffix = LCSseq.similarity, Prefix.similarity, Postfix.similarity
parts = st.text("abok", max_size=3)
equations = st.tuples(*[parts] * 8).map(lambda x: (x[0] + x[1] + x[2], x[3] + x[1] + x[4], x[5] + x[6] + x[7]))


def measured(a, b, c):
    """The terms with the nearer mean first, the blocks that it shares with A, and what the kernel finds."""
    if (lcs(a, c), len(b), b) > (lcs(a, b), len(c), c):
        b, c = c, b
    assume(blocks := align(a, b))
    return (a, b, c), blocks, measure(a, b, c)


def at(term, index):
    return term[index] if 0 <= index < len(term) else ""


@given(equations)
def test_the_picker_sees_the_change_and_where_it_cuts_c(equation):
    (a, b, c), blocks, pools = measured(*equation)
    (stem, b_stem, _), (last, b_last, size) = blocks[0], blocks[-1]
    in_a, in_b = last + size, b_last + size
    in_c = len(c) - (len(a) - in_a)
    counts = {
        "symbols of A in both B and C": lcs(a, b) + lcs(a, c) - len(a),
        "symbols of A that B and C lack": (Counter(a) - Counter(b + c)).total(),
        "the count rule holds": Counter(a) <= Counter(b + c),
        "removed at the start": stem,
        "added at the start": b_stem,
        "removed at the end": len(a) - in_a,
        "added at the end": len(b) - in_b,
        "stem of C": in_c - stem,
        "inner edits": len(blocks) - 1,
        "shared before the ending": suffix(a[:in_a], c[: max(0, in_c)]),
        "shared after the start": prefix(a[stem:], c[stem:]),
        "end of the prefix in C, one later": suffix(a[:stem], c[: stem + 1]),
        "C's ending starts with a vowel": bool(at(c, in_c) and vowel_bits(c[in_c])),
    }
    for name, (left, right) in {"A and C": (a, c), "B and C": (b, c)}.items():
        counts |= {f"prefix of {name}": prefix(left, right), f"suffix of {name}": suffix(left, right)}
    if len(blocks) > 1:
        edit = blocks[-2][0] + blocks[-2][2]
        place = max(0, edit + len(c) - len(a))
        counts |= {
            "last inner edit: removed": last - edit,
            "last inner edit: symbols after": size,
            "last inner edit: shared with C from it": prefix(a[edit:], c[place:]),
            "first inner edit: symbols before": blocks[0][2],
        }
    around = {}
    for name, term, cut in (("A", a, in_a), ("B", b, in_b), ("C", c, in_c)):
        around |= {f"{name}[{index}]": at(term, cut + index) for index in range(-3, 3)} | {f"last of {name}": term[-1:]}
    evidence = next(iter(evidence_of("picker", pools["picker"]).values()))
    assert {name: round(4 * evidence[name] / (4 - abs(evidence[name]))) for name in counts} == counts
    for name in filter(lambda name: " = " in name, evidence):
        one, other = map(around.get, name.split(" = "))
        assert evidence[name] == (one == other != ""), name


@given(equations)
def test_a_way_without_inner_edits_joins_the_affixes_of_b_to_the_stem_of_c(equation):
    (a, b, c), blocks, pools = measured(*equation)
    for way, text in zip(WAYS, pools["picker"].texts, strict=True):
        if way.exchanged or way.end.doubles or way.inner not in ("left out", "in the affixes"):
            continue
        kept = blocks if way.inner == "left out" else [max(blocks, key=lambda block: block[2])]
        (stem, b_stem, _), (last, b_last, size) = kept[0], kept[-1]
        c_start, c_end = stem + way.start.removed, len(c) - (len(a) - last - size) - way.end.removed
        b_start, b_end = b_stem + way.start.added, b_last + size - way.end.added
        fits = 0 <= c_start < c_end <= len(c) and 0 <= b_start <= b_end <= len(b)
        guess = b[:b_start] + c[c_start:c_end] + b[b_end:]
        assert text == (guess if fits else ""), way
