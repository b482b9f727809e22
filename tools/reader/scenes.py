"""Examples to learn from. A scene is one made-up photo, cut up as the app would, with its truth.

Its ground is a drawn board, or a real photo with whatever pieces are on that. More pieces are stood
on it, parts of it are hidden, and it is photographed from some seat.
"""

from dataclasses import dataclass, field

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter

from companion.board import Board
from companion.photo import patches
from companion.photo.network import BRIGHTEST, HIDDEN, OWNERS
from companion.photo.pixels import grid, homography_between, inside, nearest, project
from companion.photo.viewpoint import viewpoint
from tests.photos import placing, spoiling
from tests.photos.printing import clouds, printed
from tests.photos.solids import seen_at, some_mould, stand
from tests.photos.widening import FRAMES, corners_of, place, relit, seen_from, table

SPARE = 3  # pixels around each patch, for shifting it
MARGIN = 20  # pixels around the whole board
IGNORED = 255  # in the map of stations
SEEN, EITHER, UNSEEN = range(3)

_MISFITS = 14  # patches in each scene that lie on no track
_SPOILS = (
    spoiling.glare,
    spoiling.glare,
    spoiling.hand,
    spoiling.card,
    spoiling.card,
    spoiling.smear,
)


@dataclass
class Ground:
    """A board to stand pieces on. Without an image it is drawn anew for each scene."""

    board: Board
    image: Image.Image | None = None
    routes: dict = field(default_factory=dict)  # as in `Labelled`
    stations: dict = field(default_factory=dict)  # by city: its colour, and where it shows
    unsure: frozenset = frozenset()


def scene(ground, rng):
    board, real_pieces = ground.board, bool(ground.routes)
    as_it_is = real_pieces and rng.random() < 0.5
    frame = np.array(FRAMES[rng.integers(len(FRAMES))]) * rng.choice([1, 1, 1, 0.7])
    frame = tuple(frame.astype(int).tolist())
    tilt = rng.uniform(0, 35) if real_pieces and rng.random() < 0.7 else 57 * rng.random() ** 0.8
    turn = rng.uniform(0, 360) if rng.random() < 0.2 else rng.normal(0, 6) + 180 * rng.integers(2)
    turn += 90 * ((frame[0] < frame[1]) != (board.size[0] < board.size[1]) or rng.random() < 0.15)
    corners, camera = seen_from(board, rng, frame, tilt, turn)

    flat = _reprinted(ground, rng) if ground.image else printed(board, rng)
    owners, stations = ({}, []) if as_it_is else _stand_pieces(flat, ground, camera, rng)
    hidden = Image.new("L", flat.size)
    for _ in range(rng.choice([0, 0, 1, 2, 3])):
        hidden.paste(255, mask=_SPOILS[rng.integers(len(_SPOILS))](flat, rng))
    if rng.random() < 0.08:
        corners = corners + complex(*rng.normal(0, 0.12, 2) * frame)  # partly out of the photo
    image = place(flat, corners_of(board), corners, table(rng, frame))
    if rng.random() < 0.15:
        image = spoiling.shaken(image, rng.uniform(3, 16) * max(frame) / 1600, rng.uniform(0, 4))
    picture = relit(image, rng, harsh=rng.random() ** 2)

    # The app fits the board by its lines, so it lands between the paper and the trains' roofs.
    true = homography_between(corners_of(board), corners)
    found = seen_at(camera, corners_of(board), 0 if real_pieces else rng.uniform(0, 12))
    found = found + rng.normal(0, rng.uniform(1, 5), (4, 2)) @ (1, 1j)
    to_flat = homography_between(corners_of(board), found)
    fitted = true @ to_flat

    straight = patches.straightened(picture, board, fitted)
    paper = patches.paper_colors(picture, board, fitted)
    coarse = grid(*board.size, 4)
    covered = nearest(np.asarray(hidden), project(to_flat, coarse.ravel())).reshape(coarse.shape)
    covered = np.maximum(covered, 255 * ~inside(picture, fitted, coarse)).astype(np.uint8)
    covered = np.asarray(Image.fromarray(covered).filter(ImageFilter.BoxBlur(4))) / 255
    shown = [*stations, *ground.stations.values()]
    shown = [(color, project(np.linalg.inv(to_flat), np.array([at]))[0]) for color, at in shown]
    whole = np.pad(patches.whole(straight, paper), ((MARGIN,) * 2, (MARGIN,) * 2, (0, 0)), "edge")
    spaces = _spaces(ground, owners, straight, paper, covered, viewpoint(picture, fitted), rng)
    anywhere = rng.uniform(0, board.size, (6, 2)) @ (1, 1j)
    cities = [complex(*city.at) for city in board.cities.values()]
    places = np.array([*(at for _, at in shown), *cities, *anywhere]) / patches.SCALE
    return spaces | {
        "whole": _bytes(whole),
        "stations": _map(whole, shown, covered),
        "places": (np.stack([places.imag, places.real], axis=1) + MARGIN).astype(int),
    }


def _bytes(even):
    return (even.clip(0, BRIGHTEST) * (255 / BRIGHTEST)).round().astype(np.uint8)


def _reprinted(ground, rng):
    """Other copies of a board are paler, duller or shinier than the one in the photo."""
    if ground.routes:
        return ground.image.copy()
    image = ground.image.filter(ImageFilter.GaussianBlur(rng.uniform(0, 1.1)))
    image = ImageEnhance.Color(image).enhance(rng.uniform(0.55, 1.15))
    sheen = tuple((rng.uniform(150, 225) * rng.normal((1, 1, 1.05), 0.05)).astype(int).tolist())
    image.paste(sheen, mask=clouds(rng, image.size, 4, 0, rng.uniform(1, 120)))
    if rng.random() < 0.25:  # a lamp's reflection in the paper, which leaves the pieces clear
        spot = clouds(rng, image.size, 7, 0, 255).point(lambda v: min(max(v - 170, 0) * 3, 205))
        image.paste((250, 248, 240), mask=spot)
    return ImageEnhance.Brightness(image).enhance(rng.uniform(0.8, 1.2))


def _stand_pieces(flat, ground, camera, rng):
    """Return the owners of the tracks that were filled, and each station with where it shows."""
    board = ground.board
    likely = np.array([1, 1, 1, 1, 2, 0.2, 0.2, 0.2, 0.2]) + [
        0.6 * (color in board.player_colors) for color in OWNERS[1:]
    ]
    colors = [OWNERS[1 + n] for n in rng.choice(9, 5, replace=False, p=likely / likely.sum())]
    # Players build networks, so the trains that meet in a city are often of one colour.
    # Black ones are the hardest to tell from a station.
    common = [*colors, *(color for color in colors if color == "black")]
    homes = {city: common[rng.integers(len(common))] for city in board.cities.values()}
    owners, full = {}, rng.uniform(0.35, 0.85)
    for track in board.tracks.values():
        route = frozenset((track.a.id, track.b.id))
        own_color = [color for color in colors if color == track.color_id]
        choices = [homes[track.a], homes[track.b], colors[rng.integers(5)], *own_color]
        color = choices[rng.integers(len(choices))]
        free = route not in ground.routes and route not in ground.unsure
        against_the_rules = owners.get(board.twin(track)) is color
        if free and rng.random() < full * (0.2 if against_the_rules else 1):
            owners[track] = color
    claimed = owners | {
        t: True for t in board.tracks.values() if frozenset((t.a.id, t.b.id)) in ground.routes
    }
    stations, share = [], rng.uniform(0.1, 0.5) * (1 if board.stations else 0.6)
    for city in board.cities.values():
        if rng.random() < share and city.id not in ground.stations:
            color = homes[city] if rng.random() < 0.3 else colors[rng.integers(5)]
            piece = placing.station(board, city, color, claimed, rng)
            others = [s.at for s in stations] + [at for _, at in ground.stations.values()]
            if all(abs(piece.at - other) > 55 for other in others):
                stations.append(piece)
    pieces = [*placing.trains(owners, rng, rng.uniform(0.3, 1.6)), *stations]
    stand(flat, [*pieces, *placing.clutter(board, colors, rng)], camera, rng, some_mould(rng))
    return owners, [(s.color, seen_at(camera, s.at, s.raised + 17)) for s in stations]


def _spaces(ground, owners, straight, paper, covered, camera, rng):
    """A row of `truth` is the two tracks' owners, whether their order is known, and the view."""
    spaces, truth = patches.spaces(ground.board), []
    cover = nearest(covered, spaces.middles / 4)
    views = np.where(cover > 0.8, UNSEEN, np.where(cover > 0.1, EITHER, SEEN))
    sure = np.ones(len(views), bool)
    for lane, rows in spaces.lanes:
        route = frozenset((lane[0].a.id, lane[0].b.id))
        colors = ground.routes.get(route) or [owners.get(track) for track in lane]
        first, second = map(OWNERS.index, [*colors, None][:2])
        truth += [(first, second, route not in ground.routes, view) for view in views[rows]]
        sure[rows] = route not in ground.unsure

    # Patches that miss every track teach it to notice a board that was fitted badly.
    like = rng.integers(len(truth), size=4 * _MISFITS)
    turns = np.exp(2j * np.pi * rng.random(len(like)))
    astray = spaces.middles[like] + rng.normal(0, 50, (len(like), 2)) @ (1, 1j)
    offsets = (spaces.middles - astray[:, None]) / (spaces.along[like] * turns)[:, None]
    parallel = np.abs((spaces.along / (spaces.along[like] * turns)[:, None]).real) > 0.7
    near = (np.abs(offsets.real) < 45) & (np.abs(offsets.imag) < 45)
    kept = np.flatnonzero(~(near & parallel).any(axis=1))[:_MISFITS]

    def both(right, wrong):
        return np.concatenate([right[sure], wrong[kept]])

    middles = both(spaces.middles, astray).astype(np.complex64)
    along = both(spaces.along, spaces.along[like] * turns).astype(np.complex64)
    across = both(spaces.across, spaces.across[like] * turns).astype(np.complex64)
    facts = both(spaces.facts, spaces.facts[like])
    jitter = np.exp(rng.normal(0, 0.05, (len(middles), 2)) @ (0.6, 1j)).astype(np.complex64)
    return {
        "patches": _bytes(
            patches.cut(straight, paper, middles, along * jitter, across * jitter, SPARE)
        ),
        "facts": patches.with_lean(facts, camera.lean(middles), along, across),
        "truth": both(np.array(truth), np.array([(0, 0, 1, UNSEEN)] * len(like))),
    }


def _map(whole, stations, covered):
    """Return the class that the station network should give at each pixel of `whole`."""
    classes = np.where(covered > 0.95, HIDDEN, np.where(covered > 0.05, IGNORED, 0))
    padded = np.pad(classes.repeat(2, 0).repeat(2, 1), MARGIN, "edge").astype(np.uint8)
    image = Image.fromarray(padded[: whole.shape[0], : whole.shape[1]])
    draw = ImageDraw.Draw(image)
    for color, at in stations:
        cover = nearest(covered, np.array([at / 4]))[0]
        middle = at.real / patches.SCALE + MARGIN, at.imag / patches.SCALE + MARGIN
        if cover < 0.95:
            draw.circle(middle, 12, IGNORED)
        if cover < 0.3:
            draw.circle(middle, 6, OWNERS.index(color))
    return np.asarray(image)
