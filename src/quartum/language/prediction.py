"""Rank the candidates for cells, and say why.

`candidates.py` gathers the forms that a cell might have, `evidence.py` lists what is known of each, and a small shipped
network turns that into probabilities, leaving some for "none of these". The form with most wins, and its reason is the
equation that gave it the weightiest vote.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from quartum.base.progress import Progress, silent
from quartum.language._native import BETWEEN_TERMS, REASON_KINDS, Transducer
from quartum.language.alphabet import Alphabet
from quartum.language.candidates import Pools, Question, gather
from quartum.language.evidence import EVIDENCE, evidence_of
from quartum.language.grammar import Grammar
from quartum.language.paradigms import LEMMA, NONE, Paradigms
from quartum.language.rankers import ranker
from quartum.language.settings import SETTINGS
from quartum.text.spelling import well_formed

LEAST_PROBABILITY = 0.001
FORMS_PER_WORD, WORDS_PER_CELL = 4, 0.2
"""A table has paradigms if its words have so many forms on average, and a form's cell has this share of the words."""
FEW_CELLS = 3
"""In any other table, votes seldom settle a word that is known in no more cells than this, counting its lemma."""
SETTLED_PROBABILITY = 0.97
"""Votes that give a form this much need no transducer."""
MANY_FORMS, MANY_EXAMPLES = 12, 50
"""Nor does a word with over half its cells and more than so many forms, in a cell that so many words have."""
MOST_VOTES_WEIGHT, HALF_WEIGHT_EXAMPLES = 0.85, 12
"""Where both rounds answer, that of the votes alone counts for up to so much, and half that in a cell of this size."""
SURE_ENOUGH = 0.8
"""Below it the transducer is asked even where it cannot change the form, for the alternatives that it brings."""
ATTESTED_ODDS, KNOWN_FORM_ODDS = 20.0, 2.0
"""What a word list multiplies the odds of a form by. One that the word has elsewhere would be listed in any case."""

_REASONS = {
    "equation": "{0} : {1} :: {2} : {3}",
    "guessed_terms": "{0} : {1} :: {2} : {3}, among guessed forms",
    "harmonised": "{0} : {1} :: {2} : {3}, with vowel harmony",
    "similar_example": "pieced together from changes such as {0} : {1}",
}


class Guess(NamedTuple):
    form: str
    probability: float
    terms: str
    """The equation behind it, for `explain`."""
    reason_kind: str


def predict(
    grammar: Grammar, questions: Sequence[Question], progress: Progress = silent, *, is_final: bool = False
) -> list[list[Guess]]:
    """The well-formed guesses for each question, likeliest first. If that order `is_final`, less need be asked.

    Where a word has other forms, votes alone come first, as they are cheap and need no training. What they leave in
    doubt is asked again with the transducer; other questions go straight to that. In a table of paradigms the two
    rounds are blended, since the transducer reads only lemmas and is blind to the class that the other forms show.
    """
    paradigms = grammar.paradigms
    has_paradigms = _has_paradigms(paradigms)
    few_cells = 1 if has_paradigms else FEW_CELLS
    from_lemma = [question for question in questions if question.known_cell == LEMMA]
    hard = {one for one in from_lemma if _is_rare(paradigms, one) or _known_cells(paradigms, one) <= few_cells}
    found = _rank(paradigms, [one for one in questions if one not in hard], None, "Filling", progress)
    doubtful = [one for one in from_lemma if one in hard or not _is_settled(paradigms, one, found[one])]
    if has_paradigms and is_final:
        doubtful = [one for one in doubtful if one in hard or not _leads_any_blend(paradigms, one, found[one])]
    transducer = grammar.transducer(progress) if doubtful else None
    again = doubtful if transducer else [one for one in doubtful if one in hard]
    spelled = _rank(paradigms, again, transducer, "Filling the doubtful" if found else "Filling", progress)
    for question, guesses in spelled.items():
        voted = found.get(question) if has_paradigms else None
        found[question] = _blended(voted, guesses, _votes_weight(paradigms, question)) if voted else guesses
    return [found[question] for question in questions]


def favour_attested(guesses: Sequence[Guess], attested: Container[str], known: Container[str]) -> list[Guess]:
    """The guesses as they stand once a list of real words is counted. `known` has the word's other forms."""
    odds = [
        probability * (KNOWN_FORM_ODDS if form in known else ATTESTED_ODDS if form in attested else 1)
        for form, probability, *_ in guesses
    ]
    total = sum(odds) + max(0.0, 1 - sum(guess.probability for guess in guesses))
    return _likeliest_first(guess._replace(probability=one / total) for guess, one in zip(guesses, odds, strict=True))


def explain(alphabet: Alphabet, guess: Guess) -> str:
    """The reason for a guess, in words."""
    a, b, c = map(alphabet.decode, guess.terms.split(BETWEEN_TERMS)[:3])
    return _REASONS[guess.reason_kind].format(a, b, c, guess.form) if a else "pieced together from other words' changes"


def guesses_in(paradigms: Paradigms, pools: Pools, span: Iterable[int], shares: Sequence[float]) -> list[Guess]:
    """The candidates at these places that are well-formed text, likeliest first."""
    guesses = []
    for place in span:
        form, terms = paradigms.alphabet.decode(pools.texts[place]), pools.reasons[place]
        if form == form.strip() and (form.isascii() or well_formed(form, terms.split(BETWEEN_TERMS))):
            guesses.append(Guess(form, shares[place], terms, REASON_KINDS[pools.reason_kinds[place]]))
    return _likeliest_first(guesses)


def _known_cells(paradigms: Paradigms, question: Question) -> int:
    return 0 if question.word == NONE else len(paradigms.by_word[question.word])


def _has_paradigms(paradigms: Paradigms) -> bool:
    sizes, words = [size for cell, size in paradigms.cell_sizes.items() if cell != LEMMA], len(paradigms.words)
    words_are_full = sum(sizes) >= FORMS_PER_WORD * words
    cells_are_full = sum(size * size for size in sizes) >= WORDS_PER_CELL * words * sum(sizes)
    return words_are_full and cells_are_full


def _is_rare(paradigms: Paradigms, question: Question) -> bool:
    return paradigms.cell_sizes[question.target.number] < SETTINGS.few_forms


def _is_settled(paradigms: Paradigms, question: Question, guesses: Sequence[Guess]) -> bool:
    """Whether the equations need no help: they agree, or have so many terms that the transducer adds nothing."""
    if not guesses:
        return False
    word_is_well_known = _known_cells(paradigms, question) > max(MANY_FORMS, len(paradigms.cells) / 2)
    cell_is_well_known = paradigms.cell_sizes[question.target.number] >= MANY_EXAMPLES
    return guesses[0].probability >= SETTLED_PROBABILITY or (word_is_well_known and cell_is_well_known)


def _leads_any_blend(paradigms: Paradigms, question: Question, voted: Sequence[Guess]) -> bool:
    """Whether the votes are sure enough of a form, and it would stay first whatever the transducer's round gave."""
    first, second, *_ = *(guess.probability for guess in voted[:2]), 0.0, 0.0
    weight = _votes_weight(paradigms, question)
    return first >= SURE_ENOUGH and weight * (first - second) > 1 - weight


def _votes_weight(paradigms: Paradigms, question: Question) -> float:
    examples = paradigms.cell_sizes[question.target.number]
    return MOST_VOTES_WEIGHT * examples / (examples + HALF_WEIGHT_EXAMPLES)


def _rank(
    paradigms: Paradigms, questions: Sequence[Question], transducer: Transducer | None, stage: str, progress: Progress
) -> dict[Question, list[Guess]]:
    found = {}
    done = 0
    for pools in gather(paradigms, questions, transducer):
        shares = ranker("fill", EVIDENCE).probabilities(evidence_of(pools.measures, pools.sizes), pools.sizes).tolist()
        for number, span in pools.spans():
            likely = (place for place in span if shares[place] >= LEAST_PROBABILITY)
            found[questions[number]] = guesses_in(paradigms, pools, likely, shares)
        progress(stage, done := done + len(pools.questions), len(questions))
    return found


def _blended(voted: Sequence[Guess], spelled: Sequence[Guess], votes_weight: float) -> list[Guess]:
    """The weighted mean of the probabilities that the two rounds give."""
    shares = defaultdict[str, float](float)
    for guesses, weight in ((voted, votes_weight), (spelled, 1 - votes_weight)):
        for guess in guesses:
            shares[guess.form] += weight * guess.probability
    by_form = {guess.form: guess for guess in (*voted, *spelled)}
    return _likeliest_first(guess._replace(probability=shares[form]) for form, guess in by_form.items())


def _likeliest_first(guesses: Iterable[Guess]) -> list[Guess]:
    return sorted(guesses, key=lambda guess: -guess.probability)
