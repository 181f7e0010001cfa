import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import Entry, Table, audit, learn
from quartum.formats.tables import EXAMPLE


def test_a_regular_table_has_no_suspects(verbs):
    assert audit(verbs) == []


def test_typos_come_first_with_their_corrections(verbs):
    slips = {7: lambda form: form[1:], 50: lambda form: form + form[-1], 100: lambda form: f"{form[:2]}x{form[3:]}"}
    table = [entry._replace(form=slips.get(row, str)(entry.form)) for row, entry in enumerate(verbs)]
    suspects = audit(table)[:3]
    assert {(one.form, one.suggestion) for one in suspects} == {(table[row].form, verbs[row].form) for row in slips}
    assert all(one.suspicion > 0.5 and one.reason.endswith(one.suggestion) for one in suspects)


def test_an_irregular_that_its_paradigm_supports_ranks_below_a_typo(verbs):
    irregular = ["tengo", "tenges", "tengan", "tuvabo", "tuvabes", "tuvaban"]
    typo = verbs[0]._replace(form="x" + verbs[0].form[1:])
    table = [
        typo,
        *verbs[1:],
        *(Entry("tenar", one.features, form) for one, form in zip(verbs, irregular, strict=False)),
    ]
    first, *others = audit(table)
    assert first.form == typo.form
    assert all(one.suspicion < 0.5 for one in others)


def test_a_variant_is_no_correction_of_the_other(verbs):
    variant = verbs[0]._replace(form=verbs[0].form + "y")
    assert not any(one.suggestion in (variant.form, verbs[0].form) for one in audit([*verbs, variant]))


def test_a_language_audits_a_table_too_small_to_audit_itself(verbs):
    language = learn(verbs)
    known, new = verbs[0]._replace(form=verbs[0].form + "o"), Entry("bailar", "V;PST;2", "bailabse")
    assert audit([known]) == []
    assert {one.suggestion for one in audit([known, new], language=language)} == {verbs[0].form, "bailabes"}


def spoiled(entries, forms):
    """The entries with other forms at some places. Each word of `verbs` has six."""
    return [entry._replace(form=forms.get(at, entry.form)) for at, entry in enumerate(entries)]


def marked(entries):
    return {(one.form, one.suggestion, one.kind) for one in audit(entries) if one.suspicion >= 0.5}


@pytest.mark.parametrize(("words", "rows"), [(40, [3]), (40, [3, 4, 30]), (40, range(0, 40, 5)), (8, [1, 6])])
def test_a_swap_is_found_however_often_it_repeats(verbs, words, rows):
    moves = {6 * row + one: 6 * row + other for row in rows for one, other in ((0, 4), (4, 0))}
    table = spoiled(verbs[: 6 * words], {at: verbs[source].form for at, source in moves.items()})
    assert marked(table) == {(table[at].form, verbs[at].form, "swapped") for at in moves}


@pytest.mark.parametrize(
    ("line", "step"),
    [(range(13, 18), 1), (range(13, 18), -1), (range(62, 92, 6), 6), (range(62, 240, 6), -6), (range(60, 84), 6)],
    ids=["right", "left", "down", "up to the end", "whole rows"],
)
def test_forms_shifted_by_one_are_found(verbs, line, step):
    table = spoiled(verbs, {at: verbs[at - step].form if at - step in line else "" for at in line})
    assert marked(table) == {(table[at].form, verbs[at].form, "shifted") for at in line if table[at].form}


def test_a_pasted_form_names_its_source(verbs):
    (suspect,) = audit(spoiled(verbs, {20: verbs[26].form}))
    assert (suspect.kind, suspect.suggestion) == ("pasted", verbs[20].form)
    assert suspect.reason == f"pasted from {verbs[26].lemma}"


def test_lookalikes_are_found_even_if_every_form_of_a_word_has_one(verbs):
    table = spoiled(verbs, {at: verbs[at].form.replace("a", "\N{CYRILLIC SMALL LETTER A}") for at in range(12)})
    assert marked(table) == {
        (new.form, old.form, "look-alike") for new, old in zip(table, verbs, strict=True) if new != old
    }


def test_a_lookalike_in_a_lemma_is_reported_and_spares_its_forms(verbs):
    right = verbs[0].lemma
    wrong = right.replace("a", "\N{CYRILLIC SMALL LETTER A}")
    table = [one._replace(lemma=wrong) if one.lemma == right else one for one in verbs]
    (suspect,) = audit(table)
    assert (suspect.features, suspect.form, suspect.suggestion, suspect.kind) == ("", wrong, right, "look-alike")
    swapped = audit(spoiled(table, {0: table[1].form, 1: table[0].form}))
    assert sorted((one.lemma, one.kind) for one in swapped) == [(wrong, "look-alike"), *[(wrong, "swapped")] * 2]


def test_a_lookalike_needs_no_other_word():
    (suspect,) = audit([("вода", "GEN", "в\N{LATIN SMALL LETTER O}ды")])
    assert (suspect.suggestion, suspect.reason) == ("воды", '"o" is Latin, and looks like Cyrillic "о"')


def test_letters_that_a_spelling_borrows_are_no_lookalikes(verbs):
    phonetic = str.maketrans("bgl", "βγy")
    assert (
        audit([Entry(lemma.translate(phonetic), cell, form.translate(phonetic)) for lemma, cell, form in verbs]) == []
    )
    cyrillic = str.maketrans("aeiouptkbdgmnslr", "аеиоупткбдгмнслр")
    both = [*verbs, *(Entry(lemma.translate(cyrillic), cell, form.translate(cyrillic)) for lemma, cell, form in verbs)]
    assert audit(both) == []


def test_a_class_that_looks_like_a_swap_is_no_mistake(stems):
    classes = [("ar", "a", "e")] * 30 + [("er", "e", "a")] * 6
    table = [
        Entry(stem + lemma, cell, stem + ending)
        for stem, (lemma, one, other) in zip(stems(36), classes, strict=True)
        for cell, ending in (("IND;SG", one), ("SBJV;SG", other), ("IND;PL", one + "n"), ("SBJV;PL", other + "n"))
    ]
    assert marked(table) == set()


def test_homonyms_are_audited_apart(verbs):
    twin = [entry._replace(sense="2") for entry in spoiled(verbs[:6], {2: verbs[2].form + "x"})]
    (suspect,) = audit([*(entry._replace(sense="1") for entry in verbs), *twin])
    assert (suspect.sense, suspect.suggestion) == ("2", verbs[2].form)


def test_the_example_has_its_mistakes_marked_and_hardly_any_irregular():
    planted, of_source = {"acompanamos", "aprovó", "caminare", "comrpan", "vivendo"}, {"ac", "siguiendo"}
    forms = {form for form, *_ in marked(Table.read(EXAMPLE).entries)}
    assert planted <= forms
    assert len(forms - planted - of_source) <= 2


@given(st.lists(st.tuples(*(st.text(letters, max_size=3) for letters in ("abо ", "XY;", "abо1 "))), max_size=12))
def test_any_suspect_is_a_given_form_with_another_suggestion(rows):
    for one in audit(rows):
        assert (one.lemma, one.features, one.form) in rows
        assert one.suggestion not in ("", one.form)
        assert 0 < one.suspicion <= 1
