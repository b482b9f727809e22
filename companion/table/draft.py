"""A photo's reading while the players check it. None of it is in the game yet."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from companion.board import Board, City, Color, Point, load_board
from companion.photo.findings import KNOWN_COLORS, MANY_DOUBTS, SPARE_TRAINS, Doubt, Findings, Flaw
from companion.rules import actions as act
from companion.rules.breaches import BothTracks, Breach, ClosedTwin, TooManyTrains, breaches
from companion.rules.game import Game, Player
from companion.rules.rule import Rule
from companion.table.audit import Audit
from companion.table.pieces import changed, owners_in, set_pieces

_IN_ONE_PART = (Flaw.GLARE, Flaw.COVERED, Flaw.CUT_OFF)
_WORTH_A_CLOSER_PHOTO = 3  # questions
_ONE_PHOTO = 300  # map units from its middle


@dataclass(frozen=True)
class Draft:
    found: Findings  # with the answers so far among its owners
    recorded: int = 0  # how many pieces the game had when the photo was read
    answered: tuple[str, ...] = ()  # spots, in that order
    unnamed: tuple[Color, ...] = ()  # colours that are only the reader's guess
    without_pieces: tuple[Color, ...] = ()  # players who are said to have none yet
    keeps_photo: bool = False  # a better one was offered, and declined

    @classmethod
    def of(cls, game: Game, found: Findings) -> "Draft":
        seen = (color for color in Color if color in found.owners.values())
        unnamed = (c for c in seen if c not in KNOWN_COLORS and not game.player_in(c))
        return cls(found, len(owners_in(game)), unnamed=tuple(unnamed))

    @property
    def board(self) -> Board:
        return load_board(self.found.board)

    def is_outdated(self, game: Game) -> bool:
        return self.recorded != len(owners_in(game))

    # What is still to ask

    @property
    def open_doubts(self) -> list[Doubt]:
        """Those that change a total whatever the tickets are, the least certain first."""
        doubts = (doubt for doubt in self.found.doubts if not doubt.only_where)
        return [doubt for doubt in doubts if self.unanswered(doubt)]

    def unanswered(self, doubt: Doubt) -> tuple[str, ...]:
        return tuple(spot for spot in doubt.spots if spot not in self.answered)

    @property
    def hidden_part(self) -> Point | None:
        """The middle of the largest part that a closer photo could show."""
        unseen = (doubt for doubt in self.open_doubts if doubt.unseen)
        points = [city.at for doubt in unseen for city in doubt.places(self.board)[0]]
        if not points or self.found.flaw not in _IN_ONE_PART:
            return None
        near = max(([p for p in points if math.dist(p, at) < _ONE_PHOTO] for at in points), key=len)
        return sum(x for x, _ in near) / len(near), sum(y for _, y in near) / len(near)

    @property
    def wants_another_photo(self) -> bool:
        doubts = self.open_doubts
        hidden = self.hidden_part and sum(d.unseen for d in doubts) >= _WORTH_A_CLOSER_PHOTO
        return not self.keeps_photo and bool(hidden or len(doubts) > MANY_DOUBTS)

    @property
    def stray_color(self) -> Color | None:
        """The colour with the fewest pieces, if there are more colours than seats."""
        owners = list(self.found.owners.values())
        colors = [color for color in Color if color in owners]
        return min(colors, key=owners.count) if len(colors) > self.board.max_players else None

    def absent(self, game: Game) -> Player | None:
        """Return a player of whom the photo shows nothing, while it has a colour with no seat."""
        shown = {*self.found.owners.values()}
        if len(self.colors(game)) <= game.board.max_players:
            shown |= {*self.without_pieces}
        missing = (player for player in game.players if player.color not in shown)
        return next(missing, None) if self.newcomers(game) else None

    # Answers

    def settled(self, changes: Mapping[str, Color | None]) -> "Draft":
        found = replace(self.found, owners=changed(self.found.owners, changes))
        return replace(self, found=found, answered=tuple(dict.fromkeys((*self.answered, *changes))))

    def reopened(self, doubt: Doubt) -> "Draft":
        return replace(self, answered=tuple(s for s in self.answered if s not in doubt.spots))

    def named(self, guess: Color, color: Color | None) -> "Draft":
        """Give all the pieces of a guessed colour to another or, with None, take them off."""
        rest = tuple(other for other in self.unnamed if other is not guess)
        # If that colour is another lot's guess, the two guesses were the wrong way round.
        swaps = {guess: color, **({color: guess} if color in rest else {})}

        def swapped(owner: Color | None) -> Color | None:
            return swaps.get(owner, owner) if owner else None

        def asked_again(doubts: Collection[Doubt]) -> tuple[Doubt, ...]:
            return tuple(
                replace(d, choices=tuple(dict.fromkeys(tuple(map(swapped, c)) for c in d.choices)))
                for d in doubts
            )

        found, likely = self.found, self.found.likely_cities
        found = replace(
            found,
            owners=changed({}, {spot: swapped(old) for spot, old in found.owners.items()}),
            doubts=asked_again(found.doubts),
            slight_doubts=asked_again(found.slight_doubts),
            likely_cities={
                **likely,
                **{new: likely[c] for c, new in swaps.items() if new and c in likely},
            },
        )
        return replace(self, found=found, unnamed=tuple(filter(None, map(swapped, rest))))

    def with_closer(self, closer: Findings) -> "Draft":
        """Take what a second photo sees of the doubts. Where two sure readings differ, ask."""
        board, first = self.board, self.found
        unseen = {spot for doubt in closer.doubts if doubt.unseen for spot in doubt.spots}
        unsure = {spot for doubt in closer.doubts if not doubt.only_where for spot in doubt.spots}
        open_ = [doubt for doubt in self.open_doubts if unseen.isdisjoint(doubt.spots)]
        taken = {spot for doubt in open_ for spot in doubt.spots} - {*self.answered}

        def about_those(doubts: Collection[Doubt]) -> list[Doubt]:
            return [doubt for doubt in doubts if doubt.spots[0] in taken]

        doubts = [*(d for d in first.doubts if d not in open_), *about_those(closer.doubts)]
        left_alone = {*self.answered, *unsure, *(s for d in self.open_doubts for s in d.spots)}
        routes = (
            tuple(t.id for t in board.tracks_between(t.a, t.b)) for t in board.tracks.values()
        )
        for spots in dict.fromkeys((*routes, *((city,) for city in board.cities))):
            before, now = (tuple(map(each.owners.get, spots)) for each in (first, closer))
            if left_alone.isdisjoint(spots) and now not in (before, before[::-1]):
                doubts.append(Doubt(spots, (before, now)))
        found = replace(
            first,
            owners=changed(first.owners, {spot: closer.owners.get(spot) for spot in taken}),
            doubts=tuple(doubts),
            slight_doubts=(*first.slight_doubts, *about_those(closer.slight_doubts)),
            stands={**first.stands, **{c: at for c, at in closer.stands.items() if c in taken}},
        )
        new = set(found.owners.values()) - {*first.owners.values(), *KNOWN_COLORS}
        return replace(self, found=found, unnamed=(*self.unnamed, *sorted(new)))

    # What it adds up to

    def colors(self, game: Game) -> list[Color]:
        """Return the game's colours, and then those that only the photo has."""
        return [*(player.color for player in game.players), *self.newcomers(game)]

    def newcomers(self, game: Game) -> list[Color]:
        seen = (color for color in self.board.all_colors if color in self.found.owners.values())
        return [color for color in seen if not game.player_in(color)]

    def trains_left(self, game: Game, color: Color) -> int:
        tracks = self.board.tracks.values()
        return game.trains - sum(t.length for t in tracks if self.found.owners.get(t.id) is color)

    def stations(self, color: Color) -> list[City]:
        return [c for c in self.board.cities.values() if self.found.owners.get(c.id) is color]

    def likely_cities(self, color: Color) -> list[City]:
        """Return where a missed station of this colour may be, the likeliest first."""
        cities = self.found.likely_cities.get(color, ())
        return [self.board.cities[c] for c in cities if self.found.owners.get(c) is not color]

    def move(self, game: Game, next_player_id: int) -> act.SetPieces:
        """Return the move that makes the game's board the draft's."""
        seats = enumerate(self.newcomers(game), next_player_id)
        return set_pieces(game, self.found.owners, [act.AddPlayer(*seat) for seat in seats])

    def confirmed(self, game: Game) -> list[Rule]:
        """Return the rules that the game breaks only in ways which the players have confirmed.

        They saw the spare trains among the piles, and gave a double's owners themselves.
        """

        def is_confirmed(breach: Breach) -> bool:
            if isinstance(breach, BothTracks | ClosedTwin):
                return breach.track.id in self.answered
            return isinstance(breach, TooManyTrains) and breach.excess <= SPARE_TRAINS

        found = list(breaches(game))
        return sorted({b.rule for b in found} - {b.rule for b in found if not is_confirmed(b)})

    def audit(self) -> Audit:
        """Return what is left to ask once the tickets are known."""
        doubts = (*(d for d in self.found.doubts if d.only_where), *self.found.slight_doubts)
        untouched = (doubt for doubt in doubts if set(self.answered).isdisjoint(doubt.spots))
        return Audit(tuple(untouched), self.answered)
