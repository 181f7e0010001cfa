import gzip

import pytest

from quartum import QuartumError, Table

WALK = [("walk", "V;PST", "walked"), ("talk", "V;PST", "")]


def entries(text, **options):
    return Table(text.encode(), **options).entries


@pytest.mark.parametrize(
    "text",
    [
        "walk\twalked\tV;PST\ntalk\t\tV;PST\n",
        "walk\tV;PST\twalked\ntalk\tV;PST\t\n",
        "walk\tV;PST\twalked\ntalk\tV;PST",
        "\ufeffwalk\twalked\tV;PST\r\n\r\ntalk\t\tV;PST\r\n",
        "walk\twalked\tV;PST\rtalk\t\tV;PST\r",
        "walk,walked,V;PST\ntalk,,V;PST\n",
        'walk;walked;"V;PST"\ntalk;;"V;PST"\n',
        "walk\twalked\tV;PST\twalk|ed\ntalk\t\tV;PST\t\n",
        "English verbs\n\nwalk\twalked\tV;PST\n# doubtful\ntalk\t?\tV;PST\n",
        "Lemma,Form,Features\nwalk,walked,V;PST\nLemma,Form,Features\ntalk,,V;PST\n",
        "id,tags,form,note,lemma\n1,V;PST,walked,ok,walk\n2,V;PST,,,talk\n",
        "Lema,Forma,Rasgos,Nota\nwalk,walked,V;PST,\ntalk,,V;PST,\n",
        "lemma,V;PST\nwalk,walked\ntalk,\n",
        "lemma\tV;PST\n walk \t walked\ntalk\n",
        "My verbs,\n,\nlemma,V;PST\nwalk,walked\n,\ntalk,\n---\nSource: a grammar\n",
        'sep=;\nlemma;"V;PST"\nwalk;walked\ntalk;\n',
        "No,Lemma,POS,V;PST,gloss\n1,walk,V,walked,go on foot\n2,talk,V,,speak\n",
        "verb,Wortart,V;PST,Bedeutung\nwalk,V,walked,gehen\ntalk,V,,reden\n",
        'lemma\tnote\tV;PST\nwalk\t"two\nlines"\twalked\ntalk\t\t\n',
    ],
)
def test_every_layout_gives_the_same_entries(text):
    assert entries(text) == WALK


def test_features_with_commas_do_not_pass_for_columns():
    assert entries("walk;pos=V,mood=IND;walks\n") == [("walk", "pos=V,mood=IND", "walks")]


def test_plain_names_serve_as_features():
    expected = [("walk", "past", "walked"), ("talk", "past", ""), ("jump", "past", "jumped")]
    assert entries("walk\twalked\tpast\ntalk\t\tpast\njump\tjumped\tpast\n") == expected
    assert entries("verb,past\nwalk,walked\ntalk,\njump,jumped\n") == expected
    assert entries("verb,form,tense\nwalk,walked,past\n") == expected[:1]


@pytest.mark.parametrize("noun", ["word", "lemma"])
def test_a_first_word_that_could_be_a_heading_is_a_word(noun):
    assert entries(f"Singular,Plural\n{noun},{noun}s\ncat,cats\n")[0] == (noun, "Plural", f"{noun}s")


def test_forms_in_brackets_are_no_remarks_on_the_header():
    assert entries("lemma,V;PST\n[wɔk],[wɔkt]\n[tɔk],\n")[0] == ("[wɔk]", "V;PST", "[wɔkt]")


def test_a_table_of_gaps_alone():
    assert entries("walk\t\tV;PST\n") == entries("walk\tV;PST\n") == [("walk", "V;PST", "")]


def test_a_column_that_is_unlike_the_words_is_left_alone_and_named():
    table = Table(b"Singular,Genus,Plural,Englisch\nHund,m,Hunde,dog\nTisch,m,,table\nFrau,f,Frauen,woman\n")
    assert {entry.features for entry in table.entries} == {"Plural"}
    assert table.notes == [
        "Took attributes of the words from these columns: Genus (see --columns).",
        "Left these columns alone: Englisch (see --columns).",
    ]


def test_forms_are_found_when_lemmas_are_only_identifiers():
    assert entries("lexeme,sg,pl\nL1,casa,casas\nL2,perro,perros\n")[-1] == ("L2", "pl", "perros")


def test_groups_above_repeated_headings():
    found = entries(",sg,,pl,\nlemma,nom,gen,nom,gen\nrosa,rosa,rosae,rosae,rosarum\n")
    assert [entry.features for entry in found] == ["sg nom", "sg gen", "pl nom", "pl gen"]


def test_a_noun_has_no_gaps_under_the_headings_of_verbs():
    found = entries("lemma,N;PL,V;PST,V.PTCP;PRS\ncat,cats,,\nwalk,,walked,\n")
    assert found == [("cat", "N;PL", "cats"), ("walk", "V;PST", "walked"), ("walk", "V.PTCP;PRS", "")]


@pytest.mark.parametrize("lemma", ["nan", "null", "NA", "true", "007", "-ish", "a, b", "d/l", '"x', "#tag", "form"])
def test_odd_lemmas_are_words_as_typed(lemma):
    assert entries(f"{lemma}\t{lemma}s\tN;PL\ncat\t\tN;PL\n")[0] == (lemma, "N;PL", f"{lemma}s")


@pytest.mark.parametrize("text", ["burned/burnt", "burned / burnt", "burned, burnt"])
def test_variants_are_an_entry_each(text):
    assert [entry.form for entry in entries(f"burn\t{text}\tV;PST\n")] == ["burned", "burnt"]


@pytest.mark.parametrize("mark", ["#DEF#", "—", "-"])
def test_a_form_that_does_not_exist_is_no_gap(mark):
    assert entries(f"lemma,V;PST\nwalk,walked\nmust,{mark}\ntalk,\n") == WALK


def test_paralex_in_any_order_with_sounds_alone():
    text = "cell,phon_form,orth_form,form_id,lexeme\nprs.1sg,w ɔ k,,1,walk_1\npst,#MISSING#,,2,walk_1\n"
    assert entries(text) == [("walk_1", "prs.1sg", "w ɔ k"), ("walk_1", "pst", "")]


@pytest.mark.parametrize(
    ("text", "cause", "columns"),
    [
        ("V;PST\twalk\twalked\nV;PST\ttalk\t\n", "features are in column 1", "features,lemma,form"),
        ("1\twalk\twalked\tV;PST\n2\ttalk\t\tV;PST\n", "features are in column 4", "other,lemma,form,features"),
        ("lemma,V;PST,V;PST\nwalk,x,walked\ntalk,y,\n", "both headed", "lemma,other,forms"),
    ],
)
def test_an_ambiguous_layout_names_the_option_that_settles_it(text, cause, columns):
    with pytest.raises(QuartumError, match=f"{cause}.*--columns"):
        entries(text)
    assert entries(text, columns=columns) == WALK


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows of words"),
        ("walk\ntalk\n", "one column"),
        ("\\lx kiti\n\\ge chair\n", "Toolbox"),
        ("lemma,V;PST,V;PRS\n", "a header and no words"),
        ("walk,walked\ntalk,talked\n", "first row holds forms"),
        ("name,city\nAnn,Oslo\nBob,Lima\n", "no column looks like"),
        ("a\tV;PST\tN;PL\nb\tV;PRS\tN;SG\n", "both look like features"),
        ("walk\twalked\tV;PST\njump\tjumped\tV;PST\ntalk talked V;PST\n", "line 3: no features"),
        ("lemma,V;PST\nwalk,walked\n,talked\n", "line 3: a form without a lemma"),
        ("lemma,V;PST\nwalk,walked\ntalk,talked\nburn,burned,burnt\n", "line 4: more cells than the header"),
        ('lemma,past\nwalk,walked\ntalk,"talked\n', "not valid CSV|one column"),
    ],
)
def test_bad_tables_name_the_cause(text, message):
    with pytest.raises(QuartumError, match=message):
        entries(text)


def test_unknown_roles_are_refused():
    with pytest.raises(QuartumError, match="--columns needs"):
        entries("walk\twalked\tV;PST\n", columns="lemma,word")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_read_and_kept_when_named(encoding):
    data = "café\tcafés\tN;PL\n".encode(encoding)
    with pytest.raises(QuartumError, match="--encoding"):
        Table(data)
    table = Table(data, encoding=encoding)
    assert table.entries == [("café", "N;PL", "cafés")]
    assert table.to_bytes() == data


def test_gzip_in_and_out(tmp_path):
    path = tmp_path / "table.tsv.gz"
    path.write_bytes(gzip.compress(b"walk\twalked\tV;PST\ntalk\t\tV;PST\n"))
    Table.read(path).write(path)
    assert Table.read(path).entries == WALK
