"""A position: who sits at the table, and what each of them has."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from companion.board import (
    Board,
    Bonus,
    City,
    Color,
    Measure,
    Ticket,
    TieBreak,
    Track,
    Variant,
    load_board,
)
from companion.board.unlisted import ticket_with_id
from companion.rules.details import Details
from companion.rules.devices import Devices
from companion.rules.options import Options, Strength, variant_of
from companion.rules.pad import Pad
from companion.rules.piles import Piles

MAX_TRAINS = 60
"""No option or waiver goes past this; it bounds the search for the longest path."""

MAX_NAME = 40
MAX_UNLISTED = 20  # tickets in one hand
_LONG_ROUTE = 6


class Who(NamedTuple):
    """Enough to name a player. Unlike a `Player` it holds no tickets, so anyone may see it."""

    color: Color
    given_name: str = ""

    @property
    def stored_name(self) -> str:
        """The name in files and in the database, which is the same in every language."""
        return self.given_name or self.color.title()

    @classmethod
    def from_stored(cls, color: Color, name: str) -> "Who":
        return cls(color, "" if name == color.title() else name)


@dataclass(frozen=True)
class Player:
    id: int  # outlives changes of colour, name and seat
    color: Color
    given_name: str = ""
    routes: tuple[Track, ...] = ()
    stations: tuple[City, ...] = ()
    tickets: tuple[Ticket, ...] = ()
    depots: int = 0  # unused at the end
    piles: Piles | None = field(default=None, repr=False)  # a rival's, once it has had a turn

    @property
    def who(self) -> Who:
        return Who(self.color, self.given_name)

    @property
    def trains_used(self) -> int:
        return sum(track.length for track in self.routes)

    def gaining(self, routes: Iterable[Track], tickets: Iterable[Ticket]) -> "Player":
        return replace(self, routes=(*self.routes, *routes), tickets=(*self.tickets, *tickets))

    def without_secrets(self) -> "Player":
        return replace(self, tickets=(), piles=None)


@dataclass(frozen=True)
class Turns:
    """How far a game in Play along has got, by players' ids. Read it through `rules.turns`.

    A log stores it with each entry that changes it, so the fields are a stored format.
    """

    first: int | None = None
    to_play: int | None = None  # None before the first turn
    trigger: int | None = None  # who set off the last round
    waiting: tuple[int, ...] = ()  # who still has a turn in it
    over: bool = False
    following: bool = False  # every turn is recorded


@dataclass(frozen=True)
class Game:
    options: Options
    players: tuple[Player, ...] = ()  # in seating order
    turns: Turns = Turns()
    devices: Devices = field(default_factory=Devices)
    revealed: bool = False
    pad: Pad | None = None  # None unless the game is kept on the score pad
    is_final: bool = False  # the players have finished it, so it counts
    details: Details | None = None

    @property
    def in_play(self) -> bool:
        """Whether turns are still being taken."""
        return self.options.play_along and not self.turns.over

    @property
    def keeps_secrets(self) -> bool:
        """Whether tickets are secret: until play ends or, in a shared game, until the reveal."""
        return self.in_play or (self.devices.shared and not self.revealed)

    @property
    def disputed_tickets(self) -> list[Ticket]:
        """Tickets that more players picked in secret than there are copies."""
        held = [ticket for player in self.people for ticket in player.tickets]
        uses = Counter(ticket.name if ticket.copies > 1 else ticket for ticket in held)
        return [t for t in dict.fromkeys(held) if uses[t.name if t.copies > 1 else t] > t.copies]

    @property
    def can_be_scored(self) -> bool:
        return self.has_enough_players and not self.keeps_secrets and not self.disputed_tickets

    @property
    def can_be_finished(self) -> bool:
        return self.can_be_scored and bool(self.pad or self.owners)

    @property
    def board(self) -> Board:
        return load_board(self.options.board)

    @property
    def variant(self) -> Variant:
        return variant_of(self.options)

    @property
    def bonuses(self) -> tuple[Bonus, ...]:
        """The variant's bonuses, less any that a house rule leaves out."""
        return tuple(
            bonus
            for bonus in self.variant.bonuses
            if self.options.european_express or bonus.won_by is not Measure.LONGEST_PATH
        )

    @property
    def awards_longest_path(self) -> bool:
        return any(bonus.won_by is Measure.LONGEST_PATH for bonus in self.bonuses)

    @property
    def tie_breaks(self) -> tuple[TieBreak, ...]:
        applies = {
            TieBreak.STATIONS: self.options.stations_break_ties,
            TieBreak.EXPRESS: self.awards_longest_path,
        }
        return tuple(step for step in self.board.tie_breaks if applies.get(step, True))

    @property
    def trains(self) -> int:
        """The trains that each player starts with."""
        return self.options.trains or self.board.trains

    @property
    def colors_at_hand(self) -> tuple[Color, ...]:
        """The colours in the box, and any others that are playing."""
        return tuple(dict.fromkeys((*self.board.player_colors, *(p.color for p in self.players))))

    @property
    def has_enough_players(self) -> bool:
        return len(self.players) >= self.board.min_players

    @property
    def doubles_open(self) -> bool:
        return self.options.open_doubles or len(self.players) >= self.board.players_for_doubles

    @cached_property
    def owners(self) -> dict[Track, Player]:
        return {track: player for player in self.players for track in player.routes}

    def player(self, player_id: int) -> Player:
        """Return the player with this id, or raise `KeyError`."""
        for player in self.players:
            if player.id == player_id:
                return player
        raise KeyError(player_id)

    def ticket(self, ticket_id: str) -> Ticket:
        """Return the ticket with this id, or raise `KeyError`."""
        return ticket_with_id(self.board, self.variant, ticket_id)

    def player_in(self, color: Color) -> Player | None:
        return next((player for player in self.players if player.color is color), None)

    def builders(self, city: City) -> list[Player]:
        """Return who has a station in the city: one player at most, unless waived."""
        return [player for player in self.players if city in player.stations]

    def holders(self, ticket: Ticket) -> list[Player]:
        """Return who has the card from the box. A rival's tickets are its own."""
        return [player for player in self.people if ticket in player.tickets]

    def strength_of(self, player: Player) -> Strength | None:
        """Return None unless the app plays this colour."""
        return dict(self.options.rivals).get(player.color)

    @property
    def people(self) -> tuple[Player, ...]:
        if not self.options.rivals:
            return self.players
        return tuple(player for player in self.players if not self.strength_of(player))

    def twin_owner(self, track: Track) -> Player | None:
        twin = self.board.twin(track)
        return self.owners.get(twin) if twin else None

    def is_closed(self, track: Track) -> bool:
        """Tell whether an empty track is out of play because its twin is claimed."""
        return not self.doubles_open and track not in self.owners and bool(self.twin_owner(track))

    def is_open_to(self, player: Player, track: Track) -> bool:
        """Tell whether the track is still there for the player to claim, trains aside."""
        taken = track in self.owners or self.is_closed(track)
        return not taken and self.board.twin(track) not in player.routes

    def trains_left(self, player: Player) -> int:
        return self.trains - player.trains_used

    def is_low_on_trains(self, player: Player) -> bool:
        """Tell whether one long route could set off the last round."""
        low = min(self.board.last_round_trains + _LONG_ROUTE, self.trains // 2)
        return self.trains_left(player) <= low

    def stations_left(self, player: Player) -> int:
        return self.board.stations - len(player.stations)

    def route_points(self, player: Player) -> int:
        return sum(map(self.board.points, player.routes))

    def marker(self, player: Player) -> int:
        """Return where the player's marker stands on the score track."""
        return self.options.head_start(player.color) + self.route_points(player)

    def with_player(self, changed: Player) -> "Game":
        players = (changed if player.id == changed.id else player for player in self.players)
        return replace(self, players=tuple(players))
