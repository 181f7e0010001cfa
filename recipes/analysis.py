"""Fit the ranker of analyses: python -m recipes.analysis DATA"""

import argparse
import random
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from quartum.analysis.candidates import propose, right_candidates
from quartum.analysis.counts import Counts
from quartum.analysis.evidence import as_rows, evidence_of
from quartum.analysis.lexicon import Lexicon
from quartum.analysis.ranking import FOLDER, KIND, VERSION
from quartum.analysis.table import tokens_of_table
from quartum.formats import store
from quartum.formats.conllu import Token
from quartum.language.entries import Entry
from quartum.language.paradigms import Paradigms
from recipes.fitting import fit_ranker
from recipes.inflection_data import fitted_languages
from recipes.language_examples import largest_train_file

SCATTERED_ROWS = (12, 100, 800, 6000)
WHOLE_WORDS = (3, 8, 20, 50, 150)
FEW_CELLS = (2, 5, 12)
"""A table that someone makes by hand has only some of a language's cells."""
GIVEN, OF_KNOWN_WORDS, OF_NEW_WORDS, OF_OTHER_CELLS = 50, 50, 100, 25
"""How many forms of each kind are asked about."""
PIECES = 30
"""Pieces of forms stand for the words of a text that are of none of the table's classes."""
CAPITALISED = 0.1

Exercise = tuple[list[Entry], list[Entry]]
"""A table, and the entries that are held out of it."""


def scattered_tables(entries: list[Entry], rng: random.Random) -> Iterator[Exercise]:
    for size in SCATTERED_ROWS:
        rows, size = rng.sample(entries, len(entries)), min(size, len(entries) * 3 // 4)
        yield rows[:size], rows[size:]


def tables_of_words(entries: list[Entry], rng: random.Random) -> Iterator[Exercise]:
    lemmas = list(dict.fromkeys(entry.lemma for entry in entries))
    for size in WHOLE_WORDS:
        words = set(rng.sample(lemmas, min(size, len(lemmas) * 3 // 4)))
        cells = [entry.features for entry in entries]
        if rng.random() < 0.5:
            model = rng.choice(sorted(words))
            cells = [entry.features for entry in entries if entry.lemma == model]
            cells = rng.sample(cells, min(len(cells), rng.choice(FEW_CELLS)))
        chosen, filled, sides = set(cells), rng.choice([0.3, 0.6, 0.9, 1.0]), ([], [])
        for entry in entries:
            is_given = entry.lemma in words and entry.features in chosen and rng.random() < filled
            sides[not is_given].append(entry)
        yield sides


def questions(table: list[Entry], held_out: list[Entry], rng: random.Random) -> list[Token]:
    lemmas, cells = {entry.lemma for entry in table}, {entry.features for entry in table}
    forms = {entry.form for entry in table}
    kinds = (
        # A given form is as likely to be meant in any other cell that has it.
        ([*table, *(entry for entry in held_out if entry.features in cells and entry.form in forms)], GIVEN),
        ([entry for entry in held_out if entry.features in cells and entry.lemma in lemmas], OF_KNOWN_WORDS),
        ([entry for entry in held_out if entry.features in cells and entry.lemma not in lemmas], OF_NEW_WORDS),
        ([entry for entry in held_out if entry.features not in cells], OF_OTHER_CELLS),
    )
    asked = [
        Token(entry.form, entry.lemma, entry.features)
        for kind, count in kinds
        for entry in rng.sample(kind, min(count, len(kind)))
    ]
    for entry in rng.choices(held_out, k=PIECES):
        end = rng.randint(1, len(entry.form))
        asked.append(Token(entry.form[max(0, end - rng.randint(1, 8)) : end], "no lemma"))
    return [token._replace(form=token.form.capitalize()) if rng.random() < CAPITALISED else token for token in asked]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, rng = parser.parse_args().data, random.Random(0)
    features, right, sizes = [], [], []
    for language in fitted_languages(data):
        scattered, whole = ([one for one in largest_train_file(data, task, language) if one.form] for task in (1, 2))
        for table, held_out in chain(scattered_tables(scattered, rng), tables_of_words(whole, rng)):
            if not table:
                continue
            tokens, asked = tokens_of_table(Paradigms(table)), questions(table, held_out, rng)
            counts = Counts(Lexicon(tokens), np.zeros(len(tokens), np.int64), np.ones(len(tokens), bool))
            found = propose(counts, [Token(token.form) for token in asked])
            evidence = evidence_of(counts, found)
            features.append(as_rows(evidence))
            right.append(right_candidates(counts.lexicon, found, asked))
            sizes.append(np.bincount(found.form, minlength=len(asked)))
    layers = fit_ranker(*map(np.concatenate, (features, right, sizes)), hidden=(48,), epochs=8, decay=0.3)
    store.save(FOLDER, KIND, VERSION, {"ranker": {"evidence": list(evidence), "layers": layers}}, {})


if __name__ == "__main__":
    main()
