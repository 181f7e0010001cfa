"""What the ranker sees of each way in which a form could be a mistake. After a change here, run `recipes/audit.py`."""

from typing import NamedTuple

import numpy as np

from quartum.base.ranking import Floats
from quartum.language.audit.opinions import KEPT_MEASURES
from quartum.language.audit.typos import Typo

MOST_COUNTED = 100
"""The ranker was fitted on few larger values, so any larger one counts as this."""


class Standing(NamedTuple):
    """How expected a form is, and how often its word, its cell and the table hold something unexpected."""

    first_chance: float
    first_surprisal: float
    chance: float
    surprisal: float
    first_rival_chance: float
    rival_chance: float
    is_distrusted: bool
    fellows: int
    length: int
    lemma_length: int
    has_spaces: bool
    likeness_to_word: float
    word_forms: int
    word_unexpected: int
    word_unexpected_share: float
    word_far_off: int
    """The word's other forms that are more than one edit from anything expected."""
    cell_forms: int
    cell_unexpected_share: float
    table_unexpected_share: float


class Remedy(NamedTuple):
    """How expected the suggestion is."""

    is_typo: bool
    suggestion_first_chance: float
    suggestion_chance: float
    suggestion_surprisal: float


class Move(NamedTuple):
    """How well a form would stand in another place, its home."""

    is_swap: bool = False
    is_shift: bool = False
    is_paste: bool = False
    rows_apart: int = 0
    columns_apart: int = 0
    run: int = 0
    repeats: int = 0
    chance_at_home: float = 0
    surprisal_at_home: float = 0
    fellows_at_home: int = 0
    likeness_at_home: float = 0
    home_is_gap: bool = False
    home_has_same: bool = False
    home_is_distrusted: bool = False
    occupant_chance: float = 0
    """That of the form that stands in the home now."""
    occupant_first_chance: float = 0
    source_chance: float = 0
    """That of the form that would come here in exchange."""
    source_fellows_here: int = 0
    source_fellows_there: int = 0
    gain: float = 0
    source_gain: float = 0
    pairs_alike: int = 0
    pairs_opposite: int = 0


_OF_MEASURES = [f"{whose}.{name}" for whose in ("form", "form less correction") for name in KEPT_MEASURES]
EVIDENCE = (*Standing._fields, *Typo._fields, *_OF_MEASURES, *Remedy._fields, *Move._fields)


def scaled(evidence: Floats) -> Floats:
    """The evidence as the ranker takes it: logarithms that keep their sign."""
    values: Floats = np.sign(evidence) * np.log1p(np.minimum(np.abs(evidence), MOST_COUNTED))
    return values
