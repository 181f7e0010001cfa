import pickle

import pytest

import quartum
from quartum.series.source import SeriesSource


def terms(analogy):
    return tuple(analogy.replace(" :: ", " : ").split(" : "))


def proposals(equation, alphabet=None):
    return SeriesSource(alphabet).propose([equation], [[]], 5)[0]


RUNS = """
abc : abd :: ijk : ijl
bcd : acd :: mno : lno
abc : acc :: pqrst : pqsst
aabbcc : aabbdd :: ijk : ijl
abc : abd :: iijjkk : iijjll
abc : abd :: mrrjjj : mrrkkk
abc : abd :: xyz : xya
abc : abd :: kji : kjh
abc : abd :: ace : acg
abc : abd :: hello : hellp
abc : abx :: ijk : ijx
aaa : aab :: ccc : ccd
abc : ijk :: abd : ijl
abc : zyx :: def : wvu
a : b :: cc : dd
abbccc : abbcccdddd :: xyy : xyyzzz
abc : bcd :: ijk : jkl
HAL : IBM :: CAT : DBU
abc : cba :: ijkl : lkji
abc : abcba :: ijk : ijkji
ab : abc :: xy : xyz
bcd : abcd :: jkl : ijkl
abc : ab :: pqrs : pqr
xyz : xyza :: def : defg
cab : abc :: zxy : xyz
acbde : abcde :: tsqrp : tsrqp
abde : abcde :: pqst : pqrst
abxde : abcde :: pqrzt : pqrst
abxcd : abcd :: pqrzs : pqrs
abbc : abc :: ppqqqqrr : ppqqrr
aabbcc : abc :: xxyyzz : xyz
aabbcc : abc :: aaabbbccc : abc
ab : aabb :: aabb : aaabbb
ab : aabb :: aaabbb : aaaabbbb
aabbcc : aaabbbccc :: aaaabbbbcccc : aaaaabbbbbccccc
xxxyyz : xxyyzz :: xxxxxyyyyz : xxxxyyyyzz
abc : abcd :: vvxxwwxxxxxx : vvxxwwxxxxxxyyxx
axbxc : axbxd :: pyqyr : pyqys
a1b2 : a1b2c3 :: e5f6 : e5f6g7
a, b, c : a, b, d :: i-j-k : i-j-l
[1, 2, 3] : [1, 2, 3, 4] :: [5, 10, 15] : [5, 10, 15, 20]
a b c : a b c d :: 14 16 18 : 14 16 18 20
3 1 2 : 1 2 3 :: 9 40 7 : 7 9 40
abc : abcd :: 123 : 1234
abc : 123 :: def : 456
123 : 1234 :: 567 : 5678
Abc : Abd :: Ijk : Ijl
abc : abd :: PQR : PQS
αβγ : αβδ :: οπρ : οπσ
абв : абг :: где : гдё
АБВ : АБГ :: ЗИІ : ЗИЇ
あいう : あいえ :: かきく : かきけ
abc : abd :: Mon Tue Wed : Mon Tue Thu
Mon Tue : Mon Tue Wed :: Sat Sun : Sat Sun Mon
"""
COUNTERS = """
1,000 : 1,001 :: 1,999 : 2,000
4th : 5th :: 20th : 21st
1st : 2nd :: 11th : 12th
March 1 : March 2 :: March 31 : April 1
1 Jan : 8 Jan :: 28 Dec : 4 Jan
30. Juni 2024 : 1. Juli 2024 :: 28. Februar 2024 : 29. Februar 2024
a : b :: c : d
a : c :: e : g
a : z :: b : y
a : 1 :: z : 26
א : ב :: י : כ
1 : 2 :: 9 : 10
1 : 2 :: 10 : 11
2 : 4 :: 5 : 10
10 : 20 :: 30 : 40
3 : 9 :: 5 : 25
5 : 3 :: 1 : -1
123 : 124 :: 199 : 200
1 2 3 : 2 4 6 :: 4 5 6 : 8 10 12
7 : 007 :: 42 : 042
٨ : ٩ :: ٩ : ١٠
v1.9 : v1.10 :: v3.4 : v3.5
take02.wav : take01.wav :: img10.png : img09.png
page 9 : page 10 :: Part 3, page 4 : Part 3, page 5
1.9 : 1.10 :: 3.4 : 3.5
0.1 : 0.2 :: 0.9 : 1.0
10:00 : 10:30 :: 23:45 : 00:15
2020-01-30 : 2020-01-31 :: 2024-02-29 : 2024-03-01
2020-01-15 : 2020-02-15 :: 2021-02-03 : 2021-03-03
lunes : miercoles :: jueves : sábado
A1 : B2 :: C9 : D10
Jan : Mar :: Oct : Dec
March : April :: May : June
lundi : mardi :: jeudi : vendredi
MONDAY : TUESDAY :: SUNDAY : MONDAY
январь : февраль :: май : июнь
segunda-feira : terça-feira :: quinta-feira : sexta-feira
1月 : 2月 :: 12月 : 1月
सोमवार : मंगलवार :: शनिवार : रविवार
Monday : Montag :: Friday : Freitag
Monday : Tuesday :: 1 : 2
January : 1 :: October : 10
Due on Monday : Due on Tuesday :: It is Friday. : It is Saturday.
"""
NO_SERIES = """
a : ab :: c
bat : cat :: ball
sing : sang :: ring
abc : abcs :: ijk
abc : xabc :: ijk
n : ñ :: a
march : marched :: may
2024-01-15 : 15/01/2024 :: 2023-11-03
1.2.3 : 2.0.0 :: 4.5.6
12/25 : 25/12 :: 03/14
3.14659 : 3.15 :: 2.71828
1234567 : 1,234,567 :: 89012
"""


@pytest.mark.parametrize("analogy", (RUNS + COUNTERS.lstrip()).strip().splitlines())
def test_the_default_solver_continues_a_series(analogy):
    *equation, expected = terms(analogy)
    assert quartum.solve(*equation).text == expected


@pytest.mark.parametrize("equation", NO_SERIES.strip().splitlines())
def test_it_abstains_where_order_may_be_chance(equation):
    assert SeriesSource().score([terms(equation)], [[]]) == [None]


def test_an_answer_names_its_source_and_its_reason():
    answer = quartum.solve("abc", "abd", "ijk")
    assert (answer.source, answer.reason) == ("series", "The last symbol moves 1 step on in its run.")


def test_a_mirror_or_a_suffix_beats_an_odd_sum():
    assert [quartum.solve(*one).text for one in (("12", "21", "35"), ("17", "175", "42"))] == ["53", "425"]


def test_confidence_is_lower_where_readings_disagree():
    plain, past_the_end = (proposals(("abc", "abd", c))[0].probability for c in ("ijk", "xyz"))
    rivals = proposals(("2", "4", "5"))
    assert {one.text for one in rivals} == {"7", "10", "25"}
    assert plain > 0.9 > past_the_end > 0.5 > rivals[0].probability
    assert sum(one.probability for one in rivals) < 1


def test_the_longest_terms_and_numbers():
    assert proposals(("1", "2", "9" * 6000))[0].text == "1" + "0" * 6000
    assert proposals(("abc", "abd", "i" * 2000 + "j" * 2000 + "k" * 2000))[0].text.endswith("j" + "l" * 2000)
    run = " ".join(map(str, range(1400)))
    assert proposals(("a b c", "a b c d", run))[0].text == f"{run} 1400"


@pytest.mark.parametrize(
    ("alphabet", "analogy"),
    [
        ("q w e r t y", "qwe : qwr :: ert : ery"),
        ("qwerty", "q w : q w e :: r t : r t y"),
        ("q w e r t y", "QWE : QWR :: ERT : ERY"),
        ("q w e r t y", "q : w :: t : y"),
        ("q w e r t y", "page 1 : page 2 :: page 9 : page 10"),
        ("do re mi fa sol la ti", "do re mi : do re fa :: fa sol la : fa sol ti"),
        ("do re mi fa sol la ti", "doremi : doremifa :: misolti : misoltire"),
        ("low, medium, very high", "low : medium :: medium : very high"),
        (["S", "M", "L", "XL"], "size S : size M :: size L : size XL"),
        ("a A b B c C", "a : A :: B : c"),
        ("♣ ♦ ♥ ♠", "♣♦ : ♣♦♥ :: ♦♥ : ♦♥♠"),
        ("+ * ( ?", "+ : * :: ( : ?"),
    ],
)
def test_a_given_alphabet(alphabet, analogy):
    *equation, expected = terms(analogy)
    assert quartum.solve(*equation, alphabet=alphabet).text == expected


@pytest.mark.parametrize(
    ("alphabet", "cause"),
    [("", "two symbols"), ("a", "two symbols"), ("a b a", '"a" 2 times'), (["a", ""], "not empty"), (5, "is text")],
)
def test_a_bad_alphabet_is_refused(alphabet, cause):
    with pytest.raises(quartum.QuartumError, match=cause):
        quartum.Solver(alphabet=alphabet)


def test_it_pickles():
    source = pickle.loads(pickle.dumps(SeriesSource("q w e r t y")))
    assert source.propose([("q", "w", "e")], [[]], 1)[0][0].text == "r"
