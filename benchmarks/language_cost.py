"""Tables that could cost more than their size warrants, each at its usual size and at ten times that."""

import random
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from string import ascii_lowercase

import quartum
from benchmarks.language_scoring import accuracy, outcomes
from benchmarks.language_time import written
from benchmarks.report import Table
from benchmarks.timing import QUARTUM, timed, usage
from quartum import Entry
from recipes.inflection_data import read_entries, task_file

CONSONANTS = "ptkbdgmnslr"


def sparse(data: Path) -> Table:
    """Turkish test paradigms, and 100 made-up words of 1,000 cells."""
    return _sparse_beside_half_full(data, 1)


def sparse_tenfold(data: Path) -> Table:
    """The same with ten times the words. The Turkish ones are repeated with other first letters."""
    return _sparse_beside_half_full(data, 10)


def long_forms(data: Path) -> Table:
    """By the command, with one gap for every four forms. Nothing can be learned of random forms."""
    yield "Forms of 190 letters", "Forms", "CPU s", "Peak MB", "% right"
    for words, is_regular in product((30, 300), (False, True)):
        rng = random.Random(0)
        gold = [
            Entry(lemma, f"C{cell}", lemma + 2 * CONSONANTS[cell] if is_regular else _letters(rng, 190))
            for lemma in [_letters(rng, 188) for _ in range(words)]
            for cell in range(5)
        ]
        gaps = rng.sample(range(len(gold)), words)
        with written(one._replace(form="") if row in gaps else one for row, one in enumerate(gold)) as path:
            used = usage(*QUARTUM, "fill", path, "-o", path)
            filled = read_entries(path)
        right = 100 * sum(filled[gap] == gold[gap] for gap in gaps) / words
        title = "Suffixed" if is_regular else "Random"
        yield title, f"{4 * words:,}", f"{used.cpu_seconds:.1f}", f"{used.megabytes:.0f}", f"{right:.1f}"


def _sparse_beside_half_full(data: Path, times: int) -> Table:
    yield "Table", "Cells", "Half given: CPU s", "% right", "Few given: CPU s", "% right", "Ratio"
    real = read_entries(task_file(data, 2, "turkish", "uncovered-test"))
    turkish = [
        Entry(start + lemma, cell, start + form) for start in ["", *CONSONANTS][:times] for lemma, cell, form in real
    ]
    for title, gold, share in (("Turkish", turkish, 0.05), ("1,000 cells a word", agglutinative(100 * times), 0.02)):
        half, few = _fill(gold, 0.5), _fill(gold, share)
        figures = (f"{figure:.1f}" for figure in (*half, *few, few[0] / half[0]))
        yield f"{title}, {share:.0%} given", f"{len(gold):,}", *figures


def _fill(gold: Sequence[Entry], share: float) -> tuple[float, float]:
    """The CPU seconds and the accuracy of filling a table with this share of its forms given."""
    rng = random.Random(0)
    table = [entry if rng.random() < share else entry._replace(form="") for entry in gold]
    seconds, found = timed(quartum.fill, table)
    return seconds, accuracy(outcomes(found, table, gold))


def agglutinative(words: int) -> list[Entry]:
    """Verbs with three slots of ten suffixes each, whose vowels harmonise with the stem's."""
    rng = random.Random(0)
    shapes = ["".join(parts) for parts in product(CONSONANTS, "AI", ["", "n", "r"])]
    slots = [list(enumerate(rng.sample(shapes, 10))) for _ in range(3)]
    stems: dict[str, str] = {}
    while len(stems) < words:
        vowels = rng.choice(["au", "ei"])
        syllables = "".join(rng.choice(CONSONANTS) + rng.choice(vowels) for _ in range(rng.randint(2, 3)))
        stems[syllables + rng.choice(["", "t", "k", "n"])] = vowels
    return [
        Entry(stem, f"V;A{a};B{b};C{c}", stem + (first + second + third).translate(str.maketrans("AI", vowels)))
        for stem, vowels in stems.items()
        for (a, first), (b, second), (c, third) in product(*slots)
    ]


def _letters(rng: random.Random, count: int) -> str:
    return "".join(rng.choices(ascii_lowercase, k=count))
