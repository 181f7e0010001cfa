"""`quartum neighbors`, `distance` and `map`: look at word vectors."""

from pathlib import Path
from typing import Annotated

from click.exceptions import Exit

from quartum.base.errors import QuartumError, needs_extra
from quartum.cli.console import NOTHING_FOUND, note, print_json, print_line
from quartum.cli.options import Encoding, Json, Top, VectorsPath
from quartum.cli.parameters import Argument, Option
from quartum.meaning.distances import Metric
from quartum.meaning.vectors import Vectors

MOST_MAPPED = 1000

Text = Annotated[str, Argument(help="A word, or a phrase in quotes.")]
MinCount = Annotated[
    int | None,
    Option("--min-count", min=1, metavar="N", help="Leave out rarer neighbours: up to 25, by how common the word is."),
]


def neighbors(
    text: Text,
    vectors: VectorsPath = "en",
    top: Top = 10,
    min_count: MinCount = None,
    as_json: Json = False,
    encoding: Encoding = "utf-8",
) -> None:
    """List the words nearest in meaning to a word or phrase, each with its cosine.

    Example: `quartum neighbors violin --vectors en`
    """
    found = _load(vectors, encoding).neighbors(text, top=top, min_count=min_count)
    for word, similarity in found:
        if as_json:
            print_json({"word": word, "similarity": round(similarity, 6)})
        else:
            print_line(f"{word}\t{similarity:.3f}")
    if not found:
        note("The vectors have no other word that is common enough.")
        raise Exit(NOTHING_FOUND)


def distance(
    left: Text,
    right: Text,
    vectors: VectorsPath = "en",
    metric: Annotated[Metric, Option("--metric", help="One less the cosine, squared Euclidean, or L1.")] = "cosine",
    as_json: Json = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Measure how far apart two words or phrases are in meaning.

    Example: `quartum distance cat dog --vectors en`
    """
    value = _load(vectors, encoding).distance(left, right, metric=metric)
    if as_json:
        print_json({"left": left, "right": right, "metric": metric, "distance": round(value, 6)})
    else:
        print_line(f"{value:.4f}")


def map(
    words: Annotated[list[str], Argument(help="The words or phrases to place.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="A .png, .svg or .pdf. Without it, list x and y.")
    ] = None,
    vectors: VectorsPath = "en",
    around: Annotated[int, Option("--neighbors", min=0, metavar="N", help="Add each word's nearest words.")] = 0,
    min_count: MinCount = None,
    as_json: Json = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Place words on a flat map, where near means alike.

    Example: `quartum map cat dog horse paris rome berlin -o map.png`
    """
    chosen = list(dict.fromkeys(words))
    if len(chosen) * (1 + around) > MOST_MAPPED:
        raise QuartumError(f"a map holds up to {MOST_MAPPED:,} words. Name fewer, or lower --neighbors.")
    loaded = _load(vectors, encoding)
    added = [near.word for word in chosen if around for near in loaded.neighbors(word, top=around, min_count=min_count)]
    labels = list(dict.fromkeys(chosen + added))
    points = loaded.project(labels)
    if output is not None:
        with needs_extra("plot"):
            from quartum.plots.canvas import choose_fonts
            from quartum.plots.word_map import plot_map

        plot_map(output, labels, points, chosen=len(chosen))
        if missing := choose_fonts(labels)[1]:
            note(f"No installed font has {missing[:20]}, so the map shows boxes there. Install one, such as Noto.")
        note(f"Wrote {len(labels):,} words to {output}.")
    for label, (x, y) in zip(labels, points.tolist(), strict=True):
        if as_json:
            print_json({"word": label, "x": round(x, 6), "y": round(y, 6)})
        elif output is None:
            print_line(f"{label}\t{x:.3f}\t{y:.3f}")


def _load(source: str | None, encoding: str) -> Vectors:
    return Vectors.load(source or "en", encoding=encoding)
