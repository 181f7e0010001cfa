"""Whether a tag suits the forms that a word already has.

A gender is the same in all of a word's forms, and so says much; a case says little. Which features are like which is
counted, not told.
"""

import numpy as np
from scipy.sparse import csr_array

from quartum.analysis.arrays import Floats, Ints
from quartum.analysis.lexicon import Lexicon

_LEAST = 1e-4


class Kinship:
    def __init__(self, lexicon: Lexicon, lemma: Ints, tag: Ints) -> None:
        self._features, size = lexicon.tags.features, len(lexicon.lemmas) + 1
        # Only the lemmas among the examples get a row. The last is for all others.
        lemmas, rows = np.unique(lemma, return_inverse=True)
        self._rows = np.full(size, len(lemmas))
        self._rows[lemmas] = np.arange(len(lemmas))
        cells = csr_array((np.ones(len(tag), np.float32), (rows, tag)), (len(lemmas), len(lexicon.tags)))
        having, forms = cells @ self._features, np.bincount(rows)[:, None].astype(np.float32)
        lacking, others = forms - having, np.maximum(forms - 1, 1)

        # The chance that a form has each feature: anyhow, if another of its word's has it, and if another lacks it.
        anyhow, has_others = (having.sum(0) + 1) / (len(tag) + 2), forms[:, 0] > 1
        if_shared = ((having * (having - 1) / others).sum(0) + anyhow) / (having[has_others].sum(0) + 1)
        if_lacked = ((having * lacking / others).sum(0) + anyhow) / (lacking[has_others].sum(0) + 1)
        shares = np.vstack([having / forms, anyhow])
        expected = (shares * if_shared + (1 - shares) * if_lacked).clip(_LEAST, 1 - _LEAST)
        odds_of_lacking = np.log((1 - expected) / (1 - anyhow))
        self._of_having = np.log(expected / anyhow) - odds_of_lacking
        self._of_lacking_all = odds_of_lacking.sum(1)

    def log_odds(self, lemmas: Ints, tags: Ints) -> Floats:
        """How much likelier than any word each lemma is to have a form with its tag."""
        rows = self._rows[lemmas]
        odds: Floats = np.einsum("ij,ij->i", self._features[tags], self._of_having[rows]) + self._of_lacking_all[rows]
        return odds
