"""One plan for a whole hand of tickets.

It makes the tickets that are worth most within the trains left, less what new stations cost. Of the
ways to make those it takes the fewest trains, counting a station as a train for each of its points.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from heapq import heappop, heappush
from itertools import count, product
from typing import NamedTuple

from companion.board import City, Ticket, Track
from companion.rules.game import Game, Player
from companion.scoring.evidence import Evidence
from companion.scoring.paths import cheapest_path
from companion.scoring.stations import best_loans, borrowable
from companion.steps import Steps, finish
from companion.strategy.network import TRAIN, Costs, Network, by_trains, open_tracks
from companion.strategy.steiner import FAR, End, Forests

EXACT_FOR = 5  # open tickets; each one more takes nine times as long

_Link = tuple[End, End]


@dataclass(frozen=True)
class Plan:
    game: Game = field(repr=False)
    player: Player = field(repr=False)
    tickets: tuple[Ticket, ...]
    missing: tuple[Track, ...] = ()  # what is still to claim
    loans: tuple[tuple[City, Track], ...] = ()  # each station, built or not, with its route
    exact: bool = True

    @property
    def trains(self) -> int:
        return sum(track.length for track in self.missing)

    @property
    def borrowed(self) -> tuple[Track, ...]:
        return tuple(track for _city, track in self.loans)

    @property
    def stations(self) -> tuple[City, ...]:
        """Where to build."""
        return tuple(city for city, _track in self.loans if city not in self.player.stations)

    @property
    def tracks(self) -> tuple[Track, ...]:
        """The player's network once the plan is carried out."""
        return (*self.player.routes, *self.missing, *self.borrowed)

    @cached_property
    def given_up(self) -> tuple[Ticket, ...]:
        network = Network(self.game.board, self.tracks, {})
        return tuple(ticket for ticket in self.tickets if not network.completes(ticket))

    @property
    def points(self) -> int:
        """What the tickets score, less the points of new stations."""
        lost = 2 * sum(ticket.points for ticket in self.given_up)
        stations = len(self.stations) * self.game.board.unbuilt_station_points
        return sum(ticket.points for ticket in self.tickets) - lost - stations

    @cached_property
    def ways(self) -> dict[Ticket, tuple[Track, ...]]:
        """For each ticket that is made."""
        costs = dict.fromkeys(self.player.routes, 1) | dict.fromkeys(self.borrowed, 50)
        costs |= dict.fromkeys(self.missing, 500)
        paths = {t: cheapest_path(self.game.board, t, costs) for t in self.tickets}
        return {ticket: path.tracks for ticket, path in paths.items() if path}

    @property
    def uses(self) -> Counter[Track]:
        return Counter(track for way in self.ways.values() for track in way)

    @property
    def shared(self) -> tuple[Track, ...]:
        """The missing routes that serve more than one ticket."""
        uses = self.uses
        return tuple(track for track in self.missing if uses[track] > 1)

    def evidence(self, only: Ticket | None = None) -> Evidence:
        tickets = (only,) if only else self.tickets
        tracks = tuple(dict.fromkeys(t for ticket in tickets for t in self.ways.get(ticket, ())))
        on_the_way = {city for track in tracks for city in (track.a, track.b)}
        named = (city for ticket in tickets for city in ticket.cities)
        ends = [city for city in named if city in on_the_way or not city.country]
        lenders = tuple(city for city, track in self.loans if track in tracks)
        borrowed, missing = (
            tuple(t for t in ts if t in tracks) for ts in (self.borrowed, self.missing)
        )
        rings = (*ends, *(city for city in lenders if city in self.stations))
        return Evidence(tracks, borrowed, missing, rings, lenders)


@dataclass(frozen=True)
class Limits:
    """What a plan may use. By default: every open track, and the trains and stations left."""

    costs: Costs | None = None
    trains: int | None = None
    stations: int | None = None
    at_once: int = EXACT_FOR


def plan_for(
    game: Game, player: Player, tickets: Sequence[Ticket] | None = None, limits: Limits = Limits()
) -> Plan:
    return finish(planning(game, player, tickets, limits))


def planning(
    game: Game, player: Player, tickets: Sequence[Ticket] | None = None, limits: Limits = Limits()
) -> Steps[Plan]:
    """Plan the player's tickets, or these. Past `at_once`, the most valuable are planned first."""
    plan = Plan(game, player, tuple(player.tickets if tickets is None else tickets))
    costs = by_trains(open_tracks(game, player)) if limits.costs is None else limits.costs
    waiting = _open_links(plan, plan.tickets)
    if len(waiting) > limits.at_once and player.stations:
        loans = zip(
            player.stations, best_loans(game, replace(player, tickets=plan.tickets)), strict=True
        )
        plan = replace(plan, loans=tuple((city, track) for city, track in loans if track))
        plan, waiting = replace(plan, exact=not plan.loans), _open_links(plan, plan.tickets)
    plan = replace(plan, exact=plan.exact and len(waiting) <= limits.at_once)
    while waiting:
        plan = yield from _extended(plan, waiting[: limits.at_once], costs, limits)
        waiting = _open_links(plan, [t for group in waiting[limits.at_once :] for t in group])
    return plan


def _open_links(plan: Plan, tickets: Sequence[Ticket]) -> list[list[Ticket]]:
    """Group the tickets that the plan does not make yet by what they have to join."""
    network, groups = (
        Network(plan.game.board, plan.tracks, {}),
        dict[frozenset[End], list[Ticket]](),
    )
    for ticket in tickets:
        if not network.completes(ticket):
            groups.setdefault(frozenset(network.link(ticket)), []).append(ticket)
    return sorted(groups.values(), key=lambda group: -sum(ticket.points for ticket in group))


class _Found(NamedTuple):
    merit: tuple[int, int, int]  # the least is the best
    claimed: list[Track]
    by_own: list[Track]  # borrowed through stations that stand
    by_new: list[Track]


def _extended(plan: Plan, groups: list[list[Ticket]], costs: Costs, limits: Limits) -> Steps[Plan]:
    """At first a station may borrow several routes. Where one does, each is ruled out in turn."""
    game, player, busy = plan.game, plan.player, dict(plan.loans)
    own = [city for city in player.stations if city not in busy]
    left = game.stations_left(player) if limits.stations is None else limits.stations
    left = max(left - len(plan.stations), 0)
    vacant = (
        set(game.board.cities.values()) - {c for p in game.players for c in p.stations} - {*busy}
    )
    foreign = (t for t, owner in game.owners.items() if left and owner.id != player.id)
    start = (
        frozenset(track for city in own for track in borrowable(game, player, city)),
        frozenset(track for track in foreign if track.a in vacant or track.b in vacant),
    )
    queue: list[tuple[tuple[int, int, int], int, _Found, frozenset[Track], frozenset[Track]]] = []
    seen, order, branches = set(), count(), [start]
    while True:
        for by_own, by_new in (branch for branch in branches if branch not in seen):
            seen.add((by_own, by_new))
            # In the board's order, so that ties always fall the same way.
            free, paid = (
                [t for t in game.board.tracks.values() if t in ts] for ts in (by_own, by_new)
            )
            network = Network(game.board, plan.tracks, {**costs, **dict.fromkeys(free, 1)}, paid)
            found = yield from _best(plan, network, groups, left, limits)
            heappush(queue, (found.merit, next(order), found, by_own, by_new))
        _merit, _order, found, by_own, by_new = heappop(queue)
        if (loans := next(_lenders(found, set(own), vacant), None)) is not None:
            return replace(
                plan, missing=(*plan.missing, *found.claimed), loans=(*plan.loans, *loans)
            )
        branches = [(by_own - {track}, by_new) for track in found.by_own]
        branches += ((by_own, by_new - {track}) for track in found.by_new)


def _best(
    plan: Plan, network: Network, groups: list[list[Ticket]], stations: int, limits: Limits
) -> Steps[_Found]:
    game, price = plan.game, plan.game.board.unbuilt_station_points
    trains = game.trains_left(plan.player) if limits.trains is None else limits.trains
    forests = Forests(network.graph, [network.link(group[0]) for group in groups], stations)
    yield from forests.solve()
    swings = [0]
    for group in groups:
        swings += [swing + 2 * sum(ticket.points for ticket in group) for swing in swings]
    best = _Found((0, 0, 0), [], [], [])
    for chosen in sorted(range(1, len(swings)), key=lambda chosen: -swings[chosen]):
        if swings[chosen] < -best.merit[0]:
            break
        fewest = None
        for k, cost in enumerate(forests.costs[chosen]):
            edges = sorted(forests.edges(chosen, k)) if cost < FAR else []
            tracks = {network.track(edge): network.graph.edges[edge].stations for edge in edges}
            claimed = [track for track in tracks if track not in game.owners]
            if edges and sum(track.length for track in claimed) <= trains - plan.trains:
                fewest = k if fewest is None else fewest
                merit = (
                    price * fewest - swings[chosen],
                    cost // TRAIN + price * k,
                    k * TRAIN + cost % TRAIN,
                )
                by_own = [t for t, new in tracks.items() if t in game.owners and not new]
                if merit < best.merit:
                    best = _Found(merit, claimed, by_own, [t for t, new in tracks.items() if new])
    return best


def _lenders(
    found: _Found, own: set[City], vacant: set[City]
) -> Iterator[tuple[tuple[City, Track], ...]]:
    """Yield each way to give every borrowed route a station of its own."""
    pairs = [
        *((track, own) for track in found.by_own),
        *((track, vacant) for track in found.by_new),
    ]
    for loans in product(*([(c, t) for c in (t.a, t.b) if c in cities] for t, cities in pairs)):
        if len(dict(loans)) == len(loans):
            yield loans
