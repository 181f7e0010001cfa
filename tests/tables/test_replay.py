"""A log of edits gives the same table in every layout, is all in the download, and outlives changes to the file."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quartum import QuartumError
from quartum.editing.edits import SetCell

from .edited import VERBS, User, as_text, as_workbook, opened

CELLS = {"PRS;SG": "s", "PRS;PL": "en", "PST;SG": "ed", "PST;PL": "eden"}
GLOSSES = dict(zip(VERBS, ["gehen", "springen", "treten", "sehen", "unterstützen"], strict=False))


def forms(verb, tense=""):
    return [verb + ending for cell, ending in CELLS.items() if cell.startswith(tense)]


def layouts(glosses):
    """The rows of each, and its roles."""
    wide = [["lemma", "gloss", *CELLS], *([verb, gloss, *forms(verb)] for verb, gloss in glosses.items())]
    long = [[verb, verb + ending, cell, gloss] for verb, gloss in glosses.items() for cell, ending in CELLS.items()]
    labelled = [
        [verb, gloss, tense, *forms(verb, tense)] for verb, gloss in glosses.items() for tense in ("PRS", "PST")
    ]
    return {
        "wide": wide,
        "turned": [list(row) for row in zip(*wide, strict=True)],
        "long": [["lemma", "form", "features", "gloss"], *long],
        "labelled": [["lemma", "gloss", "tense", "SG", "PL"], *labelled],
    }


STEPS = st.lists(
    st.tuples(
        st.sampled_from(["set"] * 4 + ["add_word", "remove_word", "add_column", "rename_column", "remove_column"]),
        st.integers(0, 99),
        st.integers(0, 99),
    ),
    max_size=6,
)


def perform(steps, user):
    """Make the edits, and return the rows that a list of dictionaries has after the same."""
    rows = user.rows
    for number, (step, word, column) in enumerate(steps):
        word, letter = word % len(rows), "abcdef"[number]
        heading, of_forms = list(rows[0])[column % len(rows[0])], [one for one in rows[0] if ";" in one]
        new_heading, cell = f"{['PST', 'FUT'][column % 2]};{letter.upper()}X", of_forms[column % len(of_forms)]
        if step == "set":
            rows[word][heading] = text = rows[word]["lemma"] + letter
            user.set(word, heading, text)
        elif step == "add_word":
            texts = {"lemma": f"new{letter}", cell: f"new{letter}s"}
            rows.append(dict.fromkeys(rows[0], "") | texts)
            user.add_word(texts)
        elif step == "remove_word" and len(rows) > 3:
            del rows[word]
            user.remove_word(word)
        elif step == "add_column":
            rows = [row | {new_heading: ""} for row in rows]
            user.add_column(new_heading)
        elif step == "rename_column":
            rows = [{new_heading if one == cell else one: text for one, text in row.items()} for row in rows]
            user.rename_column(cell, new_heading)
        elif step == "remove_column" and len(of_forms) > 3:  # With fewer, the download may show another layout.
            rows = [{one: text for one, text in row.items() if one != cell} for row in rows]
            user.remove_column(cell)
    return rows


def texts_of(rows):
    return sorted(sorted((heading, text) for heading, text in row.items() if text) for row in rows)


@pytest.mark.parametrize("save", [as_text, as_workbook])
@pytest.mark.parametrize("layout", layouts(GLOSSES))
@settings(max_examples=6)
@given(steps=STEPS)
def test_edits_are_shown_downloaded_and_found_again(layout, save, steps):
    user = User(save(layouts(GLOSSES)[layout]))
    expected = perform(steps, user)
    assert (user.rows, user.misfits) == (expected, [])

    roles = {"turned": "features,lemmas", "labelled": "tense=features"}.get(layout)
    downloaded = user.download()
    assert texts_of(User(downloaded, roles).rows) == texts_of(expected)
    again = user.opens(downloaded, roles)
    assert (texts_of(again.rows), again.misfits) == (texts_of(expected), [])

    grown = user.opens(save(layouts({"rest": "ausruhen"} | GLOSSES)[layout]))
    assert (grown.rows[1:], grown.misfits) == (expected, [])


@pytest.mark.parametrize("layout", layouts(GLOSSES))
def test_edits_follow_a_table_into_another_layout(layout):
    user = User(as_text(layouts(GLOSSES)["wide"])).set("kick", "PST;SG", "kickt").set("look", "lemma", "looke")
    moved = user.remove_word("walk").add_word({"lemma": "talk"}).opens(as_text(layouts(GLOSSES)[layout]))
    assert (moved.rows, moved.misfits) == (user.rows, [])
    assert b"talkeden" in moved.download(guesses=True)


NOUNS = "Wort,Genus,Plural,gloss\nLeiter,m,Leiter,boss\nLeiter,f,,ladder\nFeder,f,Federn,feather\nHund,m,Hunde,dog\n"


def test_an_edit_stays_with_its_homonym():
    user = User(NOUNS).set("ladder", "Plural", "Leitern").set("Hund", "Plural", "Hünde")
    header, *rows = NOUNS.splitlines(keepends=True)
    moved = user.opens("".join([header, "Hund,n,Hunde,cart\n", *reversed(rows)]))
    assert [row["Plural"] for row in moved.rows] == ["Hunde", "Hünde", "Federn", "Leitern", "Leiter"]
    without = user.opens(NOUNS.replace("Leiter,f,,ladder\n", ""))
    emptied = User(NOUNS).set("ladder", "Wort", "").opens(NOUNS.replace("Leiter,f,,ladder\n", ""))
    assert emptied.misfits[0][0] == "Leiter, Wort: (empty)"
    assert without.row("boss")["Plural"] == "Leiter"
    assert without.misfits == [("Leiter, Plural: Leitern", "the table has no such word.")]


@pytest.mark.parametrize("roles", ["lemma,other,forms,other", "other,attribute,forms,gloss", "other,other,other,other"])
def test_edits_outlive_a_change_of_roles(roles):
    user = User(NOUNS).set("ladder", "Plural", "Leitern").set("Feder", "Genus", "n").set("dog", "gloss", "hound")
    changed = user.opens(NOUNS, roles)
    assert (changed.rows, changed.misfits) == (user.rows, [])
    assert changed.set("hound", "Wort", "Hunt").opens(NOUNS).row("hound")["Wort"] == "Hunt"


@pytest.mark.parametrize("twin", ["Hund,m,Hunde,dog\n", "Hund,m,,dog\n", "Hund,n,Hunde,cart\n"])
@pytest.mark.parametrize("removed", [3, 4])
def test_a_removal_never_takes_the_namesake_that_was_kept(twin, removed):
    user = User(NOUNS + twin).remove_word(removed)
    again = user.opens(user.download())
    assert (again.rows, again.misfits) == (user.rows, [])


def test_a_new_homonym_is_not_taken_for_the_old_word():
    user = User(NOUNS).add_word({"Wort": "Hund"})
    assert len(user.rows) == 5
    user.set(-1, "gloss", "cart")
    assert len(user.opens(NOUNS + "Tag,m,Tage,day\n").rows) == 6


@pytest.mark.parametrize("texts", [{}, {"Genus": "f"}, {"Plural": "Leitern"}])
@pytest.mark.parametrize("replaces", [False, True])
def test_a_new_homonym_does_not_fill_the_gaps_of_the_old_word(texts, replaces):
    user = User(NOUNS).add_word({"Wort": "Leiter"} | texts)
    if replaces:
        user.remove_word("ladder")
    grown = user.opens(NOUNS.replace("Feder,", "Tag,m,Tage,day\nFeder,"))
    assert ([row for row in grown.rows if row["Wort"] != "Tag"], grown.misfits) == (user.rows, [])


def test_a_new_homonym_is_found_in_its_download_in_any_order():
    user = User(NOUNS).add_word({"Wort": "Leiter", "Plural": "Leitern"})
    header, *rows = user.download().splitlines(keepends=True)
    assert user.opens(b"".join([header, *rows])).rows == user.rows
    assert user.opens(b"".join([header, *reversed(rows)])).rows == user.rows[::-1]


def test_a_removal_does_not_take_what_the_file_has_got_since():
    text = "lemma,plural,dative\ncat,cats,\ndog,,\nhen,hens,heni\n"
    user = User(text).set("hen", "dative", "henu").remove_word("dog").remove_column("dative")
    grown = user.opens(text + "rat,rats,rati\n")
    assert (grown.download(), grown.misfits) == (b"lemma,plural\ncat,cats\nhen,hens\nrat,rats\n", [])
    filled = user.opens(text.replace("cats,", "cats,cati").replace("dog,", "dog,dogs"))
    assert filled.download() == b"lemma,plural,dative\ncat,cats,cati\ndog,dogs,\nhen,hens,henu\n"
    assert filled.misfits == [
        ("Remove dog", "the file now has dogs there."),
        ("Remove dative", "the file now has cati there."),
    ]
    again = filled.remove_column("dative").remove_word("dog")
    assert (again.rows, again.misfits) == (user.rows, [])


def test_a_log_goes_on_through_downloads():
    user = User(NOUNS).add_word({"Wort": "Tak"}).add_word({"Wort": "Tür"}).set("Hund", "Wort", "Hunt")
    second = user.rename_column("Plural", "pl").opens(user.download())
    second.set("Tak", "Wort", "Tag").remove_word("Tür").set("Hunt", "Wort", "Hundt").rename_column("pl", "plur")
    for data in (second.download(), NOUNS):
        third = second.opens(data)
        assert (third.rows, third.misfits) == (second.rows, [])


def test_what_the_file_has_since_wins_and_is_listed():
    user = User(NOUNS).set("Hund", "Plural", "Hünde").set("Feder", "Genus", "n").remove_word("boss")
    changed = user.opens(NOUNS.replace("Hunde", "Hunds").replace("Genus", "Art").replace("m,Leiter", "m,Leiters"))
    assert changed.misfits == [
        ("Hund, Plural: Hünde", "the file now has Hunds there."),
        ("Feder, Genus: n", "the table has no such column."),
        ("Remove Leiter", "the file has changed it since."),
    ]
    assert changed.set("Hund", "Plural", "Hünde").row("Hund")["Plural"] == "Hünde"


def test_a_table_keyed_by_gloss():
    text = "gloss,singular,plural\ndog,mbwa,mbwaka\ncat,,nyauka\nfish,samaki,samakika\nsun,jua,\n"
    user = User(text).set("cat", "singular", "nyau").add_word({"gloss": "moon", "singular": "mwezi"})
    grown = user.opens(text.replace("dog", "tree,mti,mtika\ndog"))
    assert grown.download(guesses=True).endswith(
        b"cat,nyau,nyauka\nfish,samaki,samakika\nsun,jua,juaka\nmoon,mwezi,mwezika\n"
    )


def test_variants_in_a_long_table_keep_their_rows_and_notes():
    rows = (
        "lemma,form,features,note\nburn,burned,V;PST,US\nburn,burnt,V;PST,UK\nburn,burns,V;3;SG,\nwalk,walks,V;3;SG,\n"
    )
    user = User(rows)
    assert [row["V;PST"] for row in user.rows] == ["burned / burnt", None]
    user.set("burn", "V;PST", "burnt").set("walk", "V;PST", "walked / walkt")
    assert (
        user.download().decode()
        == rows.replace("burn,burned,V;PST,US\n", "") + "walk,walked,V;PST,\nwalk,walkt,V;PST,\n"
    )


def test_new_rows_of_a_paralex_table_get_identifiers():
    rows = "form_id,lexeme,cell,orth_form\n1,walk,prs,walks\n2,walk,pst,walked\n"
    assert User(rows).add_word({"lexeme": "talk"}).download(guesses=True).decode() == (
        f"{rows}talk_prs,talk,prs,talks\ntalk_pst,talk,pst,talked\n"
    )


def test_a_tense_that_is_written_once_outlives_its_row():
    rows = ",,walk,jump\npresent,sg,walks,jumps\n,pl,walken,jumpen\npast,sg,walked,jumped\n,pl,walkeden,jumpeden\n"
    user = User(rows).remove_column("present;sg").rename_column("past;sg", "perfect;sg")
    assert list(User(user.download()).rows[0]) == ["lemma", "present;pl", "perfect;sg", "past;pl"]


def test_text_keeps_its_titles_quotes_and_line_ends():
    text = '\ufeffMy verbs;;;\r\nid;lemma;past;note\r\n1;walk;walked;"a;b"\r\n2;jump;jumped;\r\n\r\n# checked in May'
    user = User(text).remove_column("id").add_word({"lemma": "=talk"}).add_column("gloss", "gloss")
    assert user.set("jump", "gloss", 'to "hop"').download().decode() == (
        '\ufeffMy verbs;;;\r\nlemma;past;note;gloss\r\nwalk;walked;"a;b";\r\njump;jumped;;"to ""hop"""\r\n'
        "'=talk;;;\r\n\r\n# checked in May"
    )
    assert User(text).download().decode() == text


def test_a_table_starts_empty():
    user = User(b"").add_column("past").add_word({"past": "walked"}).add_word({}).add_word({"lemma": "talk"})
    assert user.download(guesses=True) == b"lemma\tpast\n\twalked\ntalk\t\n"
    assert user.set(0, "lemma", "walk").download(guesses=True) == b"lemma\tpast\nwalk\twalked\ntalk\ttalked\n"


@pytest.mark.parametrize(
    ("text", "kind", "problem"),
    [
        ("lemma\tpast\n", "wide", ""),
        ("lemma,gloss\nwalk,gehen\n", "wide", ""),
        ("lemma,past\nwalk,walked\n,jumped\n", "wide", ""),
        ("name,initials\nAda King,\nAlan Turing,\n", "plain", ""),
        ("Wort,Mehrzahl\nHund,Hunde\nTag,\nFisch,Fische\n", "wide", ""),
        ("verb,past\nwalk,\ntalk,\n", "wide", ""),
        ("name,email\nada,ada@example.org\nalan,\n", "plain", ""),
        ("id,sku,price\n1,AB-12,3.5\n2,AB-13,4\n3,CD-1,5\n", "plain", ""),
        ("Name,State,City\nAda,NY,Albany\nAlan,CA,Fresno\nEmmy,TX,Waco\n", "plain", ""),
        ("Name,Location\nAda,Rome\nAlan,Oslo\nEmmy,Bonn\nKurt,Brno\n", "plain", ""),
        ("walk,walked\njump,jumped\nkick,kicked\n", "plain", "its first row holds forms"),
        ("lemma,past,past\nwalk,walked,walked\n", "plain", "columns 2 and 3 are both headed 'past'"),
    ],
)
def test_any_table_opens_and_its_roles_read_it_the_same(text, kind, problem):
    file = opened(text)
    assert file.kind == kind
    assert file.problem.startswith(problem) if problem else not file.problem
    assert "--" not in file.problem
    assert User(text, ",".join(file.roles)).rows == User(text).rows


def test_bad_edits_are_listed_and_the_rest_apply():
    user = User(NOUNS).remove_column("Wort").rename_column("Genus", "plural").add_column(" ")
    user.set("Hund", "Plural", "x" * 201).set("Feder", "gloss", "a\0").set("boss", "gloss", "chief")
    user.log += [SetCell("set", key, "Plural", "x") for key in ("", "[", "[{}]", '[{"Wort":1}]')]
    assert len(user.misfits) == 9
    assert user.download().decode() == NOUNS.replace("boss", "chief")
    with pytest.raises(QuartumError, match="nothing in it"):
        opened("\n\n")


def test_a_new_column_may_take_the_heading_of_a_removed_one():
    user = User("lemma,past,V;PST\nwalk,walked,\njump,jumped,\n").set("walk", "V;PST", "walkt").remove_column("past")
    assert user.rename_column("V;PST", "past").download() == b"lemma,past\nwalk,walkt\njump,\n"


def test_an_edit_to_a_plain_table_does_not_follow_the_number_of_its_row():
    user = User("no,name,result\n1,Ada King,\n2,Alan Turing,\n").set("Alan Turing", "result", "AT")
    renumbered = user.opens("no,name,result\n1,Ada King,\n2,Emmy Noether,\n3,Alan Turing,\n")
    assert [row["result"] for row in renumbered.rows] == ["", "", "AT"]


@pytest.mark.parametrize(
    ("text", "name", "width"),
    [
        ("King, Ada\nTuring, Alan\n", "a.tsv", 1),
        ("King, Ada\nTuring, Alan\n", "a.csv", 2),
        ("verb, past\ngo, went\n", "a.tsv", 2),
    ],
)
def test_pasted_names_are_one_column(text, name, width):
    assert len(opened(text, name=name).roles) == width
