"""All the cheap ways to write every example's result, as a graph.

A node is how far each result has been written, and an edge is a part that writes the next stretch of them all. Parts
come from the first example alone. The graph grows best first (A*), so most of them are never tried.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, count, pairwise
from math import inf
from typing import NamedTuple

from quartum.programs import costs, limits
from quartum.programs.evidence import Runner, Texts, Witnesses
from quartum.programs.program import Chain
from quartum.programs.proposing.site import Site, Task
from quartum.programs.shapes import classes, is_inside_token

Node = tuple[int, ...]

MOST_JUDGED = 40
"""Ways of one site that are run on the witnesses."""
MOST_EDGES = 6
MOST_BREAKS = 30


class Edge(NamedTuple):
    cost: float
    to: Node
    part: str | Chain
    results: Texts
    """Of the witnesses."""
    site: Site | None = None


@dataclass
class Budget:
    """The candidate parts that may still be tried."""

    left: int = limits.TOTAL_WORK


class Lattice:
    def __init__(self, task: Task, sites: list[Site], witnesses: Witnesses, budget: Budget, most: float) -> None:
        """Nothing is looked for that costs more than `most`."""
        self.task, self.witnesses, self.budget = task, witnesses, budget
        self.results = [result for _, result in task.examples]
        self.start: Node = (0,) * len(self.results)
        self.goal: Node = tuple(map(len, self.results))
        self.edges: dict[Node, list[Edge]] = {}
        self._examples = Runner([row for row, _ in task.examples])
        self._classes = classes(task.result)
        self._moves: list[list[tuple[float, int, Site | str]]] = [[] for _ in range(len(task.result) + 1)]
        for site in sites:
            self._moves[site.start].append((costs.PART + site.least + self._joint(site.end), site.end, site))
        for start, end in self._constant_spans(sites):
            text = task.result[start:end]
            self._moves[start].append((costs.constant(text) + self._joint(end), end, text))
        self._grow(most)

    def _joint(self, at: int) -> float:
        if not is_inside_token(self._classes, at):
            return 0.0
        return costs.JOINT_IN_A_NUMBER if self._classes[at] == "9" else costs.JOINT_IN_A_WORD

    def _constant_spans(self, sites: list[Site]) -> Iterator[tuple[int, int]]:
        """Each token of the result, and its pieces between the places where other parts could meet it."""
        meetings = {at for site in sites for at in (site.start, site.end)}
        edges = [at for at in range(len(self._classes) + 1) if not is_inside_token(self._classes, at)]
        for start, end in pairwise(edges):
            inner = [at for at in range(start + 1, end) if at in meetings][:MOST_BREAKS]
            yield from combinations([start, *inner, end], 2)

    def _grow(self, limit: float) -> None:
        to_go = [inf] * (len(self._moves) - 1) + [0.0]
        for at in reversed(range(len(self._moves) - 1)):
            to_go[at] = min((cost + to_go[end] for cost, end, _ in self._moves[at]), default=inf)
        order = count()
        queue: list[tuple[float, int, float, Node, Site | str | None]] = [(0.0, next(order), 0.0, self.start, None)]
        last_work = max(0, self.budget.left - limits.SEARCH_WORK)
        while queue and queue[0][0] <= limit and self.budget.left > last_work:
            _, _, spent, node, move = heapq.heappop(queue)
            self.budget.left -= 1
            if move is not None:
                for edge in self._constant(node, move) if isinstance(move, str) else self._parts(node, move):
                    self.edges[node].append(edge)
                    total = spent + edge.cost
                    heapq.heappush(queue, (total + to_go[edge.to[0]], next(order), total, edge.to, None))
            elif node not in self.edges:
                self.edges[node] = []
                if node == self.goal:
                    limit = spent + costs.MARGIN
                for cost, end, move in self._moves[node[0]]:
                    heapq.heappush(queue, (spent + cost + to_go[end], next(order), spent, node, move))

    def _constant(self, node: Node, text: str) -> list[Edge]:
        if (to := self._advance(node, (text,) * len(node))) is None:
            return []
        return [Edge(costs.constant(text) + self._joint(to[0]), to, text, (text,) * len(self.witnesses.rows))]

    def _parts(self, node: Node, site: Site) -> list[Edge]:
        found: dict[Node, list[Edge]] = {}
        least: dict[Node, float] = {}
        cells, text = self._examples.column(site.column), self.task.text(site.column)
        has_one_end = len(node) == 1 or site.end == self.goal[0]
        for cost, cuts, edits in site.ways:
            if has_one_end and least and cost > min(least.values()) + costs.PART_MARGIN:
                break
            self.budget.left -= 1
            shown = self._examples.run(cells, cuts + edits)
            to = self._advance(node, shown)
            if to is None or to[0] != site.end or cost > least.get(to, inf) + costs.PART_MARGIN:
                continue
            if len(found.setdefault(to, [])) < MOST_JUDGED:
                evidence, results = self.witnesses.judge(site, cuts, edits, text, shown)
                least[to] = min(least.get(to, inf), cost + evidence)
                total = costs.PART + cost + evidence + self._joint(site.end)
                found[to].append(Edge(total, to, Chain(site.column, cuts, edits, "" in shown), results, site))
            elif has_one_end:
                break
        return [edge for edges in found.values() for edge in _varied(edges)]

    def _advance(self, node: Node, pieces: Texts) -> Node | None:
        """The node after these pieces, if each comes next in its result, and the results end together."""
        to = []
        for at, piece, result in zip(node, pieces, self.results, strict=True):
            if piece is None or not result.startswith(piece, at):
                return None
            to.append(at + len(piece))
        return tuple(to) if to[0] < self.goal[0] or tuple(to) == self.goal else None


def _varied(edges: list[Edge]) -> list[Edge]:
    """The cheapest edges that differ on the witnesses, then some that could differ only on other rows."""
    distinct: dict[Texts, Edge] = {}
    edges = sorted(edges, key=lambda edge: edge.cost)
    twins = [edge for edge in edges if distinct.setdefault(edge.results, edge) is not edge]
    return [*list(distinct.values())[:MOST_EDGES], *twins[: max(1, MOST_EDGES - 2 * len(distinct))]]
