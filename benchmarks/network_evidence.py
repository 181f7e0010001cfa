"""Would the default solver gain by asking the network when it is unsure?

Where the default's confidence is below a threshold, its candidates and the network's are ranked by the geometric mean
of the two probabilities. This reads the dev files, as it decides a matter of design.
"""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks.network_sets import Rows, Table, are_right, read_set
from quartum.form.source import FormSource
from quartum.network.source import NetworkSource
from quartum.solver import Solver, gather
from quartum.sources import Candidate

THRESHOLDS = (0.5, 0.7, 0.9)
FLOOR = 0.01  # The probability granted to a candidate that one of the two did not propose.


def evidence(data: Path) -> list[Table]:
    default, sources = Solver(), [FormSource(), NetworkSource()]
    table = [["Set", "Asked below", "Share asked", "Default alone", "With the network", "Times as slow"]]
    for name in ("formal", "hard", "long", "natural", "kaveeta"):
        rows = [row for part in read_set(data, name, "dev") for row in part]
        table += [[name, *cells] for cells in _try_thresholds(default, sources, rows)]
    return [table]


def _try_thresholds(default: Solver, sources: list, rows: Rows) -> Table:
    equations = [(a, b, c) for a, b, c, _ in rows]
    answers, alone = default.solve_many(equations), are_right(default, rows)
    seconds = median(_cpu_seconds(default.solve_many, equations) for _ in range(3))
    table = []
    for threshold in THRESHOLDS:
        unsure = [n for n, answer in enumerate(answers) if answer and answer.confidence < threshold]
        asked = [equations[n] for n in unsure]
        joined = alone.copy()
        for n, pool in zip(unsure, gather(sources, asked), strict=True):
            joined[n] = max(pool, key=_joint_odds).text == rows[n][3]
        added = _cpu_seconds(lambda some: sources[1].propose(some, 1), asked)
        shares = (f"{100 * count / len(rows):.2f}" for count in (len(unsure), sum(alone), sum(joined)))
        table.append([str(threshold), *shares, f"{1 + added / seconds:.1f}"])
    return table


def _joint_odds(candidate: Candidate) -> float:
    return (FLOOR + candidate.evidence.get("form", 0)) * (FLOOR + candidate.evidence.get("network", 0))


def _cpu_seconds(work: Callable[[list], object], equations: list) -> float:
    start = time.process_time()
    work(equations)
    return time.process_time() - start
