import csv
import io
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import QuartumError, Table
from quartum.formats.delimited import split_rows, unguard, write_cell
from quartum.language.entries import Inflection


def guesses(table, form):
    """A guess for every cell, the given ones too."""
    return [Inflection(slot.lemma, slot.features, form, 1.0, "") for slot in table.slots]


def filled(text, form="talked"):
    table = Table(text.encode())
    return table.to_bytes(filled=guesses(table, form)).decode()


@pytest.mark.parametrize(
    "marked",
    [
        "go\twent\tV;PST\n\ntalk\t@\tV;PST",
        "\ufeffgo\tV;PST\twent \r\ntalk\tV;PST\t@\r\n",
        'Verbs;;\n"lemma";"past";"note"\n"walk";"walked";"a;b"\n"talk";@;"two\r\nlines, ""quoted"""\nmust;—;\n',
        'lemma\tnote\tV;PST\ntalk\t"two\nlines"\t@\n',
    ],
)
def test_only_the_gaps_change(marked):
    assert filled(marked.replace("@", "")) == marked.replace("@", "talked")


def test_a_row_that_stops_short_is_lengthened():
    assert filled("lemma\tV;PRS\tV;PST\ntalk\t-\n") == "lemma\tV;PRS\tV;PST\ntalk\t-\ttalked\n"


def test_paralex_without_its_package_gains_no_tag_that_may_be_undeclared():
    for text in ("lexeme,cell,orth_form\ntalk,pst,@\n", "lexeme,epistemic_tag,cell,orth_form\ntalk,rare,pst,@\n"):
        assert filled(text.replace("@", "#MISSING#")) == text.replace("@", "talked")
    tagged = "lexeme,epistemic_tag,cell,orth_form\nwalk,generated,pst,walked\nmust,,pst,#DEF#\n"
    assert filled(tagged + "talk,rare,pst,\n") == tagged + "talk,rare|generated,pst,talked\n"


@pytest.mark.parametrize(
    ("row", "form", "written"),
    [
        ("x,", "=1+1", "x,'=1+1"),
        ("x,", "-xs", "x,'-xs"),
        ("-x,", "-xs", "-x,-xs"),
        ("=x(),", "=x()s", "=x(),'=x()s"),
        ("x\t", "-xs", "x\t-xs"),
        ("x\t", "@SUM(A1)", "x\t'@SUM(A1)"),
    ],
)
def test_a_filled_form_cannot_run_as_a_formula(row, form, written):
    text = filled(f"lemma{row[-1]}N;PL\n{row}\n", form)
    assert text.splitlines()[1] == written
    assert Table(text.encode()).entries[0].form == form


def test_a_form_that_the_encoding_lacks_is_refused():
    table = Table(b"talk\t\tV;PST\n", encoding="cp1252")
    with pytest.raises(QuartumError, match="cp1252 has no 'ł'"):
        table.to_bytes(filled=guesses(table, "tałked"))


def test_the_suffix_converts(tmp_path):
    table = Table(b'lemma,V;PST,note\ntalk,,"a,b"\n', name="verbs.csv")
    table.write(tmp_path / "verbs.tsv", filled=guesses(table, "talked"))
    assert (tmp_path / "verbs.tsv").read_text() == "lemma\tV;PST\tnote\ntalk\ttalked\ta,b\n"


def test_corrections_make_a_new_table():
    table = Table(b"lemma,V;PST\nwalk,wlaked\ntalk,tlaked\n")
    corrected = table.corrected({0: " walked\n", 1: ""})
    assert corrected.to_bytes(filled=guesses(table, "talked")) == b"lemma,V;PST\nwalk,walked\ntalk,talked\n"
    assert table.entries[0].form == "wlaked"
    with pytest.raises(QuartumError, match="no slot 2"):
        table.corrected({2: "x"})


@given(st.lists(st.text('ab ,;"\n=-@é', max_size=6), min_size=2, max_size=4), st.sampled_from(",;|"))
def test_cells_read_back_as_written(cells, separator):
    line = separator.join(write_cell(cell, separator) for cell in cells) + "\n"
    [(_, row, _)] = split_rows(io.StringIO(line, newline=""), separator)
    assert [unguard(cell).removeprefix("'") for cell in row] == cells
    assert not any(cell.startswith(("=", "@")) for cell in row)


@given(
    st.lists(st.tuples(st.text("abé", min_size=1), st.sampled_from(["", "ab"]), st.text('x ,;"\n')), min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_a_spreadsheet_saved_reads_back_filled(rows, separator, line_end, quoting):
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows([("lemma", "V.PST", "note"), *rows])
    _, *after = csv.reader(io.StringIO(filled(stream.getvalue(), "new"), newline=""), delimiter=separator)
    assert after == [[lemma, form or "new", note] for lemma, form, note in rows]


PIECES = ["\t", ",", ";", "\n", "\r", '"', " ", "-", "#", "/", "1", "walk", "walked", "V;PST", "lemma", "form", "cell"]


@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from([None, "lemma,forms", "lemma,form,features"]))
def test_any_text_is_refused_or_comes_back_unchanged(pieces, columns):
    data = "".join(pieces).encode()
    try:
        table = Table(data, columns=columns)
    except QuartumError:
        return
    assert table.to_bytes() == data
    assert b"new" in table.to_bytes(filled=guesses(table, "new")) or all(entry.form for entry in table.entries)


@pytest.mark.parametrize("name", ["", "out.xlsx"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_new_cells_are_in_the_tables_own_normal_form(form, name):
    table = Table(normalize(form, "lemma,V;PST\ncantar,cantó\nsoñar,\nbañar,bano\n").encode()).corrected({2: "bañó"})
    after = Table(table.to_bytes(filled=guesses(table, "soñó"), name=name))
    assert [slot.text for slot in after.slots] == normalize(form, "cantó soñó bañó").split()


def test_unimorph_segmentations_are_read_as_bundles():
    text = "walk\twalked\tV|PST\twalk|ed\nwalk\twalks\tV|PRS;3;SG\twalk|s\ncat\tcats\tN|PL\tcat|s\ntalk\t\tV|PST\t-\n"
    assert [entry.features for entry in Table(text.encode()).entries] == ["V;PST", "V;PRS;3;SG", "N;PL", "V;PST"]
    assert filled(text) == text.replace("talk\t", "talk\ttalked")
    assert Table(b"walk\twalked\tV|PST\twalk|ed\n").entries == [("walk", "V;PST", "walked")]
    assert Table(b"lemma,V|PST\nwalk,walked\n").entries == [("walk", "V;PST", "walked")]


@pytest.mark.parametrize("first", ["WALK\tWALKED\tV|PST\tWALK|ED", "WALK\tWALKED\tv|pst\tWALK|ED"])
def test_a_first_row_of_segmentations_in_capitals_is_no_header(first):
    text = f"{first}\nwalk\twalks\tV|PRS;3;SG\twalk|s\ncat\tcats\tN|PL\tcat|s\njump\tjumped\tV|PST\tjump|ed\n"
    entries = [(lemma, features.upper(), form) for lemma, features, form in Table(text.encode()).entries]
    assert entries[:2] == [("WALK", "V;PST", "WALKED"), ("walk", "V;PRS;3;SG", "walks")]


def test_segments_are_not_taken_for_lemmas_or_forms():
    reverse = b"walk|ed\tV|PST\twalked\twalk\ncat|s\tN|PL\tcats\tcat\n"
    with pytest.raises(QuartumError, match=r"column 1 holds segments.*--columns"):
        Table(reverse)
    assert Table(reverse, columns="other,features,form,lemma").entries[0] == ("walk", "V;PST", "walked")
    with pytest.raises(QuartumError, match="column 3 holds segments"):
        Table(b"walked\tV|PST\twalk|ed\ncats\tN|PL\tcat|s\n")
    separable = "an|fangen\tanfangen\tV;NFIN\nan|fangen\tangefangen\tV.PTCP;PST\n"
    assert Table(separable.encode()).entries[0].lemma == "an|fangen"
