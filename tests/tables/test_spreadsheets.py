"""Tables as linguists lay them out."""

import io
from codecs import BOM_UTF8

import pytest
from openpyxl import Workbook

from quartum import QuartumError, Table, fill

CASES = (
    "rosa,nom,sg,rosa,A\nrosa,gen,sg,rosae,B\nrosa,gen,pl,rosarum,A\nvia,nom,sg,via,A\nvia,gen,sg,,B\nvia,gen,pl,,B\n"
)
TENSES = "amar,prs,amo,amas\namar,fut,amaré,amarás\ncantar,prs,canto,\ncantar,fut,,cantarás\n"
ROSA = ["rosa", "rosae", "rosam", "rosarum", "rosas"]
GROUPED = ["Singular gen", "Singular acc", "Plural gen", "Plural acc"]


def filled(text, **options):
    table = Table(text.encode(), **options)
    return table.to_bytes(filled=fill(table.entries)).decode()


@pytest.mark.parametrize("columns", [None, "lemma,features,features,form"])
@pytest.mark.parametrize("header", ["Lexeme,Case,Number,Form,Source", "Lema,Caso,Número,Forma,Fuente"])
def test_features_spread_over_columns(header, columns):
    assert filled(f"{header}\n{CASES}", columns=columns).endswith("via,gen,sg,viae,B\nvia,gen,pl,viarum,B\n")


@pytest.mark.parametrize("columns", [None, "lemma,features,forms"])
def test_a_row_for_each_tense_of_a_word(columns):
    text = f"verbo,tiempo,1sg,2sg\n{TENSES}"
    assert filled(text, columns=columns).endswith("cantar,prs,canto,cantas\ncantar,fut,cantaré,cantarás\n")
    assert Table(text.encode()).notes == ["Took features from these columns: tiempo (see --columns)."]


@pytest.mark.parametrize(("corner", "label"), [("cell", ""), ("", ""), ("tense,person", "prs,")])
def test_a_word_a_column(corner, label):
    text = f"{corner},amar,cantar,hablar\n{label}1sg,amo,canto,\n{label}2sg,amas,cantas,\n{label}1pl,amamos,,\n"
    assert filled(text).endswith(f"{label}2sg,amas,cantas,hablas\n{label}1pl,amamos,cantamos,hablamos\n")


@pytest.mark.parametrize("name", ["Lemma", "Wort"])
@pytest.mark.parametrize("header", ["@,Singular,,Plural,\n,gen,acc,gen,acc", ",Singular,,Plural,\n@,gen,acc,gen,acc"])
def test_two_header_rows_with_the_lemma_named_in_either(header, name):
    table = Table(f"{header.replace('@', name)}\n{','.join(ROSA)}\n".encode())
    assert table.entries == [("rosa", cell, form) for cell, form in zip(GROUPED, ROSA[1:], strict=True)]


def test_two_header_rows_merged_both_ways_under_a_title():
    book, stream = Workbook(), io.BytesIO()
    for row in (["Nouns"], ["Lemma", "Singular", None, "Plural"], [None, "gen", "acc", "gen", "acc"], ROSA):
        book.active.append(row)
    for span in ("A1:E1", "A2:A3", "B2:C2", "D2:E2"):
        book.active.merge_cells(span)
    book.save(stream)
    assert [entry.features for entry in Table(stream.getvalue()).entries] == GROUPED


def test_roots_are_the_lemmas_where_the_next_column_has_gaps():
    assert ("lakad", "future", "") in Table(b"root,future,past\nsulat,susulat,sumulat\nlakad,,lumakad\n").entries


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("N/A", []),
        ("∅", []),
        ("???", [""]),
        ("burned; burnt", ["burned", "burnt"]),
        ("burned ~ burnt", ["burned", "burnt"]),
        ("burned (US, Canada), burnt (UK)", ["burned", "burnt"]),
        ("burn(e)d", ["burn(e)d"]),
    ],
)
def test_marks_and_remarks_in_a_cell(text, forms):
    table = Table(f"lemma\tV;PST\nburn\t{text}\n".encode())
    assert [entry.form for entry in table.entries] == forms


def test_a_csv_made_from_another_format_opens_in_excel():
    table = Table("lemma\tN;PL\nçay\tçaylar\n".encode("utf-16"), name="nouns.txt", encoding="utf-16")
    assert table.to_bytes(name="nouns.csv") == BOM_UTF8 + "lemma,N;PL\nçay,çaylar\n".encode()


def test_a_name_never_promises_another_format_than_is_written(tmp_path):
    table = Table(Table(b"lemma,N;PL\ncat,cats\n").to_bytes(name="nouns.xlsx"))
    assert table.to_bytes(name="nouns.txt") == b"lemma\tN;PL\ncat\tcats\n"
    with pytest.raises(QuartumError, match="cannot be written"):
        table.write(tmp_path / "nouns.pdf")


def test_homonyms_are_named():
    table = Table(b"lemma,V;PST\nlie,lay\nlie,lied\ndie,died\n")
    assert table.notes == ["Read rows with the same lemma as one word: lie."]


@pytest.mark.parametrize("columns", [None, "features,features,lemmas"])
def test_a_tense_written_once_labels_the_rows_below(columns):
    text = "tense,person,amar,cantar\nprs,1,amo,canto\n,2,amas,\nfut,1,amaré,\n,2,amarás,\n"
    assert Table(text.encode(), columns=columns).entries[-1] == ("cantar", "fut;2", "")


def test_subheadings_are_not_inflected_but_names_are():
    text = "lemma,past\nWeak verbs,\nwalk,walked\nStrong verbs,Strong verbs\nlog in,\nGoogle,\n"
    table = Table(text.encode())
    assert [entry.lemma for entry in table.entries] == ["walk", "log in", "Google"]
    assert "Weak verbs, Strong verbs" in table.notes[0]
    assert len(Table(b"lemma,N;GEN\nNew York,New Yorks\nNew Delhi,\n").entries) == 2
