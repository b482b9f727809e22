"""A player's score as the lines of a score sheet, each with its rule and its evidence."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from companion.board import City
from companion.rules.game import Game
from companion.rules.rule import Rule
from companion.scoring.evidence import Evidence
from companion.scoring.result import PlayerScore, Result, StationScore
from companion.scoring.tickets import TicketScore
from companion.words import count, listing


@dataclass(frozen=True)
class Line:
    rule: Rule
    label: str
    detail: str
    points: int | None
    why: str
    evidence: Evidence


def score_lines(game: Game, result: Result, score: PlayerScore) -> Iterator[Line]:
    """Yield lines whose points add up to the player's total."""
    yield _routes(game, score)
    for ticket in score.tickets:
        yield _ticket(game, ticket, score.stations)
    for station in score.stations:
        yield _station(result, score, station)
    yield Line(
        Rule.STATION_POINTS,
        "Unbuilt stations",
        f"{game.stations_left(score.player)} of {game.board.stations} kept",
        score.station_points,
        f"Each station that was never built is worth {game.board.unbuilt_station_points}.",
        Evidence(stations=score.player.stations),
    )
    yield _longest(result, score)


def _way(cities: tuple[City, ...]) -> str:
    return " – ".join(city.name for city in cities)


def _routes(game: Game, score: PlayerScore) -> Line:
    player = score.player
    lengths = sorted(Counter(track.length for track in player.routes).items())
    sums = (
        f"{n} of length {length}: {n * game.board.route_points[length]}." for length, n in lengths
    )
    return Line(
        Rule.ROUTE_POINTS,
        "Routes",
        f"{count(len(player.routes), 'route')}, {count(player.trains_used, 'train')}",
        score.route_points,
        " ".join(sums) or "No route is marked.",
        Evidence(player.routes),
    )


def _ticket(game: Game, score: TicketScore, stations: tuple[StationScore, ...]) -> Line:
    ticket = score.ticket
    detail, why = "Completed", f"{_way(score.path.cities)}."
    if score.gap:
        detail = f"Failed, {count(score.trains_short, 'train')} short"
        why = f"The nearest way lacks {listing(track.name for track in score.gap)}."
    elif score.borrowed:
        detail = "Completed through a station"
        loans = (f"{track.name} from {game.owners[track].name}" for track in score.borrowed)
        why += f" It borrows {listing(loans)}."
        if len(score.borrowed) == len(score.path.tracks):
            why += " Ruling: a ticket may run wholly on borrowed routes."
        elif len(score.borrowed) > 1:
            why += " Ruling: stations may chain."
    used = tuple(station.city for station in stations if station.borrows in score.borrowed)
    evidence = Evidence(score.path.tracks, score.borrowed, score.gap, (ticket.a, ticket.b), used)
    return Line(Rule.TICKET_POINTS, ticket.name, detail, score.points, why, evidence)


def _station(result: Result, score: PlayerScore, station: StationScore) -> Line:
    label, track = f"Station in {station.city.name}", station.borrows
    if track is None or station.lender is None:
        why = "No other player’s route into this city would complete another ticket."
        return Line(
            Rule.STATION_BORROWS,
            label,
            "Borrows nothing",
            None,
            why,
            Evidence(stations=(station.city,)),
        )
    why = (
        "A station borrows one route for all tickets. Ruling: the app chooses for all of a "
        "player’s stations together, for the most points."
    )
    others = (s for other in result.players if other is not score for s in other.stations)
    if any(other.borrows is track for other in others):
        why += " Ruling: two players may borrow the same route."
    detail = f"Borrows {track.name} from {station.lender.name}"
    return Line(
        Rule.STATION_BORROWS,
        label,
        detail,
        None,
        why,
        Evidence((track,), (track,), stations=(station.city,)),
    )


def _longest(result: Result, score: PlayerScore) -> Line:
    path, best = score.path, max(other.longest_path for other in result.players)
    detail = count(path.length, "train")
    if score.bonus_points:
        detail += ": the European Express"
    elif path.length < best:
        detail += f"; the longest has {best}"
    why = f"{_way(path.cities)}." if path.tracks else "No route is marked."
    if best == 0:
        why = "Ruling: nobody gets the European Express while no route is claimed."
    return Line(
        Rule.LONGEST_PATH, "Longest path", detail, score.bonus_points, why, Evidence.of(path)
    )
