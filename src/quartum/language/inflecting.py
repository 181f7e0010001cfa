"""The forms of words in named cells."""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import partial

from quartum.base.progress import Progress, silent
from quartum.language.candidates import Question
from quartum.language.entries import Entry, Inflection
from quartum.language.grammar import Grammar
from quartum.language.homonyms import find_copies, mixed, renamed, without_homonyms
from quartum.language.paradigms import NONE, Paradigms
from quartum.language.prediction import Guess, explain, favour_attested, predict

MOST_ALTERNATIVES = 3
LEAST_ALTERNATIVE = 0.01
GIVEN = "a given form"


def inflect_all(
    grammar: Grammar, wanted: Sequence[Entry], attested: Container[str] | None, progress: Progress = silent
) -> list[Inflection | None]:
    """For each entry's lemma and features, the form that the grammar holds, or else its best guess."""
    paradigms = grammar.paradigms
    case, recased, taught = paradigms.letter_case, {}, []
    for word in dict.fromkeys(entry.word for entry in wanted):
        number, lemma = paradigms.word(word), paradigms.bare(word.lemma)
        if case.is_unusual(lemma, paradigms.all_forms(number)[1:]):
            recased[word] = usual = word._replace(lemma=case.usual(lemma))
            taught += [Entry.of(usual, cell, case.usual(form)) for _, cell, form in paradigms.entries_of(number)]
    asked = [Entry.of(recased[entry.word], entry.features) if entry.word in recased else entry for entry in wanted]
    found = _inflect_homonyms_apart(grammar.extended(taught), asked if recased else wanted, attested, progress)
    return [
        _in_own_case(paradigms, entry, one) if one and entry.word in recased else one
        for entry, one in zip(wanted, found, strict=True)
    ]


def _in_own_case(paradigms: Paradigms, entry: Entry, found: Inflection) -> Inflection:
    like = partial(paradigms.letter_case.like, paradigms.bare(entry.lemma))
    others = tuple((like(form), confidence) for form, confidence in found.alternatives)
    return _inflection(entry, like(found.form), found.confidence, f"{found.reason}, in the word's letter case", others)


def _inflect_homonyms_apart(
    grammar: Grammar, wanted: Sequence[Entry], attested: Container[str] | None, progress: Progress
) -> list[Inflection | None]:
    paradigms, found = grammar.paradigms, _inflect(grammar, wanted, attested, progress)
    guesses = {at: one for at, one in enumerate(found) if one and one.reason != GIVEN}
    if not (copies := find_copies(paradigms, guesses)):
        return found
    known = without_homonyms(paradigms, [wanted[at] for at in copies], list(copies.values()))
    again = [Entry.of(renamed(paradigms, wanted[at].word), wanted[at].features) for at in copies]
    seconds = _inflect(Grammar(Paradigms(known)), again, attested, progress) if known else [None] * len(again)
    for at, second in zip(copies, seconds, strict=True):
        both = mixed(guesses[at], second)
        likely = (other for other in both.alternatives[:MOST_ALTERNATIVES] if other[1] >= LEAST_ALTERNATIVE)
        found[at] = replace(both, alternatives=tuple(likely))
    return found


def _inflect(
    grammar: Grammar, wanted: Sequence[Entry], attested: Container[str] | None, progress: Progress
) -> list[Inflection | None]:
    paradigms = grammar.paradigms
    questions = [pose(paradigms, entry) for entry in wanted]
    open_questions = [
        one for one in dict.fromkeys(questions) if one and not paradigms.forms(one.word, one.target.number)
    ]
    predicted = predict(grammar, open_questions, progress, is_final=attested is None)
    answers = dict(zip(open_questions, predicted, strict=True))

    found: list[Inflection | None] = []
    for entry, question in zip(wanted, questions, strict=True):
        if question is None:
            found.append(None)
        elif question not in answers:
            form, *variants = paradigms.forms(question.word, question.target.number)
            others = tuple((variant, 1.0) for variant in variants)
            found.append(_inflection(entry, form, 1.0, GIVEN, others))
        else:
            found.append(_choose(paradigms, entry, answers[question], attested))
    return found


def pose(paradigms: Paradigms, entry: Entry) -> Question | None:
    """The question for an entry's lemma and features, or None if the cell has a feature that no known form has."""
    cell, word = paradigms.cell(entry.features), paradigms.word(entry.word)
    if cell is None:
        return None
    if word != NONE:
        return Question(cell, word)
    lemma = paradigms.alphabet.encode(paradigms.bare(entry.lemma))
    return Question(cell, known=lemma, attributes=paradigms.attribute_numbers(entry.word))


def _choose(
    paradigms: Paradigms, entry: Entry, guesses: list[Guess], attested: Container[str] | None
) -> Inflection | None:
    if not guesses:
        return None
    if attested is not None:
        known = {paradigms.bare(entry.lemma), *paradigms.all_forms(paradigms.word(entry.word))}
        guesses = favour_attested(guesses, attested, known)
    best, *others = guesses[: 1 + MOST_ALTERNATIVES]
    alternatives = tuple((form, probability) for form, probability, *_ in others if probability >= LEAST_ALTERNATIVE)
    reason = explain(paradigms.alphabet, best)
    return _inflection(entry, best.form, best.probability, reason, alternatives)


def _inflection(
    entry: Entry, form: str, confidence: float, reason: str, others: tuple[tuple[str, float], ...]
) -> Inflection:
    lemma, attributes, sense = entry.word
    return Inflection(lemma, entry.features, form, confidence, reason, others, attributes=attributes, sense=sense)
