import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quartum import Entry, Index, QuartumError, learn
from quartum.search.unseen_forms import guess_forms

TEXTS = [
    "They walk and talk, and she walked and talked.",
    "We jump, he jumped; we paint, he painted, walkS, jumpEd.",
    "A happy man, an unhappy dog. I go to the Straße, to two Straßen.",
    "They climb what is left of C++, 1,000 e-mails and a=>b #tags.",
]
VERBS = [
    Entry("go", "V;PST", "went"),
    Entry("go", "V;V.PTCP", "gone"),
    Entry("go", "V;PRF", "has gone"),
    Entry("leave", "V;PST", "left"),
    Entry("swim", "V;PST", "swam"),
]


@pytest.fixture(scope="module")
def index():
    return Index.build(TEXTS, language=VERBS)


def test_stems_group_forms_as_they_are_written_and_not_related_words(index):
    stems = index.stems()
    assert stems["walk"] == ["walk", "walked"]  # Names in camel case are left out.
    assert stems["straße"] == ["straße", "straßen"]
    assert stems["go"] == ["go", "went", "gone"]
    assert not {"happy", "swim", "climb"} & stems.keys()
    assert index.stems(unseen=True)["climb"] == ["climb", "climbed"]
    assert index.stems(min_confidence=1).keys() == {"go", "leave"}


def test_each_format_holds_the_groups(index):
    stems = index.stems()
    lines = index.export_forms("solr-synonyms").splitlines()
    assert [line.split(", ") for line in lines] == list(stems.values())
    assert json.loads(index.export_forms("elasticsearch-synonyms")) == {
        "synonyms_set": [{"synonyms": line} for line in lines]
    }
    overrides = dict(line.split("\t") for line in index.export_forms("solr-stems").splitlines())
    assert overrides == {form: stem for stem, forms in stems.items() for form in forms}
    assert "go, went, gone => go" in index.export_forms("elasticsearch-stems").splitlines()


@settings(max_examples=25)
@given(st.lists(st.text("abIıß,=>\\#-'1ﬁ", min_size=1, max_size=5), min_size=1, max_size=12), st.booleans())
def test_no_word_needs_escaping_or_has_two_stems(words, unseen):
    table = [Entry("walk", "V", word) for word in words[:3]] + [Entry(word, "N", "walk") for word in words[3:5]]
    index = Index.build(["walk", *(f"{word} {word}ab walk{word}" for word in words)], language=table)
    forms = [form for forms in index.stems(unseen=unseen).values() for form in forms]
    assert len(forms) == len(set(forms))
    assert all(re.fullmatch(r"[^\W\d_]+", form) and form == form.lower() for form in forms)


def test_unseen_forms_follow_the_edge_at_which_a_language_inflects():
    groups = [["m" + stem, "wa" + stem] for stem in ("toto", "levi", "kulima", "geni")]
    words = {"mpishi", *(form for forms in groups for form in forms)}
    assert guess_forms(words, groups, at_end=False) == {"wapishi": "mpishi"}


def test_a_languages_forms_are_found_both_ways_and_kept(index, tmp_path):
    assert Index.build(TEXTS).search("went") == []
    index.save(tmp_path / "index")
    for each in (index, Index.load(tmp_path / "index")):
        (hit,) = each.search("went")
        assert [(match.word, match.evidence) for match in hit.matches] == [
            ("go", "both are forms of go in the language")
        ]
    both = Index.build(["she went", "they go", "has been"], language=VERBS)
    assert [[hit.id for hit in both.search(word)] for word in ("go", "went", "+gone")] == [
        ["2", "1"],
        ["1", "2"],
        ["1", "2"],
    ]


def test_a_stored_language_serves_on_loading_and_in_an_update(tmp_path):
    learn(VERBS).save(tmp_path / "verbs")
    plain = Index.build(TEXTS * 5)
    plain.save(tmp_path / "index")
    assert Index.load(tmp_path / "index", language=tmp_path / "verbs").search("went")
    updated = Index.build([*TEXTS * 5, "swam"], previous=plain, language=tmp_path / "verbs")
    assert not updated.changes.learned
    assert [hit.id for hit in updated.search("swim")] == ["21"]


def test_a_word_of_the_documents_is_not_taken_for_a_form_with_other_accents():
    table = [Entry("estar", "V;3;SG", "está"), Entry("estar", "V;PST", "fue")]
    assert [hit.id for hit in Index.build(["esta casa", "fue"], language=table).search("esta")] == ["1"]
    assert [hit.id for hit in Index.build(["la casa", "fue"], language=table).search("esta")] == ["2"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda _: Index.build(["nichts"], language=VERBS), "no word of the documents"),
        (lambda _: Index.build(TEXTS, language=3), "not int"),
        (lambda _: Index.build(TEXTS, language=["went"]), "entry 1"),
        (lambda index: index.export_forms("wordnet"), "solr-synonyms"),
        (lambda index: index.stems(min_confidence=50), "from 0 to 1"),
    ],
)
def test_mistakes_are_named(index, call, cause):
    with pytest.raises(QuartumError, match=cause):
        call(index)


def test_the_commands_take_a_table(run, tmp_path):
    (tmp_path / "notes.txt").write_text("\n".join(TEXTS), encoding="utf-8")
    (tmp_path / "verbs.csv").write_text("lemma,past\ngo,went\nleave,left\n")
    assert run("index", "notes.txt", "-o", "plain", cwd=tmp_path).returncode == 0
    assert "[go]" in run("search", "plain", "went", "--language", "verbs.csv", cwd=tmp_path).stdout
    assert "go, went\n" in run("forms", "plain", "--language", "verbs.csv", cwd=tmp_path).stdout
    assert run("forms", "plain", "--min-confidence", "1", cwd=tmp_path).returncode == 1
    run("index", "notes.txt", "-o", "index", "--language", "verbs.csv", cwd=tmp_path)
    done = run("forms", "index", "--format", "solr-stems", "--top", "2", "-o", "stems.txt", cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("", "Wrote 4 forms of 2 words.\n")
    assert (tmp_path / "stems.txt").read_text(encoding="utf-8").count("\t") == 4
