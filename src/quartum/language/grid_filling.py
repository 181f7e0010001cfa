"""The guesses for a table's gaps, by place."""

from quartum.base.progress import Progress, silent
from quartum.language.entries import Inflection
from quartum.language.filling import fill
from quartum.language.grid import Grid, Place
from quartum.language.model import Language


def guess_gaps(grid: Grid, language: Language | None = None, progress: Progress = silent) -> dict[Place, Inflection]:
    """What `fill` gives for each gap where something supports a form."""
    found = zip(grid.entries, fill(grid.entries, language=language, progress=progress), strict=True)
    return {place: guess for entry, guess in found if guess and (place := grid.place(entry)) in grid.gaps and place}
