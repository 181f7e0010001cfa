from pathlib import Path

import pytest

from quartum import Entry, learn, learn_text, read_conllu

VERBS = ["walk", "jump", "kick", "look", "help", "work", "park", "pull", "push", "lift", "call", "burn", "hunt", "rest"]


@pytest.fixture(scope="session")
def example():
    return Path(__file__).parents[2] / "examples/english.conllu"


@pytest.fixture(scope="session")
def english(example):
    return learn_text(read_conllu(example))


@pytest.fixture(scope="session")
def verbs():
    cells = {"V;PST": "ed", "V;3;SG": "s", "V.PTCP;PRS": "ing"}
    regular = [Entry(verb, cell, verb + ending) for verb in VERBS for cell, ending in cells.items()]
    return learn([*regular, Entry("go", "V;PST", "went")])
