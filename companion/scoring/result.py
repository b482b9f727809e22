"""The outcome of final scoring."""

from dataclasses import dataclass
from enum import StrEnum

from companion.board import City, Track
from companion.rules.breaches import Breach
from companion.rules.game import Color, Player
from companion.scoring.longest import Path
from companion.scoring.tickets import TicketScore


@dataclass(frozen=True)
class StationScore:
    city: City
    borrows: Track | None  # None when no route would help a ticket
    lender: Player | None


@dataclass(frozen=True)
class PlayerScore:
    player: Player
    route_points: int
    tickets: tuple[TicketScore, ...]
    stations: tuple[StationScore, ...]
    station_points: int
    path: Path
    bonus_points: int
    rank: int = 0

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def color(self) -> Color:
        return self.player.color

    @property
    def ticket_points(self) -> int:
        return sum(ticket.points for ticket in self.tickets)

    @property
    def tickets_completed(self) -> int:
        return sum(ticket.completed for ticket in self.tickets)

    @property
    def longest_path(self) -> int:
        return self.path.length

    @property
    def total(self) -> int:
        return self.route_points + self.ticket_points + self.station_points + self.bonus_points


class TieBreak(StrEnum):
    TICKETS = "tickets"
    STATIONS = "stations"
    EXPRESS = "express"
    SHARED = "shared"


@dataclass(frozen=True)
class Tie:
    """Two neighbours in the standings with the same total."""

    ahead: PlayerScore
    behind: PlayerScore
    decided_by: TieBreak


@dataclass(frozen=True)
class Result:
    players: tuple[PlayerScore, ...]  # in seating order
    ties: tuple[Tie, ...]
    waivers: tuple[Breach, ...]
    warnings: tuple[str, ...]
    departures: tuple[str, ...]  # the variant and the house rules, in words

    @property
    def standings(self) -> list[PlayerScore]:
        return sorted(self.players, key=lambda score: score.rank)

    @property
    def winners(self) -> list[Color]:
        return [score.color for score in self.players if score.rank == 1]
