"""A player's score as the lines of a score sheet. `wording.score_lines` puts each into words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from companion.board import Bonus, Measure
from companion.rules.game import Game, Who
from companion.rules.rule import Rule
from companion.scoring.evidence import Evidence
from companion.scoring.longest import Path
from companion.scoring.result import PlayerScore, Result, StationScore
from companion.scoring.tickets import TicketScore


@dataclass(frozen=True)
class _Line:
    rule: ClassVar[Rule]
    id: str  # unique on one player's sheet
    points: int | None  # None on a line that only explains
    evidence: Evidence


class RoutesOfLength(NamedTuple):
    length: int
    routes: int
    points: int


@dataclass(frozen=True)
class RoutesLine(_Line):
    rule = Rule.ROUTE_POINTS
    by_length: tuple[RoutesOfLength, ...]


@dataclass(frozen=True)
class TicketLine(_Line):
    rule = Rule.TICKET_POINTS
    ticket: TicketScore
    lenders: tuple[Who, ...]  # one for each borrowed route


@dataclass(frozen=True)
class StationLine(_Line):
    rule = Rule.STATION_BORROWS
    station: StationScore
    also_lent: bool  # another player's station borrows the same route


@dataclass(frozen=True)
class IdleStationsLine(_Line):
    """All of a player's stations that borrow nothing."""

    rule = Rule.STATION_BORROWS


@dataclass(frozen=True)
class UnbuiltStationsLine(_Line):
    rule = Rule.STATION_POINTS
    kept: int
    stations: int
    points_each: int


@dataclass(frozen=True)
class LongestPathLine(_Line):
    rule = Rule.LONGEST_PATH
    bonus: Bonus
    path: Path
    best: int  # the length of the longest path at the table


@dataclass(frozen=True)
class MostOfLine(_Line):
    """A bonus for the most completed tickets, or the most unused depots."""

    bonus: Bonus
    amount: int
    best: int


class MostTicketsLine(MostOfLine):
    rule = Rule.GLOBETROTTER


class DepotsLine(MostOfLine):
    rule = Rule.DEPOTS


@dataclass(frozen=True)
class HeadStartLine(_Line):
    rule = Rule.CHILDREN


BonusLine = LongestPathLine | MostOfLine
ScoreLine = (
    HeadStartLine
    | RoutesLine
    | TicketLine
    | StationLine
    | IdleStationsLine
    | UnbuiltStationsLine
    | BonusLine
)


def score_lines(result: Result, score: PlayerScore) -> Iterator[ScoreLine]:
    """Yield lines whose points add up to the player's total."""
    game, board = result.game, result.game.board
    if score.head_start:
        yield HeadStartLine("head-start", score.head_start, Evidence())
    yield _routes(game, score)
    yield from (_ticket(game, ticket, score.stations) for ticket in score.tickets)
    yield from (_station(result, score, station) for station in score.stations if station.borrows)
    if idle := tuple(station.city for station in score.stations if not station.borrows):
        yield IdleStationsLine("idle", None, Evidence(stations=idle))
    if board.stations:
        yield UnbuiltStationsLine(
            "unbuilt",
            score.station_points,
            Evidence(stations=score.player.stations),
            game.stations_left(score.player),
            board.stations,
            board.unbuilt_station_points,
        )
    yield from (_bonus(result, score, bonus) for bonus in game.variant.bonuses)


def _routes(game: Game, score: PlayerScore) -> RoutesLine:
    lengths = sorted(Counter(track.length for track in score.player.routes).items())
    by_length = (RoutesOfLength(size, n, n * game.board.route_points[size]) for size, n in lengths)
    return RoutesLine("routes", score.route_points, Evidence(score.player.routes), tuple(by_length))


def _ticket(game: Game, score: TicketScore, stations: tuple[StationScore, ...]) -> TicketLine:
    used = tuple(station.city for station in stations if station.borrows in score.borrowed)
    evidence = Evidence(score.path.tracks, score.borrowed, score.gap, score.ends, used)
    lenders = tuple(game.owners[track].who for track in score.borrowed)
    return TicketLine(f"ticket-{score.ticket.id}", score.points, evidence, score, lenders)


def _station(result: Result, score: PlayerScore, station: StationScore) -> StationLine:
    borrowed = (station.borrows,) if station.borrows else ()
    others = (s for other in result.players if other is not score for s in other.stations)
    evidence = Evidence(borrowed, borrowed, stations=(station.city,))
    also_lent = any(other.borrows in borrowed for other in others)
    return StationLine(f"station-{station.city.id}", None, evidence, station, also_lent)


def _bonus(result: Result, score: PlayerScore, bonus: Bonus) -> ScoreLine:
    line_id, points = f"bonus-{bonus.id}", bonus.points if bonus in score.bonuses else 0
    best = max(other.amount(bonus.won_by) for other in result.players)
    if bonus.won_by is Measure.LONGEST_PATH:
        return LongestPathLine(line_id, points, Evidence.of(score.path), bonus, score.path, best)
    if bonus.won_by is Measure.UNUSED_DEPOTS:
        return DepotsLine(line_id, points, Evidence(), bonus, score.player.depots, best)
    done = [judged for judged in score.tickets if judged.completed]
    evidence = Evidence(cities=tuple(city for judged in done for city in judged.ends))
    return MostTicketsLine(line_id, points, evidence, bonus, len(done), best)
