"""The longest continuous path through one player's routes.

Routes can be walked as one line exactly when they are connected and at most two cities have an
odd number of them (Euler). So instead of trying every walk, the search asks which routes to leave
out: a city with an odd number is either an end of the line, or loses one of its routes.
That is slow on networks with many branches and few loops, where there are few walks to try, so
those are simply walked. Sets of routes are bit masks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.board import City, Track

_FEW_LOOPS = 4


@dataclass(frozen=True)
class Path:
    """Tracks in travelling order; `cities` has one more item, unless both are empty."""

    cities: tuple[City, ...] = ()
    tracks: tuple[Track, ...] = ()

    @property
    def length(self) -> int:
        return sum(track.length for track in self.tracks)


def longest_path(routes: Sequence[Track]) -> Path:
    """Return a line with the most trains that uses no route twice."""
    return _in_order(_Search(routes).run()) if routes else Path()


def _in_order(routes: list[Track]) -> Path:
    """Hierholzer's walk. networkx has it too, but there it costs a third of all the scoring."""
    unused: dict[City, list[Track]] = {}
    for track in routes:
        unused.setdefault(track.a, []).append(track)
        unused.setdefault(track.b, []).append(track)
    start = max(unused, key=lambda city: len(unused[city]) % 2)
    ahead: list[tuple[City, Track | None]] = [(start, None)]
    steps = []
    while ahead:
        city, _ = ahead[-1]
        if unused[city]:
            track = unused[city].pop()
            unused[track.other(city)].remove(track)
            ahead.append((track.other(city), track))
        else:
            steps.append(ahead.pop())
    return Path(tuple(city for city, _ in steps), tuple(track for _, track in steps if track))


class _Search:
    def __init__(self, routes: Sequence[Track]) -> None:
        # Shortest first, so the lowest bit of any set is its shortest route.
        self.routes = sorted(routes, key=lambda track: track.length)
        at_city: dict[City, int] = {}
        for index, track in enumerate(self.routes):
            for city in (track.a, track.b):
                at_city[city] = at_city.get(city, 0) | 1 << index
        self.at_city = list(at_city.values())
        place = {city: number for number, city in enumerate(at_city)}
        self.steps: list[list[tuple[int, int, int]]] = [[] for _ in at_city]
        for index, track in enumerate(self.routes):
            a, b = place[track.a], place[track.b]
            self.steps[a].append((1 << index, track.length, b))
            self.steps[b].append((1 << index, track.length, a))
        self.length = {1 << index: track.length for index, track in enumerate(self.routes)}
        self.touching = {
            1 << index: at_city[track.a] | at_city[track.b]
            for index, track in enumerate(self.routes)
        }
        self.best, self.best_trains = 0, 0

    def run(self) -> list[Track]:
        for network, trains in self._networks((1 << len(self.routes)) - 1):
            cities = [here for routes in self.at_city if (here := routes & network)]
            odd = [here for here in cities if here.bit_count() & 1]
            if len(odd) > 2 and network.bit_count() - len(cities) + 1 <= _FEW_LOOPS:
                # A longest line cannot be extended, so it starts in an odd city.
                for city, routes in enumerate(self.at_city):
                    if (routes & network).bit_count() & 1:
                        self._walk(city, 0, 0)
            else:
                self._trim(network, trains, 0)
        return [track for index, track in enumerate(self.routes) if self.best >> index & 1]

    def _walk(self, city: int, used: int, trains: int) -> None:
        if trains > self.best_trains:
            self.best, self.best_trains = used, trains
        for route, length, onward in self.steps[city]:
            if not used & route:
                self._walk(onward, used | route, trains + length)

    def _trim(self, network: int, trains: int, kept: int) -> None:
        """Find the best line within a connected network that has all the `kept` routes."""
        if trains <= self.best_trains:
            return
        odd = [here for routes in self.at_city if (here := routes & network).bit_count() & 1]
        if len(odd) <= 2:
            self.best, self.best_trains = network, trains
            return

        # An odd city that keeps all its routes is one of the line's two ends.
        undecided = [loose for here in odd if (loose := here & ~kept)]
        free_ends = 2 - (len(odd) - len(undecided))
        if free_ends < 0 or trains - self._least_loss(undecided, free_ends) <= self.best_trains:
            return

        # Each route in turn is the first that this city loses, so no line is looked at twice.
        loose = min(undecided, key=int.bit_count)
        while loose:
            route = loose & -loose
            if trains - self.length[route] > self.best_trains:
                for part, part_trains in self._networks(network ^ route):
                    if part & kept == kept:
                        self._trim(part, part_trains, kept)
            loose ^= route
            kept |= route
        if free_ends:
            self._trim(network, trains, kept)

    def _least_loss(self, odd: list[int], free_ends: int) -> int:
        """Return a number of trains that must go, given the routes that odd cities may lose.

        All but the ends lose a route. One that joins two such cities is charged half to each.
        """
        once = twice = 0
        for here in odd:
            twice |= once & here
            once |= here
        halves = []
        for here in odd:
            alone, shared = 2 * self.length[here & -here], here & twice
            halves.append(min(alone, self.length[shared & -shared]) if shared else alone)
        halves.sort()
        return (sum(halves[: len(odd) - free_ends]) + 1) // 2

    def _networks(self, routes: int) -> Iterator[tuple[int, int]]:
        """Split routes into connected networks, each with its number of trains."""
        while routes:
            network, trains, frontier = 0, 0, routes & -routes
            while frontier:
                route = frontier & -frontier
                network |= route
                trains += self.length[route]
                frontier = (frontier | self.touching[route] & routes) & ~network
            routes ^= network
            yield network, trains
