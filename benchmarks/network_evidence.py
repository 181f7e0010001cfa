"""Would the default solver gain by asking the network when it is unsure?

Where the default's confidence is below a threshold, its candidates and the network's are ranked by the geometric mean
of the two probabilities. This reads the dev files, as it decides a matter of design.
"""

from functools import partial
from pathlib import Path

from benchmarks.report import Table
from benchmarks.scoring import Rows, outcomes, read_rows
from benchmarks.timing import seconds
from quartum import Network, Solver
from quartum.base.sources import Pool
from quartum.form.source import FormSource
from quartum.network.source import NetworkSource
from quartum.solving.weighing import PROPOSALS, weigh

THRESHOLDS = (0.1, 0.5)
FLOOR = 0.01  # The probability granted to a candidate that one of the two did not propose.


def evidence(data: Path) -> Table:
    yield "Set", "Asked below", "% asked", "Default alone", "With the network", "Times as slow"
    for name in ("formal", "hard", "long", "natural"):
        for cells in _try_thresholds(read_rows(data, name, "dev")):
            yield name, *cells


def _try_thresholds(rows: Rows) -> Table:
    default, network = Solver(), NetworkSource(Network.load())
    equations = [(a, b, c) for a, b, c, _ in rows]
    alone, confidences = outcomes(default, rows)
    (usual,) = seconds(partial(default.solve_many, equations), runs=3)
    for threshold in THRESHOLDS:
        unsure = [n for n, confidence in enumerate(confidences) if 0 < confidence < threshold]
        asked = [equations[n] for n in unsure]
        joined = alone.copy()
        opinions = ([one.pool for one in weigh([source], asked, PROPOSALS)] for source in (FormSource(), network))
        for n, *pools in zip(unsure, *opinions, strict=True):
            joined[n] = _likeliest(pools) == rows[n][3]
        (added,) = seconds(partial(weigh, [network], asked, 1))
        shares = (f"{100 * count / len(rows):.1f}" for count in (len(unsure), sum(alone), sum(joined)))
        yield str(threshold), *shares, f"{1 + added / usual:.0f}"


def _likeliest(pools: list[Pool]) -> str:
    first, second = ({one.text: one.probability for one in pool} for pool in pools)
    return max(first | second, key=lambda text: (FLOOR + first.get(text, 0)) * (FLOOR + second.get(text, 0)))
