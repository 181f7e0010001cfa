import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quartum import Entry, QuartumError, ask, fill, learn


def covered(entries, known):
    return [entry if entry[:2] in known else entry._replace(form="") for entry in entries]


def wrong(entries, known):
    guesses = fill(covered(entries, known))
    return sum(
        one[:2] not in known and (not guess or guess.form != one.form)
        for one, guess in zip(entries, guesses, strict=True)
    )


def test_answers_to_its_questions_teach_more_than_as_many_at_random(stems):
    rng = random.Random(0)
    suffixes = stems(10, seed=1)
    table = [Entry(stem, f"C{at}", stem + suffix) for stem in stems(12) for at, suffix in enumerate(suffixes)]
    known = {entry[:2] for entry in table[:2] + table[10:12]}
    asked = {(one.lemma, one.features) for one in ask(covered(table, known), top=8)}
    assert {features for _, features in asked} == {f"C{at}" for at in range(2, 10)}
    assert wrong(table, known | asked) < wrong(table, known | {entry[:2] for entry in rng.sample(table, 8)})


def test_a_query_has_the_guess_of_fill_and_says_why(verbs):
    table = [*(entry._replace(form="") if at % 7 == 0 else entry for at, entry in enumerate(verbs))]
    table += [Entry(entry.lemma, "FUT") for entry in verbs[::6]]
    first, *others = ask(table, top=100)
    assert (first.features, first.guess, first.confidence) == ("FUT", "", 0)
    assert first.reason.startswith("no word has this cell yet; may set right about")
    assert first.gain > 5 * others[-1].gain
    guesses = {(one.lemma, one.features): (one.form, one.confidence) for one in fill(table) if one}
    assert {(one.lemma, one.features): (one.guess, one.confidence) for one in others if one.guess} == guesses


def test_what_a_language_or_another_row_has_is_not_asked(verbs):
    gaps = [entry._replace(form="") for entry in verbs[:3]]
    assert ask(verbs + gaps) == []
    assert [one.lemma for one in ask([*gaps, Entry("bailar", "V;PRS;1")], language=learn(verbs))] == ["bailar"]


def test_homonyms_are_asked_apart():
    table = [Entry("Leiter", "PL", "", {"gender": gender}) for gender in "mf"]
    assert {one.word for one in ask(table)} == {entry.word for entry in table}


def test_a_count_below_one_is_refused():
    with pytest.raises(QuartumError, match="whole number"):
        ask([], top=0)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.text("ab", max_size=3), st.sampled_from("XYZ"), st.text("ab", max_size=2)), max_size=15))
def test_every_gap_is_asked_once_and_a_shorter_list_starts_alike(rows):
    gaps = {row[:2] for row in rows} - {row[:2] for row in rows if row[2]}
    asked = ask(rows, top=20)
    assert sorted((one.lemma, one.features) for one in asked) == sorted(gaps)
    assert ask(rows, top=2) == asked[:2]
