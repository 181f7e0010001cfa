"""Where `?` or `*` is part of the spelling, and no mark of doubt."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from quartum.language.features import cell_features, cell_key

LEAST_FORMS, USUAL_SHARE = 3, 0.8
SHARE_WITH_STOPS = 0.02

_GLOTTAL_STOP = re.compile(r"\w\?\w")


def marks_as_letters(lemmas: Sequence[str], forms: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """For each cell of `forms`, the marks that nearly all forms with one of its features have, as questions have `?`.

    Every cell gets `?` if it stands inside some of the words, as it does for a glottal stop.
    """
    texts = [*lemmas, *(form for own in forms.values() for form in own)]
    has_stops = sum(bool(_GLOTTAL_STOP.search(text)) for text in texts) > SHARE_WITH_STOPS * len(texts)
    features = {cell: [cell, *cell_features(cell_key(cell))] for cell in forms}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for cell, own in forms.items():
        marked = {mark: sum(mark in form for form in own) for mark in ("", "*", "?")}
        for feature in set(features[cell]):
            counts[feature].update(marked)

    def is_usual(mark: str, feature: str) -> bool:
        return counts[feature][mark] >= max(LEAST_FORMS, USUAL_SHARE * counts[feature][""])

    usual = {cell: [mark for mark in "*?" if any(is_usual(mark, one) for one in features[cell])] for cell in forms}
    return {cell: "".join(marks) + "?" * has_stops for cell, marks in usual.items()}
