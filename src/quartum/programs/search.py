"""The cheapest programs without conditions that give every example."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from quartum.programs import costs, limits
from quartum.programs.evidence import Texts, Witnesses
from quartum.programs.examples import WHOLE_ROW, Example, Row
from quartum.programs.lattice import Budget, Edge, Lattice, Node
from quartum.programs.program import Chain, Join, Need, Ranked
from quartum.programs.proposing.amounts import amounts
from quartum.programs.proposing.copies import copies
from quartum.programs.proposing.cutting import Cutter
from quartum.programs.proposing.dates import dates
from quartum.programs.proposing.rewrites import rewrites
from quartum.programs.proposing.site import Site, Task
from quartum.programs.steps.cuts import Token, Word
from quartum.programs.steps.tokens import WORD, Kind

FIRST_EXAMPLES = 3
MOST_ROUNDS = 8
MOST_TWINS = 4
SITES_A_UNIT = 4
"""Proposing so many sites counts as trying one part."""


class Path(NamedTuple):
    cost: float
    edges: tuple[Edge, ...]
    results: Texts


def search(examples: Sequence[Example], others: list[Row], budget: Budget) -> list[Ranked]:
    """Cheapest first. Of many examples a few are searched with, and one that the programs get wrong joins them."""
    witnesses = Witnesses(others)
    shown = list(examples[:FIRST_EXAMPLES])
    for _ in range(MOST_ROUNDS):
        found = _from_any_seed(shown, others, witnesses, budget)
        rest = [example for example in examples if example not in shown]
        if not found or (missed := _first_missed(found[0], rest)) is None:
            return found[:1] + [one for one in found[1:] if _first_missed(one, rest) is None]
        shown.append(missed)
    return []


def _first_missed(ranked: Ranked, examples: Sequence[Example]) -> Example | None:
    return next((example for example in examples if ranked.program.run(example.row) != example.result), None)


def _from_any_seed(examples: list[Example], others: list[Row], witnesses: Witnesses, budget: Budget) -> list[Ranked]:
    """A seed can hide a step, as 12 hides padding to two digits, so where one fails another is tried."""
    for seed in ([one for one in reversed(examples) if one.result] or examples)[: limits.SEEDS]:
        if budget.left <= 0:
            break
        task = Task([seed, *(example for example in examples if example is not seed)], others)
        sites = list(_sites(task))
        budget.left -= len(sites) // SITES_A_UNIT + len(seed.result) + sum(map(len, seed.row))
        lattice = Lattice(task, sites, witnesses, budget)
        if paths := _best_paths(lattice):
            found = sorted((_ranked(path, task, witnesses) for path in paths), key=itemgetter(0))
            return [one for one in found if one.cost <= found[0].cost + costs.MARGIN]
    return []


def _sites(task: Task) -> Iterator[Site]:
    for column in (*task.columns, *[WHOLE_ROW] * (len(task.columns) > 1)):
        text, *rivals = task.texts(column)
        cutter = Cutter(text, rivals)
        if column != WHOLE_ROW:
            yield from copies(task, column, cutter)
            yield from amounts(task, column, cutter)
        yield from rewrites(task, column, cutter)
        yield from dates(task, column, cutter)


def _best_paths(lattice: Lattice) -> list[Path]:
    """The cheapest paths through the lattice that differ on the witnesses, and a few that do not."""
    if lattice.goal not in lattice.edges:
        return []
    nodes = sorted(lattice.edges)
    to_go = {lattice.goal: 0.0}
    for node in reversed(nodes):
        if ways := [edge.cost + to_go[edge.to] for edge in lattice.edges[node] if edge.to in to_go]:
            to_go[node] = min(ways)
    limit = to_go[lattice.start] + costs.MARGIN + costs.REUSE
    empty = Path(0.0, (), ("",) * len(lattice.witnesses.rows))
    arriving: dict[Node, list[tuple[float, Path, Edge]]] = {}
    paths = [empty]
    for node in nodes:
        paths = _kept(arriving.pop(node, [])) if node != lattice.start else paths
        if node == lattice.goal:
            break
        for edge in lattice.edges[node]:
            for path in paths if edge.to in to_go else ():
                cost = path.cost + edge.cost
                if cost + to_go[edge.to] <= limit:
                    arriving.setdefault(edge.to, []).append((cost + costs.REUSE * _reuses(path, edge), path, edge))
    return paths


def _kept(arrivals: list[tuple[float, Path, Edge]]) -> list[Path]:
    kept: list[Path] = []
    seen: set[Texts] = set()
    for cost, path, edge in sorted(arrivals, key=itemgetter(0))[: 4 * limits.RIVALS]:
        pairs = zip(path.results, edge.results, strict=True)
        results = tuple([None if head is None or tail is None else head + tail for head, tail in pairs])
        if results not in seen or len(kept) - len(seen) < (MOST_TWINS if results else limits.RIVALS):
            kept.append(Path(cost, (*path.edges, edge), results))
            seen.add(results)
        if len(kept) == limits.RIVALS:
            break
    return kept


def _reuses(path: Path, edge: Edge) -> bool:
    if (site := edge.site) is None:
        return False
    earlier = (one.site.taken for one in path.edges if one.site and one.site.column == site.column)
    return any(start < site.taken[1] and site.taken[0] < end for start, end in earlier)


def _ranked(path: Path, task: Task, witnesses: Witnesses) -> Ranked:
    """The program of a path, with the costs that only a whole program has."""
    parts: list[str | Chain] = []
    for edge in path.edges:
        if isinstance(edge.part, str) and parts and isinstance(parts[-1], str):
            parts[-1] += edge.part
        else:
            parts.append(edge.part)
    program = Join(parts, list(_needs([part for part in parts if isinstance(part, Chain)], task)))
    cost = path.cost + costs.ALL_CONSTANT * (not program.chains and len(task.examples) == 1)
    if not any(edge.site and edge.site.is_value for edge in path.edges):
        added = sum(_size(part) for part in parts if isinstance(part, str))
        if all(_size(result) == added + _size("".join(row)) for row, result in task.examples):
            for weight, row, result in zip(witnesses.weights, witnesses.rows, path.results, strict=True):
                cost += weight * costs.TEXT_LOST * (result is not None and _size(result) < added + _size("".join(row)))
    return Ranked(cost, program)


def _size(text: str) -> int:
    return sum(map(str.isalnum, text))


def _needs(chains: list[Chain], task: Task) -> Iterator[Need]:
    indexes: dict[tuple[int, Kind], list[int]] = {}
    for chain in chains:
        if chain.cuts and isinstance(cut := chain.cuts[0], Word | Token):
            indexes.setdefault((chain.column, WORD if isinstance(cut, Word) else cut.kind), []).append(cut.index)
    for (column, kind), used in indexes.items():
        if min(used) < 0 <= max(used):
            fewest = min(len(kind.spans(text)) for text in task.texts(column))
            yield Need(column, kind, min(max(used) + 1 - min(used), fewest))
