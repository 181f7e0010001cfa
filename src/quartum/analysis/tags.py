"""What an analysis says besides its lemma, and which of those agree with what a text gives."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from quartum.analysis.arrays import NONE, Flags
from quartum.analysis.spelling import Casing, casing_of
from quartum.base.arrays import numbered
from quartum.base.errors import QuartumError
from quartum.formats.conllu import Token
from quartum.language.features import cell_features, cell_key
from quartum.language.paradigms import MAX_CELLS

MOST_FEATURES = 160
"""Only so many of the commonest are weighed one by one."""

# UniMorph's names for each part of speech of Universal Dependencies.
_UNIMORPH = {
    "ADJ": {"adj", "v.ptcp"},
    "ADP": {"adp"},
    "ADV": {"adv"},
    "AUX": {"aux", "v", "v.ptcp", "v.msdr", "v.cvb"},
    "CCONJ": {"conj"},
    "DET": {"det", "art", "pro"},
    "INTJ": {"intj"},
    "NOUN": {"n", "v.msdr"},
    "NUM": {"num"},
    "PART": {"part"},
    "PRON": {"pro", "det"},
    "PROPN": {"propn", "n"},
    "PUNCT": set(),
    "SCONJ": {"conj", "comp"},
    "SYM": set(),
    "VERB": {"v", "v.ptcp", "v.msdr", "v.cvb"},
}
_PARTS_OF_SPEECH = set().union(*_UNIMORPH.values())


class Tag(NamedTuple):
    upos: str
    features: str
    casing: Casing
    """The lemma's. As part of the tag, it is predicted with the part of speech that it depends on."""

    @classmethod
    def of(cls, token: Token) -> Self:
        return cls(token.upos, token.features, casing_of(token.lemma))

    def key(self) -> tuple[str, str, Casing]:
        """The same however the features are ordered or written."""
        return self.upos.upper(), cell_key(self.features.replace("|", ";")), self.casing


@lru_cache(maxsize=1 << 16)
def features_in(bundle: str) -> frozenset[str]:
    """The single features of UD's `Case=Nom|Number=Sing`, UniMorph's `N;NOM;SG` or a table's heading."""
    return frozenset(cell_features(cell_key(bundle.replace("|", ";"))))


class Tags:
    """Tags with the same features have one number, and are written as the first of them was."""

    def __init__(self, tags: Iterable[Tag]) -> None:
        self.all: list[Tag] = []
        self._numbers: dict[tuple[str, str, Casing], int] = {}
        spellings: dict[str, str] = {}
        for tag in tags:
            if (key := tag.key()) not in self._numbers:
                self._numbers[key] = len(self.all)
                self.all.append(tag._replace(features=spellings.setdefault(key[1], tag.features)))
            if len(spellings) > MAX_CELLS + 1:  # One is for no features.
                raise QuartumError(f"there are over {MAX_CELLS:,} different sets of features. Check their column.")
        self.casings = np.array([tag.casing for tag in self.all], np.int64)
        self.bundles = numbered(tag.features for tag in self.all)[0]
        """The same number for tags with the same features."""
        self._having: dict[str, list[int]] = defaultdict(list)
        for number, tag in enumerate(self.all):
            for feature in features_in(tag.features):
                self._having[feature].append(number)
        self._sizes = np.array([len(features_in(tag.features)) for tag in self.all])
        self._own_upos = {tag.upos.upper() for tag in self.all}
        self._of_upos: dict[str, Flags] = {}
        parts = [sorted({tag.upos, f"casing {tag.casing}", *features_in(tag.features)} - {""}) for tag in self.all]
        common = [name for name, _ in Counter(name for names in parts for name in names).most_common(MOST_FEATURES)]
        self.features = np.array([[name in names for name in common] for names in map(set, parts)], np.float32)
        """A row for each tag, and a column for each common feature."""

    def __len__(self) -> int:
        return len(self.all)

    def number(self, tag: Tag) -> int:
        return self._numbers.get(tag.key(), NONE)

    def agreeing(self, upos: str, features: str) -> Flags:
        """The tags that may be of this part of speech and, of those, come nearest to these features."""
        upos = upos.upper()
        if upos not in _UNIMORPH and upos not in self._own_upos:
            upos = ""
        if upos not in self._of_upos:
            self._of_upos[upos] = np.array([not upos or _may_be(upos, tag) for tag in self.all])
        agrees = self._of_upos[upos]
        given = [self._having[feature] for feature in features_in(features) if feature in self._having]
        if not given or not agrees.any():
            return agrees
        shared = np.bincount(np.concatenate(given), minlength=len(self))
        distances = 100 * (len(given) - shared) + (self._sizes - shared)
        return np.asarray(agrees & (distances == distances[agrees].min()))


def _may_be(upos: str, tag: Tag) -> bool:
    if tag.upos:
        return upos == tag.upos.upper()
    named = features_in(tag.features) & _PARTS_OF_SPEECH
    return not named or bool(named & _UNIMORPH.get(upos, named))
