"""What the attributes of words gain, and how well columns of forms are told from glosses."""

import csv
import io
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from rapidfuzz import fuzz, process

import quartum
from benchmarks.report import Table
from quartum import Entry, QuartumError
from recipes.inflection_data import read_entries, task_file

RELATIVES = (
    *(("spanish", "portuguese"), ("spanish", "english"), ("catalan", "french"), ("italian", "spanish")),
    *(("german", "dutch"), ("german", "english"), ("dutch", "english"), ("swedish", "danish"), ("czech", "polish")),
    *(("russian", "ukrainian"), ("finnish", "estonian"), ("icelandic", "faroese"), ("latvian", "lithuanian")),
    *(("arabic", "persian"), ("irish", "welsh"), ("turkish", "english"), ("navajo", "english"), ("latin", "italian")),
)
TABLES, CELLS = 10, 3
LOOK_ALIKE = 70


def columns(data: Path, part: str = "uncovered-test") -> Table:
    """Tables of a lemma, three cells and a gloss, in any order after the lemma, whose headings say nothing.

    A gloss is the lemma of a related language that is spelled most like the word or, if none is near, any lemma.
    """
    results: dict[int, list[tuple[float, bool]]] = defaultdict(list)
    for language, relative in RELATIVES:
        rng, words = random.Random(language), defaultdict(dict)
        for lemma, features, form in read_entries(task_file(data, 2, language, part)):
            words[lemma][features] = form
        others = sorted({entry.lemma for entry in read_entries(task_file(data, 1, relative, "train-high"))})
        glosses = {}
        for lemma in words:
            nearest = process.extractOne(lemma, others, scorer=fuzz.ratio, score_cutoff=LOOK_ALIKE)
            glosses[lemma] = nearest[0] if nearest else rng.choice(others)
        for size in (3, 5, 10, 20):
            for _ in range(TABLES):
                cells = rng.sample(sorted(own := words[rng.choice(list(words))]), min(CELLS, len(own)))
                lemmas = [lemma for lemma in words if words[lemma].keys() >= set(cells)]
                if len(lemmas) >= size:
                    rows = [[glosses[one], *map(words[one].get, cells), one] for one in rng.sample(lemmas, size)]
                    results[size].append(_read(rows, rng))
    return [
        ["Rows", *map(str, results)],
        ["Columns of forms found, %", *(f"{100 * mean(found for found, _ in some):.1f}" for some in results.values())],
        ["Glosses left alone, %", *(f"{100 * mean(alone for _, alone in some):.1f}" for some in results.values())],
    ]


def _read(rows: Sequence[Sequence[str | None]], rng: random.Random) -> tuple[float, bool]:
    """Of rows of a gloss, forms and a lemma: the share of the forms that are read as such, and if the gloss is not."""
    width = len(rows[0])
    order = [width - 1, *rng.sample(range(width - 1), width - 1)]
    text = io.StringIO()
    headings = [f"Q{'xyzwv'[place]}" for place in range(width)]
    csv.writer(text).writerows([row[place] for place in order] for row in (headings, *rows))
    try:
        entries = quartum.Table(text.getvalue().encode()).entries
    except QuartumError:
        return 0.0, True
    cells = {entry.features for entry in entries}
    is_lemma = [entry.lemma for entry in entries[:1]] == [rows[0][0]] != [rows[0][-1]]
    return mean(heading in cells for heading in headings[1:-1]), headings[0] not in cells and not is_lemma


def attributes(data: Path, part: str = "test") -> Table:
    """Forms of German nouns from their lemmas, with and without the gender that SIGMORPHON 2016 gives each."""
    folder = data / "inflection/sigmorphon2016"
    train, test = (list(_nouns(folder / f"german.{name}.tsv")) for name in ("train", part))
    ways = {"Without gender": _nothing, "With gender": _gender, "With a random attribute": _at_random}
    rows = [["Forms learned", *ways]]
    for size in (30, 100, 1000, len(train)):
        scores = defaultdict(list)
        for seed in range(3 if size < len(train) else 1):
            known = random.Random(seed).sample(train, size)
            for way, describe in ways.items():
                table = [entry._replace(attributes=describe(entry)) for entry in known]
                gaps = [entry._replace(attributes=describe(entry), form="") for entry in test]
                found = quartum.fill([*table, *gaps])[len(table) :]
                right = [bool(one and one.form == gold.form) for one, gold in zip(found, test, strict=True)]
                scores[way].append(100 * mean(right))
        rows.append([f"{size:,}", *(f"{mean(some):.1f}" for some in scores.values())])
    return rows


def _nouns(path: Path) -> Iterator[Entry]:
    for lemma, features, form in read_entries(path, form_last=True):
        named = dict(feature.split("=") for feature in features.split(","))
        if named["pos"] == "N" and "gen" in named:
            cell = ";".join(value for name, value in named.items() if name != "gen")
            yield Entry(lemma, cell, form, {"gender": named["gen"]})


def _nothing(_: Entry) -> dict[str, str]:
    return {}


def _gender(entry: Entry) -> dict[str, str]:
    return dict(entry.attributes)


def _at_random(entry: Entry) -> dict[str, str]:
    return {"domain": random.Random(entry.lemma).choice("abc")}


PARTS = (attributes, columns)
