"""Tell a title between the rows of a table, such as `Strong verbs`, from a word that has no forms yet."""

from collections.abc import Sequence
from itertools import pairwise

from quartum.formats.headers import Row, cell, count_texts
from quartum.tables.rows import is_content


def subheadings(rows: Sequence[Row], start: int, lemma: int) -> set[int]:
    """The rows that hold only a title.

    A colon or a merged cell shows one. So does a capital at the start of a phrase, unless words with forms are written
    so too. But `PUBLIC LIBRARY` and `New York` may well be words, so they are titles only where titles would stand:
    after an empty row, or in a series that starts under the header.
    """
    body = [index for index in range(start, len(rows)) if is_content(rows[index])]
    phrases = {index: text for index in body if _is_capitalised_phrase(text := cell(rows[index], lemma))}
    if any(count_texts(rows[index]) > 1 for index in phrases):
        return set()
    below = dict(pairwise(body)) if phrases else {}
    over_words = [index for index in phrases if index in below and below[index] not in phrases]
    is_series = len(over_words) > 1 and over_words[0] == body[0]

    def is_title(index: int) -> bool:
        text = phrases[index]
        if text.endswith(":") or sum(bool(one.strip()) for one in rows[index]) > 1:
            return True
        is_sentence = text[1:].islower()
        follows_space = index > start and not count_texts(rows[index - 1])
        return index in below and below[index] not in phrases and (is_sentence or is_series or follows_space)

    return set(filter(is_title, phrases))


def _is_capitalised_phrase(text: str) -> bool:
    return text[:1].isupper() and (" " in text or text.endswith(":"))
