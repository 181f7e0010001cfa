"""The matrices of one equation at each stage, with their symbols, for pictures."""

from dataclasses import dataclass

from quartum.base.errors import QuartumError
from quartum.formats.text import PathName
from quartum.network.dense import Dense
from quartum.network.limits import LONGEST_TERM
from quartum.network.matrices import Floats, alignment_matrix, resample
from quartum.network.model import Network, predict
from quartum.network.source import NetworkSource
from quartum.text.symbols import from_symbols, to_symbols
from quartum.text.units import Spelled, Term, Unit, check_unit


@dataclass(frozen=True, eq=False)
class NamedMatrix:
    stage: str
    """One of raw, re-sampled, filtered and predicted."""
    name: str
    """The terms of its rows and of its columns, such as AB."""
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    """The symbols along each axis. They share it evenly, also where re-sampling has changed the number of cells."""
    values: Floats


@dataclass(frozen=True)
class Stages:
    equation: tuple[str, ...]
    answer: str | None
    matrices: tuple[NamedMatrix, ...]
    """AB and AC at each of three stages, and then BD and CD if there is an answer."""
    note: str
    """A sentence on how they were made."""


def matrix_stages(
    a: Term,
    b: Term,
    c: Term,
    *,
    model: Network | PathName | None = None,
    unit: Unit = "character",
    separator: str = " ",
) -> Stages:
    """The raw, re-sampled, filtered and predicted matrices of `A : B :: C : ?`."""
    check_unit(unit, separator)
    spelled = Spelled.of((a, b, c), unit, separator)
    first, second, third = map(to_symbols, spelled.terms)
    terms = {"A": first, "B": second, "C": third}
    if (longest := max(map(len, terms.values()))) > LONGEST_TERM:
        raise QuartumError(f"a term has {longest:,} symbols, and the network takes {LONGEST_TERM}. Shorten it.")
    source = NetworkSource(model)
    design = source.network.design
    dense = design if isinstance(design, Dense) else Dense()

    raw = {name: alignment_matrix(first, terms[name[1]]) for name in ("AB", "AC")}
    resampled = {name: resample(matrix, dense.size, resampler=dense.resampler) for name, matrix in raw.items()}
    stages = {"raw": raw, "re-sampled": resampled, "filtered": {n: dense.filtered(m) for n, m in resampled.items()}}
    answer = None
    if pool := source.propose([(first, second, third)], [[]], 1)[0]:
        answer, terms["D"] = spelled.text(pool[0].text), to_symbols(pool[0].text)
        both = next(predict(source.network, [(first, second, third)])).cells()
        stages["predicted"] = {"BD": both[: len(second)], "CD": both[len(second) :]}

    axes = {name: tuple(spelled.text(from_symbols(symbol)) for symbol in term) for name, term in terms.items()}
    matrices = tuple(
        NamedMatrix(stage, name, axes[name[0]], axes[name[1]], values)
        for stage, named in stages.items()
        for name, values in named.items()
    )
    note = f"Re-sampled to {dense.size} × {dense.size} by {dense.resampler}; filters: {dense.filters}."
    if design is not dense:
        note += " That is what the paper's network reads; this one predicts from the raw matrices."
    return Stages(tuple(map(spelled.text, spelled.terms)), answer, matrices, note)
