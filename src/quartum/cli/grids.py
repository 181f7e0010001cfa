"""`quartum grids`: a word list as tables of stems by patterns."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated

from click.exceptions import Exit

from quartum.base.errors import QuartumError
from quartum.base.parallel import open_executor
from quartum.base.progress import Progress
from quartum.cli import options, word_list
from quartum.cli.console import NOTHING_FOUND, harmless, note, print_json, print_line, progress_bar
from quartum.cli.parameters import Option
from quartum.formats import nlg
from quartum.formats.sheet import writing_sheet
from quartum.lexicon.grids import MIN_SATURATION, Grid, find_grids

COINED = "*"


def grids(
    path: word_list.Words,
    fill: Annotated[bool, Option("--fill", help="Coin words for the empty cells, and mark them with a star.")] = False,
    min_saturation: Annotated[
        float, Option("--min-saturation", metavar="SHARE", help="How full every row and column must be, up to 1.")
    ] = MIN_SATURATION,
    min_size: Annotated[
        int | None,
        Option("--min-size", min=2, metavar="N", help="The fewest ratios in a cluster: 2 to 10, by the list's size."),
    ] = None,
    most_frequent: word_list.MostFrequent = None,
    focus: word_list.Focus = None,
    top: word_list.Largest = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write this CSV file; - is standard output.")
    ] = None,
    json: options.Json = False,
    as_nlg: Annotated[bool, Option("--nlg", help="Write a grid a line, as the Nlg package reads them.")] = False,
    layout: word_list.Layout = "auto",
    encoding: options.Encoding = "utf-8",
    workers: options.Workers = 1,
    scheduler: options.Scheduler = None,
) -> None:
    """Arrange the words of a list in tables of stems by patterns, largest first.

    Example: `quartum grids examples/words.txt --fill`
    """
    if json + as_nlg + bool(output) > 1:
        raise QuartumError("--output writes CSV. Give one of --output, --json and --nlg.")
    with writing_sheet(output) if output else nullcontext() as write_rows:
        words, focus = word_list.load_words(path, encoding, layout, most_frequent, focus)
        with open_executor(workers, scheduler) as executor, progress_bar() as progress:
            found = find_grids(
                words,
                min_size=min_size,
                min_saturation=min_saturation,
                focus=focus,
                top=top,
                executor=executor,
                progress=progress,
            )
            if fill:
                found = list(_filled(found, executor, progress))
        if not found:
            note(f"No grid {word_list.searched(words, focus)}.")
            raise Exit(NOTHING_FOUND)
        if write_rows:
            write_rows(_sheet(found))
        elif as_nlg:
            for grid in found:
                print_line(nlg.format_grid(list(_marked_rows(grid))))
        else:
            for number, grid in enumerate(found, 1):
                (_say_json if json else _show)(number, grid)


def _filled(found: Sequence[Grid], executor: Executor | None, progress: Progress) -> Iterator[Grid]:
    from quartum.solving.solver import Solver

    solve_many = partial(Solver(method="form").solve_many, executor=executor)
    for done, grid in enumerate(found, 1):
        yield grid.fill(solve_many)
        progress("Filling", done, len(found))


def _say_json(number: int, grid: Grid) -> None:
    record = {"grid": number, "saturation": grid.saturation, "patterns": grid.patterns, "rows": grid.rows}
    print_json(record | {"coined": sorted(grid.coined)})


def _marked_rows(grid: Grid) -> Iterator[list[str]]:
    for r, row in enumerate(grid.rows):
        yield [COINED * ((r, c) in grid.coined) + (word or "") for c, word in enumerate(row)]


def _sheet(found: Sequence[Grid]) -> Iterator[list[str]]:
    """All grids in one rectangle, each led by a row of its patterns."""
    width = max(len(grid.patterns) for grid in found)
    yield ["grid", "saturation", "row", *map(str, range(1, width + 1))]
    for number, grid in enumerate(found, 1):
        for place, row in enumerate([grid.patterns, *_marked_rows(grid)]):
            yield [str(number), f"{grid.saturation:.0%}", str(place or "patterns"), *row, *[""] * (width - len(row))]


def _show(number: int, grid: Grid) -> None:
    from rich.cells import cell_len

    rows = [[harmless(word) or "·" for word in row] for row in (grid.patterns, *_marked_rows(grid))]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    if number > 1:
        print_line("")
    print_line(
        f"Grid {number}: {len(grid.rows):,} stems by {len(grid.patterns)} patterns, saturation {grid.saturation:.0%}"
    )
    for row in rows:
        print_line(
            "  ".join(word + " " * (width - cell_len(word)) for word, width in zip(row, widths, strict=True)).rstrip()
        )
