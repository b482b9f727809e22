"""A made-up photo of a position: a drawn board, with solid trains and stations on it."""

import numpy as np

from companion.photo.codecs import encode
from tests.photos import placing
from tests.photos.printing import printed
from tests.photos.solids import PLASTICS, USUAL, stand
from tests.photos.widening import corners_of, place, relit, seen_from, table


def photograph(
    board,
    owners,
    stations,
    rng,
    frame=(1600, 1200),
    *,
    ground=None,
    faded=0.5,
    least_shadow=90,
    spoil=None,
    untidy=0.5,
    way="dot",
    mould=USUAL,
    colors=None,
    **angles,
):
    """Return the position as a hand-held camera sees it on a table.

    Tracks and cities map to their owners' colours, and `way` is where the stations stand. `ground`
    is an empty board to use instead of a drawn one, and `spoil` paints on the straightened board.
    """
    corners, camera = seen_from(board, rng, frame, **angles)
    flat = ground.copy() if ground else printed(board, rng, faded)
    pieces = [*placing.trains(owners, rng, untidy)]
    pieces += (placing.station(board, *built, owners, rng, way) for built in stations.items())
    stand(flat, pieces, camera, rng, mould, colors, least_shadow)
    if spoil:
        spoil(flat, rng)
    return relit(place(flat, corners_of(board), corners, table(rng, frame)), rng)


def photograph_game(game, seed=1, but=(), **options):
    """`but` maps tracks to what lies on them instead. The plastics are the usual ones."""
    owners = {track: player.color for track, player in game.owners.items()} | dict(but)
    stations = {city: player.color for player in game.players for city in player.stations}
    options.setdefault("colors", {name: np.array(seen[0]) for name, seen in PLASTICS.items()})
    return photograph(game.board, owners, stations, np.random.default_rng(seed), **options)


def jpeg_of(game, **options):
    return encode(photograph_game(game, **options))


def empty_table():
    return encode(np.asarray(table(np.random.default_rng(0), (1600, 1200))))
