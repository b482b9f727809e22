"""What a list of games shows of each. It can always be rebuilt from the log."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.rules.game import Color, Game
from companion.scoring.final import score


@dataclass(frozen=True)
class Seat:
    name: str
    color: Color
    total: int | None = None  # None until the results are opened
    rank: int | None = None


@dataclass(frozen=True)
class Summary:
    seats: tuple[Seat, ...]
    routes: int

    @property
    def winners(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.rank == 1]

    @classmethod
    def of(cls, game: Game) -> "Summary":
        if game.revealed and game.can_be_scored:
            scores = score(game).players
            seats = tuple(Seat(s.name, s.color, s.total, s.rank) for s in scores)
        else:
            seats = tuple(Seat(player.name, player.color) for player in game.players)
        return cls(seats, len(game.owners))

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Summary":
        seats = tuple(Seat(**{**seat, "color": Color(seat["color"])}) for seat in data["seats"])
        return cls(seats, data["routes"])
