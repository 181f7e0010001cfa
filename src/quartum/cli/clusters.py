"""`quartum clusters`: the analogies that a word list holds."""

from typing import Annotated

from click.exceptions import Exit

from quartum.base.parallel import open_executor
from quartum.cli import options, word_list
from quartum.cli.console import NOTHING_FOUND, note, print_json, print_line, progress_bar
from quartum.cli.parameters import Option
from quartum.formats import nlg
from quartum.lexicon.clusters import find_clusters


def clusters(
    path: word_list.Words,
    min_size: Annotated[int, Option("--min-size", min=2, metavar="N", help="The fewest ratios in a cluster.")] = 2,
    most_frequent: word_list.MostFrequent = None,
    focus: word_list.Focus = None,
    top: word_list.Largest = None,
    max_overlap: Annotated[
        int | None,
        Option(
            "--max-overlap",
            min=1,
            metavar="N",
            help="The most clusters to list for one change: 100 to 10,000 by default.",
        ),
    ] = None,
    json: options.Json = False,
    layout: word_list.Layout = "auto",
    encoding: options.Encoding = "utf-8",
    workers: options.Workers = 1,
    scheduler: options.Scheduler = None,
) -> None:
    """List the sets of word pairs in which any two make an analogy, largest first.

    Example: `quartum clusters examples/words.txt --min-size 4`
    """
    words, focus = word_list.load_words(path, encoding, layout, most_frequent, focus)
    with open_executor(workers, scheduler) as executor, progress_bar() as progress:
        found = find_clusters(
            words,
            min_size=min_size,
            focus=focus,
            top=top,
            max_overlap=max_overlap,
            executor=executor,
            progress=progress,
        )
    if not found:
        note(f"No cluster of {min_size} or more ratios {word_list.searched(words, focus)}.")
        raise Exit(NOTHING_FOUND)
    if not json:
        print_line(nlg.OPENING_LINE)
    chosen = 0
    for cluster in found:
        chosen += not cluster.exhaustive
        if json:
            print_json({"size": len(cluster), "exhaustive": cluster.exhaustive, "ratios": cluster.ratios})
        else:
            print_line(str(cluster))
    if chosen:
        note(f"{chosen:,} of the {len(found):,} clusters overlap others that are left out; see --max-overlap.")
