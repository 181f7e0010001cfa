"""Rank the candidates for cells, and say why."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from quartum.language._native import BETWEEN_TERMS, Transducer
from quartum.language.alphabet import Alphabet
from quartum.language.evidence import Pools, Question, gather
from quartum.language.grammar import Grammar
from quartum.language.paradigms import LEMMA, NONE, Paradigms
from quartum.language.rankers import ranker
from quartum.progress import Progress, silent
from quartum.text.spelling import well_formed

LEAST_PROBABILITY = 0.001

_SURE = 0.97
_MANY_FORMS, _MANY_EXAMPLES = 12, 50

# What a word list multiplies the odds of a form by. A form that the word has elsewhere would be listed in any case.
_ATTESTED, _KNOWN_ELSEWHERE = 20.0, 2.0
_REASONS = (  # One for each kind of grounds.
    "{0} : {1} :: {2} : {3}",
    "{0} : {1} :: {2} : {3}, among guessed forms",
    "{0} : {1} :: {2} : {3}, with vowel harmony",
    "pieced together from changes such as {0} : {1}",
)


class Guess(NamedTuple):
    form: str
    probability: float
    terms: str
    """The equation behind it, for `explain`."""
    grounds: int


def predict(grammar: Grammar, questions: Sequence[Question], progress: Progress = silent) -> list[list[Guess]]:
    """The well-formed guesses for each question, likeliest first."""
    found = _rank(grammar.paradigms, questions, None, "Filling", progress)
    unsettled = [
        number
        for number, (question, guesses) in enumerate(zip(questions, found, strict=True))
        if question.known_cell == LEMMA and not _is_settled(grammar.paradigms, question, guesses)
    ]
    if unsettled and (transducer := grammar.transducer(progress)):
        again = [questions[number] for number in unsettled]
        for number, guesses in zip(
            unsettled, _rank(grammar.paradigms, again, transducer, "Filling the doubtful", progress), strict=True
        ):
            found[number] = guesses
    return found


def favour_attested(guesses: Sequence[Guess], attested: Container[str], known: Container[str]) -> list[Guess]:
    """The guesses as they stand once a list of real words is counted. `known` has the word's other forms."""
    odds = [
        probability * (_KNOWN_ELSEWHERE if form in known else _ATTESTED if form in attested else 1)
        for form, probability, *_ in guesses
    ]
    total = sum(odds) + max(0.0, 1 - sum(guess.probability for guess in guesses))
    return _likeliest_first(guess._replace(probability=one / total) for guess, one in zip(guesses, odds, strict=True))


def explain(alphabet: Alphabet, guess: Guess) -> str:
    a, b, c = map(alphabet.decode, guess.terms.split(BETWEEN_TERMS)[:3])
    return _REASONS[guess.grounds].format(a, b, c, guess.form) if a else "pieced together from other words' changes"


def guesses_in(paradigms: Paradigms, pools: Pools, span: Iterable[int], shares: Sequence[float]) -> list[Guess]:
    """The candidates at these places that are well-formed text, likeliest first."""
    guesses = []
    for place in span:
        form, terms = paradigms.alphabet.decode(pools.texts[place]), pools.reasons[place]
        if form == form.strip() and (form.isascii() or well_formed(form, terms.split(BETWEEN_TERMS))):
            guesses.append(Guess(form, shares[place], terms, pools.grounds[place]))
    return _likeliest_first(guesses)


def _is_settled(paradigms: Paradigms, question: Question, guesses: Sequence[Guess]) -> bool:
    """Whether the equations need no help: they agree, or have so many terms that the transducer adds nothing."""
    if not guesses:
        return False
    return guesses[0].probability >= _SURE or (
        question.word != NONE
        and len(paradigms.by_word[question.word]) > max(_MANY_FORMS, len(paradigms.cells) / 2)
        and paradigms.cell_sizes[question.target.number] >= _MANY_EXAMPLES
    )


def _rank(
    paradigms: Paradigms, questions: Sequence[Question], transducer: Transducer | None, stage: str, progress: Progress
) -> list[list[Guess]]:
    found: list[list[Guess]] = [[] for _ in questions]
    done = 0
    for pools in gather(paradigms, questions, transducer):
        shares = ranker("fill").probabilities(pools.evidence, pools.sizes).tolist()
        for number, span in pools.spans():
            likely = (place for place in span if shares[place] >= LEAST_PROBABILITY)
            found[number] = guesses_in(paradigms, pools, likely, shares)
        progress(stage, done := done + len(pools.questions), len(questions))
    return found


def _likeliest_first(guesses: Iterable[Guess]) -> list[Guess]:
    return sorted(guesses, key=lambda guess: -guess.probability)
