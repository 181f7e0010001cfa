"""What the shipped network learns from: words, phrases of words, and generated strings."""

import random
from itertools import islice
from pathlib import Path

from quartum.network.limits import LONGEST_TERM
from recipes.equations import Analogy, Pairs, draw, equivalent_orders, obeys_count_rule, read_cells
from recipes.form import training_analogies
from recipes.phrases import draw_phrases

EASY_KEPT = 0.3  # Most analogies only swap a prefix or a suffix, and teach little.
SHARES = {"word": 0.78, "phrase": 0.16, "generated": 0.06}
PHRASE_WORDS = (2, 2, 3, 3, 4, 4, 5, 6, 8, 10)


def examples(data: Path, count: int, seed: int) -> list[Analogy]:
    rng = random.Random(seed)
    files = read_cells(data)
    languages = [words for cells in files.values() if (words := _formal_words(cells, rng, count // 20))]
    weights = [len(words) for words in languages]
    makers = {
        "word": rng.choice,
        "phrase": lambda words: _phrase(words, rng),
        "generated": lambda _: _generated(rng),
    }
    kinds = rng.choices(list(SHARES), list(SHARES.values()), k=count)
    return [makers[kind](words) for kind, words in zip(kinds, rng.choices(languages, weights, k=count), strict=True)]


def natural_examples(data: Path, count: int) -> list[Analogy]:
    """In symbols: analogies drawn as for the form ranker, exact or not, with some phrases and some without a change."""
    files = read_cells(data)
    words = training_analogies(files, count)
    phrases = [phrase for phrase in islice(draw_phrases(files), count // 12) if max(map(len, phrase)) <= LONGEST_TERM]
    return [*words, *phrases, *((a, a, c, c) for a, _, c, _ in words[: count // 100])]


def _formal_words(cells: list[Pairs], rng: random.Random, most_draws: int) -> list[Analogy]:
    """Analogies of one language that obey the count rule. A larger file gives more."""
    draws = islice(draw(cells, rng), min(most_draws, 3 * sum(map(len, cells))))
    return [words for words in filter(obeys_count_rule, draws) if rng.random() < EASY_KEPT or not _is_easy(words)]


def _is_easy(analogy: Analogy) -> bool:
    return any(
        b.startswith(a[:cut]) and c.endswith(a[cut:]) and d == c[: len(c) - len(a) + cut] + b[cut:]
        for a, b, c, d in equivalent_orders(analogy)[:2]
        for cut in range(len(a) + 1)
    )


def _phrase(words: list[Analogy], rng: random.Random) -> Analogy:
    a, b, c, d = map(" ".join, zip(*rng.choices(words, k=rng.choice(PHRASE_WORDS)), strict=True))
    return a, b, c, d


def _generated(rng: random.Random) -> Analogy:
    """A few random pieces, shared in turn by A and B and by A and C. It covers very short and empty terms."""
    alphabet = [chr(0x4E00 + n) for n in range(rng.choice((8, 26, 26, 200)))]
    longest = rng.choice((1, 2, 4, 8))
    a = b = c = d = ""
    for piece in range(rng.choice((1, 2, 2, 2, 3, 3, 4))):
        x, y = ("".join(rng.choices(alphabet, k=rng.randint(0, longest))) for _ in range(2))
        a, b, c, d = (a + x, b + x, c + y, d + y) if piece % 2 else (a + x, b + y, c + x, d + y)
    return rng.choice(equivalent_orders((a, b, c, d)))
