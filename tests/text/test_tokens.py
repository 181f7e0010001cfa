import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum.text.tokens import fold, tokenize

TEXTS = st.text() | st.text("aAİIıiΣςßé'’ \n\u0301\u0307\u00ad\u200c\u200dक्ि猫ーน้ำ한ﬁ™_-")


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("The cat's hat, 'twas snake_case 42!", "the cat's hat twas snake case 42"),
        ("İZMİR ılık Türkiye’nin", "izmir ılık türkiye'nin"),
        ("किताब पढ़ो।", "किताब पढ़ो"),
        ("كَتَبَ الوَلَدُ، שָׁלוֹם צה״ל", "كَتَبَ الوَلَدُ שָׁלוֹם צה״ל"),
        ("می\u200cروم \u200fאב\u200c", "می\u200cروم אב"),
        ("我喜欢cats。", "我 喜 欢 cats"),
        ("ｺｰﾋｰが", "コ ー ヒ ー が"),
        ("ที่นี่ ๒๕", "ที่ นี่ ๒๕"),
        ("ทำ ນຳ", "ท ำ ນ ຳ"),
        ("고양이가 잔다", "고양이가 잔다"),
        ("ΟΔΟΣ Straße", "οδος straße"),
        ("hy\u00adphen ﬁne Brand™ one\u200btwo", "hyphen fine brand one two"),
        ("👩\u200d👧 ❤\ufe0f \u0301 --", ""),
    ],
)
def test_words_of_each_script(text, tokens):
    assert tokenize(text) == unicodedata.normalize("NFC", tokens).split()


@given(TEXTS)
def test_no_token_spans_white_space(text):
    assert tokenize(text) == [token for chunk in text.split() for token in tokenize(chunk)]


@given(TEXTS)
def test_composed_and_decomposed_text_agree(text):
    assert fold(unicodedata.normalize("NFD", text)) == fold(text)


@given(TEXTS)
def test_a_token_is_its_own_token(text):
    for token in tokenize(text):
        assert tokenize(token) == [token]
