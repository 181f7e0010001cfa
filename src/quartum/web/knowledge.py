"""What the server was started with. No request can name a file, so all of it is loaded here."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from quartum import Index, Language, Network, Solver, Vectors
from quartum.text.folding import fold

Method = Literal["auto", "form", "lepage", "network", "vectors", "language"]

CANDIDATES = 6
CLUSTER_WORDS = 20_000  # The commonest of the vectors' words: enough for morphology, and quick.


@dataclass
class Knowledge:
    language: Language | None = None
    given_vectors: Vectors | None = None
    given_network: Network | None = None
    given_words: Sequence[str] | None = None
    index: Index | None = None

    @cached_property
    def vectors(self) -> Vectors:
        return self.given_vectors or Vectors.load("en")

    @cached_property
    def network(self) -> Network:
        return self.given_network or Network.load()

    @cached_property
    def words(self) -> Sequence[str]:
        return self.given_words or self.vectors.words[:CLUSTER_WORDS]

    def as_listed(self, typed: str) -> str:
        """A word as `words` would spell it: as typed, or else in its commonest letter case."""
        word = unicodedata.normalize("NFC", typed.strip())
        if spellings := self._spellings.get(fold(word)):
            return word if word in spellings else spellings[0]
        has_capitals = any(listed != listed.lower() for listed in self.words)
        return word if has_capitals else fold(word)

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for word in self.words:
            spellings.setdefault(fold(word), []).append(word)
        return spellings

    @cached_property
    def solvers(self) -> dict[Method, Solver]:
        solvers: dict[Method, Solver] = {
            "auto": Solver(top=CANDIDATES),
            "form": Solver(top=CANDIDATES, method="form"),
            "lepage": Solver(top=CANDIDATES, method="lepage"),
            "network": Solver(top=CANDIDATES, method="network", model=self.network),
            "vectors": Solver(top=CANDIDATES, vectors=self.vectors),
        }
        if self.language is not None:
            solvers["language"] = Solver(top=CANDIDATES, vectors=self.given_vectors, language=self.language)
        return solvers

    @property
    def default_method(self) -> Method:
        """As `quartum solve` would answer with the same options."""
        return "language" if self.language is not None else "auto" if self.given_vectors is None else "vectors"
