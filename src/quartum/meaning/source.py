"""Word vectors as a source for the solver. Its combiner weighs each candidate's prior against its meaning."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from quartum.base.ranking import Ranker, softmax
from quartum.base.sources import Candidate, Equation, Pool, Source
from quartum.formats import store
from quartum.formats.manifest import SHIPPED, read_manifest
from quartum.formats.text import PathName
from quartum.formats.vectors_store import load_codes
from quartum.meaning.affixes import Affixes
from quartum.meaning.batch import Batch
from quartum.meaning.corrections import corrected
from quartum.meaning.english import RULES
from quartum.meaning.features import Features, describe
from quartum.meaning.fits import Regions, find_regions
from quartum.meaning.options import Options
from quartum.meaning.proposals import propose
from quartum.meaning.question import Question, read_questions
from quartum.meaning.reasons import explain
from quartum.meaning.space import Space
from quartum.text.folding import fold

if TYPE_CHECKING:
    from quartum.meaning.vectors import Vectors

COMBINER = SHIPPED / "combiner"
KIND = "combiner"
VERSION = 1
RULES_KIND, RULES_VERSION = "set of rules", 1
_BATCH, _REGIONS_KEPT, _FAINT = 256, 4096, 0.01


class MeaningSource(Source):
    def __init__(self, vectors: "Vectors | PathName") -> None:
        self._vectors = vectors
        if vectors == "en":
            with store.loading(RULES, RULES_KIND, RULES_VERSION) as stored:
                self._space = Space(load_codes(SHIPPED / "en"), stored.arrays)
                self._affixes = Affixes(self._space, stored.arrays)
        else:
            from quartum.meaning.vectors import Vectors

            self._vectors = vectors if isinstance(vectors, Vectors) else Vectors.load(vectors)
            self._space = Space(self._vectors)
            self._affixes = Affixes(self._space)
        self._regions: dict[Question, tuple[Any, ...]] = {}
        """Each is handed from proposing to scoring, and then dropped. Finding one takes a pass over the vectors."""

    def __reduce__(self) -> tuple[type, tuple["Vectors | PathName"]]:
        return MeaningSource, (self._vectors,)

    def propose(self, equations: Sequence[Equation], earlier: Sequence[Pool], limit: int) -> list[Pool]:
        questions, pools = read_questions(equations, self._space), [Pool() for _ in equations]
        asked = [place for place, one in enumerate(questions) if one.rows[2] >= 0 and _is_answerable(one)]
        if len(self._regions) > _REGIONS_KEPT:
            self._regions = {}
        for places, batch in self._batches(questions, asked):
            regions = find_regions(batch)
            self._regions.update(zip(batch.questions, zip(*regions, strict=True), strict=True))
            for place, question, words in zip(places, batch.questions, propose(batch, regions), strict=True):
                taken = {candidate.text for candidate in earlier[place]}
                texts = [text for word in words if (text := question.cased(word, self._space)) not in taken]
                pools[place] = [Candidate(text, "vectors") for text in texts[:limit]]
        return pools

    def score(self, equations: Sequence[Equation], pools: Sequence[Pool]) -> list[Pool | None]:
        questions = read_questions(equations, self._space)
        opinions: list[Pool | None] = [None] * len(pools)
        for places, kept, batch, options, features in self._describe(questions, pools):
            logits = corrected(_combiner(features.names).logits(features.rows), batch, options, features)
            probabilities = softmax(logits, options.owners).tolist()
            judged = zip(probabilities, explain(batch, options, features.column("cosine_with_offset")), strict=True)
            for place, pool in zip(places, kept, strict=True):
                opinions[place] = [
                    Candidate(one.text, one.source, probability, one.kind, reason)
                    for one, (probability, reason) in zip(pool, judged, strict=False)
                ]
        return [self._in_case(*one) for one in zip(questions, pools, opinions, strict=True)]

    def normalise(self, text: str) -> str:
        return fold(text)

    def why_not(self, equation: Equation) -> str:
        (question,) = read_questions([equation], self._space)
        if question.is_trivial:
            return ""
        if question.rows[2] < 0:
            return f'The vectors do not know "{question.words[2]}".'
        a, b, _ = question.words
        return "" if question.knows_example else f'The vectors know neither "{a}" nor "{b}".'

    def features(
        self, equations: Sequence[Equation], pools: Sequence[Pool]
    ) -> Iterator[tuple[list[int], list[Pool], Features]]:
        """For fitting the combiner, batch by batch: the equations' places, their candidates and the evidence."""
        for places, kept, _, _, features in self._describe(read_questions(equations, self._space), pools):
            yield places, kept, features

    def _batches(self, questions: Sequence[Question], asked: list[int]) -> Iterator[tuple[list[int], Batch]]:
        for start in range(0, len(asked), _BATCH):
            places = asked[start : start + _BATCH]
            yield places, Batch.of(self._space, self._affixes, [questions[place] for place in places])

    def _describe(
        self, questions: Sequence[Question], pools: Sequence[Pool]
    ) -> Iterator[tuple[list[int], list[Pool], Batch, Options, Features]]:
        asked = [place for place, one in enumerate(questions) if self._has_opinion(one, pools[place])]
        for places, batch in self._batches(questions, asked):
            kept = [self._worth_ranking(pools[place]) for place in places]
            options = Options.of(batch, kept)
            yield places, kept, batch, options, describe(batch, self._take_regions(batch), options)

    def _worth_ranking(self, pool: Pool) -> Pool:
        """Without the method's faint candidates that are no words, which nothing here could speak for."""
        first, *rest = pool
        return [first, *(one for one in rest if not 0 < one.probability < _FAINT or self._space.find(one.text) >= 0)]

    def _take_regions(self, batch: Batch) -> Regions:
        kept = [self._regions.pop(question, ()) for question in batch.questions]
        if missing := [question for question, region in zip(batch.questions, kept, strict=True) if not region]:
            found = zip(*find_regions(Batch.of(self._space, self._affixes, missing)), strict=True)
            kept = [region or next(found) for region in kept]
        return Regions(*map(np.array, zip(*kept, strict=True)))

    def _has_opinion(self, question: Question, pool: Pool) -> bool:
        knows_a_word = question.rows[2] >= 0 or any(self._space.find(candidate.text) >= 0 for candidate in pool)
        return bool(pool) and knows_a_word and _is_answerable(question)

    def _in_case(self, question: Question, pool: Pool, opinion: Pool | None) -> Pool | None:
        """An exact answer may keep its own capitals. Any other takes the letter case of C."""
        c_is_a_in_another_case = question.folded[0] == question.folded[2] and question.typed[0] != question.typed[2]
        if c_is_a_in_another_case:
            opinion = pool[:1]
        if opinion is None or question.typed == question.folded:
            return opinion
        return [
            one
            if one.kind not in (None, "guess") and question.suits_in_case(one.text)
            else replace(one, text=question.cased(fold(one.text), self._space), kind=None)
            for one in opinion
        ]


def _is_answerable(question: Question) -> bool:
    return question.knows_example and not question.is_trivial


@cache
def _combiner(evidence: tuple[str, ...]) -> Ranker:
    return Ranker.load("combiner", read_manifest(COMBINER, KIND, VERSION)["settings"], evidence)
