"""The argument and options by which `clusters` and `grids` take their words."""

import unicodedata
from itertools import islice
from pathlib import Path
from typing import Annotated

from quartum.cli.console import note
from quartum.cli.parameters import Argument, Option
from quartum.formats import words as word_files
from quartum.text.tokens import fold

Words = Annotated[
    Path,
    Argument(
        metavar="WORDS",
        help="A word list, with or without counts, running text, or Nlg's clusters; - is standard input.",
    ),
]
Focus = Annotated[str | None, Option("--focus", metavar="WORD", help="Only what holds this word.")]
Layout = Annotated[word_files.Layout, Option("--layout", help="Read WORDS as an entry a line, or as running text.")]
MostFrequent = Annotated[
    int | None, Option("--most-frequent", min=1, metavar="N", help="Use only the N commonest words.")
]
Largest = Annotated[int | None, Option("--top", min=1, metavar="N", help="List only the N largest.")]


def load_words(
    path: Path, encoding: str, layout: word_files.Layout, most_frequent: int | None, focus: str | None
) -> tuple[list[str], str | None]:
    """The words to search, and the focus word as they would spell it."""
    counts, running_text = word_files.read_words(path, encoding, layout=layout)
    if running_text:
        note(f"Read as running text: {len(counts):,} different words.")
    if focus:
        focus = (fold(focus) if running_text else unicodedata.normalize("NFC", focus)).strip()
        if focus and focus not in counts:
            note(f"{focus} is not among the words, so it is added to them.")
    return list(islice(counts, min(most_frequent or len(counts), len(counts)))), focus


def searched(words: list[str], focus: str | None) -> str:
    """Where nothing was found. The count and the example show a file that was not read as its user meant."""
    entries = f"{len(words):,} entr{'y' if len(words) == 1 else 'ies'}, such as {words[0][:40]!r}"
    return f"holds {focus!r} among {entries}" if focus else f"among {entries}"
