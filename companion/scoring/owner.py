"""Whose hand some tickets are, by whose network completes them."""

from collections.abc import Sequence

from companion.board import Ticket
from companion.rules.game import Game, Player
from companion.scoring.stations import outcomes

# Logs of odds: for a completed ticket; for a failed one with neither, one or both ends reached.
_COMPLETED, _FAILED = 3, (-1, 0, 0.5)
_HAS_A_HAND, _CLEAR = -5, 3


def likely_owner(game: Game, tickets: Sequence[Ticket]) -> Player | None:
    """Return None unless one player is clearly the likeliest."""

    def odds(player: Player) -> float:
        completed = max((done for _loans, done in outcomes(game, player, tickets)), key=len)
        reached = {city for track in player.routes for city in (track.a, track.b)}
        ends = ({city in reached for city in ticket.starts} for ticket in tickets)
        fit = sum(
            _COMPLETED if ticket in completed else _FAILED[(True in start) + (ticket.b in reached)]
            for ticket, start in zip(tickets, ends, strict=True)
        )
        if held := sum(ticket in player.tickets for ticket in tickets):
            return fit + _CLEAR * held
        return fit + _HAS_A_HAND * bool(player.tickets)

    if not game.people:
        return None
    found = {player.id: odds(player) for player in game.people}
    first, *others = sorted(found, key=lambda player: -found[player])
    is_clear = all(found[first] - found[other] >= _CLEAR for other in others)
    return game.player(first) if is_clear else None
