"""The cheapest programs without conditions that give every example."""

from collections.abc import Iterator, Sequence
from math import inf
from operator import itemgetter
from typing import NamedTuple

from quartum.programs import costs, limits
from quartum.programs.evidence import Texts, Witnesses
from quartum.programs.examples import Example, Row
from quartum.programs.lattice import Budget, Edge, Lattice, Node
from quartum.programs.program import Chain, Join, Need, Ranked
from quartum.programs.proposing.proposers import sites_of
from quartum.programs.proposing.site import Task
from quartum.programs.steps.cuts import Characters, Token, Trim, Word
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
    """A seed can hide a step, as 12 hides padding to two digits, so another is tried unless the program is simple."""
    best: list[Ranked] = []
    for seed in ([one for one in reversed(examples) if one.result] or examples)[: limits.SEEDS]:
        if budget.left <= 0 or (best and best[0].cost < costs.SIMPLE):
            break
        task = Task([seed, *(example for example in examples if example is not seed)], others)
        sites = list(sites_of(task))
        budget.left -= len(sites) // SITES_A_UNIT + len(seed.result) + sum(map(len, seed.row))
        paths = _best_paths(Lattice(task, sites, witnesses, budget, best[0].cost if best else inf))
        found = sorted((_ranked(path, task, witnesses) for path in paths), key=itemgetter(0))
        if found and (not best or found[0].cost < best[0].cost):
            best = found
    return [one for one in best if one.cost <= best[0].cost + costs.MARGIN]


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
                    arriving.setdefault(edge.to, []).append((cost + _reuse(path, edge, lattice.task), path, edge))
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


def _reuse(path: Path, edge: Edge, task: Task) -> float:
    """The cost of copying again what an earlier part has copied."""
    if (site := edge.site) is None:
        return 0.0
    for start, end in (one.site.taken for one in path.edges if one.site and one.site.column == site.column):
        if start < site.taken[1] and site.taken[0] < end:
            shared = task.text(site.column)[max(start, site.taken[0]) : min(end, site.taken[1])]
            return costs.REUSED_DIGITS if shared.isdigit() and (start, end) != site.taken else costs.REUSE
    return 0.0


def _ranked(path: Path, task: Task, witnesses: Witnesses) -> Ranked:
    """The program of a path, with the costs that only a whole program has."""
    parts: list[str | Chain] = []
    for edge in path.edges:
        if isinstance(edge.part, str) and parts and isinstance(parts[-1], str):
            parts[-1] += edge.part
        else:
            parts.append(edge.part)
    program = Join(parts, list(_needs([part for part in parts if isinstance(part, Chain)], task)))
    cost = path.cost
    if all(chain.kind == "text" for chain in program.chains):
        cost += _loss(program, path, task, witnesses)
    return Ranked(cost, program)


def _loss(program: Join, path: Path, task: Task, witnesses: Witnesses) -> float:
    """Where the examples keep every letter and digit, the cost of dropping some in other rows."""
    added = sum(_size(part) for part in program.parts if isinstance(part, str))
    if any(_size(result) != added + _size("".join(row)) for row, result in task.examples):
        return 0.0
    lost = sum(
        weight
        for weight, row, result in zip(witnesses.weights, witnesses.rows, path.results, strict=True)
        if result is not None and _size(result) < added + _size("".join(row))
    )
    picks_tokens = all(chain.cuts and isinstance(chain.cuts[0], Word | Token) for chain in program.chains)
    return costs.TEXT_LOST * lost + costs.TEXT_AT_RISK * (picks_tokens and len(program.chains) > 1)


def _size(text: str) -> int:
    return sum(map(str.isalnum, text))


def _needs(chains: list[Chain], task: Task) -> Iterator[Need]:
    indexes: dict[tuple[int, Kind], list[int]] = {}
    for chain in chains:
        match chain.column, [cut for cut in chain.cuts if cut != Trim()]:
            case int(column), (Token(kind, index), *_):
                indexes.setdefault((column, kind), []).append(index)
            case int(column), (Word(index), *_):
                indexes.setdefault((column, WORD), []).append(index)
            case int(column), (Characters(last=last, keep=True), *_):
                indexes.setdefault((column, WORD), []).append(-last)
    for (column, kind), used in indexes.items():
        if min(used) < 0 <= max(used):
            fewest = min(len(kind.spans(text)) for text in task.texts(column))
            yield Need(column, kind, min(max(used) + 1 - min(used), fewest))
