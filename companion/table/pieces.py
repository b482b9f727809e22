"""A game's pieces as a photo tells them: a colour for each track and city."""

from collections.abc import Mapping, Sequence

from companion.board import Color
from companion.rules import actions as act
from companion.rules.game import Game

Owners = Mapping[str, Color]
"""By the id of a track or a city."""


def owners_in(game: Game) -> dict[str, Color]:
    routes = {track.id: player.color for track, player in game.owners.items()}
    return routes | {city.id: player.color for player in game.players for city in player.stations}


def changed(owners: Owners, changes: Mapping[str, Color | None]) -> dict[str, Color]:
    return {spot: color for spot, color in {**owners, **changes}.items() if color}


def answer(owners: Owners, spots: Sequence[str], color: Color | None) -> dict[str, Color | None]:
    """Return the spots that "Who has it?" settles, of one spot or the two tracks of a double.

    Which track is whose is hard to see and changes no score. So a colour settles one of the two,
    the one that it was read on if there is such, and nobody settles both.
    """
    if color is None:
        return dict.fromkeys(spots)
    return {min(spots, key=lambda spot: (owners.get(spot) is not color, spot not in owners)): color}


def set_pieces(
    game: Game, owners: Owners, newcomers: Sequence[act.AddPlayer] = ()
) -> act.SetPieces:
    """Return the move that makes these the game's pieces."""
    ids = {p.color: p.id for p in game.players} | {p.color: p.player for p in newcomers}
    placed, tracks = _as_recorded(game, owners).items(), game.board.tracks
    return act.SetPieces(
        tuple(newcomers),
        tuple(act.Claim(ids[color], spot) for spot, color in placed if spot in tracks),
        tuple(act.BuildStation(ids[color], spot) for spot, color in placed if spot not in tracks),
    )


def _as_recorded(game: Game, owners: Owners) -> Owners:
    """Keep each recorded player on their track of a double, since that changes no score."""
    for track, player in game.owners.items():
        if twin := game.board.equal_twin(track):
            here, there = owners.get(track.id), owners.get(twin.id)
            if there is player.color and here is not there:
                owners = changed(owners, {track.id: there, twin.id: here})
    return owners
