"""What a text teaches beyond a table, and its arrays in a stored language."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from quartum.analysis.arrays import Ints
from quartum.analysis.context import Context, Weights
from quartum.analysis.lexicon import Lexicon
from quartum.base.arrays import numbered
from quartum.base.ranking import Ranker
from quartum.formats.conllu import Token
from quartum.formats.strings import PackedStrings
from quartum.language.model import Arrays

_LAYERS = ("inner", "outer")


@dataclass(frozen=True)
class Usage:
    lexicon: Lexicon
    times: Ints
    """How often the text has each of the lexicon's rows. One that only a table gave has 0."""
    evidence: list[str]
    ranker: Ranker
    context: Context

    def to_arrays(self) -> Arrays:
        tokens, strings = numbered(part for token in self.lexicon.tokens for part in token)
        arrays = {
            **PackedStrings.pack(strings).to_arrays("strings"),
            "tokens": tokens.astype(np.uint32).reshape(-1, len(Token._fields)),
            "times": self.times,
            **PackedStrings.pack(self.evidence).to_arrays("evidence"),
            **PackedStrings.pack(self.context.clues).to_arrays("clues"),
            **{f"context.{name}": weights for name, weights in self.context.weights._asdict().items()},
        }
        for name, (weights, bias) in zip(_LAYERS, self.ranker.layers, strict=True):
            arrays |= {f"ranker.{name}": weights, f"ranker.{name}_bias": bias}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        """KeyError, IndexError or ValueError if they do not fit together."""
        strings, evidence, clues = (
            list(PackedStrings.from_arrays(arrays, name)) for name in ("strings", "evidence", "clues")
        )
        lexicon = Lexicon(list(map(Token._make, np.array(strings, object)[arrays["tokens"]].tolist())))
        weights = Weights(*(np.asarray(arrays[f"context.{name}"]) for name in Weights._fields))
        fit_the_tags = [part.shape for part in weights] == Weights.shapes(len(clues), *lexicon.tags.features.shape)
        if not fit_the_tags or arrays["times"].shape != lexicon.tag.shape:
            raise ValueError("its weights do not fit its words")
        ranker = Ranker(
            [(np.asarray(arrays[f"ranker.{name}"]), np.asarray(arrays[f"ranker.{name}_bias"])) for name in _LAYERS]
        )
        context = Context({clue: number for number, clue in enumerate(clues, 1)}, lexicon.tags.features, weights)
        return cls(lexicon, np.asarray(arrays["times"]), evidence, ranker, context)
