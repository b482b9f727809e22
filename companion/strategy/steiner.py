"""The cheapest edges that join several pairs of places, by Dreyfus and Wagner's method.

networkx only approximates this. Places are numbers, and sets are bit masks. Some edges take a
station, and every cost is known for each number of stations.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from companion.steps import Steps

FAR = 10**7

End = frozenset[int]
"""Reaching any one of these places will do."""


class Edge(NamedTuple):
    a: int
    b: int
    cost: int  # above 0
    stations: int = 0  # or 1


class Graph:
    def __init__(self, size: int, edges: Sequence[Edge]) -> None:
        self.size, self.edges = size, edges
        self.ways: list[list[tuple[int, int, int]]] = [[] for _ in range(size)]
        self.loans: list[tuple[int, int, int, int]] = []
        for number, (a, b, cost, stations) in enumerate(edges):
            if stations:
                self.loans += (a, b, cost, number), (b, a, cost, number)
            else:
                self.ways[a].append((b, cost, number))
                self.ways[b].append((a, cost, number))

    def spread(self, costs: list[int], changed: Sequence[int]) -> list[int]:
        """Lower the costs along the edges from these places, as Dijkstra does."""
        heapify(waiting := [(costs[place], place) for place in changed])
        while waiting:
            cost, place = heappop(waiting)
            if cost == costs[place]:
                for other, step, _number in self.ways[place]:
                    if cost + step < costs[other]:
                        costs[other] = cost + step
                        heappush(waiting, (cost + step, other))
        return costs

    def costs_from(self, end: End) -> list[int]:
        return self.spread([0 if place in end else FAR for place in range(self.size)], list(end))


class Forests:
    """The cheapest way to join every set of the links, with at most each number of stations.

    `solve` fills in the costs.
    """

    def __init__(self, graph: Graph, links: Sequence[tuple[End, End]], stations: int) -> None:
        self._graph, self._layers = graph, range(1 + stations * bool(graph.loans))
        self._ends = list(dict.fromkeys(end for link in links for end in link))
        # By a set of ends, a number of stations and a place: the cheapest tree that joins them.
        self._trees: dict[int, list[list[int]]] = {}
        self._packed: dict[int, list[int]] = {}
        needs = [1 << self._ends.index(a) | 1 << self._ends.index(b) for a, b in links]
        self._ends_of = [0]
        for need in needs:
            self._ends_of += [ends | need for ends in self._ends_of]
        self._single = [[0] * len(self._layers)]
        self.costs = [self._single[0]]

    def solve(self) -> Steps[None]:
        for ends in range(2, 1 << len(self._ends), 2):  # the first end is only ever a root
            self._trees[ends] = self._grow(ends)
            self._packed[ends] = list(map(_pack, self._trees[ends]))
            yield
        self._single += ([self._root(e, k)[0] for k in self._layers] for e in self._ends_of[1:])
        for chosen in range(1, len(self._ends_of)):
            self.costs.append([self._first_tree(chosen, k)[0] for k in self._layers])

    def edges(self, chosen: int, stations: int) -> set[int]:
        if not chosen:
            return set()
        _cost, tree, used = self._first_tree(chosen, stations)
        ends = self._ends_of[tree]
        found = self._tree(ends & ends - 1, used, self._root(ends, used)[1])
        return {*found, *self.edges(chosen ^ tree, stations - used)}

    def _grow(self, ends: int) -> list[list[int]]:
        graph, layers = self._graph, list[list[int]]()
        halves = [(self._packed[part], self._packed[ends ^ part]) for part in _halves(ends)]
        for k in self._layers:
            before = layers[-1] if layers else [FAR] * graph.size
            if not (halves or layers):
                layers.append(graph.costs_from(self._ends[ends.bit_length() - 1]))
                continue
            costs = _least(before, (a[j] + b[k - j] for a, b in halves for j in range(k + 1)))
            for near, far, step, _number in graph.loans if layers else ():
                if before[near] + step < costs[far]:
                    costs[far] = before[near] + step
            layers.append(graph.spread(costs, [n for n, c in enumerate(costs) if c < before[n]]))
        return layers

    def _root(self, ends: int, stations: int) -> tuple[int, int]:
        costs = self._trees[ends & ends - 1][stations]
        return min((costs[place], place) for place in self._ends[(ends & -ends).bit_length() - 1])

    def _first_tree(self, chosen: int, stations: int) -> tuple[int, int, int]:
        """Return the least cost, and the links and the stations of the tree with the first link."""
        return min(
            (self._single[tree][used] + self.costs[chosen ^ tree][stations - used], tree, used)
            for tree in (chosen, *_halves(chosen))
            for used in range(stations + 1)
        )

    def _tree(self, ends: int, k: int, place: int) -> Iterator[int]:
        """Retrace the step that gave a cost."""
        layers = self._trees[ends]
        cost = layers[k][place]
        if not cost:
            return
        steps = [(other, step, number, k) for other, step, number in self._graph.ways[place]]
        steps += ((b, step, n, k - 1) for a, b, step, n in self._graph.loans if k and a == place)
        for other, step, number, left in steps:
            if layers[left][other] + step == cost:
                yield number
                yield from self._tree(ends, left, other)
                return
        for part in _halves(ends):
            for j in range(k + 1):
                if self._trees[part][j][place] + self._trees[ends ^ part][k - j][place] == cost:
                    yield from self._tree(part, j, place)
                    yield from self._tree(ends ^ part, k - j, place)
                    return


def _pack(costs: Iterable[int]) -> int:
    """Put costs side by side in one number, 32 bits each, so that one addition adds them all."""
    return int.from_bytes(array("I", costs), "little")


def _least(costs: list[int], packed: Iterable[int]) -> list[int]:
    """Return the least cost for each place. It is several times as fast as `min` over lists."""
    least, tops = _pack(costs), _pack([1 << 31] * len(costs))
    for other in packed:
        not_less = (least | tops) - other & tops  # a place's top bit survives the subtraction
        least ^= (least ^ other) & not_less - (not_less >> 31)
    return array("I", least.to_bytes(4 * len(costs), "little")).tolist()


def _halves(whole: int) -> Iterator[int]:
    """Yield each part of a set that has its first member, and not all of them."""
    first, rest = whole & -whole, whole & whole - 1
    part = rest
    while part:
        part = part - 1 & rest
        yield part | first
