"""Learn a language from an annotated text.

The weights must suit words that the language has not seen. So the text is cut into parts, and each is analysed with
the counts of the others.
"""

import unicodedata
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from quartum.analysis.arrays import Flags, Floats, Ints
from quartum.analysis.candidates import Candidates, propose, right_candidates
from quartum.analysis.context import Context, Passage
from quartum.analysis.counts import Counts
from quartum.analysis.evidence import as_rows, evidence_of, evidence_of_text
from quartum.analysis.lexicon import Lexicon
from quartum.analysis.pools import Pools
from quartum.analysis.ranking import shipped_ranker, tuned
from quartum.analysis.table import entries_of_text, tokens_of_table
from quartum.analysis.tokens import GivenToken, as_tokens
from quartum.analysis.usage import Usage
from quartum.base.errors import QuartumError
from quartum.base.progress import Progress, silent
from quartum.formats.conllu import Token
from quartum.formats.strings import PackedStrings
from quartum.language import attested
from quartum.language.alphabet import MAX_FORM
from quartum.language.entries import Entry, checked
from quartum.language.grammar import Grammar
from quartum.language.model import Language
from quartum.language.paradigms import MAX_FORMS, Paradigms
from quartum.text.tokens import fold

PARTS = 10
MOST_TRAINING_WORDS = 100_000
"""The weights are fitted on sentences from all over a longer text. Every word is counted."""


class _Text(NamedTuple):
    tokens: list[Token]
    """The distinct ones: those with a lemma first, which are the lexicon's rows."""
    words: Ints
    """The sentences that have any lemma, as places in `tokens`."""
    lengths: Ints
    """Of those sentences."""
    forms: list[str]
    """Of all sentences, folded."""


class _Lesson(NamedTuple):
    """The distinct tokens of one part of the text, as the other parts see them."""

    asked: list[Token]
    found: Candidates
    names: tuple[tuple[str, ...], tuple[str, ...]]
    """Of the evidence that the shipped ranker knows, and of that which a text adds."""
    evidence: Floats
    right: Flags
    times: Ints
    """How often each is to be learned from."""
    words: Ints
    """The part, as places in `asked`."""


def learn_text(
    sentences: Iterable[Sequence[GivenToken]], *, entries: Iterable[Entry] = (), progress: Progress = silent
) -> Language:
    """What sentences with lemmas and features teach, together with the forms of a table if there is one.

    A token without a lemma serves only as a neighbour, and as a form that is attested.
    """
    table = [entry for entry in checked(entries) if entry.form]
    text = _number(sentences, tokens_of_table(Paradigms(table)) if table else [])
    lexicon = Lexicon([token for token in text.tokens if token.lemma])
    times = np.bincount(text.words, minlength=len(text.tokens))[: len(lexicon.tokens)]
    commonest_first = (lexicon.tokens[row] for row in np.argsort(-times, kind="stable") if times[row])
    grammar = Grammar(Paradigms([*table, *entries_of_text(commonest_first, lexicon.turkic)]))
    usage = _train(text, lexicon, times, progress)
    grammar.transducer(progress)
    return Language(grammar, {**usage.to_arrays(), **PackedStrings.pack(text.forms).to_arrays(attested.ARRAY)})


def _number(sentences: Iterable[Sequence[GivenToken]], of_table: list[Token]) -> _Text:
    numbers = {token: number for number, token in enumerate(of_table)}
    words, lengths, forms = array("q"), array("q"), set[str]()
    for sentence in map(as_tokens, sentences):
        forms.update(token.form for token in sentence)
        if any(token.lemma for token in sentence):
            words.extend(numbers.setdefault(token, len(numbers)) for token in sentence)
            lengths.append(len(sentence))
        if max(len(numbers), len(forms)) > MAX_FORMS:
            raise QuartumError(f"the text has over {MAX_FORMS:,} different analysed words. Learn from a part of it.")
    if not words:
        raise QuartumError("no word of the text has a lemma. Give a text whose LEMMA column is filled.")
    tokens = [Token(*(unicodedata.normalize("NFC", part) for part in token)) for token in numbers]
    order = np.argsort([not token.lemma for token in tokens], kind="stable")
    renumbered = np.argsort(order)[np.array(words)]
    return _Text([tokens[at] for at in order], renumbered, np.array(lengths), sorted(set(map(fold, forms))))


def _train(text: _Text, lexicon: Lexicon, times: Ints, progress: Progress) -> Usage:
    is_chosen = np.arange(len(text.lengths)) % -(-len(text.words) // MOST_TRAINING_WORDS) == 0
    chosen = np.repeat(is_chosen, text.lengths)
    lessons = list(_lessons(text, lexicon, times, chosen, progress))
    general, of_text = lessons[0].names
    ranker = tuned(
        shipped_ranker(general),
        np.concatenate([lesson.evidence for lesson in lessons]),
        np.concatenate([lesson.right for lesson in lessons]),
        np.concatenate([np.bincount(lesson.found.form, minlength=len(lesson.asked)) for lesson in lessons]),
        np.concatenate([lesson.times for lesson in lessons]),
        progress,
    )
    parts, right = [], []
    for lesson in lessons:
        pools, kept = Pools.of(lesson.asked, lesson.found, ranker.logits(lesson.evidence), of_text=True)
        parts.append(pools.take(lesson.words))
        right.append(lesson.right[kept][pools.places(lesson.words)[1]])
    forms = [text.tokens[word].form for word in text.words[chosen].tolist()]
    context = Context.untrained(forms, lexicon.tags.features)
    passage = Passage(Pools.joined(parts), context.clues_of(forms), text.lengths[is_chosen].tolist(), context.features)
    context.train(passage, np.concatenate(right), text.words[chosen] < len(times), progress)
    return Usage(lexicon, times, [*general, *of_text], ranker, context)


def _lessons(text: _Text, lexicon: Lexicon, times: Ints, chosen: Flags, progress: Progress) -> Iterator[_Lesson]:
    part = np.repeat(np.arange(len(text.lengths)) * PARTS // len(text.lengths), text.lengths)
    for number in np.unique(part[chosen]).tolist():
        progress("Reading the text", number, PARTS)
        others = times - np.bincount(text.words[part == number], minlength=len(text.tokens))[: len(times)]
        counts = Counts(lexicon, others, (others > 0) | (times == 0))
        own = text.words[chosen & (part == number)]
        distinct, words, repeats = np.unique(own, return_inverse=True, return_counts=True)
        answers, has_lemma = [text.tokens[at] for at in distinct.tolist()], distinct < len(times)
        asked = [Token(answer.form[:MAX_FORM]) for answer in answers]
        found = propose(counts, asked)
        general, of_text = evidence_of(counts, found), evidence_of_text(counts, found)
        evidence, right = np.ascontiguousarray(as_rows(general | of_text)), right_candidates(lexicon, found, answers)
        yield _Lesson(asked, found, (tuple(general), tuple(of_text)), evidence, right, repeats * has_lemma, words)
    progress("Reading the text", PARTS, PARTS)
