"""Which evidence speaks for a candidate, in a sentence."""

from collections.abc import Iterator

import numpy as np

from quartum.meaning.batch import Batch
from quartum.meaning.options import Options
from quartum.meaning.rules import RECURRING
from quartum.meaning.space import Floats

_NEAR_COSINE = 0.35
_LEAST_PRIOR = 0.02
_FITS = {hundredths: f"it has a cosine of {hundredths / 100:.2f} with " for hundredths in range(-101, 102)}


def explain(batch: Batch, options: Options, cosines: Floats) -> Iterator[str]:
    """For each option, from its cosine with B - A + C, which is 0 where a word is unknown."""
    space, rules = batch.space, batch.affixes.rules
    offsets = options.spread([f'"{b}" - "{a}" + "{c}"' for a, b, c in (one.typed for one in batch.questions)])
    is_allowed = options.priors >= _LEAST_PRIOR
    is_favourite = is_allowed & (np.diff(options.owners, prepend=-1) > 0)  # The method's own answer comes first.
    columns = (
        cosines,
        np.rint(100 * cosines).astype(int),
        options.rows,
        options.derived.rules,
        rules.pairs[options.derived.rules],
        options.copies,
    )
    for offset, favourite, allowed, cosine, hundredths, row, rule, pairs, copies in zip(
        offsets, *(column.tolist() for column in (is_favourite, is_allowed, *columns)), strict=True
    ):
        fit = _FITS[hundredths] + offset
        if favourite:
            if cosine >= _NEAR_COSINE:
                yield f"By form and meaning: it is the likeliest spelling, and {fit}."
            elif row >= 0:
                yield "By form and frequency: it is the likeliest spelling, and a known word."
            else:
                yield "By form: it is the likeliest spelling, though not a known word."
        elif cosine >= _NEAR_COSINE:
            yield f"By meaning: {fit}."
        elif pairs >= RECURRING:
            example = " : ".join(map(space.spelling, rules.examples[rule].tolist()))
            yield f'By frequency: {pairs:,} pairs of known words change in this way, such as "{example}".'
        elif copies:
            yield "By form: it repeats, doubles or mirrors as the other pair does."
        elif row < 0:
            yield "By form: it is a possible spelling, though not a known word."
        elif allowed:
            place = f", number {row + 1:,} of the vectors" if space.is_ordered else ""
            yield f"By frequency: form allows it, and it is a known word{place}."
        else:
            yield f"By meaning, faintly: {fit if cosine else 'it is a known word, but not all three terms are'}."
