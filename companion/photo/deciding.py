"""From what the networks saw to a position, and to the doubts about it. The rules weigh in.

Every score and every threshold here is a log of odds.
"""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.board import Board, City, Color, Point, Track
from companion.board.geometry import cars
from companion.photo.findings import SPARE_TRAINS, Choice, Doubt, Findings

SURE = 3.0  # a choice that leads by less is a doubt
CERTAIN = 5.0  # and by less than this, a slight one
_NEW_COLOR = 8.0  # what a colour's first pieces need, since most misreadings are strays
_OUT_OF_THE_BOX = 4.0  # and more again, for a colour that is not the board's own
_AGAINST_A_RULE = 4.0
_STATION = 0.5  # against one, since the network learned from more stations than games have
_ELSEWHERE = 0.004  # the chance of a thing like a station that serves no city, against one on a dot
_LIKELY_CITIES = 9


class Lane(NamedTuple):
    """One track, or two that run side by side."""

    tracks: tuple[Track, ...]
    scores: Mapping[Choice, float]
    seen: float  # how many of its spaces

    @property
    def is_unseen(self) -> bool:
        return self.seen < min(0.55 * self.tracks[0].length, 1.3)


class Sighting(NamedTuple):
    """Something that may be a station."""

    at: complex  # where it shows
    foot: complex  # where it stands
    odds: Mapping[Color, float]


@dataclass(frozen=True)
class Evidence:
    board: Board
    lanes: Sequence[Lane]
    sightings: Sequence[Sighting] = ()
    hints: Mapping[City, Mapping[Color, float]] = field(default_factory=dict)  # of a station there
    unseen_cities: Collection[City] = ()


def decide(evidence: Evidence, playing: Collection[Color] = ()) -> Findings:
    """`playing` are the colours that are known to be at the table."""
    board = evidence.board
    routes, costs = _routes(evidence, playing)
    routes = _within_the_rules(board, routes, playing)
    cities, between, stands = _stations(evidence, costs)
    cities = _few_enough(board, cities)

    read = [*routes, *cities]
    owners = {s: c for each in read for s, c in zip(each.spots, each.choices[0], strict=True) if c}
    built = [
        doubt for doubt in between if owners.get(doubt.spots[0]) and doubt.spots[1] not in owners
    ]
    ranked = sorted([*read, *built], key=lambda doubt: doubt.lead)
    return Findings(
        board.id,
        owners,
        tuple(doubt for doubt in ranked if doubt.lead < SURE),
        tuple(doubt for doubt in ranked if SURE <= doubt.lead < CERTAIN),
        {color: _likely_cities(evidence, color) for color in Color if board.stations},
        stands,
    )


def _ranked(spots: Sequence[Track | City], scores: Mapping[Choice, float], unseen: bool) -> Doubt:
    order = sorted(scores, key=lambda choice: -scores[choice])
    lead = scores[order[0]] - scores[order[1]]
    likely = [c for c in order[2:] if scores[order[0]] - scores[c] < CERTAIN]
    ids = tuple(spot.id for spot in spots)
    return Doubt(ids, (*order[:2], *likely[:4]), 0 if unseen else lead, unseen)


def _doubted(doubt: Doubt) -> Doubt:
    return replace(doubt, lead=min(doubt.lead, SURE / 2))


def _routes(
    evidence: Evidence, playing: Collection[Color]
) -> tuple[list[Doubt], dict[Color, float]]:
    """Weigh each lane by the colours that the rest of the board holds. Also return their costs."""
    board, support = evidence.board, dict.fromkeys(Color, 0.0)

    def cost(color: Color, own: float = 0) -> float:
        foreign = color not in board.player_colors
        new = 0 if color in playing else _NEW_COLOR + _OUT_OF_THE_BOX * foreign
        return new * math.exp((own - support[color]) / 8)

    def weighed(lane: Lane, before: Doubt | None) -> Doubt:
        held = before.choices[0] if before else ()
        costs = {c: cost(c, before.lead if before and c in held else 0) for c in Color}
        scores = {
            choice: score
            - sum(costs[color] for color in set(choice) if color and before)
            + 1e-3 * choice.count(None)  # with nothing seen, nobody is the guess
            for choice, score in lane.scores.items()
        }
        return _ranked(lane.tracks, scores, lane.is_unseen)

    read: Sequence[Doubt | None] = [None] * len(evidence.lanes)
    for _ in range(3):
        read = routes = [weighed(*pair) for pair in zip(evidence.lanes, read, strict=True)]
        support = dict.fromkeys(Color, 0.0)
        for route in routes:
            for color in filter(None, set(route.choices[0])):
                support[color] += route.lead
    return routes, {color: cost(color) for color in Color}


def _within_the_rules(
    board: Board, routes: Sequence[Doubt], playing: Collection[Color]
) -> list[Doubt]:
    """Doubt each double that breaks a rule, and enough routes to make up a colour's excess."""
    owners = {
        board.tracks[spot]: color
        for route in routes
        for spot, color in zip(route.spots, route.choices[0], strict=True)
        if color
    }
    closed = len({*owners.values(), *playing}) < board.players_for_doubles
    excess = dict.fromkeys(Color, -board.trains - SPARE_TRAINS)
    for track, color in owners.items():
        excess[color] += track.length
    suspect = {
        track.id
        for track, color in owners.items()
        if (twin := board.twin(track)) in owners and (closed or owners[twin] is color)
    }
    for route in sorted(routes, key=lambda route: route.lead):
        for spot, owner in zip(route.spots, route.choices[0], strict=True):
            if owner and excess[owner] > 0:
                excess[owner] -= board.tracks[spot].length
                suspect.add(spot)
    return [route if suspect.isdisjoint(route.spots) else _doubted(route) for route in routes]


def _stations(
    evidence: Evidence, costs: Mapping[Color, float]
) -> tuple[list[Doubt], list[Doubt], dict[str, Point]]:
    """Return each city's reading, the stations that stand between two, and where each shows."""
    scores: dict[City, dict[Choice, float]] = {
        city: {(None,): 0, **{(color,): -2 * CERTAIN for color in Color}} for city in evidence.hints
    }
    between: list[Doubt] = []
    stands: dict[str, Point] = {}
    for sighting in sorted(evidence.sightings, key=lambda each: -max(each.odds.values())):
        fits = dict(_cities_served(evidence.board, sighting.foot))
        for city in fits:  # one station to a city
            if max(scores[city].values()) > 0:
                fits[city] *= math.exp(-_AGAINST_A_RULE / 2)
        city, other = sorted(fits, key=lambda each: -fits[each])[:2]
        astray = math.log(1 + _ELSEWHERE / fits[city])
        for color, odds in sighting.odds.items():
            score = odds - costs[color] - _STATION - astray
            scores[city][color,] = max(scores[city][color,], score)
        stands.setdefault(city.id, (round(sighting.at.real), round(sighting.at.imag)))
        (owner,) = max(scores[city], key=scores[city].__getitem__)
        lead = math.log(fits[city] / fits[other])
        between.append(Doubt((city.id, other.id), ((owner, None), (None, owner)), lead))
    read = [
        _ranked([city], each, city in evidence.unseen_cities and max(each.values()) < SURE)
        for city, each in scores.items()
    ]
    return read, list({doubt.spots[0]: doubt for doubt in reversed(between)}.values()), stands


def _cities_served(board: Board, foot: complex) -> Iterator[tuple[City, float]]:
    """Yield how well each city explains a station there: on its dot, beside it, or on a train."""

    def near(point: Point, spread: float) -> float:
        return math.exp(-0.5 * (abs(complex(*point) - foot) / spread) ** 2)

    for city in board.cities.values():
        fit = near(city.at, 18) + 0.05 * near(city.at, 24) + 1e-9
        for track in board.tracks_at(city) if abs(complex(*city.at) - foot) < 200 else ():
            ends = cars(track) if track.a is city else cars(track)[::-1]
            shares = zip(ends, (0.4, 0.01, 0.003), strict=False)
            fit += sum(share * near(car.middle, 16) for car, share in shares)
        yield city, fit


def _few_enough(board: Board, cities: Sequence[Doubt]) -> list[Doubt]:
    """Drop a colour's weakest stations past the limit, unless they are plain. Either is a doubt."""
    checked = {doubt.spots: doubt for doubt in cities}
    for color in Color:
        built = sorted((d for d in cities if d.choices[0] == (color,)), key=lambda d: -d.lead)
        for extra in built[board.stations :]:
            if extra.lead < _AGAINST_A_RULE:
                others = (choice for choice in extra.choices if choice != (None,))
                checked[extra.spots] = _doubted(replace(extra, choices=((None,), *others)))
            rivals = (doubt for doubt in built if doubt.lead - extra.lead < SURE)
            checked |= {doubt.spots: _doubted(checked[doubt.spots]) for doubt in rivals}
    return list(checked.values())


def _likely_cities(evidence: Evidence, color: Color) -> tuple[str, ...]:
    def hint(city: City) -> float:
        return max(evidence.hints[city][color], -3 if city in evidence.unseen_cities else -math.inf)

    order = sorted(evidence.hints, key=hint, reverse=True)
    return tuple(city.id for city in order[: evidence.board.stations + _LIKELY_CITIES])
