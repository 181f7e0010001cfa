"""A language made ready for analysis, and the probabilities that it gives to a text's candidates."""

from collections.abc import Sequence

import numpy as np

from quartum.analysis.arrays import Floats, Ints
from quartum.analysis.candidates import Candidates, propose
from quartum.analysis.context import Passage
from quartum.analysis.counts import Counts
from quartum.analysis.evidence import as_rows, evidence_of, evidence_of_text
from quartum.analysis.lexicon import Lexicon
from quartum.analysis.pools import Pools
from quartum.analysis.ranking import shipped_ranker
from quartum.analysis.reasons import Reasons
from quartum.analysis.spelling import Shape
from quartum.analysis.table import tokens_of_table
from quartum.analysis.usage import Usage
from quartum.base.errors import QuartumError
from quartum.formats.conllu import Token
from quartum.language.alphabet import MAX_FORM, tidy
from quartum.language.model import Language, grammar_of
from quartum.language.words import Word

FORMS_AT_ONCE = 250
MOST_REMEMBERED = 200_000
LEAD_OF_KNOWN = 4.0


class Model:
    def __init__(self, language: Language) -> None:
        self.usage, self._paradigms = _usage_of(language), grammar_of(language).paradigms
        self.lexicon = self.usage.lexicon if self.usage else Lexicon(tokens_of_table(self._paradigms.entries()))
        self.times = self.usage.times if self.usage else np.zeros(len(self.lexicon.tokens), np.int64)
        self._counts = Counts(self.lexicon, self.times, np.ones(len(self.times), bool))
        self._reasons = Reasons(self.lexicon, self.times)
        self._has_signs = bool(self.usage) and bool((self.lexicon.shape == Shape.SIGN).any())

    def stands_for_itself(self, form: str) -> bool:
        """Whether it is too long to be a word, or a number or a sign in a language that was given none."""
        return len(form) > MAX_FORM or not (self._has_signs or any(map(str.isalpha, form)) or self.lexicon.has(form))

    def explain(self, form: str, lemma: str, tag: int) -> tuple[str, list[Word]]:
        """The reason for an analysis, and the words that it may be of: several where homonyms share the form."""
        paradigms = self._paradigms
        namesakes = paradigms.by_lemma.get(lemma, [])
        if len(namesakes) > 1 and (cell := paradigms.cell(self.lexicon.tags.all[tag].features)):
            forms = {word: [one.lower() for one in paradigms.forms(word, cell.number)] for word in namesakes}
            having = [word for word in namesakes if tidy(form).lower() in forms[word]]
            namesakes = having or [word for word in namesakes if not forms[word]] or namesakes
        return self._reasons.of(form, lemma, tag), [paradigms.words[word] for word in namesakes] or [Word(lemma)]

    def pools(self, tokens: Sequence[Token]) -> Pools:
        return Pools.joined(
            [self._rank(tokens[at : at + FORMS_AT_ONCE]) for at in range(0, len(tokens) or 1, FORMS_AT_ONCE)]
        )

    def _rank(self, tokens: Sequence[Token]) -> Pools:
        found = propose(self._counts, [token if len(token.form) <= MAX_FORM else Token("") for token in tokens])
        evidence = evidence_of(self._counts, found)
        if self.usage:
            evidence |= evidence_of_text(self._counts, found)
            logits = self.usage.ranker.logits(as_rows({name: evidence[name] for name in self.usage.evidence}))
        else:
            logits = shipped_ranker(tuple(evidence)).logits(as_rows(evidence))
        self._raise_uncounted(found, logits)
        return Pools.of(tokens, found, logits, of_text=bool(self.usage))[0]

    def _raise_uncounted(self, found: Candidates, logits: Floats) -> None:
        """Put known analyses first where a large lexicon's sample lacks them, as all their shares are then too low."""
        is_uncounted = ~self.lexicon.is_example[found.rows]
        if len(places := found.seen[is_uncounted]):
            highest = np.zeros(len(found.forms), np.float32)
            np.maximum.at(highest, found.form, logits)
            times = np.bincount(places, self.times[found.rows[is_uncounted]])[places]
            logits[places] = highest[found.form[places]] + LEAD_OF_KNOWN + np.log1p(times)


class Reading:
    """One text, passage after passage. Each distinct token is ranked once, while there is room to remember it."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._numbers: dict[Token, int] = {}
        self._pools: list[Pools] = []
        self._clues: list[Ints] = []

    def rank(self, tokens: Sequence[Token], lengths: Sequence[int] | None) -> tuple[Pools, Floats]:
        """The tokens' candidates and their probabilities: in context, if `lengths` cuts the tokens into sentences."""
        if len(self._numbers) > MOST_REMEMBERED:
            self._numbers, self._pools, self._clues = {}, [], []
        numbers, usage = self._numbers, self._model.usage
        new = [token for token in dict.fromkeys(tokens) if token not in numbers]
        if new or not numbers:
            numbers.update(zip(new, range(len(numbers), len(numbers) + len(new)), strict=True))
            self._pools = [Pools.joined([*self._pools, self._model.pools(new)])]
            if usage:
                self._clues = [np.concatenate([*self._clues, usage.context.clues_of([token.form for token in new])])]
        words = np.array([numbers[token] for token in tokens], np.int64)
        pools = self._pools[0].take(words)
        if not usage or lengths is None:
            return pools, pools.probabilities()
        return pools, usage.context.probabilities(
            Passage(pools, self._clues[0][words], lengths, usage.context.features)
        )


def _usage_of(language: Language) -> Usage | None:
    try:
        return Usage.from_arrays(language.text_arrays) if language.text_arrays else None
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise QuartumError(f"what the language learned from a text is damaged ({error}). Learn it again.") from None
