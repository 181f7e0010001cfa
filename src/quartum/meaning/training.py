"""From running text to word vectors."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import numpy as np

from quartum.base.checks import require_at_least, require_between
from quartum.base.errors import QuartumError
from quartum.base.parallel import ordered_map
from quartum.base.progress import Progress, silent
from quartum.formats.corpus import Corpus, read_corpus
from quartum.formats.spool import open_spool
from quartum.meaning.counting import WordCounter
from quartum.meaning.post import embed_as_post
from quartum.meaning.spelling import blend_in_spelling
from quartum.meaning.vectors import Vectors
from quartum.meaning.window_model import WindowModel

Preset = Literal["post"]

LIMITS = {"dimensions": 4096, "window": 100, "epochs": 10_000, "min_count": 10**12, "workers": 256}
WORDS_TO_SEE = 42_000_000
"""Unless told how many passes to make, training makes enough to see this many words, within these bounds."""
PASSES = (2, 20)


def embed(
    corpus: Corpus,
    *,
    preset: Preset | None = None,
    dimensions: int | None = None,
    window: int | None = None,
    epochs: int | None = None,
    min_count: int | None = None,
    seed: int = 0,
    workers: int = 1,
    encoding: str = "utf-8",
    progress: Progress = silent,
) -> Vectors:
    """Learn vectors from text files, plain or gzipped, and folders of them. One worker gives the same ones each time.

    An option left at None takes the value of the preset: without one, 128 dimensions, 6 words on each side and a
    minimum count of 5.
    """
    options = {"dimensions": dimensions, "window": window, "epochs": epochs, "min_count": min_count}
    chosen = {name: value for name, value in options.items() if value is not None}
    for name, value in (chosen | {"workers": workers}).items():
        require_between(name, value, 1, LIMITS[name])
    require_at_least("the seed", seed, 0)
    blocks = read_corpus(corpus, encoding=encoding)
    if preset == "post":
        return embed_as_post(blocks, **chosen, seed=seed, progress=progress)
    if preset is not None:
        raise QuartumError(f"unknown preset {preset!r}. The only one is 'post'.")
    return embed_blocks(blocks, **chosen, spelling=True, seed=seed, workers=workers, progress=progress)


def embed_blocks(
    blocks: Iterable[str],
    *,
    dimensions: int = 128,
    window: int = 6,
    epochs: int | None = None,
    min_count: int = 5,
    spelling: bool = True,
    seed: int = 0,
    workers: int = 1,
    progress: Progress = silent,
) -> Vectors:
    """The text is read once, into token ids on disk. No window crosses a line end.

    With `spelling`, each vector then leans toward those of the words that are spelled like it.
    """
    with open_spool() as spool, ThreadPoolExecutor(workers) as threads:
        counter = WordCounter()
        with ThreadPoolExecutor(1) as counting:  # One thread counts, in order, while this one reads on.
            for ids in ordered_map(counter.encode, blocks, counting if workers > 1 else None):
                spool.append(ids)
                progress("Reading", len(spool), None)
        progress("Reading", len(spool), len(spool))
        words, counts, rows = counter.commonest(min_count)
        del counter  # It holds every rare word, and training needs the room.
        model = WindowModel(counts, dimensions=dimensions, window=window, seed=seed)
        passes = epochs or float(np.clip(WORDS_TO_SEE / len(spool), *PASSES))
        model.train(spool, rows, epochs=passes, threads=threads, progress=progress)
        matrix = model.word_vectors(threads)
        del model
        if spelling:
            blend_in_spelling(words, counts, matrix, threads)
    return Vectors(words, matrix, counts=counts)
