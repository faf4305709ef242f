"""The fewest-obstacles problem as linear rows, for the general solvers.

The back ends' tighter rows for the start are left out: they hardly help these solvers.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

JUMPS = [(a, b) for a, b in product((-2, -1, 1, 2), repeat=2) if abs(a) != abs(b)]
UNBOUNDED = 10**6

Terms = list[tuple[int, int]]


def knight_graph(side: int) -> list[list[int]]:
    """Return the neighbours of each square, in row-major order."""
    return [
        [
            (row + a) * side + column + b
            for a, b in JUMPS
            if 0 <= row + a < side and 0 <= column + b < side
        ]
        for row, column in product(range(side), repeat=2)
    ]


def component(graph: list[list[int]], allowed: set[int], start: int) -> set[int]:
    """Return the squares of `allowed` that can be reached from `start`."""
    seen, todo = {start}, [start]
    while todo:
        fresh = allowed.intersection(graph[todo.pop()]) - seen
        seen |= fresh
        todo += fresh
    return seen


@dataclass
class Rows:
    """Variables from 0 to an upper bound, and two-sided linear rows."""

    upper: list[int] = field(default_factory=list)
    rows: list[tuple[int, Terms, int]] = field(default_factory=list)

    def variable(self, upper: int = 1) -> int:
        """Add a variable; it is binary exactly when `upper` is 1."""
        self.upper.append(upper)
        return len(self.upper) - 1

    def at_most(self, terms: Terms, bound: int) -> None:
        """Add `terms <= bound`."""
        self.rows.append((-UNBOUNDED, terms, bound))

    def equal(self, terms: Terms, value: int) -> None:
        """Add `terms == value`."""
        self.rows.append((value, terms, value))


def times(factor: int, variables: list[int]) -> Terms:
    """Return `factor` times each variable."""
    return [(variable, factor) for variable in variables]


class Model(Rows):
    """Squares are inside, wall or outside; the start lies in one octant."""

    def __init__(self, side: int, target: Fraction) -> None:
        """Build every row but those for connectivity."""
        super().__init__()
        self.graph, self.target = knight_graph(side), target
        full = sum(map(len, self.graph)) // 2
        self.pairs = {
            (degree, int(edges)): self.variable()
            for degree in range(1, 9)
            if (edges := target * degree / 2).denominator == 1
            and degree <= edges <= full
        }
        self.inside = [self.variable() for _ in self.graph]
        self.wall = [self.variable() for _ in self.graph]
        self.start = {
            row * side + column: self.variable()
            for column in range((side + 1) // 2)
            for row in range(column + 1)
        }
        self.edge = {
            (u, v): self.variable()
            for u, near in enumerate(self.graph)
            for v in near
            if u < v
        }
        self._add_labels()
        self._add_counts()

    def _add_labels(self) -> None:
        x, wall = self.inside, self.wall
        for u, near in enumerate(self.graph):
            around = times(-1, [x[v] for v in near])
            self.at_most([(x[u], 1), (wall[u], 1)], 1)
            self.at_most([(x[u], 1), (wall[u], 1), *around], 0)
        for (u, v), edge in self.edge.items():
            self.at_most([(x[u], 1), (x[v], 1), (edge, -1)], 1)
            for a, b in ((u, v), (v, u)):
                self.at_most([(edge, 1), (x[a], -1)], 0)
                self.at_most([(x[a], 1), (edge, -1), (wall[b], -1)], 0)

    def _add_counts(self) -> None:
        degree = [(chosen, -d) for (d, _), chosen in self.pairs.items()]
        edges = [(chosen, -e) for (_, e), chosen in self.pairs.items()]
        self.equal(times(1, list(self.pairs.values())), 1)
        self.equal(times(1, list(self.start.values())), 1)
        self.equal(times(1, list(self.edge.values())) + edges, 0)
        self.at_most(times(1, self.inside) + edges, 1)
        for u, start in self.start.items():
            excess = times(1, [self.inside[v] for v in self.graph[u]]) + degree
            self.at_most([(start, 1), (self.inside[u], -1)], 0)
            self.at_most([*excess, (start, 8)], 8)
            self.at_most([*((v, -c) for v, c in excess), (start, 8)], 8)

    def add_flow(self) -> None:
        """Make the start send one unit to every inside square."""
        most = min(len(self.graph), max(e for _, e in self.pairs) + 1) + 1
        balance: list[Terms] = [[(x, -1)] for x in self.inside]
        for (u, v), edge in self.edge.items():
            there, back = self.variable(most), self.variable(most)
            self.at_most([(there, 1), (back, 1), (edge, -most)], 0)
            balance[u] += [(there, -1), (back, 1)]
            balance[v] += [(there, 1), (back, -1)]
        for u, start in self.start.items():
            supply = self.variable(most)
            self.at_most([(supply, 1), (start, -most)], 0)
            balance[u].append((supply, 1))
        for terms in balance:
            self.equal(terms, 0)

    def add_cuts(self, values: list[float]) -> None:
        """Forbid each island of a solution that is not connected."""
        left = self._chosen(values)
        while left:
            island = component(self.graph, left, min(left))
            left -= island
            rim = {v for u in island for v in self.graph[u]} - island
            ways = [self.inside[v] for v in rim]
            ways += [self.start[u] for u in island if u in self.start]
            for u in island:
                self.at_most([(self.inside[u], 1), *times(-1, ways)], 0)

    def obstacles(self, values: list[float]) -> int | None:
        """Count a solution's walls, or return None if it misses the target."""
        start = max(self.start, key=lambda u: values[self.start[u]])
        reached = component(self.graph, self._chosen(values), start)
        degree = {u: len(reached.intersection(self.graph[u])) for u in reached}
        if Fraction(sum(degree.values()), degree[start] or 1) != self.target:
            return None
        return len({v for u in reached for v in self.graph[u]} - reached)

    def _chosen(self, values: list[float]) -> set[int]:
        return {u for u, x in enumerate(self.inside) if round(values[x])}
