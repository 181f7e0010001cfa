"""Exercises for the language rankers, set from train files alone: tables with gaps, and equations."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from quartum.change.change import Change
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


def small_exercise(entries: Sequence[Entry], words: int, rng: random.Random) -> Exercise:
    """A first table: a few words of one kind in some of their cells, with gaps at random and in whole rows."""
    paradigms = by_word(entries)
    model = rng.choice(paradigms)
    cells = {entry.features for entry in rng.sample(model, min(len(model), rng.choice([1, 2, 4, 6, 12, 30])))}
    alike = [own for word in paradigms if len(own := [one for one in word if one.features in cells]) > len(cells) / 2]
    exercise, share = Exercise([], []), rng.choice([0.3, 0.6, 0.8])
    for number, word in enumerate(rng.sample(alike, min(len(alike), words))):
        given = 1 if number == 0 else 0 if rng.random() < 0.2 else share
        for entry in word:
            (exercise.table if rng.random() < given else exercise.hidden).append(entry)
    return exercise._replace(hidden=rng.sample(exercise.hidden, min(len(exercise.hidden), 30)))


def with_attributes(exercise: Exercise, entries: Sequence[Entry], rng: random.Random) -> Exercise:
    """The same with attributes that the data lacks. Like gender, a word's class tells of its forms, but not all.

    The class is how the word ends in one of the cells of `entries`, or now and then a wrong one. Some words have none,
    and some tables also have an attribute that means nothing.
    """
    cell = rng.choice(exercise.table).features
    changes = {one.lemma: Change.between(one.lemma, one.form) for one in entries if one.features == cell}
    common = [change for change, _ in Counter(changes.values()).most_common(rng.randint(2, 6))]
    names = rng.choice([["class"], ["class"], ["class", "noise"], ["noise"]])
    slips = rng.choice([0, 0.1, 0.3])
    attributes = {}
    for lemma in dict.fromkeys(entry.lemma for part in exercise for entry in part):
        is_typical = changes.get(lemma) in common and rng.random() >= slips
        number = common.index(changes[lemma]) if is_typical else rng.randrange(3)
        values = {"class": str(number % 3), "noise": rng.choice("abc")}
        attributes[lemma] = {name: values[name] for name in names if rng.random() < 0.95}
    return Exercise(*([entry._replace(attributes=attributes[entry.lemma]) for entry in part] for part in exercise))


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
    for _ in range(count):
        shapes = ["{0}-{0}", "{0}{0}", "{1}{0}", "{0}{2}", "{1}{3}{0}", "{3}{1}{0}", "{4}{3}{5}", "{0}{3}", "{3}{0}"]
        cells = [(f"X;C{number}", shape, _syllables(rng, 1, 1)) for number, shape in enumerate(rng.sample(shapes, 4))]
        words = rng.choice([5, 10, 20, 60])
        lemmas = dict.fromkeys(_syllables(rng, 2, 4) + rng.choice(["", "n", "t"]) for _ in range(words))
        entries = [
            Entry(lemma, cell, shape.format(lemma, lemma[:2], lemma[-2:], affix, lemma[0], lemma[1:]))
            for lemma in lemmas
            for cell, shape, affix in cells
        ]
        rng.shuffle(entries)
        cut = min(20, len(entries) // 3)
        yield Exercise(entries[cut:], entries[:cut])


def invented_genders(rng: random.Random, count: int) -> Iterator[Exercise]:
    """Made-up languages in which gender picks the suffix, with homonyms, which the real tables do not tell apart."""
    for _ in range(count):
        genders, ending = "mfn"[: rng.randint(2, 3)], rng.choice(["", "er", "a"])
        cells = [f"N;C{number}" for number in range(rng.randint(1, 3))]
        suffixes = {place: rng.choice(["", _syllables(rng, 1, 1)[::-1], "n", "s"]) for place in product(genders, cells)}
        lemmas = [_syllables(rng, 2, 3) + ending for _ in range(rng.choice([2, 3, 5, 10, 30, 100]))]
        known = {lemma: genders[number % len(genders)] for number, lemma in enumerate(lemmas)}
        homonyms = [(lemma, rng.choice(genders.replace(known[lemma], ""))) for lemma in lemmas[:2]]
        others = [(_syllables(rng, 2, 3) + ending, rng.choice(genders)) for _ in range(3)]
        table, hidden = (
            [
                Entry(lemma, cell, lemma + suffixes[gender, cell], {"gender": gender})
                for lemma, gender in words
                for cell in cells
            ]
            for words in (known.items(), homonyms + others)
        )
        yield Exercise(table, hidden)


def _syllables(rng: random.Random, least: int, most: int) -> str:
    return "".join(rng.choice("ptkbdgmnslr") + rng.choice("aeiou") for _ in range(rng.randint(least, most)))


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
