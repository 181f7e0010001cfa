"""Candidates for bare equations, and what the language measures of each.

`relating.py` reads A and its partner as two cells. The third term, the subject, is then moved from the one cell to the
other as a gap is filled.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from quartum.base.sources import Candidate, Equation, Pool
from quartum.language.candidates import Question
from quartum.language.grammar import Grammar
from quartum.language.paradigms import LEMMA, NONE
from quartum.language.prediction import predict
from quartum.language.relating import Direction, Reading, Relater

_DIRECTIONS = tuple(direction.name.lower() for direction in Direction)
MEASURES = (
    *(f"votes_{direction}" for direction in _DIRECTIONS),  # Its probability in the end cell, summed over the readings.
    "reinflection",  # Taken as a lemma, how likely the transducer is to turn it into the subject.
    "reinflection_share",  # The same as a share of all candidates,
    "reinflection_share_of_lemmas",  # and of those that are known lemmas.
    "is_known_lemma",
    "is_known_form",
    "is_lemma_of_subject",
)
QUESTION_MEASURES = (
    *(f"fit_{direction}" for direction in _DIRECTIONS),
    "a_is_lemma",
    "subject_is_lemma",
    "subject_is_form",
    "log_forms_per_word",
    "best_reading_share",
    "best_reinflection",
)
START, END = "start_cell", "end_cell"
"""The evidence that names the cells of the reading which speaks most for a candidate."""

NEAR_LEMMAS = 6
"""Where a lemma is wanted, the known ones most like the subject are candidates."""
REINFLECTED_READINGS = 2
GUESSES_PER_READING = 6
EARLIER_CANDIDATES = 2
"""The best candidates of the earlier sources are measured too."""

Evidence = dict[str, dict[str, float]]
"""For each candidate, its measures by name."""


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
        encoded = [(encode(a), encode(b), encode(c)) for a, b, c in equations]
        readings = [self._relater.readings(terms) if all(terms) else [] for terms in encoded]
        questions = {reading: self._pose(reading) for some in readings for reading in some}
        asked = [
            one for one in dict.fromkeys(questions.values()) if not self._paradigms.forms(one.word, one.target.number)
        ]
        guesses = dict(zip(asked, predict(self._grammar, asked), strict=True))

        pools = []
        for terms, some, others in zip(encoded, readings, earlier, strict=True):
            votes: Evidence = defaultdict(dict)
            for reading in reversed(some):
                question = questions[reading]
                given = [(form, 1.0) for form in self._paradigms.forms(question.word, reading.end)]
                for form, probability in given or [guess[:2] for guess in guesses[question][:GUESSES_PER_READING]]:
                    _vote(votes[form], reading, probability)
            votes |= {one.text: votes[one.text] for one in others[:EARLIER_CANDIDATES] if one.text}
            pools.append(self._pool(terms[0], some, votes) if some else [])
        return pools

    def _pose(self, reading: Reading) -> Question:
        """The question for the subject's form in the end cell, as a known word's if the table has the subject."""
        target = self._paradigms.cells[reading.end]
        word = next((word for word, cell in self._owners.get(reading.subject, ()) if cell == reading.start), NONE)
        return Question(target, word) if word != NONE else Question(target, NONE, reading.subject, reading.start)

    def _pool(self, a: str, readings: Sequence[Reading], votes: Evidence) -> Pool:
        """The candidates with all their measures, ordered by a rough score until the ranker weighs them."""
        if backward := [reading for reading in readings if reading.direction == Direction.TO_LEMMA]:
            self._check_lemmas(backward, votes)
        best = max(readings, key=lambda reading: reading.fit)
        fits = {
            name: _scaled(max((one.fit for one in readings if one.direction == direction), default=0))
            for name, direction in zip(_DIRECTIONS, Direction, strict=True)
        }
        of_question = {f"fit_{name}": fit for name, fit in fits.items()} | {
            "a_is_lemma": self._is_lemma(a),
            "subject_is_lemma": self._is_lemma(best.subject),
            "subject_is_form": self._is_form(best.subject),
            "log_forms_per_word": math.log(len(self._paradigms.rows) / len(self._lemmas)),
            "best_reading_share": best.share,
            "best_reinflection": max((evidence.get("reinflection", 0) for evidence in votes.values()), default=0),
        }
        pool = []
        for text, evidence in votes.items():
            symbols = self._paradigms.alphabet.encode(text)
            evidence |= of_question | {
                "is_known_lemma": self._is_lemma(symbols),
                "is_known_form": self._is_form(symbols),
            }
            rough_score = sum(evidence.get(f"votes_{name}", 0) * fit for name, fit in fits.items())
            rough_score += evidence.get("reinflection_share", 0) + evidence.get("reinflection_share_of_lemmas", 0)
            pool.append(Candidate(text, "language", rough_score / (1 + rough_score), evidence=evidence))
        return sorted(pool, key=lambda candidate: -candidate.probability)

    def _check_lemmas(self, readings: Sequence[Reading], votes: Evidence) -> None:
        """Adds the known lemmas most like the subject, and asks whether each candidate inflects to the subject."""
        paradigms, subject = self._paradigms, readings[0].subject
        for word, _ in self._owners.get(subject, ()):
            votes[paradigms.lemmas[word]]["is_lemma_of_subject"] = 1
        if not (transducer := self._grammar.transducer()):
            return
        common = cdist([subject], self._lemmas, scorer=LCSseq.similarity, dtype=np.int32)[0]
        for word in np.argsort(self._lemma_lengths - 2 * common, kind="stable")[:NEAR_LEMMAS].tolist():
            votes.setdefault(paradigms.lemmas[word], {})
        chances = {
            text: sum(
                reading.share
                * math.exp(transducer.log_probability(paradigms.table, lemma, reading.start, reading.subject))
                for reading in readings[:REINFLECTED_READINGS]
            )
            for text in votes
            if (lemma := paradigms.alphabet.encode(text))
        }
        total = sum(chances.values()) + 1e-9
        of_lemmas = sum(chance for text, chance in chances.items() if text in paradigms.by_lemma) + 1e-4 * total
        for text, chance in chances.items():
            votes[text] |= {"reinflection": _scaled(chance), "reinflection_share": chance / total}
            votes[text]["reinflection_share_of_lemmas"] = chance / of_lemmas * (text in paradigms.by_lemma)
            votes[text] = {START: readings[0].start, END: LEMMA} | votes[text]

    def _is_lemma(self, symbols: str) -> float:
        return float(any(cell == LEMMA for _, cell in self._owners.get(symbols, ())))

    def _is_form(self, symbols: str) -> float:
        return float(any(cell != LEMMA for _, cell in self._owners.get(symbols, ())))


def _vote(evidence: dict[str, float], reading: Reading, probability: float) -> None:
    name, vote = f"votes_{_DIRECTIONS[reading.direction]}", reading.share * probability
    evidence[name] = evidence.get(name, 0) + vote
    if vote * reading.fit >= evidence.get("strongest_vote", 0):
        evidence |= {"strongest_vote": vote * reading.fit, START: reading.start, END: reading.end}


def _scaled(probability: float) -> float:
    """On a logarithmic scale, from 0 for next to nothing to 1 for certainty."""
    return max(0.0, 1 + math.log(probability + 1e-30) / 18)
