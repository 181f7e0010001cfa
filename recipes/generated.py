"""Analogies on generated strings, for what inflection tables show too seldom: sentences, infixes, reduplication."""

import random
from collections.abc import Callable, Iterator
from string import ascii_lowercase, digits

from quartum.base.sources import Equation
from recipes.equations import Analogy, equivalent_orders

CONSONANTS = "ptkbdgmnslrhwyfvzj"
VOWELS = "aeiou"
IDEOGRAPHS = [chr(0x4E00 + i) for i in range(300)]


class Speaker:
    """Coins words with the sounds of one made-up language."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.consonants = rng.sample(CONSONANTS, rng.randint(7, len(CONSONANTS)))
        self.vowels = rng.sample(VOWELS, rng.randint(3, len(VOWELS)))

    def consonant(self) -> str:
        return self.rng.choice(self.consonants)

    def vowel(self) -> str:
        return self.rng.choice(self.vowels)

    def word(self, least: int = 1, most: int = 3) -> str:
        syllables = range(self.rng.randint(least, most))
        return "".join(
            self.consonant() + self.vowel() + self.consonant() * (self.rng.random() < 0.3) for _ in syllables
        )

    def affix(self) -> str:
        return self.word(1, 2)[self.rng.randrange(2) :] if self.rng.random() < 0.6 else ""


def generate(rng: random.Random) -> Iterator[Analogy]:
    """Endless analogies, each in a random one of its eight orders."""
    makers: dict[Callable[[Speaker], Analogy], int] = {_sentences: 40, _templates: 10, _infix: 12, _reduplication: 3}
    while True:
        (maker,) = rng.choices(list(makers), list(makers.values()))
        a, b, c, d = analogy = maker(Speaker(rng))
        if a not in (b, c) and d not in (b, c):
            yield rng.choice(equivalent_orders(analogy))


def generate_unrelated(rng: random.Random) -> Iterator[Equation]:
    """Endless triples that are no analogy: coined words, phrases of them, and random symbols."""
    while True:
        speaker, sort = Speaker(rng), rng.random()
        if sort < 0.5:
            most = 1 if sort < 0.35 else 5
            a, b, c = (" ".join(speaker.word() for _ in range(rng.randint(1, most))) for _ in range(3))
        else:
            symbols = rng.choice([ascii_lowercase, ascii_lowercase, CONSONANTS, digits, IDEOGRAPHS[:40]])
            longest = rng.choice([5, 8, 12, 30])
            a, b, c = ("".join(rng.choices(symbols, k=rng.randint(3, longest))) for _ in range(3))
        yield a, b, c


def _sentences(speaker: Speaker) -> Analogy:
    """Slots that vary with the sentence, with its variant, or not at all; some words take an affix as well."""
    rng = speaker.rng
    spaced = rng.random() < 0.8

    def word() -> str:
        return speaker.word() if spaced else "".join(rng.choices(IDEOGRAPHS, k=rng.randint(1, 3)))

    slots: list[Analogy] = []
    for _ in range(rng.randint(2, rng.choice([5, 5, 8, 20]))):
        x, y = word(), word()
        ending = speaker.affix() if spaced else rng.choice(IDEOGRAPHS)
        kinds = [(x, x, x, x), (x, x, y, y), (x, y, x, y), ("", x, "", x), (x, x + ending, y, y + ending)]
        longer = f"{y} {word()}" if spaced else y + word()
        slots += rng.choices([*kinds, (x, x, longer, longer)], [8, 3, 1, 1, 1, 1])
    a, b, c, d = ((" " * spaced).join(filter(None, words)) for words in zip(*slots, strict=True))
    return a, b, c, d


def _templates(speaker: Speaker) -> Analogy:
    """Two roots of consonants, in two patterns of vowels."""
    size = speaker.rng.randint(3, 4)
    roots = [[speaker.consonant() for _ in range(size)] for _ in range(2)]

    def pattern() -> str:
        vowels = (speaker.vowel() * (speaker.rng.random() < 0.75) for _ in range(size - 1))
        return "{}".join([speaker.affix(), *vowels, speaker.affix()])

    first, second = pattern(), pattern()
    a, b, c, d = (shape.format(*root) for root in roots for shape in (first, second))
    return a, b, c, d


def _infix(speaker: Speaker) -> Analogy:
    """An affix at a fixed distance from one edge."""
    infix, at = speaker.vowel() + speaker.consonant(), speaker.rng.choice([1, 1, 1, 2, -1, -2])
    a, c = speaker.word(2, 4), speaker.word(2, 4)
    return a, a[:at] + infix + a[at:], c, c[:at] + infix + c[at:]


def _reduplication(speaker: Speaker) -> Analogy:
    size, start = speaker.rng.choice([(2, 0), (2, 0), (3, 0), (3, 0), (3, -3), (1, 1), (1, 1), (2, 2)])

    def doubled(word: str) -> str:
        return word[:start] + word[start:][:size] + word[start:]

    a, c = speaker.word(1, 4), speaker.word(1, 4)
    return a, doubled(a), c, doubled(c)
