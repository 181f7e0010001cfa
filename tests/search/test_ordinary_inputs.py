"""From files to hits, for spellings that search engines often get wrong."""

import base64

import pytest

from quartum import Index

TEXTS = {
    "vietnam": "Đà Nẵng có biển",
    "german": "da ist ein Hang, da",
    "persian": "یک روز",
    "japanese": "ネコがいる",
    "aspirated": "tʰa",
    "plain": "ta ta",
    "catalan": "una col·lecció",
    "cabbage": "col",
    "irish": "O'Brien's",
    "surname": "Brien",
    "acronym": 'דובר צה"ל',
    "hindi": "ज़रूर",
    "joined": "می\u200cخواهم",
    "release": "2.10.3",
    "other": "v2.3.10",
    "picture": f"A chart: ![sales](data:image/png;base64,{base64.b64encode(bytes(range(9))).decode()}+zebra+/AAA=)",
}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notes")
    for name, text in TEXTS.items():
        (folder / f"{name}.md").write_text(text, "utf-8")
    return Index.build(folder)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("da nang", "vietnam"),
        ("يك", "persian"),
        ("ねこ", "japanese"),
        ("tʰa", "aspirated"),
        ("ta", "plain"),
        ("col·lecció", "catalan"),
        ("col", "cabbage"),
        ("cabbage", "cabbage"),
        ("obrien", "irish"),
        ("צה״ל", "acronym"),
        ("צהל", "acronym"),
        ("जरूर", "hindi"),
        ("می خواهم", "joined"),
        ("v2.10.3", "release"),
        ("sales", "picture"),
        ("zebra", None),
    ],
)
def test_the_first_hit(index, query, first):
    assert [hit.id for hit in index.search(query, top=1)] == ([f"{first}.md"] if first else [])
