"""Words on a plane."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from quartum.formats.text import PathName
from quartum.plots.canvas import picture, printable

_FONT_SIZE = 10
_LONGEST_LABEL = 40


def plot_map(path: PathName, words: Sequence[str], points: NDArray[np.float64], *, chosen: int) -> None:
    """The first `chosen` words stand out from the rest."""
    labels = [printable(word if len(word) <= _LONGEST_LABEL else word[:_LONGEST_LABEL] + "…") for word in words]
    side = float(np.clip(1.2 * len(words) ** 0.5, 6, 24))
    colours = ["#1f4e79"] * chosen + ["#777777"] * (len(words) - chosen)
    with picture(path, (side, side), labels) as figure:
        axes = figure.add_subplot(aspect="equal", xticks=[], yticks=[], frame_on=False)
        middle, reach = (points.min(axis=0) + points.max(axis=0)) / 2, 0.62 * np.ptp(points, axis=0).max() or 1
        axes.set(xlim=(middle[0] - reach, middle[0] + reach), ylim=(middle[1] - reach, middle[1] + reach))
        axes.scatter(points[:, 0], points[:, 1], s=14, c=colours)
        offsets = _label_offsets(labels, points * (72 * side / (2 * reach)))
        for label, point, offset, colour in zip(labels, points, offsets, colours, strict=True):
            line = {"arrowstyle": "-", "color": "#bbbbbb", "linewidth": 0.5} if abs(offset[1]) > _FONT_SIZE else None
            axes.annotate(
                label,
                tuple(point),
                offset,
                textcoords="offset points",
                ha="center",
                va="center",
                size=_FONT_SIZE,
                color=colour,
                arrowprops=line,
            )


def _label_offsets(labels: Sequence[str], points: NDArray[np.float64]) -> list[tuple[float, float]]:
    """For each label in turn, the nearest place around its point that covers least. All is in printer's points."""
    centres, halves = list(points), [np.full(2, 2.0)] * len(points)
    offsets = []
    for label, point in zip(labels, points, strict=True):
        half = np.array([0.31 * _FONT_SIZE * len(label), 0.55 * _FONT_SIZE])
        rows = (0, 1, -1, 2, -2, 3, -3, 4, -4)
        places = np.array([(column, row) for row in rows for column in (0, 1, -1) if column or row]) * (half + 4)
        overlaps = np.maximum(half + halves - np.abs((point + places)[:, None] - centres), 0).prod(axis=2).sum(axis=1)
        x, y = places[overlaps.argmin()].tolist()
        offsets.append((x, y))
        centres.append(point + np.array([x, y]))
        halves.append(half)
    return offsets
