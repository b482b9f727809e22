"""Final scoring."""

from collections.abc import Iterator
from dataclasses import replace

from companion.board import Measure
from companion.rules.breaches import breaches
from companion.rules.game import Game, Player
from companion.scoring.longest import longest_path
from companion.scoring.result import (
    NoLastRound,
    PlayerScore,
    Result,
    ScoreWarning,
    StationScore,
    TooFewTickets,
)
from companion.scoring.standings import rank, ties
from companion.scoring.stations import best_outcome
from companion.scoring.tickets import TicketScore, judge_tickets


def score(game: Game) -> Result:
    """Score a position as if the game ended now, with the evidence for every point."""
    ranked = score_players(game)
    return Result(game, ranked, ties(game, ranked), tuple(breaches(game)), tuple(_warnings(game)))


def score_players(game: Game, with_paths: bool = True) -> tuple[PlayerScore, ...]:
    """Finding each ticket's path takes half of the time, and changes no figure."""
    scores = [without_bonuses(game, player, with_paths) for player in game.players]
    scores = [with_bonuses(game, mine, scores) for mine in scores]
    return rank(game, scores)


def without_bonuses(game: Game, player: Player, with_paths: bool) -> PlayerScore:
    loans, completed = best_outcome(game, player)
    verdicts = tuple(TicketScore(ticket, completed.get(ticket, 0)) for ticket in player.tickets)
    return PlayerScore(
        player=player,
        route_points=game.route_points(player),
        tickets=judge_tickets(game, player, loans) if with_paths else verdicts,
        stations=tuple(
            StationScore(city, track, game.owners[track] if track else None)
            for city, track in zip(player.stations, loans, strict=True)
        ),
        station_points=game.stations_left(player) * game.board.unbuilt_station_points,
        path=longest_path(player.routes),
        head_start=game.options.head_start(player.color),
    )


def with_bonuses(game: Game, mine: PlayerScore, scores: list[PlayerScore]) -> PlayerScore:
    """Everyone tied for the most gets the whole bonus, and nobody gets it for none."""

    def leads(measure: Measure) -> bool:
        return 0 < mine.amount(measure) == max(other.amount(measure) for other in scores)

    return replace(mine, bonuses=tuple(bonus for bonus in game.bonuses if leads(bonus.won_by)))


def _warnings(game: Game) -> Iterator[ScoreWarning]:
    few = game.board.last_round_trains
    if all(game.trains_left(player) > few for player in game.players):
        yield NoLastRound(few)
    for player in game.players:
        if len(player.tickets) < game.variant.min_tickets:
            yield TooFewTickets(player.who, len(player.tickets), game.variant.min_tickets)
