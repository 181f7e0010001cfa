"""Word vectors as a source for the solver. Its combiner weighs each candidate's prior against its meaning."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from quartum.base.ranking import Ranker
from quartum.base.sources import Candidate, Equation, Pool, Source
from quartum.formats.manifest import SHIPPED, read_manifest
from quartum.formats.text import PathName
from quartum.meaning.affixes import Affixes
from quartum.meaning.features import Features, Option, describe
from quartum.meaning.fits import Region, find_regions
from quartum.meaning.proposals import propose
from quartum.meaning.question import Question
from quartum.meaning.reasons import explain
from quartum.meaning.space import Space
from quartum.meaning.vectors import Vectors
from quartum.text.tokens import fold

COMBINER = SHIPPED / "combiner"
KIND = "combiner"
VERSION = 1
_REGIONS_KEPT = 4096


class MeaningSource(Source):
    def __init__(self, vectors: Vectors | PathName) -> None:
        self._vectors = vectors if isinstance(vectors, Vectors) else Vectors.load(vectors)
        self._space = Space(self._vectors)
        self._affixes = Affixes(self._space)
        self._regions: dict[Question, Region] = {}
        """Kept from proposing until scoring, as finding one takes a pass over all the vectors."""

    def __reduce__(self) -> tuple[type, tuple[Vectors]]:
        return MeaningSource, (self._vectors,)

    def propose(self, equations: Sequence[Equation], earlier: Sequence[Pool], limit: int) -> list[Pool]:
        questions = [Question.of(equation, self._space) for equation in equations]
        asked = list(dict.fromkeys(one for one in questions if one.rows[2] >= 0 and _is_answerable(one)))
        if len(self._regions) > _REGIONS_KEPT:
            self._regions = {}
        proposed = {}
        for question, (region, nearness) in zip(asked, find_regions(self._space, self._affixes, asked), strict=True):
            self._regions[question] = region
            proposed[question] = propose(self._space, self._affixes, question, region, nearness)
        pools = []
        for question, pool in zip(questions, earlier, strict=True):
            taken = {candidate.text for candidate in pool}
            texts = (question.cased(word, self._space) for word in proposed.get(question, ()))
            pools.append([Candidate(text, "vectors") for text in texts if text not in taken][:limit])
        return pools

    def score(self, equations: Sequence[Equation], pools: Sequence[Pool]) -> list[Pool | None]:
        return [self._score(Question.of(one, self._space), pool) for one, pool in zip(equations, pools, strict=True)]

    def normalise(self, text: str) -> str:
        return fold(text)

    def why_not(self, equation: Equation) -> str:
        question = Question.of(equation, self._space)
        if question.is_trivial:
            return ""
        if question.rows[2] < 0:
            return f'The vectors do not know "{question.words[2]}".'
        a, b, _ = question.words
        return "" if question.knows_example else f'The vectors know neither "{a}" nor "{b}".'

    def features(self, equation: Equation, pool: Pool) -> Features | None:
        """What the combiner would see of a pool, if it is asked at all. For fitting it."""
        question = Question.of(equation, self._space)
        if not self._has_opinion(question, pool):
            return None
        return self._describe(question, list(map(Option.of, pool)))

    def _describe(self, question: Question, options: Sequence[Option]) -> Features:
        region = self._regions.get(question) or next(find_regions(self._space, self._affixes, [question]))[0]
        return describe(self._space, self._affixes, question, region, options)

    def _score(self, question: Question, pool: Pool) -> Pool | None:
        c_is_a_in_another_case = question.folded[0] == question.folded[2] and question.typed[0] != question.typed[2]
        if c_is_a_in_another_case:
            return [self._in_case(question, candidate) for candidate in pool[:1]]
        if not self._has_opinion(question, pool):
            return None
        options = list(map(Option.of, pool))
        features = self._describe(question, options)
        probabilities = _combiner(features.names).probabilities(features.rows, [len(options)]).tolist()
        reasons = explain(self._space, self._affixes, question, options)
        scored = [
            Candidate(one.text, one.source, probability, one.kind, reason)
            for one, probability, reason in zip(pool, probabilities, reasons, strict=True)
        ]
        return scored if question.typed == question.folded else [self._in_case(question, one) for one in scored]

    def _has_opinion(self, question: Question, pool: Pool) -> bool:
        knows_a_word = question.rows[2] >= 0 or any(self._space.find(candidate.text) >= 0 for candidate in pool)
        return bool(pool) and knows_a_word and _is_answerable(question)

    def _in_case(self, question: Question, candidate: Candidate) -> Candidate:
        """An exact answer may keep its own capitals. Any other takes the letter case of C."""
        is_exact = candidate.kind not in (None, "guess")
        if is_exact and question.is_cased_like_c(candidate.text):
            return candidate
        return replace(candidate, text=question.cased(fold(candidate.text), self._space), kind=None)


def _is_answerable(question: Question) -> bool:
    return question.knows_example and not question.is_trivial


@cache
def _combiner(evidence: tuple[str, ...]) -> Ranker:
    return Ranker.load("combiner", read_manifest(COMBINER, KIND, VERSION)["settings"], evidence)
