"""The recipe of the post "Compressed Representation: A Really Good Idea", from text to vectors.

Each window of five words is a binary vector, which an autoencoder with five logistic nodes learns to reproduce. Unlike
the post's code, this keeps each sentence's last window, makes one window of a shorter sentence, and trains on no empty
rows.
"""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from quartum.base.errors import QuartumError
from quartum.base.progress import Progress
from quartum.meaning.autoencoder import Autoencoder
from quartum.meaning.counting import too_rare
from quartum.meaning.dictionary import Dictionary
from quartum.meaning.vectors import Vectors
from quartum.text.tokens import tokenize

MOST_CHARACTERS = 30_000
_BATCH_SIZE = 10
_ITERATIONS = 10_000
_SENTENCE_END = re.compile(r"\n|[.!?]\s|[。！？]")


def embed_as_post(
    blocks: Iterable[str],
    *,
    dimensions: int = 5,
    window: int = 2,
    epochs: int | None = None,
    min_count: int = 1,
    seed: int,
    progress: Progress,
) -> Vectors:
    """Each word's vector is the hidden layer's activation for that word alone."""
    text = ""
    for block in blocks:
        if len(text := text + block) > MOST_CHARACTERS:
            raise QuartumError(
                f"the post's recipe is for a few pages, up to {MOST_CHARACTERS:,} characters. Leave out --preset."
            )
    counts = Counter(tokenize(text))
    dictionary = Dictionary(word for word, count in counts.most_common() if count >= min_count)
    if not len(dictionary):
        raise too_rare(min_count, counts.most_common(1))
    windows = np.vstack([dictionary.windows(part, size=2 * window + 1) for part in _SENTENCE_END.split(text)])
    windows = windows[windows.any(axis=1)]
    autoencoder = Autoencoder(len(dictionary), hidden=dimensions, seed=seed)
    iterations = epochs * -(-len(windows) // _BATCH_SIZE) if epochs else _ITERATIONS
    autoencoder.train(windows, batch_size=_BATCH_SIZE, iterations=iterations, progress=progress)
    matrix = [autoencoder.encode(np.arange(len(dictionary)) == index) for index in range(len(dictionary))]
    return Vectors(dictionary, matrix, counts=[counts[word] for word in dictionary], bias=autoencoder.parameters[1])
