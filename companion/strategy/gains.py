"""What one more route would add to a player's total, by the scorer."""

from collections.abc import Iterable

from companion.board import Track
from companion.rules.game import Game, Player
from companion.scoring.final import score_players, with_bonuses, without_bonuses


def route_gains(game: Game, player: Player, tracks: Iterable[Track]) -> dict[Track, int]:
    scores = score_players(game, with_paths=False)
    others = [score for score in scores if score.player.id != player.id]
    now = next(score.total for score in scores if score.player.id == player.id)

    def total_with(track: Track) -> int:
        mine = without_bonuses(game, player.gaining([track], []), with_paths=False)
        return with_bonuses(game, mine, [mine, *others]).total

    return {track: total_with(track) - now for track in tracks}
