"""A language made ready for analysis."""

from collections.abc import Sequence

import numpy as np

from quartum.analysis.arrays import Floats
from quartum.analysis.candidates import Candidates, propose
from quartum.analysis.counts import Counts
from quartum.analysis.evidence import as_rows, evidence_of, evidence_of_text
from quartum.analysis.lexicon import Lexicon
from quartum.analysis.pools import Pools
from quartum.analysis.ranking import shipped_ranker
from quartum.analysis.reasons import Reasons
from quartum.analysis.spelling import shape_of
from quartum.analysis.table import tokens_of_table
from quartum.analysis.usage import Usage
from quartum.base.errors import QuartumError
from quartum.formats.conllu import Token
from quartum.language.alphabet import MAX_FORM, tidy
from quartum.language.model import Language, grammar_of
from quartum.language.words import Word

FORMS_AT_ONCE = 600
LEAD_OF_KNOWN = 4.0


class Model:
    def __init__(self, language: Language) -> None:
        self.usage, self._paradigms = _usage_of(language), grammar_of(language).paradigms
        self.lexicon = self.usage.lexicon if self.usage else Lexicon(tokens_of_table(self._paradigms))
        self.times = self.usage.times if self.usage else np.zeros(len(self.lexicon.tokens), np.int64)
        self._counts = Counts(self.lexicon, self.times, np.ones(len(self.times), bool))
        self._reasons = Reasons(self.lexicon, self.times)
        self._shapes_of_text = set(self.lexicon.shape[self.times > 0].tolist())

    def stands_for_itself(self, form: str) -> bool:
        """Whether it is too long to be a word, or a number or a sign in a language that was given none."""
        if len(form) > MAX_FORM:
            return True
        has_letters = any(map(str.isalpha, form))
        return not (has_letters or shape_of(form) in self._shapes_of_text or self.lexicon.has(form))

    def explain(self, form: str, lemma: str, tag: int) -> tuple[str, list[Word]]:
        """The reason for an analysis, and the words that it may be of: several where homonyms share the form."""
        paradigms = self._paradigms
        namesakes = paradigms.by_lemma.get(lemma, [])
        if len(namesakes) > 1 and (cell := paradigms.cell(self.lexicon.tags.all[tag].features)):
            forms = {word: [one.lower() for one in paradigms.forms(word, cell.number)] for word in namesakes}
            having = [word for word in namesakes if tidy(form).lower() in forms[word]]
            namesakes = having or [word for word in namesakes if not forms[word]] or namesakes
        return self._reasons.of(form, lemma, tag), [paradigms.words[word] for word in namesakes] or [Word(lemma)]

    def pools(self, tokens: Sequence[Token]) -> list[Pools]:
        """The candidates of each token out of context, in batches small enough for the processor's cache."""
        return [self._rank(tokens[at : at + FORMS_AT_ONCE]) for at in range(0, len(tokens), FORMS_AT_ONCE)]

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
        """Put given forms first where a large table's sample lacks them. A text's own ranker has learned to."""
        is_uncounted = ~self.lexicon.is_example[found.rows]
        if len(places := found.seen[is_uncounted]):
            highest = np.zeros(len(found.forms), np.float32)
            np.maximum.at(highest, found.form, logits)
            logits[places] = highest[found.form[places]] + LEAD_OF_KNOWN


def _usage_of(language: Language) -> Usage | None:
    try:
        return Usage.from_arrays(language.text_arrays) if language.text_arrays else None
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise QuartumError(f"what the language learned from a text is damaged ({error}). Learn it again.") from None
