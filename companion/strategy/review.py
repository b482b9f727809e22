"""After a game: what won it, and what each player could have done. All of it is by the scorer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from companion.board import Category, City, Measure, Ticket, Track
from companion.rules.game import Game, Player, Who
from companion.scoring.evidence import Evidence
from companion.scoring.final import score_players
from companion.scoring.result import PlayerScore, Result
from companion.strategy.gains import route_gains
from companion.strategy.network import TRAIN, Network, by_trains, open_tracks
from companion.strategy.steiner import FAR

_MOST = 3
_NEAR = 6  # trains


@dataclass(frozen=True)
class _Finding:
    points: int  # what it was worth, by which findings are ordered
    evidence: Evidence


@dataclass(frozen=True)
class WhatWon(_Finding):
    category: Category  # in which the winner led the next player by `points`
    runner_up: Who


@dataclass(frozen=True)
class OneMoreRoute(_Finding):
    track: Track
    wins: bool  # a game that was lost


@dataclass(frozen=True)
class IdleStations(_Finding):
    cities: tuple[City, ...]


@dataclass(frozen=True)
class NearlyLongest(_Finding):
    trains: int


@dataclass(frozen=True)
class FailedTicket(_Finding):
    ticket: Ticket
    trains: int  # that it lacked


@dataclass(frozen=True)
class EveryTicket(_Finding):
    count: int


Finding = WhatWon | OneMoreRoute | IdleStations | NearlyLongest | FailedTicket | EveryTicket


@dataclass(frozen=True)
class Review:
    player: Player
    findings: tuple[Finding, ...]  # the largest first
    best_route: OneMoreRoute | None


def review(result: Result, score: PlayerScore) -> Review:
    route = _best_route(result.game, score)
    found = [*([route] if route else []), *_others(result, score, route)]
    first: list[Finding] = list(_what_won(result, score))
    found.sort(key=lambda finding: -finding.points)
    kept = sorted([*first, *found][:_MOST], key=lambda finding: -finding.points)
    return Review(score.player, tuple(kept), route)


def _best_route(game: Game, score: PlayerScore) -> OneMoreRoute | None:
    player = score.player
    fitting = (t for t in open_tracks(game, player) if t.length <= game.trains_left(player))
    if not (gains := route_gains(game, player, fitting)):
        return None
    track = max(gains, key=gains.__getitem__)
    after = game.with_player(player.gaining([track], []))
    rank = next(s.rank for s in score_players(after, False) if s.player.id == player.id)
    evidence = Evidence((*player.routes, track), missing=(track,), cities=(track.a, track.b))
    return OneMoreRoute(gains[track], evidence, track, wins=rank == 1 < score.rank)


def _what_won(result: Result, score: PlayerScore) -> Iterator[WhatWon]:
    behind = next((other for other in result.standings if other.rank > 1), None)
    if score.rank > 1 or not behind:
        return
    leads = {each: score.points(each) - behind.points(each) for each in result.categories}
    category = max(leads, key=leads.__getitem__)
    made = tuple(track for t in score.tickets if t.completed for track in t.path.tracks)
    shown = {Category.TICKETS: made, Category.BONUSES: score.path.tracks}
    if leads[category] > 0:
        evidence = Evidence(shown.get(category, score.player.routes))
        yield WhatWon(leads[category], evidence, category, behind.player.who)


def _others(result: Result, score: PlayerScore, route: OneMoreRoute | None) -> Iterator[Finding]:
    game, player = result.game, score.player
    if idle := tuple(station.city for station in score.stations if not station.borrows):
        cost = len(idle) * game.board.unbuilt_station_points
        yield IdleStations(cost, Evidence(cities=idle, stations=idle), idle)
    short = max(other.longest_path for other in result.players) - score.longest_path
    for bonus in game.bonuses:
        if bonus.won_by is Measure.LONGEST_PATH and 0 < short <= _NEAR and player.routes:
            yield NearlyLongest(bonus.points, Evidence.of(score.path), short)
    with_it = player.gaining([route.track], []) if route else player
    saved = score_players(game.with_player(with_it), False)[result.players.index(score)].tickets
    for judged, then in zip(score.tickets, saved, strict=True):
        if not then.completed:
            evidence = Evidence(judged.path.tracks, judged.borrowed, judged.gap, judged.ends)
            yield FailedTicket(
                2 * judged.ticket.points, evidence, judged.ticket, judged.trains_short
            )
    if score.rank > 1 and 1 < score.tickets_completed == len(score.tickets):
        ways = tuple(track for judged in score.tickets for track in judged.path.tracks)
        yield EveryTicket(0, Evidence(ways), len(score.tickets))


@dataclass(frozen=True)
class Cut:
    """The claim that did most harm to someone's ticket."""

    track: Track
    by: Who
    victim: Who
    ticket: Ticket
    extra: int | None  # the trains that its way grew by; None if no way was left


def worst_cut(positions: Sequence[Game], final: Game) -> Cut | None:
    """Go through a game's positions in order, with the tickets that were held at its end."""
    cuts: list[Cut] = []
    for before, after in pairwise(positions):
        claimed = after.owners.keys() - before.owners.keys()
        if len(claimed) == 1:
            cuts += _cuts(before, after, claimed.pop(), final)
    return max(cuts, key=lambda cut: (cut.extra or FAR, cut.ticket.points), default=None)


def _cuts(before: Game, after: Game, track: Track, final: Game) -> Iterator[Cut]:
    by = after.owners[track]
    for player in (p for p in before.players if p.id != by.id):
        reached = {city for route in player.routes for city in (route.a, route.b)}
        # Further off, a claim was hardly in a way that its owner had in mind.
        if reached.isdisjoint((track.a, track.b)):
            continue
        old, new = (
            Network(g.board, player.routes, by_trains(open_tracks(g, player)))
            for g in (before, after)
        )
        held = next((p for p in final.players if p.id == player.id), replace(player, tickets=()))
        for ticket in held.tickets:
            was, now = (each.cost(*each.link(ticket)) for each in (old, new))
            if was < FAR and now // TRAIN > was // TRAIN:
                extra = None if now >= FAR else now // TRAIN - was // TRAIN
                yield Cut(track, by.who, player.who, ticket, extra)
