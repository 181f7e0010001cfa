"""Analyse words, sentences and files."""

import io
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TypeVar
from weakref import WeakKeyDictionary

from quartum.analysis.model import Model
from quartum.analysis.reading import Reading
from quartum.analysis.results import Analysis, Filled, Ranked
from quartum.analysis.tokens import GivenToken, as_tokens, cut_sentences
from quartum.base.checks import require_at_least
from quartum.base.errors import QuartumError
from quartum.formats.conllu import Sentence, Token, sentences_in
from quartum.language.model import Language

Item = TypeVar("Item")

WORDS_AT_ONCE = 10_000

_models: WeakKeyDictionary[Language, Model] = WeakKeyDictionary()


def analyze(word: GivenToken, language: Language, *, top: int | None = None) -> list[Analysis]:
    """The lemmas and features that a form may have, likeliest first. What a `Token` gives is evidence."""
    return next(Analyzer(language).words([word], top=top))


class Analyzer:
    """A language, run backwards. Its methods read their input lazily, and threads may share it."""

    def __init__(self, language: Language) -> None:
        if not isinstance(language, Language):
            raise QuartumError(f"{language!r:.80} is no language. Give one from learn, learn_text or Language.load.")
        if language not in _models:
            _models[language] = Model(language)
        self._language, self.model = language, _models[language]

    def __reduce__(self) -> tuple[type["Analyzer"], tuple[Language]]:
        return type(self), (self._language,)

    def words(self, words: Iterable[GivenToken], *, top: int | None = None) -> Iterator[list[Analysis]]:
        """The analyses of each word, taken alone."""
        _check_top(top)
        alone = (as_tokens(words if isinstance(words, str | Token) else [word]) for word in words)
        batches = self._rank(alone, list, in_context=False)
        return (ranked.analyses(number, top) for _, ranked in batches for number in range(len(ranked.tokens)))

    def sentences(
        self, sentences: Iterable[Sequence[GivenToken]], *, top: int | None = None
    ) -> Iterator[list[list[Analysis]]]:
        """For each sentence, the analyses of each of its words among its neighbours."""
        _check_top(top)
        return (
            [ranked.analyses(number, top) for number in span]
            for batch, ranked in self._rank(map(as_tokens, sentences), list, in_context=True)
            for span in _spans(map(len, batch))
        )

    def tokenize(self, text: str) -> list[list[str]]:
        """The words of each sentence of plain text."""
        return [[token.form for token in sentence.tokens] for sentence in self.cut([text])]

    def annotate(self, conllu: str | Iterable[str], *, min_confidence: float = 0.0) -> Iterator[str]:
        """CoNLL-U, given as text or as lines, sentence by sentence with its empty lemmas and features filled."""
        if not 0 <= min_confidence <= 1:
            raise QuartumError(f"min_confidence is {min_confidence}, but it must be from 0 to 1.")
        lines = io.StringIO(conllu, newline="") if isinstance(conllu, str) else conllu
        return (sentence.text for sentence in self.filled(sentences_in(lines, None), min_confidence))

    def cut(self, blocks: Iterable[str]) -> Iterator[Sentence]:
        return cut_sentences(blocks, self.model.lexicon.has)

    def filled(self, sentences: Iterable[Sentence], min_confidence: float) -> Iterator[Filled]:
        """New lemmas are decomposed (NFD) where the text's forms are."""
        is_decomposed = False
        for batch, ranked in self._rank(sentences, lambda sentence: sentence.tokens, in_context=True):
            columns = ranked.columns(min_confidence)
            forms = " ".join(token.form for token in ranked.tokens)
            if (is_composed := unicodedata.is_normalized("NFC", forms)) != unicodedata.is_normalized("NFD", forms):
                is_decomposed = not is_composed
            if is_decomposed:
                columns = [(unicodedata.normalize("NFD", lemma), features) for lemma, features in columns]
            for sentence, span in zip(batch, _spans(len(one.tokens) for one in batch), strict=True):
                own = columns[span.start : span.stop]
                new_lemmas = [lemma for token, (lemma, _) in zip(sentence.tokens, own, strict=True) if not token.lemma]
                yield Filled(sentence.filled(own), len(new_lemmas), new_lemmas.count(""), ranked, span)

    def _rank(
        self, items: Iterable[Item], tokens_of: Callable[[Item], list[Token]], *, in_context: bool
    ) -> Iterator[tuple[list[Item], Ranked]]:
        reading = Reading(self.model, in_context=in_context)
        for batch, tokens, lengths in _batches(items, tokens_of):
            yield batch, reading.rank(tokens, lengths)


def _batches(
    items: Iterable[Item], tokens_of: Callable[[Item], list[Token]]
) -> Iterator[tuple[list[Item], list[Token], list[int]]]:
    batch: list[Item] = []
    tokens: list[Token] = []
    lengths: list[int] = []
    for item in items:
        batch.append(item)
        tokens += (own := tokens_of(item))
        lengths.append(len(own))
        if max(len(tokens), len(batch)) >= WORDS_AT_ONCE:
            yield batch, tokens, lengths
            batch, tokens, lengths = [], [], []
    if batch:
        yield batch, tokens, lengths


def _spans(lengths: Iterable[int]) -> Iterator[range]:
    return (range(*ends) for ends in pairwise(accumulate(lengths, initial=0)))


def _check_top(top: int | None) -> None:
    if top is not None:
        require_at_least("top", top, 1)
