"""Candidates for bare equations, with what the language says of each."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from quartum.base.sources import Candidate, Equation, Pool
from quartum.language.evidence import Question
from quartum.language.grammar import Grammar
from quartum.language.paradigms import LEMMA, NONE
from quartum.language.prediction import predict
from quartum.language.relating import Direction, Reading, Relater

_DIRECTIONS = tuple(f"language {direction.name.lower()}" for direction in Direction)
MEASURES = (*_DIRECTIONS, "spelled", "spelled share", "spelled share of lemmas", "is lemma", "is form", "owns subject")
QUESTION_MEASURES = (
    *(f"{name} fit" for name in _DIRECTIONS),
    *("A is lemma", "subject is lemma", "subject is form", "forms a word", "first reading", "best spelled"),
)
START, END = "start cell", "end cell"
"""The evidence that names the reading which speaks most for a candidate."""

_NEAR_LEMMAS = 6
_CHECKED_GUESSES = 6
_CHECKED_RIVALS = 2  # The best candidates of the earlier sources.

Votes = dict[str, dict[str, float]]


class Proposer:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self._paradigms = grammar, grammar.paradigms
        self._relater = Relater(grammar)
        self._owners: dict[str, list[tuple[int, int]]] = defaultdict(list)  # The words and cells that have a form.
        for symbols, (word, cell, _) in zip(self._paradigms.symbols, self._paradigms.rows, strict=True):
            self._owners[symbols].append((word, cell))
        self._owners.pop("", None)
        self._lemmas = [self._paradigms.symbols[cells[LEMMA][0]] for cells in self._paradigms.by_word]
        self._lemma_lengths = np.array([len(lemma) for lemma in self._lemmas])

    def propose(self, equations: Sequence[Equation], earlier: Sequence[Pool]) -> list[Pool]:
        encode = self._paradigms.alphabet.encode
        spelled = [(encode(a), encode(b), encode(c)) for a, b, c in equations]
        readings = [self._relater.readings(terms) if all(terms) else [] for terms in spelled]
        questions = {reading: self._pose(reading) for some in readings for reading in some}
        asked = [
            one for one in dict.fromkeys(questions.values()) if not self._paradigms.forms(one.word, one.target.number)
        ]
        guesses = dict(zip(asked, predict(self._grammar, asked), strict=True))

        pools = []
        for terms, some, others in zip(spelled, readings, earlier, strict=True):
            votes: Votes = defaultdict(dict)
            for reading in reversed(some):
                question = questions[reading]
                given = [(form, 1.0) for form in self._paradigms.forms(question.word, reading.end)]
                for form, probability in given or [guess[:2] for guess in guesses[question][:_CHECKED_GUESSES]]:
                    _vote(votes[form], reading, probability)
            votes |= {one.text: votes[one.text] for one in others[:_CHECKED_RIVALS] if one.text}
            pools.append(self._pool(terms[0], some, votes) if some else [])
        return pools

    def _pose(self, reading: Reading) -> Question:
        target = self._paradigms.cells[reading.end]
        word = next((word for word, cell in self._owners.get(reading.subject, ()) if cell == reading.start), NONE)
        return Question(target, word) if word != NONE else Question(target, NONE, reading.subject, reading.start)

    def _pool(self, a: str, readings: Sequence[Reading], votes: Votes) -> Pool:
        if backward := [reading for reading in readings if reading.direction == Direction.TO_LEMMA]:
            self._check_lemmas(backward, votes)
        best = max(readings, key=lambda reading: reading.fit)
        fits = [max((one.fit for one in readings if one.direction == direction), default=0) for direction in Direction]
        question = [
            *map(_scaled, fits),
            self._stands(a)[0],
            *self._stands(best.subject),
            math.log(len(self._paradigms.rows) / len(self._lemmas)),
            best.share,
            max((evidence.get("spelled", 0) for evidence in votes.values()), default=0),
        ]
        pool = []
        for text, evidence in votes.items():
            evidence["is lemma"], evidence["is form"] = self._stands(self._paradigms.alphabet.encode(text))
            evidence |= zip(QUESTION_MEASURES, map(float, question), strict=True)
            promise = sum(evidence.get(name, 0) * _scaled(fit) for name, fit in zip(_DIRECTIONS, fits, strict=True))
            promise += evidence.get("spelled share", 0) + evidence.get("spelled share of lemmas", 0)
            pool.append(Candidate(text, "language", promise / (1 + promise), evidence=evidence))
        return sorted(pool, key=lambda candidate: -candidate.probability)

    def _check_lemmas(self, readings: Sequence[Reading], votes: Votes) -> None:
        """Adds the known lemmas most like the subject, and asks whether each candidate inflects to the subject."""
        paradigms, subject = self._paradigms, readings[0].subject
        for word, _ in self._owners.get(subject, ()):
            votes[paradigms.lemmas[word]]["owns subject"] = 1
        if not (transducer := self._grammar.transducer()):
            return
        common = cdist([subject], self._lemmas, scorer=LCSseq.similarity, dtype=np.int32)[0]
        for word in np.argsort(self._lemma_lengths - 2 * common, kind="stable")[:_NEAR_LEMMAS].tolist():
            votes.setdefault(paradigms.lemmas[word], {})
        chances = {
            text: sum(
                reading.share * math.exp(transducer.spell(paradigms.table, lemma, reading.start, reading.subject))
                for reading in readings[:2]
            )
            for text in votes
            if (lemma := paradigms.alphabet.encode(text))
        }
        total = sum(chances.values()) + 1e-9
        of_lemmas = sum(chance for text, chance in chances.items() if text in paradigms.words) + 1e-4 * total
        for text, chance in chances.items():
            votes[text] |= {"spelled": _scaled(chance), "spelled share": chance / total}
            votes[text]["spelled share of lemmas"] = chance / of_lemmas * (text in paradigms.words)
            votes[text] = {START: readings[0].start, END: LEMMA} | votes[text]

    def _stands(self, symbols: str) -> tuple[bool, bool]:
        """Whether it is a known lemma, and whether it is a known form."""
        cells = {cell for _, cell in self._owners.get(symbols, ())}
        return LEMMA in cells, bool(cells - {LEMMA})


def _vote(evidence: dict[str, float], reading: Reading, probability: float) -> None:
    name, say = _DIRECTIONS[reading.direction], reading.share * probability
    evidence[name] = evidence.get(name, 0) + say
    if say * reading.fit >= evidence.get("strongest say", 0):
        evidence |= {"strongest say": say * reading.fit, START: reading.start, END: reading.end}


def _scaled(probability: float) -> float:
    """On a logarithmic scale, from 0 for next to nothing to 1 for certainty."""
    return max(0.0, 1 + math.log(probability + 1e-30) / 18)
