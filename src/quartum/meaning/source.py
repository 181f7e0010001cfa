"""Word vectors as a source for the solver. It scores after form, and has the last word on both."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from quartum.base.ranking import Ranker
from quartum.base.sources import Candidate, Equation, Pool
from quartum.form.source import FormSource
from quartum.form.verification import kind_of
from quartum.formats.manifest import SHIPPED, read_manifest
from quartum.meaning.affixes import both_edges
from quartum.meaning.features import Floats, Option, describe
from quartum.meaning.proposals import propose
from quartum.meaning.question import Question
from quartum.meaning.reasons import explain
from quartum.meaning.space import Space
from quartum.meaning.vectors import Vectors
from quartum.text.symbols import to_symbols
from quartum.text.tokens import fold

COMBINER = SHIPPED / "combiner"
KIND = "combiner"
VERSION = 1


class MeaningSource:
    def __init__(self, vectors: Vectors) -> None:
        self._vectors = vectors
        self._space = Space(vectors)
        self._edges = both_edges(self._space)

    def __reduce__(self) -> tuple[type, tuple[Vectors]]:
        return MeaningSource, (self._vectors,)

    def propose(self, equations: Sequence[Equation], limit: int) -> list[Pool]:
        questions = [Question.of(equation, self._space) for equation in equations]
        asked = [question for question in questions if question.rows[2] >= 0 and not question.is_trivial]
        proposed = dict(zip(asked, propose(self._space, self._edges, asked), strict=True))
        words = (proposed.get(question, [])[:limit] for question in questions)
        return [
            [Candidate(question.cased(word, self._space), "vectors") for word in some]
            for question, some in zip(questions, words, strict=True)
        ]

    def score(self, equations: Sequence[Equation], pools: Sequence[Pool]) -> None:
        for equation, pool in zip(equations, pools, strict=True):
            question = Question.of(equation, self._space)
            if question.is_trivial or not pool:
                if question.folded[0] == question.folded[2] and question.typed[0] != question.typed[2]:
                    pool[:] = [self._in_case(question, candidate) for candidate in pool[:1]]
                continue
            if self._knows_nothing(question, pool):
                for candidate in pool:
                    candidate.reason = f'By form alone: the vectors do not know "{question.words[2]}".'
                continue
            options = self._options(question, pool)
            features = describe(self._space, self._edges, question, options)
            probabilities = _combiner().probabilities(features, [len(options)]).tolist()
            reasons = explain(self._space, self._edges, question, options)
            for candidate, probability, reason in zip(pool, probabilities, reasons, strict=True):
                candidate.probability, candidate.reason = probability, reason

    def features(self, equation: Equation, pool: Pool) -> Floats | None:
        """What the combiner would see of a pool that form has scored, if it is asked at all. For fitting it."""
        question = Question.of(equation, self._space)
        if question.is_trivial or not pool or self._knows_nothing(question, pool):
            return None
        return describe(self._space, self._edges, question, self._options(question, pool))

    def _knows_nothing(self, question: Question, pool: Pool) -> bool:
        return question.rows[2] < 0 and all(self._space.find(candidate.text) < 0 for candidate in pool)

    def _options(self, question: Question, pool: Pool) -> list[Option]:
        """An option for each candidate. Where the terms have capitals, form is asked again without, in `pool`."""
        if question.typed == question.folded:
            return [Option.of(candidate) for candidate in pool]
        typed = {fold(one.text): one for one in reversed(pool)}
        folded = {one.text: one for one in FormSource().propose([question.folded], len(pool))[0]}
        folded |= {word: Candidate(word, one.source) for word, one in typed.items() if word not in folded}
        FormSource().score([question.folded], [list(folded.values())])
        pool[:] = [
            self._in_case(question, typed.get(word) or replace(one, kind="guess")) for word, one in folded.items()
        ]
        return [Option.of(candidate) for candidate in folded.values()]

    def _in_case(self, question: Question, candidate: Candidate) -> Candidate:
        if candidate.kind == "guess" or not question.is_cased_like_c(candidate.text):
            candidate.text = question.cased(fold(candidate.text), self._space)
            candidate.kind = kind_of(*map(to_symbols, (*question.typed, candidate.text)))
        return candidate


@cache
def _combiner() -> Ranker:
    return Ranker.from_lists(read_manifest(COMBINER, KIND, VERSION)["settings"]["layers"])
