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

_FEW_LOOPS = 5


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
        # Cities with few routes first: they leave the fewest choices.
        cities = sorted(at_city, key=lambda city: at_city[city].bit_count())
        self.at_city = [at_city[city] for city in cities]
        place = {city: number for number, city in enumerate(cities)}
        self.steps: list[list[tuple[int, int, int]]] = [[] for _ in cities]
        for index, track in enumerate(self.routes):
            a, b = place[track.a], place[track.b]
            self.steps[a].append((1 << index, track.length, b))
            self.steps[b].append((1 << index, track.length, a))
        self.length = {1 << index: track.length for index, track in enumerate(self.routes)}
        self.touching = {
            1 << index: at_city[track.a] | at_city[track.b]
            for index, track in enumerate(self.routes)
        }
        self.seen: set[tuple[int, tuple[int, ...]]] = set()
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
                self._trim(network, trains, ())
        return [track for index, track in enumerate(self.routes) if self.best >> index & 1]

    def _walk(self, city: int, used: int, trains: int) -> None:
        if trains > self.best_trains:
            self.best, self.best_trains = used, trains
        for route, length, onward in self.steps[city]:
            if not used & route:
                self._walk(onward, used | route, trains + length)

    def _trim(self, network: int, trains: int, ends: tuple[int, ...]) -> None:
        """Find the best line within a connected network that ends in the given cities."""
        if trains <= self.best_trains or (network, ends) in self.seen:
            return
        self.seen.add((network, ends))
        odd = [
            (city, here)
            for city, routes in enumerate(self.at_city)
            if (here := routes & network).bit_count() & 1
        ]
        if len(odd) <= 2:
            self.best, self.best_trains = network, trains
            return

        odd = [(city, here) for city, here in odd if city not in ends]
        if trains - self._least_loss([here for _, here in odd], 2 - len(ends)) <= self.best_trains:
            return

        city, here = odd[0]
        if len(ends) < 2:
            self._trim(network, trains, tuple(sorted((*ends, city))))
        while here:
            route = here & -here
            here ^= route
            if trains - self.length[route] <= self.best_trains:
                break
            for part, part_trains in self._networks(network ^ route):
                if all(part & self.at_city[end] for end in ends):
                    self._trim(part, part_trains, ends)

    def _least_loss(self, odd: list[int], free_ends: int) -> int:
        """Return a number of trains that must go, given the routes at each odd city.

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
