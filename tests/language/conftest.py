import random

import pytest

from quartum import Entry


@pytest.fixture(scope="session")
def stems():
    """Distinct made-up words, the same each time."""

    def make(count, vowels="aeiou", seed=0):
        rng, words = random.Random(seed), {}
        while len(words) < count:
            syllables = (rng.choice("ptkbdgmnslr") + rng.choice(vowels) for _ in range(rng.randint(2, 3)))
            words["".join(syllables) + rng.choice("ptkmnlr")] = None
        return list(words)

    return make


@pytest.fixture(scope="session")
def verbs(stems):
    """Forty regular paradigms of six cells."""
    return [
        Entry(f"{stem}ar", f"V;{tense};{person}", stem + infix + ending)
        for stem in stems(40)
        for tense, infix in (("PRS", ""), ("PST", "ab"))
        for person, ending in (("1", "o"), ("2", "es"), ("3", "an"))
    ]
