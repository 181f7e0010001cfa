"""Tables as lexicons have them: with attributes, glosses, homonyms and marks. In each text, ` | ` ends a row."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quartum import Column, QuartumError, Table, Word, fill, learn
from quartum.tables.evaluation import hide_and_fill
from quartum.web.table_views import arrange, place_guesses

M, F = (("gender", "m"),), (("gender", "f"),)


def read(text, columns=None):
    return Table(text.replace(" | ", "\n").encode() + b"\n", columns=columns)


def filled(text, columns=None):
    table = read(text, columns)
    return table.to_bytes(filled=fill(table.entries)).decode().rstrip("\n").replace("\n", " | ")


def roles(text, columns=None):
    return ",".join(column.role for column in read(text, columns).columns)


def words(text, columns=None):
    return list(dict.fromkeys(entry.word for entry in read(text, columns).entries))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wort,Plural,Bedeutung | Hand,Hände,hand | Arm,Arme,arm | Haus,Häuser,house | Ring,,", "lemma,forms,gloss"),
        ("Wort,Bedeutung,Mehrzahl | Hand,hand,Hände | Arm,arm,Arme | Ring,,", "lemma,gloss,forms"),
        ("woord,meer,betekenis | hand,handen,hand | arm,armen,arm | boek,boeken,book | lamp,,", "lemma,forms,unclear"),
        ("woord,meer,betekenis | hand,handen,hand | arm,armen,arm | lamp,,", "lemma,forms,unclear"),
        ("Verb,Präteritum,Sinn | singen,sang,to sing | bringen,brachte,to bring | sinken,,", "lemma,forms,gloss"),
        ("kata,lafal,jamak | buku,[buku],buku-buku | anak,[anak],anak-anak | orang,,", "lemma,gloss,forms"),
        ("Wort,Satz,Mehrzahl | Hund,Der Hund bellt.,Hunde | Tag,Der Tag endet.,Tage | Arm,,", "lemma,unclear,forms"),
        ("単語,意味,過去形 | 書く,write,書いた | 聞く,hear,聞いた | 泣く,,", "lemma,gloss,forms"),
        ("English,Singular,Plural | dog,Hund,Hunde | ,Tisch,Tische | hand,Hand,", "gloss,lemma,forms"),
        ("Word,Singular,Plural | dog,perro,perros | cat,gato, | house,casa,casas", "gloss,lemma,forms"),
        ("Engels,een,meer | hand,hand,handen | book,boek,boeken | ,deur,deuren | arm,arm,", "unclear,lemma,forms"),
        (
            "es,pt,sg,pl | libro,livro,kitabu,vitabu | silla,cadeira,kiti, | cosa,coisa,kitu,vitu",
            "gloss,gloss,lemma,forms",
        ),
        ("Sinn,Mehrzahl,Wort | dog,Hunde,Hund | day,,Tag | arm,Arme,Arm", "gloss,forms,lemma"),
        (
            "lemma,plural,fr | nation,nations,nation | logic,logics,logique | tunic,tunics,tunique | a,as,a",
            "lemma,forms,unclear",
        ),
        ("Wort,Plural,Sinn | Lehrer,Lehrer,ein Lehrer | Baum,Bäume,großer Baum | Tisch,,", "lemma,forms,unclear"),
        ("lemma,Nr,plural | Bank,1,Bänke | Bank,2, | Frau,,Frauen", "lemma,gloss,forms"),
        ("Artikel,Wort,Plural | der,Hund,Hunde | die,Frau,Frauen | der,Tag,", "attribute,lemma,forms"),
        ("neno,ngeli,wingi | kitabu,7/8,vitabu | kiti,7/8, | mtu,1/2,watu | mtoto,1/2,", "lemma,attribute,forms"),
        ("слово,род,мн,перевод | стол,м,столы,table | рука,ж,руки,hand | окно,с,,", "lemma,attribute,forms,gloss"),
        (
            "Wort,Artikel,Plural | Leiter,der,Leiter | Leiter,die, | See,der,Seen | See,die,Seen",
            "lemma,attribute,forms",
        ),
        ("ID,WORT,PLURAL,SINN (EN) | 1,Hund,Hunde,dog | 2,Tag,,day | 3,Ring,Ringe,", "other,lemma,forms,gloss"),
        (
            r"\lx,\hm,\ps,\ge,\pl,\nt | kitabu,,n,book,vitabu, | kiti,,n,chair,,ask",
            "lemma,gloss,attribute,gloss,forms,other",
        ),
        (
            "Citation Form,Lexeme Form,Grammatical Info.,Gloss (en),Plural | ,kitabu,N,book,vitabu | kiti,kiti,N,,",
            "other,lemma,attribute,gloss,forms",
        ),
        (
            "Wort,Genus,Merkmale,Form,Sinn | Hund,m,N;PL,Hunde,dogs | Hund,m,N;GEN,Hundes,dog's | Frau,f,N;PL,,women",
            "lemma,attribute,features,form,other",
        ),
        # Forms are forms, though they are irregular or the same as the lemma.
        (
            "en,fr,een,meer | dog,chien,[hɔnt],[hɔndə] | cat,chat,[kɑt],[kɑtə] | map,plan,[mɑp],[mɑpə]",
            "gloss,gloss,lemma,forms",
        ),
        ("mufrad,jam | kitāb,kutub | qalam,aqlām | walad,awlād | qadam,", "lemma,forms"),
        ("verb,past,participle | go,went,gone | be,was,been | think,thought,", "lemma,forms,forms"),
        (
            "v,yo,tú,él | ser,soy,eres,es | tener,tengo,tienes,tiene | amar,amo,amas,ama | cantar,,,",
            "lemma,forms,forms,forms",
        ),
        ("Verb,ich,er,wir,ihr | sagen,sage,sagt,sagen,sagt | loben,,,,", "lemma,forms,forms,forms,forms"),
        ("Wort,Singular,Plural | Hund,Hund,Hunde | Tag,Tag,Tage | Tisch,,", "lemma,forms,forms"),
    ],
)
def test_the_role_of_each_column(text, expected):
    assert roles(text) == expected


@settings(max_examples=15)
@given(st.permutations(range(1, 5)), st.permutations(range(5)))
def test_roles_do_not_depend_on_the_order_of_columns_or_rows(columns, rows):
    header = ["Wort", "Genus", "Mehrzahl", "Wesfall", "Bedeutung"]
    body = [
        "Hund,m,Hunde,Hundes,hound",
        "Arm,m,Arme,Armes,arm",
        "Ring,m,Ringe,,",
        "Haar,n,,Haares,hair",
        "Jahr,n,Jahre,,",
    ]
    table = [header, *(body[row].split(",") for row in rows)]
    found = read(" | ".join(",".join(row[column] for column in (0, *columns)) for row in table)).columns
    assert sorted(found) == sorted(map(Column, header, ["lemma", "attribute", "forms", "forms", "gloss"]))


@pytest.mark.parametrize("heading", ["audio", "Aufnahme", "Plural", "N;DU"])
@pytest.mark.parametrize(
    "name",
    [
        *("{}.wav", "{}_01.MP3", "img/{}.jpeg", "{}.TextGrid", "[sound:{}.ogg]", "{0}.wav; {0}2.wav", "sounds/{}"),
        *("https://example.org/{}", "www.example.org/{}", "C:\\audio\\{}"),
    ],
)
def test_file_names_and_links_are_left_alone_and_named(heading, name):
    text = f"lemma,N;PL,{heading} | cat,cats,{name.format('cat')} | dog,dogs,{name.format('dog')} | pen,,"
    assert filled(text).endswith("pen,pens,")
    assert f"Left these columns alone: {heading} (see --columns)." in read(text).notes


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Ton,Wort,Mehrzahl | Hund.wav,Hund,Hunde | Tag.wav,Tag,Tage | ,Arm,", ",Arm,Arme"),
        ("Ton,Wort,Mehrzahl | Hund.wav,Hund,Hunde | Tag.wav,Tag,Tage | Arm.wav,Arm,", "Arm.wav,Arm,Arme"),
        ("Wort,Ton,Mehrzahl | Hund,Hund.wav,Hunde | Tag,,Tage | Arm,,", "Arm,,Arme"),
        (",cat,dog,pen | N;PL,cats,dogs,pens | N;GEN,cat's,dog's,pen's | audio,cat.wav,dog.wav,", "dog.wav,"),
        ("lemma,features,form,audio | cat,N;PL,cats,cats.wav | dog,N;PL,dogs,dogs.wav | pen,N;PL,,", "pens,"),
        ("Wort,Zelle,Ton,Gestalt | cat,N;PL,cats.wav,cats | dog,N;PL,dogs.wav,dogs | pen,N;PL,,", "N;PL,,pens"),
        ("Wort,Ton,Zelle,Gestalt | cat,cats.wav,N;PL,cats | dog,dogs.wav,N;PL,dogs | pen,,N;PL,", ",,N;PL,pens"),
        ("lemma,past | walk,walk.ed | jump,jump.ed | call,", "call,call.ed"),
        ("lemma,plural | ka.ta,ka.ta.cha | mi.lu,mi.lu.cha | po.ne,", "po.ne,po.ne.cha"),
    ],
)
def test_file_names_are_told_from_forms_in_any_layout(text, last):
    assert filled(text).endswith(last)


def test_an_unclear_column_is_named_with_the_option_that_fills_it():
    text = "woord,meervoud,klein | hand,handen,hand | arm,armen,arm | lamp,,"
    assert filled(text).endswith("lamp,lampen,")
    assert read(text).notes[0].endswith('whether they hold forms: klein. To fill one, give --columns "klein=forms".')
    assert filled(text, "klein=forms").endswith("lamp,lampen,lamp")


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        (None, "lemma,attribute,forms,forms"),
        ("KLEIN=gloss, 2=other", "lemma,other,forms,gloss"),
        ("meer=lemma,woord=forms", "forms,attribute,lemma,forms"),
        ("lemma,gloss,forms,attribute", "lemma,gloss,forms,attribute"),
    ],
)
def test_roles_can_be_given(columns, expected):
    assert (
        roles("woord,lid,meer,klein | hand,de,handen,handje | boek,het,boeken,boekje | lamp,de,lampen,", columns)
        == expected
    )


@pytest.mark.parametrize(
    ("columns", "message"), [("Sinn=gloss", "headings are: Wort, Plural"), ("Wort=noun", "one of")]
)
def test_bad_roles_are_refused(columns, message):
    with pytest.raises(QuartumError, match=message):
        read("Wort,Plural | Hund,Hunde", columns)


def test_a_glossary_has_nothing_to_fill():
    with pytest.raises(QuartumError, match="no column looks like"):
        read("Wort,Bedeutung | Hand,hand | Haus,house | Maus, | Arm,arm")


@pytest.mark.parametrize(
    "text",
    [
        "lemma,gender,plural | Leiter,m,Leiter | Leiter,f, | Feder,F.,Federn",
        "lemma,form,features,gender | Leiter,Leiter,N;PL,m | Leiter,Leiters,N;GEN, | Leiter,,N;PL,f | Feder,,N;PL,f",
        "lexeme,gender,cell,orth_form,form_id | Leiter,m,pl,Leiter,1 | Leiter,f,pl,,2 | Feder,f,pl,Federn,3",
        ",Leiter,Leiter,Feder | gender,m,f,f | gen,Leiters,Leiter,Feder | pl,Leiter,,Federn",
    ],
    ids=["wide", "long", "paralex", "turned"],
)
def test_attributes_tell_words_apart_in_every_layout(text):
    assert words(text) == [Word("Leiter", M), Word("Leiter", F), Word("Feder", F)]
    assert "Read these as different words: Leiter (m), Leiter (f)." in read(text).notes


def test_homonyms_are_filled_by_their_attributes():
    known = "lemma,gender,plural | Feder,f,Federn | Lehrer,m,Lehrer | Leiter,m,Leiter | Steuer1,n,Steuer"
    assert filled(f"{known} | Leiter,f, | Nummer,f, | Steuer2,f,").endswith(
        "Leitern | Nummer,f,Nummern | Steuer2,f,Steuern"
    )


def test_glosses_tell_words_apart_and_forms_do_not():
    text = "Wort,Plural,Sinn,note | Bank,Bänke,bench, | Bank,Banken,bank, | Pizza,Pizzas,pizza,a | Pizza,Pizzen,,b"
    assert words(text) == [Word("Bank", sense="bench"), Word("Bank", sense="bank"), Word("Pizza")]


def test_a_row_that_could_be_either_homonym_is_neither():
    assert len(words("lemma,gender,plural | See,m,Seen | See,f,Seen | See,,")) == 3
    _, *guesses = fill(read("lemma,gender,plural | See,,Seen | See,m, | See,f,").entries)
    assert all(guess.confidence < 1 for guess in guesses)


def test_a_gloss_of_each_form_does_not_split_its_word():
    text = "lemma,form,features,gloss | Hund,Hunde,N;PL,dogs | Hund,Hundes,N;GEN,of the dog | Tag,,N;PL,days"
    assert words(text) == [Word("Hund"), Word("Tag")]


@pytest.mark.parametrize("heading", ["Part of Speech", "Wortart"])
def test_a_noun_has_no_gaps_in_the_cells_of_verbs(heading):
    text = f"word,{heading},plural,past | cat,n,cats, | dog,n,@, | walk,v,,walked | talk,v,,@"
    assert filled(text.replace("@", "")) == text.replace("@", "{}").format("dogs", "talked")
    assert read(text.replace("@", "")).notes[-1].endswith("other kinds of word have: past for n, plural for v.")


def test_a_gender_with_no_forms_yet_has_gaps_and_an_adverb_has_none():
    assert len(read("lemma,gender,plural | Hund,m,Hunde | Tag,m,Tage | Frau,f, | Uhr,f,").entries) == 4
    assert len(read("lemma,pos,plural | cat,n,cats | dog,n, | soon,adv,").entries) == 2


def test_the_gloss_row_of_a_turned_table_is_left_alone():
    text = ",amar,cantar,comer | sentido,love,,eat | yo,amo,canto,como | tú,amas,,comes"
    assert filled(text) == text.replace("amas,", "amas,cantas")
    assert read(text).notes[1] == "Left these rows alone: sentido (see --columns)."


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Kiingereza,Umoja,Wingi | book,kitabu,vitabu | thing,kitu,vitu | chair,@,viti | ,kisu,@", ["kiti", "visu"]),
        ("gloss,sg,pl | book,kitabu,vitabu | thing,kitu,vitu | ,@,viti | ,@,visu | shoe,,", ["kiti", "kisu"]),
        (
            "en,tense,1sg,2sg | love,prs,amo,amas | love,fut,amaré,amarás | sing,prs,canto,@ | sing,fut,@,cantarás",
            ["cantas", "cantaré"],
        ),
        ("gloss,features,form | dog,N;SG,perro | dog,N;PL,perros | cat,N;SG,gato | cat,N;PL,@ | cow,N;PL,", ["gatos"]),
        ("Singular,Plural | cat,cats | rat,rats | -,scissors | -,tongs | @,dogs", ["dog"]),
    ],
)
def test_a_table_without_lemmas_is_filled_from_each_rows_forms(text, rest):
    assert filled(text.replace("@", "")) == text.replace("@", "{}").format(*rest)


@pytest.mark.parametrize("marked", ["*walked", "walked?", "?walked", "??walked", "%walked", "walked (?)", "†walked"])
def test_a_marked_form_stays_and_is_not_learned(marked):
    text = f"lemma,past | walk,{marked} | balk,{marked.replace('w', 'b')} | jump,jumped | talk,"
    assert filled(text) == f"{text}talked"
    assert [entry.form for entry in read(text).entries] == ["jumped", ""]
    assert "did not learn from" in read(text).notes[0]


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("lemma,past | jump,*jamp/jumped | talk?,", "talked"),
        ("proto,plural | *kuna,*kunai | *tara,*tarai | *pela,", "*pelai"),
        ("lemma,pl | ba?a,ba?a? | tana,tana? | kula,", "kula?"),
        ("lemma,question | walk,walk? | talk,talk? | run,run? | sit,", "sit?"),
    ],
)
def test_marks_that_are_spelling_are_told_from_those_that_are_not(text, form):
    assert filled(text) == text + form


def test_words_with_no_name_are_not_taken_for_those_of_a_language():
    language = learn(read("sg,pl,du | cat,cats,catu | rat,rats,ratu | ,dogs,dogu").entries)
    entries = read("sg,pl,du | cat,cats,catu | rat,rats,ratu | ,pigs,").entries
    assert [guess.form for guess in fill(entries, language=language) if guess] == ["pig", "pigu"]


def test_a_mark_that_goes_with_a_feature_is_spelling():
    questions = "gel,geldi mi?,V;PST;Q | gel,gelir mi?,V;PRS;Q | gel,gelecek mi?,V;FUT;Q"
    forms = [entry.form for entry in read(f"{questions} | gel,geldi,V;PST | gel,gel,V;IMP | gel,gelir?,V;PRS").entries]
    assert forms == ["geldi mi?", "gelir mi?", "gelecek mi?", "geldi", "gel"]


@pytest.mark.parametrize("mark", ["Ø", "NA", "n.a.", "N.A."])
def test_a_form_that_does_not_exist_and_a_lemma_that_does(mark):
    found = read(f"lemma,past | walk,walked | must,{mark} | {mark},").entries
    assert found == [("walk", "past", "walked"), (mark, "past", "")]


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("row", ["PUBLIC LIBRARY,PUBLIC LIBRARIES", "Public Library,Public Libraries"])
def test_a_phrase_in_capitals_is_a_word(row, place):
    rows = ["city,cities", "baby,babies"]
    rows.insert(place, row)
    text = " | ".join(["lemma,plural", *rows])
    assert filled(text.replace(row, row.split(",")[0] + ",")) == text


def test_titles_in_capitals_are_known_by_their_places():
    assert words("lemma,past | WEAK VERBS, | walk,walked | STRONG VERBS, | sing,sang") == [Word("walk"), Word("sing")]
    assert words("lemma,past | walk,walked | , | Strong Verbs, | sing,sang") == [Word("walk"), Word("sing")]


def test_a_paralex_package_gives_the_attributes_of_its_lexemes(tmp_path):
    (tmp_path / "forms.csv").write_text("form_id,lexeme,cell,orth_form\n1,Feder,pl,Federn\n2,Lehrer,pl,\n")
    (tmp_path / "lexemes.csv").write_text("lexeme_id,gender,meaning\nFeder,f,feather\nLehrer,m,teacher\n")
    resources = [{"name": name, "path": f"{name}.csv", "schema": {"fields": []}} for name in ("forms", "lexemes")]
    (tmp_path / "nouns.package.json").write_text(json.dumps({"resources": resources}))
    assert [entry.word for entry in Table.read(tmp_path / "forms.csv").entries] == [Word("Feder", F), Word("Lehrer", M)]


def test_the_workbench_and_the_evaluation_keep_homonyms_apart():
    table = read("lemma,gender,plural,genitive | Leiter,m,Leiter,Leiters | Leiter,f,,Leiter | Feder,f,Federn,Feder")
    rows, _, slots = arrange(table)
    assert (rows, [row for row, *_ in slots]) == (["Leiter (m)", "Leiter (f)", "Feder"], [0, 0, 1, 1, 2, 2])
    assert [guess.slot for guess in place_guesses(table, filter(None, fill(table.entries)))] == [2]
    assert len(hide_and_fill(table.entries)) == 5
