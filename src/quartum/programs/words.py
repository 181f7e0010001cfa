"""Examples that are words and their forms. Their changes vote, as they do in a table of inflections."""

from collections.abc import Sequence

from quartum.programs.examples import Example, Row
from quartum.programs.results import Result
from quartum.programs.shapes import shape

CELL = "result"


def are_words(examples: Sequence[Example]) -> bool:
    texts = [text for row, result in examples for text in (*row, result)]
    return len(examples[0].row) == 1 and all(map(is_word, texts))


def is_word(text: str) -> bool:
    return bool(text) and set(shape(text)) <= set("Aa -'’")


class Vote:
    def __init__(self, examples: Sequence[Example]) -> None:
        from quartum.language.entries import Entry
        from quartum.language.learning import learn

        self._language = learn(Entry(word, CELL, form) for (word,), form in examples)

    def results(self, row: Row) -> list[Result]:
        found = self._language.inflect(row[0], CELL) if is_word(row[0]) else None
        if not found:
            return []
        return [
            Result(text, share, found.reason) for text, share in ((found.form, found.confidence), *found.alternatives)
        ]
