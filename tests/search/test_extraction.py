import base64
import io
import json
import random
import sys
import zipfile
from contextlib import suppress

import docx
import pytest
from docx.oxml import parse_xml
from hypothesis import given
from hypothesis import strategies as st

from quartum import QuartumError
from quartum.formats.documents import parse_document
from quartum.formats.extraction import word
from quartum.formats.sections import split_sections

NOISE = base64.b64encode(random.Random(0).randbytes(600)).decode()
WRAPPED = "\n".join(NOISE[at : at + 64] for at in range(0, 768, 64))


def sections(name, data, place="line"):
    document = parse_document(data.encode() if isinstance(data, str) else data, name)
    return [(each.heading, getattr(each, place), text.strip()) for each, text in split_sections(document)]


def test_markdown_is_cut_at_its_headings_but_not_in_code():
    text = "\n# Manual\nOpening\n\n## Install\n### On [`Linux`](x) ##\n```sh\n# not a heading\n```\nUse\n---\nRun it\n"
    assert sections("a.md", text) == [
        ("", 3, "Opening"),
        ("Install > On Linux", 5, "## Install\n### On [`Linux`](x) ##\n```sh\n# not a heading\n```"),
        ("Use", 10, "Use\n---\nRun it"),
    ]


def test_a_markdown_title_has_no_markup():
    assert parse_document(b"# The *C#* [`guide`](https://x) #\ntext", "a.md").title == "The C# guide"


def test_json_is_read_without_its_escapes_and_keeps_its_lines():
    text = json.dumps(["Grüße\naus 𠮷野", "C:\\new", "\ud800"], indent=0)
    assert parse_document(text.encode(), "a.json").text == '[\n"Grüße aus 𠮷野",\n"C:\\new",\n"?"\n]'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rst", "===\nOne\n===\na\n\n:mod:`Two`\n==========\nb\n\nA table's row\n---\n\n=====\nThree\n=====\nc"),
        ("a.txt", "One\n===\na\n\nTwo\n---\nb\n\nThree\n=====\nc"),
        ("a.org", "* One\na\n** Two\nb\n* Three\nc"),
        ("a.adoc", "= One\na\n== Two\nb\n= Three\nc"),
    ],
)
def test_headings_of_other_markup(name, text):
    assert [heading for heading, *_ in sections(name, text)] == ["One", "One > Two", "Three"]


MARKUP = ["\n", "\n", "\r\n", "# ", "---", "===", "```", "title: ", " ", "* ", "word", WRAPPED + "\n"]


@given(st.sampled_from(["a.md", "a.rst", "a.org", "a.py"]), st.lists(st.sampled_from(MARKUP), max_size=30))
def test_every_word_is_on_the_line_that_its_section_says(name, parts):
    text = "".join(f" w{at}w " if part == "word" else part for at, part in enumerate(parts))
    document, lines = parse_document(text.encode(), name), text.splitlines()
    found = document.title.split()
    for section, part in split_sections(document, 40):
        for offset, line in enumerate(part.split("\n")):
            assert line.strip() in lines[(section.line or 1) - 1 + offset] if line.strip() else True
            found += line.split()
    assert {f"w{at}w" for at, part in enumerate(parts) if part == "word"} <= {*found, *document.text.split()}


@pytest.mark.parametrize(
    "unwanted",
    [
        f"data:image/png;base64,{NOISE}",
        "data:image/gif;base64,R0lGODlhAQABAAAAACw=",
        NOISE,
        WRAPPED + "\nQUJD==",
        "-----BEGIN EC PRIVATE " + "KEY-----\\nMHcCAQEE\\n-----END EC PRIVATE KEY-----",
        "AKIA" + "ABCDEFGH234567AB",
        "ghp_" + "a1B2" * 9,
        "\x1b[1;32m",
    ],
    ids=range(8),
)
def test_encoded_data_keys_and_tokens_are_left_out(unwanted):
    for name in "a.md", "a.py", "a.html":
        assert "".join(parse_document(f"<pre>a ({unwanted}) b".encode(), name).text.split()).endswith("a()b")


@pytest.mark.parametrize("text", ["ACGT" * 100, ("0123456789abcdef" * 4 + "\n") * 9 + "x", "task-" + "A1-b" * 20])
def test_what_only_looks_like_those_stays(text):
    assert parse_document(text.encode(), "a.txt").text == text


def test_a_notebook_has_its_prose_and_code_without_outputs():
    cells = [
        {"cell_type": "markdown", "source": ["# Study\n", "Aims"]},
        {"cell_type": "markdown", "source": "## Data"},
        {"cell_type": "code", "source": ["# load\n", "x = 'é'"], "outputs": [{"text": "printed"}]},
    ]
    assert sections("a.ipynb", json.dumps({"cells": cells})) == [
        ("", None, "Aims"),
        ("Data", None, "## Data\n\n# load\nx = 'é'"),
    ]


def test_html_is_what_a_reader_sees():
    page = """<title>Guide - Site</title><style>p {}</style><nav>Home <nav>About</nav></nav><div>Sidebar</div>
    <main><h1>Guide</h1><script>track()</script><p>Un<b>believ</b>able &amp;
      true<br>next<!-- comment --><p hidden>secret<p><img alt="A cat" src="data:image/png;base64,AAAA">
    <section id="use"><span></span><h2>Use<br>it<a class="headerlink">¶</a></h2><pre>a\n  b</pre>
    <table><tr><td>x<td>y<tr><td>z</table><dl><dt id="f">f(x)<dd>Does.<dt>plain<dd>term</dl></section>
    <h2><a name="end"></a>End</h2><ruby>猫<rt>ねこ</rt></ruby></main>"""
    assert parse_document(page.encode(), "a.html").title == "Guide"
    assert parse_document(b"<title>Site: Guide</title><h1>Site</h1>", "a.html").title == "Site: Guide"
    assert sections("a.html", page, "anchor") == [
        ("", "", "Guide\nUnbelievable & true\nnext\nA cat"),
        ("Use it", "use", "Use it\na\n  b\nx y\nz"),
        ("Use it > f(x)", "f", "f(x)\nDoes.\nplain\nterm"),
        ("End", "end", "End\n猫"),
    ]


def test_html_is_in_the_encoding_that_it_declares():
    assert parse_document('<meta charset="windows-1251"><p>Привет'.encode("cp1251"), "a.htm").text == "Привет"
    with pytest.raises(QuartumError, match=r"a\.htm: not utf-8"):
        parse_document("<p>café au lait".encode("cp1252"), "a.htm")


def test_xhtml_may_close_a_script_in_its_own_tag():
    assert parse_document(b'<head><title/><script src="a.js" /></head><body>Text', "a.xhtml").text == "Text"


def test_html_may_nest_deeply_up_to_a_limit():
    assert parse_document(b"<div>" * 2000 + b"deep", "a.html").text == "deep"
    with pytest.raises(QuartumError, match="tags open"):
        parse_document(b"<NAV id=a></span>" * 20_001, "a.html")


def pdf(pages, bookmarks=(), trailer=""):
    """With no table of offsets, which readers make again."""
    objects = {
        1: "<</Type/Catalog/Pages 2 0 R/Outlines<</First 50 0 R>>>>",
        2: f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(f'{10 + at} 0 R' for at in range(len(pages)))}]>>",
    }
    for at, text in enumerate(pages):
        font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
        objects[10 + at] = f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 400]{font}/Contents {30 + at} 0 R>>"
        stream = "BT /F 12 Tf 14 TL 20 380 Td " + "".join(f"({line})' " for line in text.splitlines()) + "ET"
        objects[30 + at] = f"<</Length {len(stream)}>>stream\n{stream}\nendstream"
    for at, (title, page) in enumerate(bookmarks):
        objects[50 + at] = f"<</Title({title})/Dest[{9 + page} 0 R/Fit]/Next {51 + at} 0 R>>"
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in objects.items())
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def test_a_pdf_is_cut_at_its_pages_and_bookmarks_whatever_its_name():
    data = pdf(
        ["An inter-\nnational study", "", "goes\non.\n2 Results\nare good", "too"], [("Aims", 1), ("Results", 3)]
    )
    assert sections("paper", data, "page") == [
        ("Aims", 1, "An international study"),
        ("Aims", 3, "goes\non."),
        ("Results", 3, "2 Results\nare good"),
        ("Results", 4, "too"),
    ]


def test_a_pdf_keeps_the_hyphen_of_a_compound_at_the_end_of_a_line():
    data = pdf(["A well-\nknown in-\nsight", "It is known as well, in sight of an insight"])
    assert parse_document(data, "a.pdf").text.startswith("A well-known insight\n")


def test_a_pdf_from_tex_has_its_accents_on_their_letters_and_no_section_of_a_running_head():
    data = pdf(["7\nNames\n" + r"G\310odel, Poincar\302e, na\310\365ve, it\302s"], [("Names", 1)])
    assert sections("a.pdf", data, "page") == [("Names", 1, "7\nNames\nGödel, Poincaré, naïve, it´s")]


def test_a_pdf_keeps_its_text_despite_broken_titles_and_unknown_characters():
    half = r"\376\377\330\000"
    data = pdf(["word" + r"\002" * 3000], [(half, 1)], f"/Info<</Title({half})>>")
    assert parse_document(data, "a.pdf").text == "word"


def test_a_scanned_or_locked_pdf_is_named_for_what_it_is():
    with pytest.raises(QuartumError, match="OCR"):
        parse_document(pdf([""]), "a.pdf")
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
    with pytest.raises(QuartumError, match="password"):
        parse_document(pdf(["text"], trailer=lock), "a.pdf")


@pytest.fixture(scope="module")
def report():
    document = docx.Document()
    document.add_heading("Report", 0)
    document.add_heading("Costs", 1)
    for cell, text in zip(document.add_table(2, 2)._cells, "abcd", strict=True):
        cell.text = text
    document.styles.add_style("Kapitel", 1).base_style = document.styles["Heading 2"]
    document.add_paragraph("Travel", "Kapitel")
    paragraph = document.add_paragraph("By ")
    paragraph.add_run("unseen").font.hidden = True
    for change in (
        "<w:del {}><w:r><w:delText>air</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>rail</w:t></w:r></w:ins>",
        "<w:r {}><w:pict><w:txbxContent><w:p><w:r><w:t>Boxed</w:t></w:r></w:p></w:txbxContent></w:pict></w:r>",
    ):
        paragraph._p.append(parse_xml(change.format(docx.oxml.ns.nsdecls("w"))))
    notes = f"<w:footnotes {docx.oxml.ns.nsdecls('w')}><w:p><w:r><w:t>Ibid.</w:t></w:r></w:p></w:footnotes>"
    part = docx.opc.part.Part(docx.opc.packuri.PackURI("/word/footnotes.xml"), "text/xml", notes.encode())
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def test_a_word_document_has_its_tables_boxes_notes_and_accepted_changes(report):
    assert parse_document(report, "a.docx").title == "Report"
    assert sections("a.docx", report) == [
        ("Costs", None, "Costs\na\tb\nc\td"),
        ("Costs > Travel", None, "Travel\nBy rail\nBoxed"),
        ("Footnotes", None, "Ibid."),
    ]


def test_a_word_document_that_unpacks_to_too_much_is_refused(report, monkeypatch):
    monkeypatch.setattr(word, "_MOST_XML_BYTES", len(report))
    with pytest.raises(QuartumError, match="unpacks to more"):
        parse_document(report, "a.docx")


@pytest.mark.parametrize("broken", ["[Content_Types].xml", "_rels/.rels", "word/document.xml", "word/footnotes.xml"])
def test_a_word_document_with_a_broken_part_gives_a_clear_error(report, broken):
    with zipfile.ZipFile(io.BytesIO(report)) as whole, zipfile.ZipFile(stream := io.BytesIO(), "w") as damaged:
        for name in whole.namelist():
            damaged.writestr(name, b"<a>" if name == broken else whole.read(name))
    with pytest.raises(QuartumError, match="not a whole Word"):
        parse_document(stream.getvalue(), "a.docx")


@given(st.integers(0, 900), st.integers(0, 40), st.binary(max_size=4))
def test_a_damaged_pdf_gives_text_or_a_clear_error(start, length, patch):
    data = pdf(["one", "two"], [("two", 2)])
    with suppress(QuartumError):
        assert parse_document(data[:start] + patch + data[start + length :], "a.pdf").text


def test_a_missing_extra_is_one_line_that_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    monkeypatch.delitem(sys.modules, "quartum.formats.extraction.pdf", raising=False)
    with pytest.raises(QuartumError, match=r'^a\.pdf: .*pip install "\.\[documents\]"$'):
        parse_document(pdf(["text"]), "a.pdf")
