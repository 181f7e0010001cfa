"""Whatever is done to a file, its reader gives a result or one QuartumError."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import QuartumError, Table, Vectors, read_documents
from quartum.formats.equations import read_equations
from quartum.formats.words import read_words


def read_table(path):
    table = Table.read(path)
    assert table.entries is not None and table.notes is not None
    assert table.to_bytes() == path.read_bytes()


READERS = {
    "equations": lambda path: list(read_equations(path)),
    "table": read_table,
    "words": read_words,
    "documents": lambda path: list(read_documents(path)),
    "vectors": lambda path: Vectors.load(path).words[:],
}
SAMPLES = {
    "equations.tsv": b"a\tb\tc\td\nwalk\twalked\ttalk\ttalked\n",
    "equations.csv": b'walk,walked,"ta,lk"\nx;y;z\n',
    "equations.jsonl": b'{"a": "x", "b": "xs", "c": "\\u00e9"}\n["a", "b", "c"]\n',
    "equations.txt": b": title\nwalk : walked :: talk : ?\n",
    "table.csv": b'Verbs\r\nlemma,V;PST,gloss\r\nwalk,"walked",go\r\ntalk,,speak\r\nburn,burned/burnt,\r\n',
    "table.tsv": b"walk\twalked\tV;PST\ntalk\t\tV;PST\n# note\nox\t-\tN;NOM(PL;PSS(1,PL))\n",
    "table.paralex.csv": b"form_id,lexeme,cell,phon_form\n1,w,pst,w o k t\n2,t,pst,#MISSING#\n",
    "words.csv": b"rank,word,count\n1,walk,12\n2,talk,7\n",
    "words.txt": b"12 walk\n7 talk\n\n3 it's\n",
    "documents.jsonl": b'{"_id": 1, "title": "T", "text": "one"}\n{"_id": "b", "text": ["two"]}\n',
    "documents.csv": b'id,text\n1,"one, two"\n2,three\n',
    "vectors.vec": b"2 2\ncat 1 0.5\nice cream 1e-3 0 \n",
    "vectors.bin": b"2 1\ncat \x00\x00\x80?\ndog \x00\x00\x00@\n",
}
MARKS = [*b"\t ,;|:\"'/\\#-=?()[]{}0\n\r\x00\xff"]
WORDS = [b"\xef\xbb\xbf", b"\\ud800", b"\xe2\x80\xa8", b"\xc2\xb2", b"null", b"nan", b"1e999", b"9" * 30, b"sep=;\n"]
insertions = st.lists(st.sampled_from(MARKS), max_size=3).map(bytes) | st.sampled_from(WORDS) | st.binary(max_size=2)
edits = st.lists(st.tuples(st.integers(0, 100), st.integers(0, 12), insertions), min_size=1, max_size=4)


@pytest.mark.parametrize("name", SAMPLES)
@given(edits=edits)
def test_a_damaged_file_is_read_or_refused(tmp_path, name, edits):
    path, read, data = tmp_path / name, READERS[name.split(".")[0]], SAMPLES[name]
    for place, removed, inserted in edits:
        start = place % (len(data) + 1)
        data = data[:start] + inserted + data[start + removed :]
    path.write_bytes(data)
    with suppress(QuartumError):
        read(path)


@pytest.mark.parametrize("name", SAMPLES)
def test_the_whole_file_is_read(tmp_path, name):
    (tmp_path / name).write_bytes(SAMPLES[name])
    assert READERS[name.split(".")[0]](tmp_path / name) != []
