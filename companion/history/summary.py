"""What lists and statistics know of a game. It can always be rebuilt from the log."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from companion.board import Category, Color
from companion.rules.game import Game, Who
from companion.scoring.final import score_players
from companion.scoring.pad import add_up


class Figure(StrEnum):
    """The figures of a `Seat` that statistics use, by their fields' names."""

    TOTAL = "total"
    ROUTE_POINTS = "route_points"
    TICKET_POINTS = "ticket_points"
    STATION_POINTS = "station_points"
    BONUS_POINTS = "bonus_points"
    TICKETS = "tickets"
    TICKETS_COMPLETED = "tickets_completed"
    LONGEST_PATH = "longest_path"


POINTS = {
    Category.ROUTES: Figure.ROUTE_POINTS,
    Category.TICKETS: Figure.TICKET_POINTS,
    Category.STATIONS: Figure.STATION_POINTS,
    Category.BONUSES: Figure.BONUS_POINTS,
}


class Seat(NamedTuple):
    """One player in one game. Until it is finished the rank is 0, like every figure."""

    name: str  # empty for a player who went by their colour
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
    person: str = ""  # an identity's id, which the store fills in; empty with no name

    @property
    def who(self) -> Who:
        return Who(self.color, self.name)

    @property
    def has_total_only(self) -> bool:
        parts = self.route_points, self.ticket_points, self.station_points, self.bonus_points
        return not any(parts)

    def figure(self, figure: Figure) -> int:
        value: int = getattr(self, figure)
        return value


@dataclass(frozen=True)
class Summary:
    board: str
    seats: tuple[Seat, ...]
    routes: tuple[str, ...]  # the ids of the claimed tracks
    checked: bool = True  # false for the score pad
    rivals: tuple[Color, ...] = ()  # the colours that the app played

    @property
    def winners(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.rank == 1]

    @classmethod
    def of(cls, game: Game) -> "Summary":
        seats = tuple(Seat(player.given_name, player.color) for player in game.players)
        if game.pad:
            return cls(game.options.board, _pad_seats(game) or seats, (), checked=False)
        if game.is_final:
            seats = tuple(
                Seat(
                    s.player.given_name,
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
                for s in score_players(game, with_paths=False)
            )
        routes, rivals = (track.id for track in game.owners), dict(game.options.rivals)
        return cls(game.options.board, seats, tuple(routes), rivals=tuple(rivals))


def _pad_seats(game: Game) -> tuple[Seat, ...]:
    """The pad does not count tickets, so it adds nothing to how many were completed."""
    result = add_up(game)
    return tuple(
        Seat(
            s.player.given_name,
            s.player.color,
            s.rank,
            s.total,
            s.route_points,
            s.ticket_points,
            s.station_points,
            s.bonus_points,
            longest_path=s.longest_path,
        )
        for s in result.players
        if game.is_final and result.is_final
    )
