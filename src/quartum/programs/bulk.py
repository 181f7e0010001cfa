"""Many rows at once. A program that only joins parts runs a column at a time, which spares most calls for each row."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import cast

from quartum.programs.examples import composed
from quartum.programs.learning import Learned
from quartum.programs.program import Join
from quartum.programs.rivals import Rivals
from quartum.programs.steps.tokens import WORD
from quartum.programs.words import Vote

Cells = Sequence[Sequence[str]]
"""The texts of some rows, a column at a time."""


def texts_of(learned: Learned, columns: Cells) -> list[str | None]:
    """For each row, what `learned.text_function()` gives."""
    program, model = learned.program, learned.model
    if isinstance(model, Rivals) and model.share == 1 and isinstance(program, Join):
        columns = [texts if "".join(texts).isascii() else list(map(composed, texts)) for texts in columns]
        joined = _joined(program, columns)
        return list(map(model.admitted, zip(*columns, strict=True), joined)) if model.checks else joined
    if isinstance(learned.model, Vote):
        words, given = list(map(composed, columns[0])), dict(learned.examples)
        voted = (results[0].text if results else None for results in learned.model.results_of_all(words))
        return [given.get((word,), text) for word, text in zip(words, voted, strict=True)]
    return list(map(learned.text_function(), zip(*columns, strict=True)))


def _joined(join: Join, columns: Cells) -> list[str | None]:
    height = len(columns[0])
    unusual: set[int] = set()
    """Rows that lack a part or a token. What becomes of them is for the program to say."""
    parts: list[Iterable[str]] = []
    for part in join.parts:
        if isinstance(part, str):
            parts.append(repeat(part, height))
        elif isinstance(part.column, int):
            found = list(map(part.compile(), columns[part.column]))
            if not all(found):
                unusual.update(row for row, text in enumerate(found) if not text)
                found = [text or "" for text in found]
            parts.append(cast(list[str], found))
        else:
            return list(map(join.run, zip(*columns, strict=True)))
    for column, kind, least in join.needs:
        counts = list(map(len, map(str.split if kind is WORD else kind.pattern.findall, columns[column])))
        if min(counts, default=least) < least:
            unusual.update(row for row, count in enumerate(counts) if count < least)
    texts: list[str | None] = list(map("".join, zip(repeat("", height), *parts, strict=True)))
    for row in unusual:
        texts[row] = join.run(tuple(column[row] for column in columns))
    return texts
