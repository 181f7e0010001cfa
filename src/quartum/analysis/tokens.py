"""Tokens as callers give them, and as they are cut from plain text."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import regex

from quartum.base.errors import QuartumError
from quartum.formats.conllu import Sentence, Token, new_sentence

GivenToken = str | Token

MOST_WORDS = 1000
"""A sentence that nothing ends is cut here."""
WRAPPED = 50
"""A line of so many characters may have been wrapped, so its end alone does not end a sentence."""

_CHUNK = regex.compile(r"[^\s\u200b\ufeff\x1c-\x1f]+|\r\n?|\n")
_WORD = r"[\p{L}\p{N}\p{M}\u00ad\u200c\u200d]+"
_PIECE = regex.compile(
    rf"(?:https?://|www\.|[\w.+-]{{1,64}}@)\S*[\w/]|{_WORD}(?:(?:[-‐'’·_׳״]|(?<=\d)[.,:/](?=\d)){_WORD})*|\.{{2,}}|\X"
)
_APOSTROPHE = regex.compile(r"(?<=\w)['’](?=\w)")
_ENDS_SENTENCE = regex.compile(r"(?:\p{Sentence_Terminal}|…)+")
_CLOSES = regex.compile(r"[\p{Pe}\p{Pf}\p{Pi}\"']")


def as_tokens(words: Sequence[GivenToken]) -> list[Token]:
    if isinstance(words, str | Token) or not isinstance(words, Iterable):
        raise QuartumError(f"{words!r:.80} is no list of words. Give a list of texts or of Tokens.")
    tokens = [Token(word) if isinstance(word, str) else word for word in words]
    for token in tokens:
        if not isinstance(token, Token) or (
            set(map(type, token)) != {str} and not all(isinstance(part, str) for part in token)
        ):
            raise QuartumError(f"{token!r:.80} is no word. Give a text, or a Token of texts.")
    return tokens


def cut_sentences(blocks: Iterable[str], is_known: Callable[[str], bool]) -> Iterator[Sentence]:
    """The sentences of plain text, as CoNLL-U. Known forms, such as `e.g.` or `l'`, guide where words are cut."""
    for number, chunks in enumerate(_sentences(blocks, is_known), 1):
        yield new_sentence(number, chunks)


def _sentences(blocks: Iterable[str], is_known: Callable[[str], bool]) -> Iterator[list[list[str]]]:
    """Each as its stretches between spaces, and each of those as its words."""
    sentence: list[list[str]] = []
    has_ended, line_length = False, 0
    for chunk in (chunk for block in blocks for chunk in _CHUNK.findall(block)):
        if chunk[0] in "\r\n":
            if sentence and (has_ended or line_length < WRAPPED):
                yield sentence
                sentence = []
            line_length = 0
            continue
        if sentence and ((has_ended and not chunk[0].islower()) or len(sentence) >= MOST_WORDS):
            yield sentence
            sentence = []
        line_length += len(chunk) + 1
        words = [chunk] if chunk.isalpha() else _cut_chunk(chunk, is_known)
        sentence.append(words)
        last = chunk if chunk.isalpha() else next((word for word in reversed(words) if not _CLOSES.fullmatch(word)), "")
        has_ended = not last.isalpha() and bool(_ENDS_SENTENCE.fullmatch(last))
    if sentence:
        yield sentence


def _cut_chunk(chunk: str, is_known: Callable[[str], bool]) -> list[str]:
    if is_known(chunk):
        return [chunk]
    words: list[str] = []
    for piece in _PIECE.findall(chunk):
        if piece in ".'’" and words and is_known(words[-1] + piece):
            words[-1] += piece
        else:
            words += _cut_clitic(piece, is_known)
    return words


def _cut_clitic(word: str, is_known: Callable[[str], bool]) -> list[str]:
    if (apostrophe := _APOSTROPHE.search(word)) and not is_known(word):
        at = apostrophe.start()
        if is_known(word[: at + 1]):
            return [word[: at + 1], word[at + 1 :]]
        for start in (at, at - 1):
            if start and is_known(word[start:]):
                return [word[:start], word[start:]]
    return [word]
