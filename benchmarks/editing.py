"""What an edit costs the workbench's server in a large table, and how good its first guesses, from a sample, are."""

import random
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import median
from threading import Event

import quartum
from benchmarks.report import Table
from benchmarks.web import spanish_table
from quartum.editing.edits import SetCell
from quartum.editing.opening import OpenedFile
from quartum.formats.table_text import new_text
from quartum.web.grid_views import grid_view, guesses_view, suspects_view
from quartum.web.limits import MAX_SLOTS
from quartum.web.open_grids import OpenGrid

IN_VIEW, EDITS = 30, 7


def english_table(data: Path) -> bytes:
    """Thousands of different verbs, most of them with one form."""
    words: dict[str, dict[str, str]] = defaultdict(dict)
    for lemma, features, form in quartum.Table.read(data / "inflection/conll2017-task1/english-train-high.tsv").entries:
        words[lemma][features] = form
    cells = sorted({cell for forms in words.values() for cell in forms})
    rows = ([lemma, *(forms.get(cell, "") for cell in cells)] for lemma, forms in sorted(words.items()))
    return new_text([["lemma", *cells], *rows], ",")


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def measure(table: bytes) -> tuple[str, ...]:
    file = OpenedFile(table, "table.csv", encoding="utf-8", columns=None, sheet=None, max_slots=MAX_SLOTS)
    grid, keys, column = OpenGrid(file, None, Event()), list(file.key_texts.values()), file.column_keys[1]
    of_grid, of_view, first = [], [], {}
    for number, top in enumerate(random.Random(0).sample(range(len(keys) - IN_VIEW), EDITS)):
        work = grid.newest([SetCell("set", keys[-1], column, f"form{number}")])
        start = time.process_time()
        grid_view(work.table)
        of_grid.append(time.process_time() - start)
        first |= guesses_view(work, keys[top : top + IN_VIEW])["words"]
        of_view.append(time.process_time() - start - of_grid[-1])
    of_all, of_suspects = seconds(guesses_view, work, None), seconds(suspects_view, work)
    final = guesses_view(work, list(first))["words"]
    same = [first[word].get(at, {}).get("form") == one["form"] for word in final for at, one in final[word].items()]
    times = median(of_grid), median(of_view), of_all, of_suspects
    return *(f"{one:.2f}" for one in times), f"{sum(same) / len(same):.1%} of {len(same):,}"


def large(data: Path) -> Table:
    yield "CPU s after an edit", "Grid", f"Guesses of {IN_VIEW} words", "Of all", "Suspects", "First guesses that stay"
    yield "Spanish, 5,000 words by 40 cells", *measure(spanish_table(data, 5000, 40))
    yield "English, sparse", *measure(english_table(data))


PARTS = (large,)
