"""The keys by which edits name words and columns. They describe what the file has, and not where it has it."""

import json
from collections import Counter
from typing import NamedTuple, Self

from quartum.editing.arrangement import Arrangement
from quartum.language.alphabet import tidy

LONGEST_TEXT = 80
SAMPLED_FORMS = 2
_UNNAMED = "\t"
"""No heading has a tab. After one comes the number of a column whose heading is missing or repeated."""


class WordKey(NamedTuple):
    cells: tuple[tuple[str, str], ...]
    """Pairs of a column's key and a text: the word's name, then its attributes and glosses, and a few of its forms.
    A word that has namesakes lists all its cells."""
    namesakes: int = 1
    """How many words have its name."""
    twins: int = 1
    """How many have all these cells."""
    nth: int = 0
    """How many of those come before it."""

    def __str__(self) -> str:
        counts = self[1:] if self.namesakes > 1 else ()
        return json.dumps([dict(self.cells), *counts], ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def parse(cls, key: str) -> Self | None:
        """None for any other text, such as the key of a word that was added."""
        try:
            found = json.loads(key)
        except (ValueError, RecursionError):
            return None
        match found:
            case [dict(cells)] | [dict(cells), int(), int(), int()] if cells:
                return (
                    cls(tuple(cells.items()), *found[1:]) if all(type(one) is str for one in cells.values()) else None
                )
        return None

    @property
    def name(self) -> str:
        return self.cells[0][1]


def comparable(text: str | None) -> str:
    """A cell's text as a key holds it."""
    return tidy(" ".join(text[:LONGEST_TEXT].split())) if text else ""


def column_keys(grid: Arrangement) -> dict[int, str]:
    """The heading of each column, if that tells it from the others."""
    seen = Counter[str]()
    keys = {}
    for column, (heading, role) in grid.columns.items():
        name = heading or ("lemma" if role == "lemma" else "")
        seen[name] += 1
        keys[column] = name if name and seen[name] == 1 else f"{name}{_UNNAMED}{seen[name]}"
    return keys


def heading_in(key: str) -> str:
    return key.partition(_UNNAMED)[0]


def naming_columns(grid: Arrangement) -> list[int]:
    """The columns that may name a word, the best first. In a plain table, that has the most different words."""
    order = {"lemma": 0, "gloss": 1, "forms": 2}
    if any(role in order for _, role in grid.columns.values()):
        return sorted(grid.columns, key=lambda column: order.get(grid.columns[column].role, len(order)))

    def variety(column: int) -> tuple[int, int]:
        texts = {grid.text(word, column) or "" for word in grid.words}
        return sum(any(map(str.isalpha, text)) for text in texts), len(texts)

    return sorted(grid.columns, key=variety, reverse=True)


def word_keys(grid: Arrangement, columns: dict[int, str]) -> dict[int, WordKey]:
    """`columns` are the keys of those."""
    naming = naming_columns(grid)
    describing = [column for column in naming if grid.columns[column].role in ("attribute", "gloss")]
    sampled = [column for column in naming if column not in describing]
    names = {word: next(((at, text) for at in naming if (text := grid.text(word, at))), None) for word in grid.words}
    namesakes = Counter((name[0], comparable(name[1])) for name in names.values() if name)
    keys = {}
    for word, name in names.items():
        first, text = name or (naming[0], "")
        if (count := namesakes[first, comparable(text)]) == 1:
            filled = (at for at in sampled if at != first and grid.text(word, at))
            sample = [at for at, _ in zip(filled, range(SAMPLED_FORMS), strict=False)]
            listed = [first, *(at for at in describing if grid.text(word, at)), *sample]
        else:
            listed = [first, *naming]
        cells = {columns[at]: comparable(grid.text(word, at)) for at in listed}
        keys[word] = WordKey(tuple(cells.items()), count or 2)
    twins, before = Counter(keys.values()), Counter[WordKey]()
    for word, key in keys.items():
        keys[word] = key._replace(twins=twins[key], nth=before[key])
        before[key] += 1
    return keys
