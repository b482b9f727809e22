"""A made-up printing of a board. Its paper, inks and ornaments differ with the seed."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.board.geometry import cars

# Each ink lies between a strong printing and a faded one.
_INKS = {
    "red": ((200, 50, 40), (185, 90, 80)),
    "blue": ((25, 115, 185), (100, 145, 195)),
    "green": ((115, 155, 45), (150, 175, 100)),
    "yellow": ((240, 210, 40), (215, 195, 100)),
    "black": ((45, 43, 42), (85, 88, 100)),
    "pink": ((185, 100, 160), (195, 150, 180)),
    "orange": ((225, 125, 35), (200, 140, 85)),
    "white": ((240, 238, 230), (215, 210, 205)),
    "gray": ((140, 135, 125), (175, 172, 175)),
}
_PAPERS = np.array(
    [(218, 196, 150), (200, 200, 200), (205, 180, 150), (175, 192, 208), (192, 200, 170)]
)


def shade(color, factor):
    return tuple(min(round(value * factor), 255) for value in color)


def corners(middle, heading, length, width):
    """Return a turned rectangle as Pillow takes it."""
    steps = (-length - 1j * width, length - 1j * width, length + 1j * width, -length + 1j * width)
    return [(at.real, at.imag) for at in (middle + heading * step / 2 for step in steps)]


def clouds(rng, size, cells, low, high):
    """Return smooth noise as a grey image."""
    noise = rng.uniform(low, high, (cells * 2 // 3 + 1, cells)).astype(np.uint8)
    return Image.fromarray(noise).resize(size, Image.Resampling.BICUBIC)


def printed(board, rng, faded=None):
    """Return the empty board, at one pixel to a map unit. Its inks are `faded` from 0 to 1."""
    image = _paper(tuple(map(round, board.size)), rng)
    draw, by_chance = ImageDraw.Draw(image), rng.random()
    faded = by_chance if faded is None else faded
    inks = {
        name: (np.array(strong) * (1 - faded) + np.array(pale) * faded) * rng.normal(1, 0.04, 3)
        for name, (strong, pale) in _INKS.items()
    }
    width, edge, sign = rng.uniform(15, 19), rng.uniform(0.35, 0.75), rng.uniform(2.5, 5)
    for track in board.tracks.values():
        ink = shade(inks[track.color_id], 1)
        for number, car in enumerate(cars(track)):
            step = complex(*car.end) - complex(*car.start)
            middle, heading = complex(*car.middle), step / abs(step)
            if track.tunnel:
                draw.polygon(corners(middle, heading, abs(step) - 9, width + 5), (45, 38, 32))
            draw.polygon(corners(middle, heading, abs(step) - 3, width), shade(ink, edge))
            draw.polygon(corners(middle, heading, abs(step) - 6, width - 3), ink)
            if number < track.locomotives:
                draw.polygon(corners(middle, heading, 24, 6), (45, 42, 40))
            elif track.color:
                draw.circle(car.middle, sign, shade(ink, 1.15), shade(ink, 0.6))
    dot = shade((215, rng.uniform(60, 140), 40), rng.uniform(0.8, 1.1))
    font = ImageFont.load_default(int(rng.integers(14, 19)))
    for city in board.cities.values():
        draw.circle(city.at, 10, dot, (70, 45, 30), 2)
        draw.text((city.at[0] + 15, city.at[1] - 28), city.name.upper(), (60, 40, 30), font)
    return image


def _paper(size, rng):
    blotches = _PAPERS[rng.choice(len(_PAPERS), 2)][rng.integers(2, size=(10, 14))]
    blotches = (blotches * rng.uniform(0.85, 1.08, (10, 14, 1))).astype(np.uint8)
    image = Image.fromarray(blotches).resize(size, Image.Resampling.BICUBIC)
    image.paste((90, 75, 55), mask=clouds(rng, size, int(rng.integers(40, 250)), 0, 40))
    draw = ImageDraw.Draw(image)
    for _ in range(30):  # coasts and borders
        walk = rng.uniform(0, size) + np.cumsum(rng.normal(rng.normal(0, 4, 2), 5, (40, 2)), axis=0)
        draw.line(walk.ravel().tolist(), shade((120, 95, 75), rng.uniform(0.5, 1.3)), 1)
    draw.rectangle((0, 0, *size), outline=tuple(rng.integers(40, 130, 3).tolist()), width=34)
    return image
