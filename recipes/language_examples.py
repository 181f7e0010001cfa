"""Exercises for the language rankers, set from train files alone: tables with gaps, and equations."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from quartum.language.entries import Entry
from recipes.inflection_data import SIZES, read_entries, task_file

HIDDEN = 250
"""Forms asked for in each exercise."""


class Exercise(NamedTuple):
    table: list[Entry]
    hidden: list[Entry]
    """Right forms that the table lacks."""


def by_word(entries: Sequence[Entry]) -> list[list[Entry]]:
    words = defaultdict(list)
    for entry in entries:
        words[entry.lemma].append(entry)
    return list(words.values())


def largest_train_file(data: Path, task: int, language: str) -> list[Entry]:
    return read_entries(
        next(path for size in SIZES[::-1] if (path := task_file(data, task, language, f"train-{size}")).exists())
    )


def sparse_exercises(entries: Sequence[Entry], rng: random.Random) -> Iterator[Exercise]:
    """Scattered forms, as a text or a field notebook gives them."""
    for size in (rng.randint(8, 40), 100, 100, 100, 100, rng.randint(200, 500), 1000, rng.choice([2500, 7000])):
        drawn = rng.sample(entries, min(len(entries), size + HIDDEN))
        yield Exercise(drawn[HIDDEN:], drawn[: min(HIDDEN, 3 * size)])


def dense_exercises(entries: Sequence[Entry], rng: random.Random) -> Iterator[Exercise]:
    """Some whole paradigms, and some that are partly filled or empty."""
    words = by_word(entries)
    for whole in (rng.randint(2, 5), 10, rng.choice([40, 150])):
        drawn = rng.sample(words, min(len(words), whole + 40))
        whole = min(whole, len(drawn) * 4 // 5)
        table, hidden = [entry for word in drawn[:whole] for entry in word], []
        for word in drawn[whole:]:
            share = rng.choice([0, 0.1, 0.2, 0.2, 0.6])
            for entry in word:
                (table if rng.random() < share else hidden).append(entry)
        yield Exercise(table, rng.sample(hidden, min(len(hidden), HIDDEN, 30 * whole)))


def anonymous(exercise: Exercise) -> Exercise:
    """The same with an identifier for each lemma."""
    names: dict[str, str] = {}
    return Exercise(
        *(
            [entry._replace(lemma=names.setdefault(entry.lemma, f"#{len(names)}")) for entry in part]
            for part in exercise
        )
    )


def invented_exercises(rng: random.Random, count: int) -> Iterator[Exercise]:
    """Made-up languages with reduplication and infixes, which the real tables have next to none of."""

    def syllables(least: int, most: int) -> str:
        return "".join(rng.choice("ptkbdgmnslr") + rng.choice("aeiou") for _ in range(rng.randint(least, most)))

    for _ in range(count):
        shapes = ["{0}-{0}", "{0}{0}", "{1}{0}", "{0}{2}", "{1}{3}{0}", "{3}{1}{0}", "{4}{3}{5}", "{0}{3}", "{3}{0}"]
        cells = [(f"X;C{number}", shape, syllables(1, 1)) for number, shape in enumerate(rng.sample(shapes, 4))]
        lemmas = dict.fromkeys(syllables(2, 4) + rng.choice(["", "n", "t"]) for _ in range(rng.choice([5, 10, 20, 60])))
        entries = [
            Entry(lemma, cell, shape.format(lemma, lemma[:2], lemma[-2:], affix, lemma[0], lemma[1:]))
            for lemma in lemmas
            for cell, shape, affix in cells
        ]
        rng.shuffle(entries)
        cut = min(20, len(entries) // 3)
        yield Exercise(entries[cut:], entries[:cut])


def equations(exercise: Exercise, entries: Sequence[Entry], count: int, rng: random.Random) -> list[tuple[str, ...]]:
    """Analogies among forms that are mostly not in the table, in any order. Some have no lemma among their terms."""
    cells, words = defaultdict(list), {word[0].lemma: word for word in by_word(entries)}
    for entry in exercise.hidden:
        cells[entry.features].append(entry)
    found = []
    for first in rng.choices(exercise.hidden, k=4 * count):
        second = rng.choice(cells[first.features])
        a, b, c, d = first.lemma, first.form, second.lemma, second.form
        if rng.random() < 0.25:
            other = rng.choice(words[first.lemma])
            same = [entry.form for entry in words[second.lemma] if entry.features == other.features]
            a, c = (other.form, same[0]) if same else (a, c)
        if rng.random() < 0.5:
            a, b, c, d = b, a, d, c
        if a not in (b, c):
            found.append((a, b, c, d) if rng.random() < 0.5 else (a, c, b, d))
    return found[:count]
