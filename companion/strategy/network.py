"""The board as a graph for one player, on which cities that they have joined are one place."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from companion.board import Board, City, Ticket, Track
from companion.rules.game import Game, Player
from companion.strategy.steiner import Edge, End, Graph

TRAIN = 100
"""What a train costs, against 1 for a route: fewer routes are fewer turns."""

Costs = Mapping[Track, int]


def open_tracks(game: Game, player: Player) -> list[Track]:
    return [track for track in game.board.tracks.values() if game.is_open_to(player, track)]


def by_trains(tracks: Iterable[Track]) -> dict[Track, int]:
    return {track: TRAIN * track.length + 1 for track in tracks}


class Network:
    def __init__(
        self, board: Board, joined: Iterable[Track], costs: Costs, loans: Iterable[Track] = ()
    ) -> None:
        """`loans` are the routes that a new station could borrow."""
        groups = {city: [city] for city in board.cities.values()}
        for track in joined:
            if (kept := groups[track.a]) is not (other := groups[track.b]):
                kept += other
                groups.update(dict.fromkeys(other, kept))
        numbers: dict[City, int] = {}
        self.place = {c: numbers.setdefault(group[0], len(numbers)) for c, group in groups.items()}
        self._size = len(numbers)
        priced = [*((t, cost, 0) for t, cost in costs.items()), *((t, 1, 1) for t in loans)]
        self._priced = [each for each in priced if not self.joins(each[0])]
        self._reach: dict[End, list[int]] = {}

    def joins(self, track: Track) -> bool:
        return self.place[track.a] == self.place[track.b]

    @cached_property
    def graph(self) -> Graph:
        place = self.place
        edges = [Edge(place[t.a], place[t.b], cost, loan) for t, cost, loan in self._priced]
        return Graph(self._size, edges)

    def track(self, edge: int) -> Track:
        return self._priced[edge][0]

    def end(self, cities: Iterable[City]) -> End:
        return frozenset(self.place[city] for city in cities)

    def link(self, ticket: Ticket) -> tuple[End, End]:
        """Any of its goals completes a ticket."""
        return self.end(ticket.starts), self.end(c for goal in ticket.goals for c in goal.cities)

    def completes(self, ticket: Ticket) -> bool:
        start, goal = self.link(ticket)
        return not start.isdisjoint(goal)

    def cost(self, start: End, goal: End) -> int:
        """Return the cost of the cheapest way that needs no new station."""
        if start not in self._reach:
            self._reach[start] = self.graph.costs_from(start)
        return min(self._reach[start][place] for place in goal)
