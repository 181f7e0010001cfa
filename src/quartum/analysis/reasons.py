"""Why a form is analysed as it is."""

from collections import defaultdict
from functools import cached_property

import numpy as np
from rapidfuzz.distance import Postfix, Prefix
from rapidfuzz.process import extractOne

from quartum.analysis.arrays import Ints
from quartum.analysis.lexicon import Lexicon, steps_back
from quartum.analysis.spelling import folded
from quartum.change.change import Change
from quartum.language.alphabet import MAX_FORM

MOST_COMPARED = 500


class Reasons:
    def __init__(self, lexicon: Lexicon, times: Ints) -> None:
        self._lexicon, self._times = lexicon, times

    def of(self, form: str, lemma: str, tag: int) -> str:
        """The form's own row, else an analogy with the likest form that changes so, else another form of the lemma."""
        lexicon = self._lexicon
        symbols, lemma_symbols = folded(form, lexicon.turkic), folded(lemma, lexicon.turkic)
        own = self._rows.get((symbols, lemma_symbols), [])
        if same := [row for row in own if lexicon.tag[row] == tag]:
            times = int(self._times[same].sum())
            how_often = {1: "once", 2: "twice"}.get(times, f"{times:,} times")
            return f"seen {how_often} in the text" if times else "a given form"
        if own:
            is_bare_lemma = symbols == lemma_symbols and not any(lexicon.tags.all[tag][:2])
            return "a known lemma" if is_bare_lemma else "a known form, with other features"
        if len(lemma_symbols) > MAX_FORM:
            return "the lemma is given"
        start, rest = steps_back(symbols, lemma_symbols)
        for key, remark in (
            ((start, rest, tag), ""),
            ((start, rest, None), ", with other features"),
            ((None, rest, tag), f", and {start.inverse()}" if start.edits else ", but for the start"),
        ):
            if examples := self._examples.get(key):
                _, _, row = extractOne(symbols, examples, scorer=Postfix.similarity)
                return f"{lexicon.tokens[row].lemma} : {lexicon.tokens[row].form} :: {lemma} : {form}{remark}"
        if relatives := self._examples.get(lemma_symbols):
            _, _, row = extractOne(symbols, relatives, scorer=Prefix.similarity)
            return f"like {lexicon.tokens[row].form}, a form of {lemma}"
        return f"from {lemma}: {Change.between(lemma_symbols, symbols)}"

    @cached_property
    def _rows(self) -> dict[tuple[str, str], list[int]]:
        rows = defaultdict(list)
        for row, pair in enumerate(self._lexicon.pairs(np.arange(len(self._times)))):
            rows[pair].append(row)
        return rows

    @cached_property
    def _examples(self) -> dict[object, dict[int, str]]:
        """Rows with their forms: by lemma, and by the two steps and the tag, where None is any."""
        lexicon, rows = self._lexicon, self._lexicon.examples
        examples: dict[object, dict[int, str]] = defaultdict(dict)
        for row, (form, lemma) in zip(rows.tolist(), lexicon.pairs(rows), strict=True):
            start, rest = lexicon.start_changes[lexicon.start[row]], lexicon.rest_changes[lexicon.rest[row]]
            tag = int(lexicon.tag[row])
            for key in (lemma, (start, rest, tag), (start, rest, None), (None, rest, tag)):
                if len(alike := examples[key]) < MOST_COMPARED:
                    alike[row] = form
        return examples
