"""Final scoring."""

from collections.abc import Iterator

from companion.rules.breaches import breaches
from companion.rules.game import Game, Player
from companion.rules.options import departures
from companion.scoring.longest import Path, longest_path
from companion.scoring.result import PlayerScore, Result, StationScore
from companion.scoring.standings import rank, ties
from companion.scoring.stations import best_loans
from companion.scoring.tickets import judge_tickets
from companion.words import count


def score(game: Game) -> Result:
    """Score a position as if the game ended now, with the evidence for every point."""
    paths = [longest_path(player.routes) for player in game.players]
    longest = max((path.length for path in paths), default=0)
    awarded = game.options.european_express
    ranked = rank(
        [
            _score_player(game, player, path, express=awarded and 0 < path.length == longest)
            for player, path in zip(game.players, paths, strict=True)
        ]
    )
    return Result(
        ranked,
        ties(ranked),
        tuple(breaches(game)),
        tuple(_warnings(game)),
        tuple(departures(game.options)),
    )


def _score_player(game: Game, player: Player, path: Path, express: bool) -> PlayerScore:
    loans = best_loans(game, player)
    return PlayerScore(
        player=player,
        route_points=game.route_points(player),
        tickets=judge_tickets(game, player, loans),
        stations=tuple(
            StationScore(city, track, game.owners[track] if track else None)
            for city, track in zip(player.stations, loans, strict=True)
        ),
        station_points=game.stations_left(player) * game.board.unbuilt_station_points,
        path=path,
        bonus_points=game.board.longest_path_points if express else 0,
    )


def _warnings(game: Game) -> Iterator[str]:
    """Signs that something on the table has not been entered."""
    few = game.board.last_round_trains
    if all(game.trains_left(player) > few for player in game.players):
        yield f"Nobody is down to {few} trains or fewer, so a route may be missing."
    for player in game.players:
        if len(player.tickets) < game.variant.min_tickets:
            yield (
                f"{player.name} has {count(len(player.tickets), 'ticket')}, "
                f"but everyone keeps at least {game.variant.min_tickets}."
            )
