"""Several sources' opinions of the same candidates, pooled into one.

The ranker is not told which source said what, only how sure each is. So it serves any set of sources.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from quartum.base.ranking import Floats, Ranker
from quartum.base.sources import Pool
from quartum.formats.manifest import SHIPPED, read_manifest

FOLDER = SHIPPED / "pooling"
KIND = "pooling ranker"
VERSION = 1

# A source is as sure as its likeliest candidate is likely.
_PROBABILITIES = ("prior", "by the surest source", "by the least sure source", "highest", "lowest")
EVIDENCE = (
    *_PROBABILITIES,
    *(f"log of {name}" for name in _PROBABILITIES),
    "confidence of the surest source",
    "confidence of the least sure source",
)
_LEAST_PROBABILITY = 1e-3


def pool_opinions(priors: Pool, opinions: Sequence[Pool]) -> Pool:
    """Every candidate with its pooled probability, and the reason of the source that favours it most."""
    candidates, evidence = measure_opinions(priors, opinions)
    probabilities = _ranker().probabilities(evidence, [len(candidates)]).tolist()
    return [replace(one, probability=pooled) for one, pooled in zip(candidates, probabilities, strict=True)]


def measure_opinions(priors: Pool, opinions: Sequence[Pool]) -> tuple[Pool, Floats]:
    """The candidates of all the opinions, and for each a row of `EVIDENCE`."""
    least_likely_first = sorted((one for opinion in opinions for one in opinion), key=lambda one: one.probability)
    candidates = {one.text: one for one in least_likely_first}

    def probabilities_in(pool: Pool) -> list[float]:
        known = {one.text: one.probability for one in pool}
        return [known.get(text, 0.0) for text in candidates]

    by_source = np.array(sorted(map(probabilities_in, opinions), key=max))
    least_sure, surest = by_source[0], by_source[-1]
    measured = {
        "prior": np.array(probabilities_in(priors)),
        "by the surest source": surest,
        "by the least sure source": least_sure,
        "highest": by_source.max(axis=0),
        "lowest": by_source.min(axis=0),
    }
    measured |= {f"log of {name}": np.log(values + _LEAST_PROBABILITY) for name, values in measured.items()}
    measured["confidence of the surest source"] = np.full(len(candidates), surest.max())
    measured["confidence of the least sure source"] = np.full(len(candidates), least_sure.max())
    return list(candidates.values()), np.array([measured[name] for name in EVIDENCE], np.float32).T


@cache
def _ranker() -> Ranker:
    return Ranker.load(KIND, read_manifest(FOLDER, KIND, VERSION)["settings"], EVIDENCE)
