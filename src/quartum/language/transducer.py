"""A transducer pools which edits occur in which contexts, over all the cells of a language.

It rewrites a lemma one symbol at a time: it keeps, drops or adds a symbol, or stops. Two small networks pick the steps,
one working from each end of the word. Each *context* of a step, such as the last two symbols written, has a vector;
`native/language/contexts.cpp` lists them. The cell and each of its features scale and shift the sum of those vectors,
which is rectified and compared with a vector for each action. As features count apart, it can spell a cell that no
word has.
"""

import random
from collections.abc import Mapping
from typing import Any, NamedTuple

from numpy.typing import NDArray

from quartum.base.progress import Progress
from quartum.formats.strings import PackedStrings
from quartum.language._native import Network, Trainer, Transducer
from quartum.language.paradigms import Paradigms
from quartum.language.settings import SETTINGS

MOST_SYMBOLS = 400_000
"""In the forms that it trains on."""
FORMS_PER_WORD, FORMS_PER_CELL = 3, 10
"""In a full table most forms repeat what others teach, so this many for each word and each cell are enough."""
LEAST_EPOCHS, MOST_EPOCHS, EPOCHS_FOR_ONE_FORM = 5, 60, 600
"""Between the first two, the epochs fall with the square root of the table's size."""
LAST_PACE = 0.05
"""The rates of learning fall evenly to this share of themselves."""
_LESSONS_PER_REPORT = 1000
_SIDES = ("transducer.from_end", "transducer.from_start")


class Training(NamedTuple):
    """A *lesson* is one step of one form. The kernels read each value by its name."""

    least_forms: int
    """A context that fewer forms have gets no vector, as it would only single them out."""
    dropout: float
    """The share of a lesson's contexts that are left out, drawn anew each time."""
    context_rate: float = 0.15
    condition_rate: float = 0.1
    """For the vectors of cells and features."""
    output_rate: float = 0.05
    learned_probability: float = 0.98
    """A step this likely changes nothing, and rests for an epoch."""
    long_rest: int = 3
    """The epochs that it rests if it leaves a tenth as much doubt."""
    least_weight: float = 0.015
    """A context's vector is dropped in the end if the root mean square of its weights is less."""
    most_added: int = SETTINGS.most_added


def settings_for(forms: int) -> Training:
    """Few forms need more care not to overfit, and many would fill the memory with rare contexts."""
    least_forms = min(forms, 3 if forms >= 30 else 2) + forms // 5000
    return Training(least_forms, dropout=0.45 if forms <= 300 else 0.25)


def train(paradigms: Paradigms, progress: Progress) -> Transducer | None:
    """The transducer of a table, or None where most forms are unlike their lemmas, as when those are identifiers."""
    if not (rows := _sample(paradigms)):
        return None
    epochs = round(min(MOST_EPOCHS, max(LEAST_EPOCHS, EPOCHS_FOR_ONE_FORM / len(paradigms.form_rows) ** 0.5)))
    settings = settings_for(len(rows))
    networks = []
    for from_start in (False, True):
        trainer = Trainer(paradigms.table, rows, from_start, settings)
        if trainer.forms <= len(rows) / 2:
            return None
        total = epochs * trainer.lessons
        batch = min(_LESSONS_PER_REPORT, trainer.lessons)
        for done in range(0, total, batch):
            progress("Learning", from_start * 500 + 500 * done // total, 1000)
            trainer.train(min(batch, total - done), 1 - (1 - LAST_PACE) * done / total)
        networks.append(trainer.finish())
        del trainer  # It is large, so it goes before the next is made.
    progress("Learning", 1000, 1000)
    return Transducer(*networks)


def pack_transducer(transducer: Transducer) -> dict[str, NDArray[Any]]:
    arrays: dict[str, NDArray[Any]] = {}
    for side, network in zip(_SIDES, (transducer.from_end, transducer.from_start), strict=True):
        alphabet, arrays[f"{side}.keys"], arrays[f"{side}.codes"] = network.parts()
        arrays |= PackedStrings.pack([alphabet]).to_arrays(f"{side}.alphabet")
    return arrays


def unpack_transducer(arrays: Mapping[str, NDArray[Any]]) -> Transducer | None:
    """None if the arrays hold none. That of version 1 is of another kind, so its language learns a new one."""
    if f"{_SIDES[0]}.keys" not in arrays:
        return None
    networks = (
        Network(
            PackedStrings.from_arrays(arrays, f"{side}.alphabet")[0], arrays[f"{side}.keys"], arrays[f"{side}.codes"]
        )
        for side in _SIDES
    )
    return Transducer(*networks)


def _sample(paradigms: Paradigms) -> list[int]:
    """The rows to train on."""
    rows = list(range(len(paradigms.words), len(paradigms.rows)))
    symbols = 1 + sum(map(len, paradigms.symbols[len(paradigms.words) :]))
    enough = FORMS_PER_WORD * len(paradigms.words) + FORMS_PER_CELL * len(paradigms.cells)
    count = min(enough, len(rows) * MOST_SYMBOLS // symbols)
    return rows if len(rows) <= count else sorted(random.Random(0).sample(rows, count))
