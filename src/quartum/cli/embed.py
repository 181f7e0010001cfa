"""`quartum embed` and `quartum convert`: make word vectors, and move them between formats."""

from pathlib import Path
from typing import Annotated, Any

from quartum.cli.console import note, progress_bar
from quartum.cli.options import Encoding, Seed, Workers
from quartum.cli.parameters import Argument, Option
from quartum.formats.vectors import check_vectors_target
from quartum.meaning import training
from quartum.meaning.vectors import Vectors

_TARGET = "A folder for a store, or a file: word2vec text (.vec, .txt) or binary (.bin), with .gz to compress it."


def _number(flag: str, text: str) -> Any:
    return Option(flag, min=1, max=training.LIMITS[flag[2:].replace("-", "_")], metavar="N", help=text)


def embed(
    corpus: Annotated[list[Path], Argument(help="Text files, plain or .gz, or folders of them; - for standard input.")],
    output: Annotated[Path, Option("--output", "-o", metavar="PATH", help=_TARGET)],
    preset: Annotated[
        training.Preset | None, Option("--preset", help="The original small autoencoder, for a few sentences.")
    ] = None,
    dimensions: Annotated[int | None, _number("--dimensions", "Numbers in a vector: 128, or 5 for the post.")] = None,
    window: Annotated[int | None, _number("--window", "Words on each side: 6, or 2 for the post.")] = None,
    epochs: Annotated[int | None, _number("--epochs", "Passes over the text; by default, more for less text.")] = None,
    min_count: Annotated[int | None, _number("--min-count", "Leave out rarer words: 5, or 1 for the post.")] = None,
    seed: Seed = 0,
    workers: Workers = 1,
    encoding: Encoding = "utf-8",
) -> None:
    """Learn word vectors from plain text, in any language.

    Example: `quartum embed books/ -o vectors`
    """
    check_vectors_target(output, sources=corpus)
    with progress_bar() as progress:
        vectors = training.embed(
            corpus,
            preset=preset,
            dimensions=dimensions,
            window=window,
            epochs=epochs,
            min_count=min_count,
            seed=seed,
            workers=workers,
            encoding=encoding,
            progress=progress,
        )
    _save(vectors, output)


def convert(
    source: Annotated[str, Argument(help="en, a store, or a word2vec, GloVe or fastText file.")],
    output: Annotated[Path, Argument(metavar="TARGET", help=_TARGET)],
    quantise: Annotated[bool, Option("--quantise", help="Make the store an eighth of the size.")] = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Write word vectors in another format. A store opens fastest.

    Example: `quartum convert vectors vectors.vec`
    """
    check_vectors_target(output, quantise=quantise)
    _save(Vectors.load(source, encoding=encoding), output, quantise=quantise)


def _save(vectors: Vectors, target: Path, *, quantise: bool = False) -> None:
    vectors.save(target, quantise=quantise)
    note(f"Wrote {len(vectors):,} words in {vectors.matrix.shape[1]} dimensions to {target}.")
