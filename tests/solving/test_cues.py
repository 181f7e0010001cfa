"""The kernel that finds cues, against their definitions."""

import unicodedata
from os.path import commonprefix

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from quartum.solving.cues import WORD_LISTS, Cue, find_cues
from quartum.text.marks import is_kana, split_marks, without_marks
from quartum.text.styles import SEPARATORS, lower

ENGLISH, NAMES = (set(WORD_LISTS[cue].read_text(encoding="utf-8").split()) for cue in (Cue.ENGLISH, Cue.NAMES))


def shared(left, right):
    return len(commonprefix([left, right]))  # noqa: RUF071


def marks(letter):
    return set(split_marks(letter)[1])


def changes_marks(a, b, c):
    """With B as the mean that has A."""
    is_covered = any(shared(a, one) + shared(a[::-1], other[::-1]) >= len(a) for one, other in ((b, c), (c, b)))
    is_whole = a != b and without_marks(a) == without_marks(b)
    in_a, in_b, in_c = (sum(map(bool, map(marks, term))) for term in (a, b, c))
    loses_all = is_whole and in_b == 0 and in_c > in_a * is_covered
    if loses_all or is_covered:
        return loses_all
    stem = a if is_whole else a[shared(a, c) : len(a) - shared(a[::-1], c[::-1])]
    if 2 * len(stem) < len(a) or (at := without_marks(b).find(without_marks(stem))) < 0:
        return False
    changed = [(old, new) for old, new in zip(stem, b[at:], strict=False) if old != new]
    is_one_lacking = len(changed) == 1 and a.count(changed[0][0]) > (b + c).count(changed[0][0])
    can_lose = any(marks(old) - marks(new) <= marks(letter) for old, new in changed for letter in c)
    return can_lose and (is_whole or is_one_lacking)


def words_move(terms, words):
    lines_up = len(set(map(len, words))) == 1 and not regex.search(r"(?![-'’])\p{P}", "".join(terms))
    for mean in words[1:]:
        recurring = [at for at, word in enumerate(words[0]) if word in mean]
        if 3 * len(recurring) >= len(words[0]) and any(not lines_up or mean[at] != words[0][at] for at in recurring):
            return True
    return False


def has_fields(a, b, c):
    digit, divided = ([bool(regex.search(one, term)) for term in (a, b, c)] for one in (r"\d", r"[^\p{L}\p{M}\p{N}]"))
    is_written_out = lower(a + b + c) != a + b + c or regex.search(r"(?![-'’])[\p{P}\p{Sc}\p{Sm}]", a + b + c)
    has_parts = divided[0] and divided[2] and (is_written_out or (not divided[1] and a[0] != c[0]))
    is_short = 0 < 2 * len(b) <= len(a) and lower(a[0]) == lower(b[0]) and (len(b) == 1 or lower(a + b) != a + b)
    return (digit[0] and digit[2]) or has_parts or is_short


def naive_cues(typed, may_be_series):
    a, b, c = terms = [unicodedata.normalize("NFC", term) for term in typed]
    words = [regex.findall(r"[\p{L}\p{M}\p{N}]+", lower(term)) for term in terms]
    capitals = [[at for at, letter in enumerate(term) if lower(letter) != letter] for term in terms]
    in_a, in_b, in_c = (set(term) & set(SEPARATORS) for term in terms)
    is_english = all(some and ENGLISH.issuperset(some) for some in words) and sum(len(term) > 1 for term in terms) > 1
    holds = {
        Cue.STRAY_SPACE: any(term != term.strip() for term in terms),
        Cue.STYLE: in_b and in_c and in_a - (in_b & in_c),
        Cue.NEW_INITIAL: capitals == [[0]] * 3 and a[0] not in (b[0], c[0]),
        Cue.SENTENCE: all(" " in term for term in terms) and (is_english or words_move(terms, words)),
        Cue.MARKS: changes_marks(a, b, c) or changes_marks(a, c, b),
        Cue.KANA: any(map(is_kana, a + b + c)),
        Cue.ENGLISH: is_english,
        Cue.NAMES: NAMES.intersection(words[0]) and NAMES.intersection(words[1] + words[2]),
        Cue.FIELDS: has_fields(a, b, c),
    }
    if any(capitals) and capitals != [[0]] * 3:
        is_plain = all(terms) and all(places in ([], [0]) for places in capitals) and a[0] in (b[0], c[0])
        holds[Cue.STYLE] = not is_plain or may_be_series or any(holds.values())
    return {cue for cue, found in holds.items() if found}


PARTS = [[*"aäoöh", "\u0308"], ["the", "cat", "Cat", "qzv", "may", " ", " ", ".", "_"], [*"aAbB -か7|"], ["The", "Cat"]]
equations = st.sampled_from(PARTS).flatmap(
    lambda some: st.tuples(*[st.lists(st.sampled_from(some), max_size=5).map("".join)] * 3)
)


@given(st.lists(equations, min_size=5, max_size=20))
def test_each_cue_is_found_where_its_definition_holds(batch):
    found = dict(find_cues(tuple(batch)))
    for index, equation in enumerate(batch):
        cues = {cue for cue in Cue if found.get(index, 0) & cue}
        assert cues - {Cue.SERIES} == naive_cues(equation, Cue.SERIES in cues), equation


@pytest.mark.parametrize(
    "equation", [("machen", "gemacht", "sagen"), ("Haus", "Hauses", "Berg"), ("talo", "talossa", "kylä")]
)
def test_plain_words_have_no_cue(equation):
    assert find_cues((equation,)) == []
