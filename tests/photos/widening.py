"""The same board as another camera might see it: tilted, turned, relit, and on another table."""

import io

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from companion.photo.pixels import homography_between, project
from companion.photo.viewpoint import Viewpoint

FRAMES = ((1600, 1200), (1600, 1200), (1200, 1600), (1600, 900))


def corners_of(board):
    width, height = board.size
    return np.array([0, width, width + 1j * height, 1j * height], np.complex64)


def seen_from(board, rng, frame, tilt=None, turn=None):
    """Return where a camera puts the board's corners, and its `Viewpoint`.

    Angles are in degrees, and the tilt is from overhead.
    """
    tilt = np.radians(rng.uniform(0, 40) if tilt is None else tilt)
    turn = np.exp(1j * np.radians(rng.uniform(0, 360) if turn is None else turn))
    middle, length, distance = complex(*board.size) / 2, max(board.size), rng.uniform(0.9, 1.4)
    flat = (corners_of(board) - middle) / length * turn
    depth = distance - flat.imag * np.sin(tilt)
    seen = (flat.real + 1j * flat.imag * np.cos(tilt)) / depth * np.exp(1j * rng.normal(0, 0.08))
    seen -= complex(seen.real.min(), seen.imag.min())
    seen *= min(frame[0] / seen.real.max(), frame[1] / seen.imag.max()) * rng.uniform(0.8, 1)
    spare = frame[0] - seen.real.max(), frame[1] - seen.imag.max()
    foot = middle + 1j * length * distance * np.sin(tilt) / turn
    camera = Viewpoint(complex(foot), length * distance * np.cos(tilt))
    return seen + complex(*(room * rng.uniform(0.2, 0.8) for room in spare)), camera


def table(rng, frame):
    """A plain, grained or checked surface, with cards and heaps of trains on it."""
    x, y = np.meshgrid(np.arange(0, frame[0] // 2, 2), np.arange(0, frame[1] // 2, 2))
    turned = (x + 1j * y) * np.exp(1j * rng.uniform(0, np.pi)) / rng.uniform(8, 40)
    checks, grain = (
        np.sign(np.sin(turned.real)) + np.sign(np.sin(turned.imag)),
        np.sin(4 * turned.real + np.sin(turned.imag)),
    )
    pattern = (0 * grain, 0.12 * grain, 0.25 * checks)[rng.integers(3)]
    ground = rng.uniform(30, 210) * rng.uniform(0.7, 1.1, 3) * (1 + pattern[..., None])
    image = Image.fromarray(ground.clip(0, 255).astype(np.uint8)).resize(frame, 2)
    draw = ImageDraw.Draw(image)
    for _ in range(14):
        at, color = complex(*rng.uniform(0, frame)), tuple(rng.integers(0, 255, 3).tolist())
        pieces, spread, length, width = ((3, 25, 90, 60), (15, 35, 38, 13))[rng.integers(2)]
        for _ in range(pieces):
            start = at + complex(*rng.normal(0, spread, 2))
            end = start + length * np.exp(1j * rng.uniform(0, np.pi))
            draw.line([start.real, start.imag, end.real, end.imag], color, width)
    return image


def place(picture, source_corners, corners, ground):
    """Lay the quadrangle of an image onto the ground."""
    terms = homography_between(corners, source_corners).ravel()[:8]
    warped = picture.transform(
        ground.size, Image.Transform.PERSPECTIVE, terms.tolist(), Image.Resampling.BILINEAR
    )
    mask = Image.new("L", ground.size)
    ImageDraw.Draw(mask).polygon([(corner.real, corner.imag) for corner in corners], 255)
    return Image.composite(warped, ground, mask)


def relit(image, rng, harsh=0.0):
    """Shade, tint, soften, sharpen and compress an image. `harsh` is 1 for the worst cameras."""
    shade = rng.uniform(0.65 - 0.25 * harsh, 1, (3, 4, 1)) * rng.normal(1, 0.02, (3, 4, 3))
    light = Image.fromarray((shade.clip(0, 1) * 255).astype(np.uint8)).resize(image.size, 2)
    tint = np.exp(rng.normal(0, 0.08) * np.array([1, 0, -1]) + rng.normal(0, 0.025, 3))
    curve = np.linspace(0, 1, 256) ** rng.uniform(0.85, 1.2) * tint[:, None] * 275
    image = ImageChops.multiply(image, light).point(curve.clip(0, 255).ravel().astype(int).tolist())
    image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 1.0) + rng.random() * harsh))
    grain = int(rng.uniform(2, 6 + 14 * harsh))
    noise = rng.integers(0, 2 * grain, (image.height, image.width, 3), np.uint8)
    image = ImageChops.add(image, Image.fromarray(noise), offset=-grain)
    if rng.random() < 0.5:
        image = image.filter(ImageFilter.UnsharpMask(rng.uniform(1, 4), int(rng.uniform(30, 130))))
    file = io.BytesIO()
    image.save(file, "JPEG", quality=int(90 - 40 * harsh * rng.random()))
    return np.asarray(Image.open(file))


def widened(picture, board, homography, rng, **angles):
    """Return a new photo of the board that `homography` finds in `picture`, and its corners."""
    frame = FRAMES[rng.integers(len(FRAMES))]
    corners, _ = seen_from(board, rng, frame, **angles)
    source = project(homography, corners_of(board))
    return relit(place(Image.fromarray(picture), source, corners, table(rng, frame)), rng), corners


def closer(picture, homography, around, rng, span=None):
    """Return a photo of about `span` map units around a point, and the board's place in it."""
    span, frame = span or rng.uniform(520, 1100), FRAMES[rng.integers(len(FRAMES))]
    edges = np.array([0, frame[0], complex(*frame), 1j * frame[1]])
    flat = (edges - complex(*frame) / 2) / max(frame) * span
    flat *= 1 - flat.imag / span * rng.uniform(0, 0.55)  # the far side shows more
    turn = np.exp(1j * (np.pi / 2 * rng.integers(4) + rng.normal(0, 0.2)))
    shown = around + (flat + complex(*rng.normal(0, 0.07 * span, 2))) * turn
    image = place(Image.fromarray(picture), project(homography, shown), edges, table(rng, frame))
    return relit(image, rng), homography_between(shown, edges)
