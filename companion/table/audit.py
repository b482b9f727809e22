"""The tickets' check on a photo: what must be asked before the winner is shown."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from companion.board import City, Color, Ticket, Track
from companion.photo.findings import SPARE_TRAINS, Doubt
from companion.rules.effects import apply
from companion.rules.game import Game, Player
from companion.scoring.final import score_players
from companion.scoring.stations import best_outcome
from companion.table.pieces import changed, owners_in, set_pieces

_NEXT_DOOR = 130  # map units between two cities that one station can be mistaken between


@dataclass(frozen=True)
class Uncertain:
    """A doubt on which a ticket, a bonus or the winner turns."""

    doubt: Doubt
    spots: tuple[str, ...]  # those of it that are still to ask about
    ticket: Ticket | None


@dataclass(frozen=True)
class Missing:
    """A piece that the photo did not show. A station may have been read `instead_of` it."""

    spot: Track | City
    instead_of: City | None = None

    def changes(self, color: Color) -> dict[str, Color | None]:
        return {**({self.instead_of.id: None} if self.instead_of else {}), self.spot.id: color}


@dataclass(frozen=True)
class NearMiss:
    """A failed ticket that any one of these pieces would complete."""

    player: Player
    ticket: Ticket
    pieces: tuple[Missing, ...]


@dataclass(frozen=True)
class Audit:
    doubts: tuple[Doubt, ...] = ()
    answered: tuple[str, ...] = ()  # spots whose owner the players have given
    denied: tuple[tuple[int, str], ...] = ()  # a player, and a spot that is said not to be theirs

    def question(self, game: Game) -> Uncertain | tuple[NearMiss, ...]:
        """Return the next uncertain spot or, with none, the near misses, which may be none too."""
        return next(self._uncertain(game), None) or tuple(self._near_misses(game))

    def settled(self, *spots: str) -> "Audit":
        return replace(self, answered=(*self.answered, *spots))

    def failed(self, misses: Iterable[NearMiss]) -> "Audit":
        denied = ((miss.player.id, piece.spot.id) for miss in misses for piece in miss.pieces)
        return replace(self, denied=(*self.denied, *denied))

    def _uncertain(self, game: Game) -> Iterator[Uncertain]:
        owners, scores = owners_in(game), score_players(game, with_paths=False)
        for doubt in self.doubts:
            asked = tuple(spot for spot in doubt.spots if spot not in self.answered)
            if asked and len(asked) < len(doubt.spots) and asked[0] in game.board.tracks:
                yield Uncertain(doubt, asked, None)  # the other track of a double
            # A piece that was changed by hand since is no longer in doubt.
            now, read = tuple(map(owners.get, doubt.spots)), doubt.choices[0]
            if len(asked) < len(doubt.spots) or read not in (now, now[::-1]):
                continue
            for choice in doubt.choices[1:]:
                if other := _with(game, dict(zip(doubt.spots, choice, strict=True))):
                    pairs = list(zip(scores, score_players(other, with_paths=False), strict=True))
                    tickets = [t for a, b in pairs for t in a.tickets if t not in b.tickets]
                    won = (
                        a.bonuses != b.bonuses or (a.rank == 1) != (b.rank == 1) for a, b in pairs
                    )
                    if tickets or any(won):
                        yield Uncertain(doubt, asked, tickets[0].ticket if tickets else None)

    def _near_misses(self, game: Game) -> Iterator[NearMiss]:
        for player in game.players:
            done = best_outcome(game, player)[1]
            failed: dict[Ticket, list[Missing]] = {t: [] for t in player.tickets if t not in done}
            for piece in self._unseen_pieces(game, player) if failed else ():
                then = best_outcome(game, _having(player, piece))[1]
                if sum(then.values()) > sum(done.values()):
                    for ticket in failed.keys() & then.keys():
                        failed[ticket].append(piece)
            yield from (
                NearMiss(player, t, tuple(pieces)) for t, pieces in failed.items() if pieces
            )

    def _unseen_pieces(self, game: Game, player: Player) -> Iterator[Missing]:
        def is_open(spot: Track | City) -> bool:
            return spot.id not in self.answered and (player.id, spot.id) not in self.denied

        reach = game.trains_left(player) + SPARE_TRAINS
        free = (t for t in game.board.tracks.values() if game.is_open_to(player, t))
        routes = {(track.name, track.length): track for track in free if track.length <= reach}
        yield from map(Missing, filter(is_open, routes.values()))
        for city in filter(is_open, game.board.cities.values()):
            if not game.builders(city):
                yield from [Missing(city)] * (game.stations_left(player) > 0)
                beside = (own for own in player.stations if math.dist(own.at, city.at) < _NEXT_DOOR)
                yield from (Missing(city, own) for own in beside if own.id not in self.answered)


def _having(player: Player, piece: Missing) -> Player:
    if isinstance(piece.spot, Track):
        return player.gaining([piece.spot], [])
    kept = (city for city in player.stations if city is not piece.instead_of)
    return replace(player, stations=(*kept, piece.spot))


def _with(game: Game, changes: Mapping[str, Color | None]) -> Game | None:
    """Return the game with other owners on some spots, unless no table could show that."""
    if not all(game.player_in(color) for color in changes.values() if color):
        return None
    other = apply(game, set_pieces(game, changed(owners_in(game), changes)))
    return other if all(other.stations_left(player) >= 0 for player in other.players) else None
