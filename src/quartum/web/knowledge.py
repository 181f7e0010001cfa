"""What the server was started with. No request can name a file, so all of it is loaded here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from quartum import Index, Language, Network, Solver, Vectors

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
