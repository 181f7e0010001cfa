"""The matrices of one equation, stage by stage."""

import unicodedata
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from quartum.formats.text import PathName
from quartum.network.stages import NamedMatrix, Stages
from quartum.plots.canvas import picture, printable
from quartum.text.symbols import visible

INCHES_PER_SYMBOL, SMALLEST_PANEL, LARGEST_PANEL = 0.11, 2.9, 9.0
LONGEST_TITLE_TERM = 30


def plot_matrices(stages: Stages, path: PathName) -> None:
    """A column for each stage: AB and then BD above, AC and then CD below."""
    longest = max(1, *(len(axis) for matrix in stages.matrices for axis in (matrix.rows, matrix.columns)))
    side = min(max(INCHES_PER_SYMBOL * longest, SMALLEST_PANEL), LARGEST_PANEL)
    points = min(11, 0.8 * 72 * side / longest)
    terms = (*stages.equation, "?" if stages.answer is None else stages.answer)
    title = "    ".join(f"{name} = {_shortened(term)}" for name, term in zip("ABCD", terms, strict=True))
    labels = [_label(symbol) for matrix in stages.matrices for symbol in (*matrix.rows, *matrix.columns)]
    columns = len(stages.matrices) // 2
    with picture(path, (columns * (side + 0.4) + 0.6, 2 * side + 1.9), [title, *labels]) as figure:
        panels = figure.subplots(2, columns)
        images = [_draw(panel, matrix, points) for panel, matrix in zip(panels.T.flat, stages.matrices, strict=True)]
        figure.colorbar(images[0], ax=panels, shrink=0.5, aspect=30, pad=0.015)
        figure.suptitle(title, fontsize=4 * side)
        figure.supxlabel(stages.note, fontsize=3 * side, color="0.35")


def _draw(panel: Axes, matrix: NamedMatrix, points: float) -> AxesImage:
    """Axes are in symbols at every stage, so each letter stands beside the cells that it covers."""
    height, width = max(len(matrix.rows), 1), max(len(matrix.columns), 1)
    values = matrix.values if matrix.values.size else [[0.0]]
    image = panel.imshow(
        values, cmap="Blues", vmin=0, vmax=1, extent=(0, width, height, 0), aspect="auto", interpolation="nearest"
    )
    panel.set_title(f"{matrix.name}, {matrix.stage}")
    panel.xaxis.tick_top()
    for axis, symbols in ((panel.xaxis, matrix.columns), (panel.yaxis, matrix.rows)):
        axis.set_ticks([place + 0.5 for place in range(len(symbols))], list(map(_label, symbols)), fontsize=points)
    panel.tick_params(length=0)
    panel.tick_params("x", labelrotation=90 if _has_words(matrix.columns) else 0)
    return image


def _has_words(symbols: Sequence[str]) -> bool:
    return any(len(symbol) > 2 for symbol in symbols)


def _label(symbol: str) -> str:
    """A symbol as it can be seen alone."""
    if len(symbol) != 1:
        return _shortened(symbol)
    symbol = visible(symbol)
    category = unicodedata.category(symbol)
    if category == "Cf":
        return f"{ord(symbol):X}"
    return "␣" if category == "Zs" else f"◌{symbol}" if category.startswith("M") else printable(symbol)


def _shortened(term: str) -> str:
    return printable(term if len(term) <= LONGEST_TITLE_TERM else f"{term[: LONGEST_TITLE_TERM - 1]}…")
