"""How many planted mistakes the audit finds and names, and how far its suspicion can be trusted."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean

import quartum
from benchmarks.report import Table
from benchmarks.scoring import calibration_error
from quartum import Entry, Suspect
from quartum.tables.marks import SUSPICIOUS
from recipes.audit_examples import Spoiled, excerpt
from recipes.inflection_data import fitted_languages, languages, read_entries, task_file

PLANTS: dict[str, tuple[Callable[[Spoiled], None], int]] = {
    "Typos": (Spoiled.typo, 10),
    "Look-alike letters": (Spoiled.lookalike, 5),
    "Two cells swapped in one row": (Spoiled.swap, 3),
    "The same swap in three rows": (lambda table: table.swap(3), 1),
    "The same swap in eight rows": (lambda table: table.swap(8), 1),
    "Cells shifted along a row": (Spoiled.shift_row, 2),
    "Cells shifted along a column": (Spoiled.shift_column, 2),
    "Whole rows shifted": (lambda table: table.shift_column(whole_rows=True), 1),
    "Pasted forms": (Spoiled.paste, 5),
}
"""Each way of spoiling a table, and how often it is done to one."""


def held_out(data: Path, split: str) -> Iterator[list[Entry]]:
    """The fifty paradigms of each language that no ranker was fitted on."""
    for language in sorted(set(languages(data)) - set(fitted_languages(data))):
        yield [entry for entry in read_entries(task_file(data, 2, language, f"uncovered-{split}")) if entry.form]


def audited(table: Spoiled) -> list[tuple[Suspect, str | None]]:
    """Each suspect, with the kind of mistake that was planted there."""
    mistakes = table.mistakes()
    return [(one, mistakes.get(Entry(one.lemma, one.features, one.form))) for one in quartum.audit(table.entries())]


def kinds(data: Path, split: str = "test") -> Table:
    """On fifty words and at most twenty cells. "On top" is among as many top suspects as there are mistakes."""
    yield "Mistakes", "Planted", "% on top", f"% at {SUSPICIOUS} or more", "% of those named rightly"
    rng = random.Random(0)
    tables = [excerpt(entries, 50, 20, 1, rng) for entries in held_out(data, split)]
    for title, (plant, times) in PLANTS.items():
        planted, on_top, named = 0, 0, []
        for clean in tables:
            table = Spoiled(clean, rng)
            for _ in range(times):
                plant(table)
            count, found = len(table.mistakes()), audited(table)
            planted, on_top = planted + count, on_top + sum(bool(kind) for _, kind in found[:count])
            named += [one.kind == kind for one, kind in found if kind and one.suspicion >= SUSPICIOUS]
        shares = (on_top / planted, len(named) / planted, mean(named or [0]))
        yield title, f"{planted:,}", *(f"{100 * share:.0f}" for share in shares)


def small(data: Path, split: str = "test") -> Table:
    """Tables of at most ten cells, with a typo in one form in fifty and half as many forms pasted or swapped."""
    marked = f"at {SUSPICIOUS} or more"
    yield "Words", f"% of mistakes {marked}", f"Mean suspicion {marked}", "Share that are mistakes", "Calibration error"
    rng = random.Random(0)
    outcomes, planted = defaultdict(list), defaultdict[int, int](int)
    for entries in held_out(data, split):
        for words in (5, 10, 20, 50):
            for _ in range(100 // words):
                table = Spoiled(clean := excerpt(entries, words, 10, 1, rng), rng)
                for plant, rate in ((table.typo, 0.02), (table.paste, 0.005), (table.swap, 0.0025)):
                    for _ in range(sum(rng.random() < rate for _ in clean)):
                        plant()
                planted[words] += len(table.mistakes())
                outcomes[words] += [(bool(kind), one.suspicion) for one, kind in audited(table)]
    for words, found in outcomes.items():
        wrong, suspicions = zip(*(one for one in found if one[1] >= SUSPICIOUS), strict=True)
        figures = (mean(suspicions), mean(wrong), calibration_error(*zip(*found, strict=True)))
        yield str(words), f"{100 * sum(wrong) / planted[words]:.0f}", *(f"{figure:.2f}" for figure in figures)


PARTS = (kinds, small)
