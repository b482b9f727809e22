"""Plastic pieces with height, shading and shadows, as a camera sees them against the board.

They are drawn onto the straightened board, so a flat warp of the result is a true perspective.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

# Each plastic as several cameras show it. Only the first five were seen in photos.
PLASTICS = {
    "red": ((190, 45, 42), (205, 45, 15), (160, 35, 45), (215, 70, 62)),
    "blue": ((20, 90, 160), (10, 100, 135), (45, 100, 140), (25, 70, 150)),
    "green": ((15, 90, 62), (50, 108, 45), (10, 105, 75), (30, 80, 55)),
    "yellow": ((240, 210, 45), (220, 175, 10), (210, 200, 55), (235, 205, 80)),
    "black": ((26, 25, 24), (16, 15, 16), (40, 38, 45), (38, 34, 28)),
    "pink": ((232, 120, 170), (225, 90, 150), (240, 155, 185)),
    "purple": ((105, 50, 135), (85, 45, 120), (130, 70, 150)),
    "white": ((242, 242, 240), (230, 228, 215), (225, 230, 238)),
    "orange": ((240, 120, 25), (245, 140, 35), (230, 110, 30)),
}


class Mould(NamedTuple):
    """Each piece is a stack of slabs: top height, half-length and half-width below, then above."""

    train: tuple
    station: tuple
    marker: tuple = ((19, 16, 16, 16, 16),)


USUAL = Mould(
    train=((4, 21, 6, 21, 6), (14, 23, 7, 23, 7), (17, 23.5, 7.5, 23, 4.5), (18, 19, 2.3, 19, 2)),
    station=(
        (20, 14, 13, 14, 13),
        (22, 15, 14, 15, 14),
        (25, 13.5, 12.5, 11.5, 10.5),
        (33, 6, 6.5, 6, 6.5),
        (40, 7, 7, 4.5, 2),
    ),
)

_BOXY_TRAIN = ((3, 23, 7, 23, 7), (17, 24, 7.7, 24, 7.7), (19, 24, 8, 24, 6.5), (20, 20, 3, 20, 3))


def some_mould(rng):
    """Return the usual mould, with its train anywhere between round-roofed and boxy."""
    share = rng.random()
    return USUAL._replace(train=np.array(USUAL.train) * (1 - share) + np.array(_BOXY_TRAIN) * share)


class Piece(NamedTuple):
    kind: str  # a field of `Mould`
    color: str
    at: complex
    heading: complex
    raised: float = 0  # it stands on a train


def plastics(rng):
    """Return one box's colours."""
    return {
        name: rng.dirichlet([0.4] * len(seen)) @ np.array(seen) * rng.normal(1, 0.04, 3)
        for name, seen in PLASTICS.items()
    }


def seen_at(camera, at, height):
    """Return where a point above the board appears on it. `camera` is a `Viewpoint`."""
    return camera.foot + (at - camera.foot) * camera.height / (camera.height - height)


def stand(image, pieces, camera, rng, mould=USUAL, colors=None, least_shadow=5):
    """Draw the pieces onto the image. A shadow's depth is out of 255."""
    colors, bulk = colors or plastics(rng), rng.uniform((0.85, 0.94, 0.9), (1.15, 1.05, 1.1))
    # A lamp is the way that it throws a shadow, for each unit of height.
    lamps = rng.uniform(0.1, 1.3, 2) * np.exp(2j * np.pi * rng.random(2))
    shapes = {}
    for kind, slabs in mould._asdict().items():
        chosen = [piece for piece in pieces if piece.kind == kind]
        if chosen:
            sizes = np.array(slabs) * bulk[[0, 1, 2, 1, 2]] * rng.uniform(0.94, 1.08)
            shapes[kind] = chosen, *_slabs(chosen, sizes, 10 if kind == "marker" else 4)
    for lamp in lamps[: rng.integers(1, 3)]:
        _cast_shadows(image, shapes.values(), lamp, int(rng.uniform(least_shadow, 135)), rng)

    light = lamps[0], rng.uniform(0.45, 1), rng.uniform(0, 1) ** 3 * 130
    drawings = []
    for chosen, rings, heights in shapes.values():
        paint = np.array([colors[piece.color] for piece in chosen])
        faces = _faces(rings, heights, paint, camera, light, rng)
        nearness = (p.raised * 4 - abs(p.at - camera.foot) for p in chosen)
        drawings += zip(nearness, faces, strict=True)
    draw, edges = ImageDraw.Draw(image), rng.choice([1, 1, 1, 0.8, 0.9, 1.15])
    for _, faces in sorted(drawings, key=lambda drawing: drawing[0]):
        for points, fill in faces:
            draw.polygon(points, fill, tuple(min(int(value * edges), 255) for value in fill))


def _slabs(pieces, sizes, sides):
    """Return the corners and their heights, by piece, slab, and lower or upper ring."""
    ring = np.exp(2j * np.pi * (np.arange(sides) + 0.5) / sides) / np.cos(np.pi / sides)
    halves = sizes[:, 1:].reshape(-1, 2, 2, 1) - 0.4  # Pillow draws a polygon's edge too
    own = halves[:, :, 0] * ring.real + 1j * halves[:, :, 1] * ring.imag
    at, heading, raised = (
        np.array([getattr(piece, name) for piece in pieces])[:, None, None, None]
        for name in ("at", "heading", "raised")
    )
    levels = np.stack([np.append(0, sizes[:-1, 0]), sizes[:, 0]], axis=1)[..., None]
    return at + heading * own, raised + levels + np.zeros(sides)


def _walls(rings):
    """Turn the last two axes, ring and corner, into wall and corner."""
    low, high = rings[..., 0, :], rings[..., 1, :]
    return np.stack([low, np.roll(low, -1, -1), np.roll(high, -1, -1), high], axis=-1)


def _flat(points):
    return np.stack([points.real, points.imag], axis=-1).reshape(*points.shape[:-1], -1).tolist()


def _cast_shadows(image, shapes, lamp, depth, rng):
    mask = Image.new("L", (image.width // 2, image.height // 2))
    draw = ImageDraw.Draw(mask)
    for _, rings, heights in shapes:
        walls = _walls((rings + lamp * heights)[:, :4] / 2)
        for points in _flat(walls.reshape(-1, 4)):
            draw.polygon(points, depth)
    mask = mask.filter(ImageFilter.GaussianBlur(rng.uniform(0.4, 3.5)))
    image.paste(tuple(rng.integers(0, 25, 3).tolist()), mask=mask.resize(image.size, 2))


def _faces(rings, heights, paint, camera, light, rng):
    """Yield each piece's visible faces from the bottom up, as corners and a colour."""
    lamp, ambient, gloss = light
    to_lamp = np.array([-lamp.real, -lamp.imag, 1]) / np.hypot(abs(lamp), 1)
    walls = _walls(np.moveaxis(np.stack([rings.real, rings.imag, heights]), 0, 1))
    walls = np.moveaxis(walls, 1, -1)  # piece, slab, wall, corner, axis
    normals = np.cross(walls[..., 1, :] - walls[..., 0, :], walls[..., 3, :] - walls[..., 0, :])
    normals = np.concatenate([normals, np.broadcast_to((0, 0, 1), normals[:, :, :1].shape)], axis=2)
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
    to_eye = (camera.foot.real, camera.foot.imag, camera.height) - walls[:, :, :1, 0]
    to_eye /= np.linalg.norm(to_eye, axis=-1, keepdims=True)
    halfway = (to_eye + to_lamp) / np.linalg.norm(to_eye + to_lamp, axis=-1, keepdims=True)

    sky = 0.85 + 0.15 * normals[..., 2]
    lit = ambient * sky + (1 - ambient) * (normals @ to_lamp).clip(0) / to_lamp[2] ** 0.7
    lit *= rng.normal(1, 0.05, (len(lit), 1, 1)) * rng.normal(1, 0.04, lit.shape)
    if lit.shape[1] > 1:
        lit[:, 0] *= rng.uniform(0.7, 1)  # little light gets under a piece
    shine = gloss * (normals * halfway).sum(-1).clip(0) ** 14 * rng.uniform(0.2, 1, lit.shape)
    fills = (paint[:, None, None] * lit[..., None] + shine[..., None]).clip(0, 255).astype(int)

    seen = seen_at(camera, rings, heights)
    sides, tops, visible = _flat(_walls(seen)), _flat(seen[:, :, 1]), (normals * to_eye).sum(-1) > 0
    for piece in zip(sides, tops, fills.tolist(), visible.tolist(), strict=True):
        yield [
            (points, tuple(fill))
            for slab, top, colors, shown in zip(*piece, strict=True)
            for points, fill, faces_us in zip([*slab, top], colors, shown, strict=True)
            if faces_us
        ]
