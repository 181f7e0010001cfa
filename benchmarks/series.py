"""Letter strings, in the usual alphabet and in shuffled ones, and what series cost real words."""

import random
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean
from string import ascii_lowercase

from benchmarks.meaning_sets import bats, google
from benchmarks.report import Table
from benchmarks.scoring import Rows, calibration_error, outcomes, read_rows
from quartum import Solver
from quartum.series.source import SeriesSource
from quartum.solving.cues import Cue, find_cues

PLAIN_KINDS = ("succ", "pred", "add_letter", "remove_redundant", "fix_alphabet", "sort")
DRAWS = 20_000


def _read(path: Path) -> Rows:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if line]


def _letter_strings(data: Path) -> dict[str, Rows]:
    kinds = defaultdict(list)
    for *row, kind in _read(data / "letters" / "dev.tsv"):
        kinds[kind].append(row)
    return kinds


def _shuffled_outcome(row: list[str], rng: random.Random) -> tuple[bool, float]:
    alphabet = "".join(rng.sample(ascii_lowercase, 26))
    respelled = [term.translate(str.maketrans(ascii_lowercase, alphabet)) for term in row]
    (right,), (sure,) = outcomes(Solver(alphabet=" ".join(alphabet)), [respelled])
    return right, sure


def letters(data: Path) -> Table:
    """The strings of Webb et al., which were also used for tuning. Each equation gets its own shuffled alphabet."""
    kinds, rng = _letter_strings(data), random.Random(0)
    plain = [row for kind in PLAIN_KINDS for row in kinds[kind]]
    every = [row for rows in kinds.values() for row in rows]
    results = {
        f"All {len(kinds)} kinds": outcomes(Solver(), every),
        "All kinds, without spaces": outcomes(Solver(), [_unspaced(row) for row in every if _is_of_letters(row)]),
        "The six plain kinds": outcomes(Solver(), plain),
        "The six, with a shuffled alphabet": tuple(zip(*(_shuffled_outcome(row, rng) for row in plain), strict=True)),
    }
    yield "Strings", "Equations", "% right", "Calibration error"
    for name, (right, sure) in results.items():
        yield name, f"{len(right):,}", f"{100 * mean(right):.1f}", f"{calibration_error(right, sure):.2f}"


def _unspaced(row: list[str]) -> list[str]:
    return [term.replace(" ", "") for term in row]


def _is_of_letters(row: list[str]) -> bool:
    return all(len(symbol) == 1 and symbol.isalpha() for symbol in row[2].split())


def _drawn(relations: list[Rows]) -> Rows:
    """Equations of two pairs with the same relation."""
    rng = random.Random(0)
    return [[*first, *second] for first, second in (rng.sample(rng.choice(relations), 2) for _ in range(DRAWS))]


def _word_sets(data: Path) -> dict[str, Rows]:
    sets = {name: read_rows(data, name, "dev") for name in ("formal", "natural", "hard", "long", "kaveeta")}
    sets["Google"] = [row for name in ("Syntactic", "Semantic") for row in google(data)[name]]
    sets["BATS"] = [row for rows in bats(data).values() for row in rows]
    relations = defaultdict(list)
    for path in sorted((data / "pairs").iterdir()):
        for *pair, relation in _read(path):
            relations[path.stem, relation].append(pair)
    return sets | {"pairs": _drawn(list(relations.values()))}


def real_words(data: Path) -> Table:
    """How often real words have the cue of a series, how often the source then answers, and how often wrongly."""
    yield "Set", "Equations", "% with the cue", "% with names", "Answered", "Wrongly", "Seconds"
    for name, rows in _word_sets(data).items():
        equations = tuple((a, b.split("|")[0], c) for a, b, c, *_ in rows)
        cues = dict(find_cues(equations))
        shares = (100 * sum(bool(cue & one) for one in cues.values()) / len(rows) for cue in (Cue.SERIES, Cue.NAMES))
        asked = [index for index, cue in cues.items() if cue & (Cue.SERIES | Cue.NAMES)]
        start = time.process_time()
        pools = SeriesSource().propose([equations[index] for index in asked], [], 1)
        seconds = time.process_time() - start
        wrong = [pool[0].text not in rows[at][3].split("|") for at, pool in zip(asked, pools, strict=True) if pool]
        counts = (f"{len(wrong)}", f"{sum(wrong)}", f"{seconds:.2f}")
        yield name, f"{len(rows):,}", *(f"{share:.2f}" for share in shares), *counts


PARTS = (letters, real_words)
