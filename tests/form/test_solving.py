import random
import subprocess
import sys

import pytest

from quartum import Piece, QuartumError, Solver, solve, solve_many, verify
from quartum.text.symbols import MAX_SYMBOLS


@pytest.mark.parametrize(
    "analogy",
    [
        "walk : walked :: talk : talked",
        "known : unknown :: lucky : unlucky",
        "sing : sang :: ring : rang",
        "machen : gemacht :: sagen : gesagt",
        "sulat : sumulat :: bili : bumili",
        "kataba : maktab :: laʿiba : malʿib",
        "café : cafe\u0301s :: thé : thés",
        "cafe\u0301 : cafés :: the\u0301 : thés",
        "가다 : 갑니다 :: 오다 : 옵니다",
        "लड़का : लड़के :: घोड़ा : घोड़े",
        "كَتَبَ : يَكْتُبُ :: دَرَسَ : يَدْرُسُ",
        "👨\u200d⚕️ : 👩\u200d⚕️ :: 👨\u200d🍳 : 👩\u200d🍳",
        "👍 : 👍🏽 :: 👋 : 👋🏽",
        "🇫🇷 : 🇫🇷🇩🇪 :: 🇮🇹 : 🇮🇹🇩🇪",
        "我喜欢猫 : 我不喜欢猫 :: 他喜欢狗 : 他不喜欢狗",
        "er spricht : er spräche :: er bricht : er bräche",
        "he walks : he does not walk :: she sings : she does not sing",
        "I like tea : I do not like tea :: we drink coffee : we do not drink coffee",
        "cats walked : cat walk :: dogs talked : dog talk",
    ],
)
def test_commutation(analogy):
    a, b, c, d = analogy.replace(" :: ", " : ").split(" : ")
    answer = solve(a, b, c)
    assert (answer.text, answer.kind, answer.exact) == (d, "commutation", True)


@pytest.mark.parametrize(
    ("a", "b", "c", "d", "kind"),
    [
        ("orang", "orang-orang", "anak", "anak-anak", "repetition"),
        ("orang", "anak", "orang-orang", "anak-anak", "repetition"),
        ("orang-orang", "orang", "anak-anak", "anak", "repetition"),
        ("看", "看看", "想", "想想", "repetition"),
        ("🇩🇪", "🇩🇪🇩🇪", "🇫🇷", "🇫🇷🇫🇷", "repetition"),
        ("高兴", "高高兴兴", "干净", "干干净净", "reduplication"),
        ("aabbcc", "abc", "किकिताता", "किता", "reduplication"),
        ("abc", "wxyz", "cba", "zyxw", "mirror"),
        ("abc", "cba", "किताब", "बताकि", "mirror"),
        ("abc", "cba", "한국어", "어국한", "mirror"),
        ("abc", "cba", "👨\u200d🍳🇫🇷👋🏽", "👋🏽🇫🇷👨\u200d🍳", "mirror"),
        ("you are", "are you", "she is", "is she", "mirror"),
    ],
)
def test_copying_a_whole_term_outranks_commutation(a, b, c, d, kind):
    answer = solve(a, b, c)
    assert (answer.text, answer.kind) == (d, kind)
    assert kind in verify(a, b, c, d).kinds


def test_a_kind_can_be_chosen():
    assert solve("orang", "orang-orang", "anak", kind="commutation").text in ("anak-orang", "orang-anak")
    assert solve("cat", "caat", "dog", kind="reduplication").text == "doog"
    assert solve("caat", "cat", "doog", kind="reduplication").text == "dog"
    assert solve("sulat", "susulat", "basa", kind="reduplication").text == "babasa"
    assert solve("walk", "walked", "talk", kind="mirror") is None


def test_an_ambiguous_equation_lists_both_readings():
    answer = solve("cat", "caat", "dog", top=3)
    assert {"daog", "doog"} <= {one.text for one in (answer, *answer.alternatives)}
    assert answer.confidence < 0.6


@pytest.mark.parametrize("analogy", ["stop stopped plan planned", "regular irregular mobile immobile"])
def test_an_affix_may_double_the_edge_of_the_stem(analogy):
    *equation, d = analogy.split()
    answer = solve(*equation, top=10)
    assert d in [one.text for one in (answer, *answer.alternatives)]


@pytest.mark.parametrize(
    ("equation", "reason"),
    [
        ("sing sang ring", 'From A to B, and so from C to D: "i" becomes "a".'),
        ("walk jump walked", 'From A to C, and so from B to D: "ed" is added.'),
        ("evde ev okulda", 'A guess. From A to B: "de" is dropped. From C to D: "da" is dropped.'),
        ("same same other", "From A to B, and so from C to D: nothing changes."),
    ],
)
def test_the_reason_names_the_smallest_change(equation, reason):
    assert solve(*equation.split()).reason == reason


def test_the_empty_answer_is_an_answer():
    answer = solve("aaa", "aa", "a")
    assert answer
    assert answer.text == ""
    assert solve("a", "b", "c", method="form") is None


def test_a_guess_is_marked_and_can_be_turned_off():
    answer = solve("evde", "ev", "okulda")
    assert (answer.text, answer.kind, answer.exact) == ("okul", "guess", False)
    assert answer.pieces == (Piece("ev", "ev", "okul", "okul"), Piece("de", "", "da", ""))
    assert solve("evde", "ev", "okulda", exact=True) is None
    assert '"e"' in Solver(exact=True).why_not("evde", "ev", "okulda")


def test_a_mark_is_never_left_without_its_letter():
    assert solve("👍", "👍🏽", "🚗", exact=True, top=9) is None
    assert solve("क", "कि", "की", kind="commutation", top=9) is None


def test_words_segments_and_items():
    assert solve("I walk", "I do not walk", "we run", unit="word").text == "we do not run"
    answer = solve("tʃ.æ.t", "tʃ.æ.t.s", "t.ɪ.p", unit="segment", separator=".")
    assert (answer.text, answer.symbols) == ("t.ɪ.p.s", ("t", "ɪ", "p", "s"))
    assert answer.pieces[-1] == Piece("", "s", "", "s")
    assert solve([1, 2], [1, 2, None], [(3, 4), 5]).symbols == ((3, 4), 5, None)
    assert verify("tʃ a", "t a", "tʃ o", "t o", unit="segment").degree == 2


def test_verify_tells_the_conditions_apart():
    assert verify("walk", "walked", "talk", "talked").degree == 2
    jumbled = verify("walk", "walked", "talk", "kalted")
    assert (bool(jumbled), jumbled.counts, jumbled.distances) == (False, True, False)
    assert not verify("walk", "walked", "go", "went").counts


def test_the_1998_algorithm():
    assert solve("arsala", "mursilun", "aslama", method="lepage").text == "muslimun"
    assert solve("evde", "ev", "okulda", method="lepage") is None


def test_long_terms_with_many_edits():
    base = random.Random(0).choices("abcdefghijklmnopqrstuvwxyz", k=2000)

    def edited(**starts):
        symbols = list(base)
        for symbol, start in starts.items():
            symbols[start::100] = symbol * 20
        return "".join(symbols)

    assert solve(edited(), edited(X=10), edited(Y=60)).text == edited(X=10, Y=60)
    assert solve("a" * 1500, "a" * 2000, "a" * 1800, top=3).text == "a" * 2300


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solve("a" * (MAX_SYMBOLS + 1), "b", "c"), "the limit is 6,000"),
        (lambda: solve_many([("a", "b", "c"), ("a", "b")]), "equation 2: an equation is three terms"),
        (lambda: solve_many(["abc"]), "three terms"),
        (lambda: solve("a", None, "c"), "all be text"),
        (lambda: solve([[]], [1], [2]), "hashable"),
        (lambda: solve("a", "b", "c", method="oracle"), "Choose from auto"),
        (lambda: solve("a", "b", "c", top=0), "top must"),
        (lambda: solve("a", "b", "c", separator="."), "--unit segment"),
        (lambda: solve_many([], workers=0), "workers must"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(QuartumError, match=message):
        call()


def test_solving_loads_nothing_heavy():
    code = "import quartum, sys; quartum.solve('a', 'ab', 'c'); print({'numpy', 'torch', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
