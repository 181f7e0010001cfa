"""A cascade, compiled with the shipped rankers. They are plain JSON, so that solving need not import NumPy."""

from collections.abc import Mapping
from functools import cache

from quartum.base.evidence import Fitted, Layers, checked_layers
from quartum.base.sources import Kind
from quartum.form._native import Engine
from quartum.form.cascade import Cascade
from quartum.form.evidence import SEEN, RankerName, fitted_on, measured_names
from quartum.formats.manifest import SHIPPED, read_manifest

FOLDER = SHIPPED / "form"
KIND = "form ranker"
VERSION = 1

# As in native/form/pool.hpp.
KIND_BITS: dict[Kind, int] = {"guess": 0, "commutation": 1, "repetition": 2, "reduplication": 4, "mirror": 8}


def compile_cascade(cascade: Cascade, rankers: Mapping[RankerName, Fitted] | None = None) -> Engine:
    """With the shipped rankers, unless others are given."""
    names, fitted = {bit: kind for kind, bit in KIND_BITS.items()}, rankers or _shipped()
    weights = [_for_kernel(name, checked_layers(f"{name} ranker", fitted[name], fitted_on(name))) for name in SEEN]
    return Engine(cascade, weights, tuple(map(names.get, range(max(names) + 1))))


@cache
def _shipped() -> Mapping[RankerName, Fitted]:
    fitted: Mapping[RankerName, Fitted] = read_manifest(FOLDER, KIND, VERSION)["settings"]
    return fitted


def _for_kernel(ranker: RankerName, layers: Layers) -> Layers:
    """With a row of first weights for all that the kernel measures, in its order: zeros for what is not seen."""
    (weights, bias), *later = layers
    rows = dict(zip(SEEN[ranker], weights, strict=True))
    ordered = [rows.pop(name, [0.0] * len(bias)) for name in measured_names(ranker)]
    if rows:
        raise KeyError(f"the kernel does not measure {min(rows)!r}")
    return [(ordered, bias), *later]
