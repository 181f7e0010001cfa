"""Letter case, word style, marks, kana and sentences, from the strings alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import Solver, solve, verify
from quartum.text.styles import Words, recase

FORM = Solver(method="form")


def cases(text):
    return [tuple(line.strip().split(" | ")) for line in text.strip().splitlines()]


STYLES = """
    hello | HELLO | world | WORLD
    hello | Hello | WORLD | World
    john smith | John Smith | mary jones | Mary Jones
    red fox | Red fox | old grey owl | Old grey owl
    straße | STRASSE | maß | MASS
    istanbul | İSTANBUL | izmir | İZMİR
    ΟΔΟΣ | οδος | ΚΟΣΜΟΣ | κοσμος
    երևան | Երևան | գյումրի | Գյումրի
    user_name | userName | last_login_time | lastLoginTime
    userName | USER_NAME | maxRetryCount | MAX_RETRY_COUNT
    parseHTTPResponse | parse_http_response | readXMLFile | read_xml_file
    first_name | first-name | date_of_birth | date-of-birth
    get_name | set_name | getValue | setValue
    cat | cats | DOG | DOGS
    cat | cats | iPhone | iPhones
    cat | cats | NASA probe | NASA probes
    happy | unhappy | Kind | Unkind
    Glücklich | Unglücklich | Sicher | Unsicher
    schön | Schönheit | frei | Freiheit
    Hello | hELLO | World | wORLD
    hello | hellO | world | worlD
    abc | aBc | xyz | xYz
    cat | the cat | London | the London
    Paris | in Paris | school | in school
    name | getName | age | getAge
    user | UserService | order | OrderService
    user_name | getUserName | first_name | getFirstName
    qatal | qAtil | katab | kAtib
"""
MARKS = """
    naffaqā | naffaqa | inḥarafā | inḥarafa
    café | cafe | résumé | resume
    café | cafe | señor | senor
    Hand | Hände | Fuß | Füße
    Sohn | Söhne | Baum | Bäume
    Gast | Gäste | Tisch | Tische
    kalt | kälter | klein | kleiner
    Buch | Bücher | Ei | Eier
    a | ä | e | ë
    Mutter | Mütter | Tochter | Töchter
    Füße | Fuß | Hände | Hand
    Apfel | Äpfel | Ofen | Öfen
    HAND | HÄNDE | FUSS | FÜSSE
    ma | mǎ | lu | lǔ
    c | č | s | š
    café | cafe | crème brûlée | creme brulee
    Haus | Häuser | Dorf | Dörfer
    Tag | täglich | Mund | mündlich
    Łódź | Lodz | Kraków | Krakow
    かき | がき | たこ | だこ
    はし | ばし | かみ | がみ
"""
KANA = """
    かく | かきます | よむ | よみます
    書く | 書ける | 読む | 読める
    カメラ | かめら | テレビ | てれび
    たべる | たべない | ミル | ミナイ
"""
SENTENCES = """
    I walk home. | I walked home. | They talk a lot. | They talked a lot.
    She is happy. | She is not happy. | The old man is very tired. | The old man is not very tired.
    She is not happy. | She is happy. | We are not very tired. | We are very tired.
    I am late. | Am I late? | We are ready. | Are we ready?
    He is here. | Is he here? | The dog is at home now. | Is the dog at home now?
    Je mange. | Je ne mange pas. | Tu parles. | Tu ne parles pas.
    Я читаю книгу. | Я не читаю книгу. | Мы пишем длинное письмо. | Мы не пишем длинное письмо.
    I cook. | I will cook. | We travel to Spain. | We will travel to Spain.
    the cat | the cats | the red pen | the red pens
    Sit down. | Please sit down. | Come in. | Please come in.
    He said hello. | He said "hello". | She said goodbye. | She said "goodbye".
    2024-01-15 | 15/01/2024 | 2023-11-03 | 03/11/2023
"""


@pytest.mark.parametrize(("a", "b", "c", "d"), cases(STYLES) + cases(MARKS) + cases(KANA) + cases(SENTENCES))
def test_the_answer_is_the_same_with_the_means_in_either_order(a, b, c, d):
    assert [FORM.solve(a, b, c).text, FORM.solve(a, c, b).text] == [d, d]


JOINS = [("lower", "_"), ("upper", "_"), ("lower", "-"), ("camel", ""), ("title", ""), ("title", " "), ("lower", " ")]
names = st.lists(st.text("abcéжσ", min_size=3, max_size=5), min_size=2, max_size=3)


@given(names, names, st.sampled_from(JOINS), st.sampled_from(JOINS))
def test_any_word_style_turns_into_any_other(first, second, old, new):
    def written(words, style):
        casing, separator = style
        return separator.join(recase(words, casing))

    first, second = ([word + "n" for word in words] for words in (first, second))  # Sigma has a final form.
    assert Words.of(written(first, old)).words == recase(first, old[0])
    assert FORM.solve(written(first, old), written(first, new), written(second, old)).text == written(second, new)


def test_the_reason_says_what_the_view_saw():
    assert FORM.solve("hello", "HELLO", "world").reason == "In both pairs, the letters go into upper case."
    assert '"u" becomes "ü" as "a" becomes "ä"' in FORM.solve("Hand", "Hände", "Fuß").reason
    assert '"talk" becomes "talked"' in FORM.solve("I walk.", "I walked.", "We talk a lot.").reason


@pytest.mark.parametrize("method", ["form", "lepage", "network"])
def test_stray_spaces_do_not_count(method):
    answer = solve(" walk", "walked\n", "talk ", method=method)
    assert (answer.text, answer.equation) == ("talked", ("walk", "walked", "talk"))
    assert verify("walk ", "walked", "talk", " talked")


def test_asking_for_an_exact_analogy_takes_the_symbols_as_they_stand():
    assert solve("cat", "cats", "DOG", exact=True).text == "DOGs"


@pytest.mark.parametrize("term", ["かく" * 2900, "aB" * 2900])
def test_a_view_does_not_take_a_long_term_past_the_limit(term):
    assert FORM.solve("かx", "かxき", term).text == term + "き"


def test_an_alphabet_with_both_cases_makes_them_two_letters():
    assert solve("a", "A", "B", alphabet="a A b B c C").text == "c"


def test_a_first_word_that_may_be_a_name_is_offered_both_ways_and_in_doubt():
    answer = solve("He is tall.", "Is he tall?", "John is happy.", method="form", top=2)
    assert {answer.text, answer.alternatives[0].text} == {"Is John happy?", "Is john happy?"}
    assert answer.confidence < 0.5
