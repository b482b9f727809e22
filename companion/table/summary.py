"""What lists and statistics know of a game. It can always be rebuilt from the log."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.rules.game import Color, Game
from companion.scoring.final import score


class Seat(NamedTuple):
    """One player in one game. Until the results are opened the rank is 0, like every figure."""

    name: str
    color: Color
    rank: int = 0
    total: int = 0
    route_points: int = 0
    ticket_points: int = 0
    station_points: int = 0
    bonus_points: int = 0
    tickets: int = 0
    tickets_completed: int = 0
    longest_path: int = 0


@dataclass(frozen=True)
class Summary:
    seats: tuple[Seat, ...]
    routes: tuple[str, ...]  # the ids of the claimed tracks

    @property
    def winners(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.rank == 1]

    @classmethod
    def of(cls, game: Game) -> "Summary":
        seats = tuple(Seat(player.name, player.color) for player in game.players)
        if game.revealed and game.can_be_scored:
            seats = tuple(
                Seat(
                    s.name,
                    s.color,
                    s.rank,
                    s.total,
                    s.route_points,
                    s.ticket_points,
                    s.station_points,
                    s.bonus_points,
                    len(s.tickets),
                    s.tickets_completed,
                    s.longest_path,
                )
                for s in score(game).players
            )
        return cls(seats, tuple(track.id for track in game.owners))
