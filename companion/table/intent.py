"""What a player means by a tap on a track, or by keeping some of a deal."""

from collections.abc import Sequence
from functools import reduce

from companion.board import Ticket, Track
from companion.rules.actions import HoldTicket
from companion.rules.deck import check_kept
from companion.rules.game import Game, Player
from companion.rules.referee import play


def track_to_claim(game: Game, player: Player, tapped: Track) -> Track | None:
    """Return the track that the player means to claim, or None if they mean to edit this one."""
    if tapped not in game.owners:
        return tapped
    twin = game.board.equal_twin(tapped)
    return twin if twin and game.is_open_to(player, twin) else None


def keeping(
    game: Game, player: Player, dealt: Sequence[Ticket], kept: Sequence[Ticket]
) -> list[HoldTicket]:
    """Return the moves for all the kept tickets, or raise the `Refusal` that any would meet."""
    check_kept(game.variant, len(kept), _is_opening(game, player, len(dealt)))
    moves = [HoldTicket(player.id, ticket.id) for ticket in kept]
    reduce(play, moves, game)
    return moves


def least_to_keep(game: Game, player: Player, dealt: int) -> int:
    return game.variant.least_kept(_is_opening(game, player, dealt))


def _is_opening(game: Game, player: Player, dealt: int) -> bool:
    """A player may never have entered their first tickets, so the deal and the board tell."""
    return not player.tickets and (dealt > game.variant.drawn_tickets or not game.owners)
