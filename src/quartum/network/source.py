"""The network as a source of candidates for the solver."""

from collections.abc import Sequence
from itertools import islice

from quartum.base.sources import Candidate, Equation, Kind, Pool, Source
from quartum.formats.text import PathName
from quartum.network.confidence import RIVALS, Calibration
from quartum.network.decoders import DECODERS, obeys_count_rule
from quartum.network.limits import LONGEST_TERM
from quartum.network.model import Network, predict
from quartum.network.prediction import Prediction
from quartum.text.spelling import well_formed
from quartum.text.symbols import from_symbols, to_symbols

NEGLIGIBLE = 0.01
REASONS = {
    "lattice": "The network scored the paths through the lattice of well-formed candidates.",
    "assignment": "The symbols that the count rule leaves were placed where they best fit the network's matrices.",
    "greedy": "The symbols that the count rule leaves were placed from left to right by the network's matrices.",
}


class NetworkSource(Source):
    """`model` is a folder, a loaded network, or None for the shipped one."""

    def __init__(self, model: Network | PathName | None = None, decoder: str | None = None) -> None:
        network = model if isinstance(model, Network) else Network.load(model)
        self.network = network.with_decoder(decoder) if decoder else network

    def propose(self, equations: Sequence[Equation], earlier: Sequence[Pool], limit: int) -> list[Pool]:
        """An equation that breaks the count rule, or has a term that is too long, gets no candidate."""
        symbols = [(to_symbols(a), to_symbols(b), to_symbols(c)) for a, b, c in equations]
        fit = [n for n, terms in enumerate(symbols) if max(map(len, terms)) <= LONGEST_TERM and obeys_count_rule(terms)]
        pools: list[Pool] = [[] for _ in equations]
        for n, prediction in zip(fit, predict(self.network, [symbols[n] for n in fit]), strict=True):
            pools[n] = self._decode(equations[n], prediction, limit)
        return pools

    def why_not(self, equation: Equation) -> str:
        if max(len(to_symbols(term)) for term in equation) > LONGEST_TERM:
            return f"The network takes terms of up to {LONGEST_TERM} symbols; the default method takes longer ones."
        return ""

    def _decode(self, equation: Equation, prediction: Prediction, limit: int) -> Pool:
        decoder = self.network.decoder
        calibration = self.network.calibrations.get(decoder, Calibration())
        answers = DECODERS[decoder](prediction, max(limit, RIVALS))
        # Checking the spelling is slow, so the rivals that hardly bear on confidence are checked only if wanted.
        shares: dict[str, float] = {}
        total, kept = sum(probabilities := calibration.probabilities(prediction.equation, answers)), 0.0
        for (symbols, _), share in zip(answers, probabilities, strict=True):
            if share < NEGLIGIBLE * kept and len(shares) >= limit:
                kept += share
            elif well_formed(text := from_symbols(symbols), equation):
                shares[text] = shares.get(text, 0) + share
                kept += share
        pool = []
        for text, share in islice(shares.items(), limit):
            probability = share * total / kept if kept else 0.0
            # Only the lattice is sure to give a true analogy.
            kind: Kind | None = "commutation" if decoder == "lattice" else None
            pool.append(Candidate(text, "network", probability, kind, REASONS[decoder]))
        return pool
