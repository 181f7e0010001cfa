"""The compiled solver with its shipped weights. They are plain JSON, so that solving need not import NumPy."""

from functools import cache

from quartum.base.sources import Kind
from quartum.form._native import Engine
from quartum.formats.manifest import SHIPPED, read_manifest

KIND = "form ranker"
FORMAT = 1

# As in native/form/pool.hpp.
KIND_BITS: dict[Kind, int] = {"guess": 0, "commutation": 1, "repetition": 2, "reduplication": 4, "mirror": 8}


@cache
def engine() -> Engine:
    weights = read_manifest(SHIPPED / "form", KIND, FORMAT)["settings"]
    names = {bit: kind for kind, bit in KIND_BITS.items()}
    return Engine(weights["gate"], weights["exact"], weights["guess"], tuple(map(names.get, range(max(names) + 1))))
