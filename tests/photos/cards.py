"""Ticket cards in made-up designs, drawn at random. Points are complex numbers: x + iy."""

import colorsys
import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from companion.photo.tickets.lines import letters_of
from companion.resources import DATA

WIDTH, HEIGHT = 480, 310
OWN_FONTS = sorted((DATA / "web" / "assets" / "fonts").glob("*.ttf"))
_SMALL_PRINT = "Big Cities", "1912", "1910", "Mega", "Days", "15", "x19", "Europe", "USA"


class Box(NamedTuple):
    """From the middle of its left side to the middle of its right."""

    left: complex
    right: complex
    height: float

    @property
    def middle(self):
        return (self.left + self.right) / 2


@dataclass(frozen=True)
class Card:
    image: Image.Image  # RGBA
    banner: Box | None = None  # around the names
    dial: Box | None = None
    letters: tuple[tuple[str, float], ...] = ()  # each with its share of the way along the banner
    points: int = 0


@lru_cache(4096)
def _font(path, size):
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def _color(rng, light, strength=(0, 1), hue=None):
    hue = rng.random() if hue is None else (hue + rng.gauss(0, 0.03)) % 1
    parts = colorsys.hls_to_rgb(hue, rng.uniform(*light), rng.uniform(*strength))
    return tuple(int(255 * part) for part in parts)


def clouds(rng, size, cells):
    """Return smooth noise from 0 to 1."""
    seeds = np.random.default_rng(rng.getrandbits(32)).random((cells, cells), np.float32)
    return np.asarray(Image.fromarray(seeds).resize(size, Image.Resampling.BICUBIC)).clip(0, 1)


def _artwork(rng, pictures):
    size = WIDTH // 2, HEIGHT // 2
    if pictures and rng.random() < 0.3:
        picture = rng.choice(pictures)
        wide = rng.uniform(0.3, 0.9) * min(picture.size)
        x, y = rng.uniform(0, picture.width - wide), rng.uniform(0, picture.height - wide * 0.65)
        art = picture.resize(size, Image.Resampling.BILINEAR, (x, y, x + wide, y + wide * 0.65))
        art = Image.blend(art, Image.new("RGB", size, _color(rng, (0.6, 0.9))), rng.uniform(0, 0.7))
    else:
        light = (0.55, 0.92) if rng.random() < 0.8 else (0.15, 0.7)
        hue = rng.choice([0.11, 0.11, 0.55, None])
        tones = np.array([_color(rng, light, (0, 0.8), hue if n else None) for n in range(5)])
        land = clouds(rng, size, rng.randint(5, 10)) + clouds(rng, size, 30) * rng.uniform(0, 0.4)
        land = np.minimum(land * 4, 4).astype(int)
        coast = (land != np.roll(land, 1, 0)) | (land != np.roll(land, 1, 1))
        shade = (1 - coast * rng.uniform(0, 0.5)) * (1 - clouds(rng, size, 3) * rng.uniform(0, 0.3))
        art = Image.fromarray((tones[land] * shade[..., None]).astype(np.uint8))
    return art.resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR)


def _disc(pen, at, radius, **style):
    pen.ellipse([at.real - radius, at.imag - radius, at.real + radius, at.imag + radius], **style)


def _clock(pen, rng, at, radius, light=(0.7, 0.97)):
    rim = _color(rng, (0.15, 0.6), hue=rng.choice([0.11, None]))
    _disc(pen, at, radius, fill=_color(rng, light, (0, 0.4)), outline=rim, width=rng.randint(1, 7))
    for n in range(ticks := rng.choice([0, 12, 12, 24])):
        way = radius * np.exp(2j * math.pi * n / ticks)
        ends = at + 0.68 * way, at + 0.88 * way
        pen.line([(end.real, end.imag) for end in ends], rim, rng.randint(1, 3))


def _ornaments(image, rng):
    pen = ImageDraw.Draw(image)
    spots = [complex(rng.uniform(50, 430), rng.uniform(50, 250)) for _ in range(2)]
    if rng.random() < 0.7:
        pen.line([(at.real, at.imag) for at in spots], _color(rng, (0.2, 0.6)), rng.randint(3, 9))
    for at in spots:
        _clock(pen, rng, at, rng.uniform(8, 22))
        _disc(pen, at, rng.uniform(4, 10), fill=_color(rng, (0.3, 0.5), (0.6, 1), 0.02))
    for _ in range(rng.randint(0, 30)):
        x, y = rng.uniform(0, WIDTH), rng.uniform(0, HEIGHT)
        x, y = rng.choice([(x, rng.choice([20, HEIGHT - 20])), (rng.choice([20, WIDTH - 20]), y)])
        wide, high, start = rng.uniform(4, 70), rng.uniform(4, 30), rng.uniform(0, 360)
        ink = _color(rng, (0.1, 0.6), hue=rng.choice([0.1, 0, None]))
        around = [x - wide, y - high, x + wide, y + high]
        pen.arc(around, start, start + rng.uniform(60, 300), ink, rng.randint(1, 6))
    for corner in (34 + 34j, 446 + 34j, 34 + 276j, 446 + 276j):
        if rng.random() < 0.4:
            _clock(pen, rng, corner, rng.uniform(12, 26), (0.2, 0.95))


def _beads(image, rng):
    """Rows of dots, dashes or hatching along the edges, which look like small print from afar."""
    pen, dark = ImageDraw.Draw(image), _color(rng, (0.05, 0.45), hue=0.08)
    pale, step, high = _color(rng, (0.55, 0.95), hue=0.11), rng.randint(5, 14), rng.randint(2, 6)
    for _ in range(rng.randint(1, 5)):
        y = rng.choice([rng.uniform(14, 30), rng.uniform(58, 85), rng.uniform(215, 298)])
        left, right = rng.randint(10, 120), rng.randint(300, 470)
        pen.rectangle([left, y - high, right, y + high], pale)
        for x in range(left, right, step):
            mark = [x, y - high + 1, x + step * rng.uniform(0.4, 0.6), y + high - 1]
            (pen.ellipse if step % 2 else pen.rectangle)(mark, dark)


def _joint(pen, rng, x, size, ink):
    """Draw what stands between two names, and return its width."""
    wide, y, r = size * rng.uniform(0.4, 1.1), 60 - 0.34 * size, size * rng.uniform(0.07, 0.2)
    middle, kind = x + wide / 2, rng.randrange(6)
    if kind < 2:
        pen.line([x + 0.2 * wide, y, x + 0.8 * wide, y], ink, rng.randint(2, 5))
    elif kind == 2:
        _disc(pen, complex(middle, y), r * 0.7, fill=ink)
    elif kind == 3:
        pen.regular_polygon((middle, y, 1.5 * r), rng.choice([3, 4, 4, 5]), 45, fill=ink)
    elif kind == 4:
        _disc(pen, complex(middle - r, y), r, outline=ink, width=2)
        pen.arc([middle - r, y - r, middle + 2.2 * r, y + r], 200, 500, ink, 2)
    else:
        pen.line([middle - r, y - r, middle + r, y, middle - r, y + r], ink, 3)
    return wide


def _lettering(rng, names, path, inks):
    """Return the names on one line, cut close, and where each letter lies along it."""
    image = Image.new("RGBA", (1600, 80), (*inks[0], 0))
    pen, x, found = ImageDraw.Draw(image), 10, []
    small, spacing = rng.choice([1, rng.uniform(0.74, 0.88), 0.8]), rng.uniform(-0.5, 3)
    capitals, quaint, bold = rng.random() < 0.88, rng.random() < 0.5, int(rng.random() < 0.25)
    for number, name in enumerate(names):
        ink = inks[number % len(inks)]
        x += _joint(pen, rng, x, 40, rng.choice([ink, (170, 130, 50)])) if number else 0
        for before, letter in zip(f" {name}", name, strict=False):
            size = 40 if before == " " or not capitals else round(40 * small)
            shown, font = letter.upper() if capitals else letter, _font(path, size)
            # The printed G is very like a C, and the Z has a crossbar.
            shown = "C" if shown == "G" and quaint and rng.random() < 0.6 else shown
            wide = font.getlength(shown)
            pen.text((x, 60), shown, ink, font, "ls", stroke_width=bold)
            if shown == "Z" and quaint:
                pen.line([x + 0.15 * wide, 60 - size / 3, x + 0.85 * wide, 60 - size / 3], ink, 3)
            found += [(each, x + wide / 2) for each in letters_of(letter)]
            x += wide + spacing + bold
    tall = -_font(path, 40).getbbox("H", anchor="ls")[1]
    line = image.crop((10, 60 - 1.4 * tall, x, 60 + 0.4 * tall))
    return line, tall, tuple((letter, (at - 10) / (x - 10)) for letter, at in found)


def _banner(image, rng, names, font, space, y):
    pale = rng.random() < 0.85
    paper = _color(rng, (0.72, 0.99) if pale else (0.08, 0.35), (0, 0.6), rng.choice([0.11, None]))
    light = (0.08, 0.42) if pale else (0.7, 1)
    inks = [
        _color(rng, light, (0.3, 1), rng.choice([0, 0, None])) for _ in range(rng.randint(1, 2))
    ]
    line, tall, letters = _lettering(rng, names, font, inks)
    high = rng.uniform(15, 29)
    wide = min(line.width * high / tall * rng.uniform(0.75, 1.2), space[1] - space[0] - 8)
    middle, pen = sum(space) / 2, ImageDraw.Draw(image)
    left, right = rng.choice([space, (middle - wide / 2 - 12, middle + wide / 2 + 12)])
    half, edge = high * rng.uniform(0.72, 1.2), _color(rng, (0.1, 0.6), hue=rng.choice([0.1, 0]))
    outline = rng.choice([edge, None])
    pen.rounded_rectangle([left, y - half, right, y + half], rng.uniform(0, 14), paper, outline, 2)
    if rng.random() < 0.5:
        for x in range(int(left), int(right), rng.randint(5, 9)):
            pen.rectangle([x, y - half, x + 2, y - half + 1], edge)
            pen.rectangle([x, y + half - 1, x + 2, y + half], edge)
    for x in (left - 4, right + 4) if rng.random() < 0.6 else ():
        _disc(pen, complex(x, y), rng.uniform(4, 9), fill=edge, outline=(200, 170, 90), width=2)
    line = line.resize((round(wide), round(1.8 * high)), Image.Resampling.BILINEAR)
    corner = round(middle - wide / 2), round(y - 0.9 * high)
    if rng.random() < 0.3:
        image.paste(_color(rng, (0, 1)), (corner[0] + 1, corner[1] + 1), line)
    image.paste(line, corner, line)
    return Box(complex(middle - wide / 2, y), complex(middle + wide / 2, y), high), letters


def _dial(image, rng, at, radius, points, path):
    pen, pale = ImageDraw.Draw(image), rng.random() < 0.85
    _clock(pen, rng, at, radius, (0.7, 0.97) if pale else (0.1, 0.4))
    ink = _color(rng, (0.15, 0.5) if pale else (0.6, 1), (0.5, 1), rng.choice([0, 0, None]))
    font = _font(path, 60)
    left, top, right, bottom = font.getbbox(str(points), stroke_width=3)
    figure = Image.new("RGBA", (right - left, bottom - top), (*ink, 0))
    outline = rng.choice([ink, (40, 20, 10), (230, 180, 60), (250, 250, 250)])
    style = {"stroke_width": rng.choice([0, 1, 1, 2]), "stroke_fill": outline}
    ImageDraw.Draw(figure).text((-left, -top), str(points), ink, font, **style)
    high = radius * rng.uniform(0.9, 1.4)
    wide = min(figure.width * high / figure.height, radius * rng.uniform(1.3, 1.6))
    figure = figure.resize((round(wide), round(high)), Image.Resampling.BILINEAR)
    image.paste(figure, (round(at.real - wide / 2), round(at.imag - high / 2)), figure)
    return Box(at - radius, at + radius, 2 * radius)


def with_corners(image):
    mask = Image.new("L", image.size)
    ImageDraw.Draw(mask).rounded_rectangle([0, 0, *image.size], image.width / 26, 255)
    image = image.convert("RGB")
    image.putalpha(mask)
    return image


def _framed(image, rng):
    color = _color(rng, (0.88, 1), (0, 0.3)) if rng.random() < 0.8 else _color(rng, (0, 1))
    ImageDraw.Draw(image).rectangle([0, 0, WIDTH, HEIGHT], None, color, rng.randint(0, 17))
    return with_corners(image)


def draw_card(rng, names, points, fonts=OWN_FONTS, pictures=(), pictured=()):
    """A bonus card has one name, and may show small copies of the cards in `pictured`."""
    image = _artwork(rng, pictures)
    _ornaments(image, rng)
    if rng.random() < 0.6:
        _beads(image, rng)
    for card in pictured:
        wide = rng.randint(130, 210)
        small = card.image.resize((wide, wide * HEIGHT // WIDTH), Image.Resampling.BILINEAR)
        small = small.rotate(rng.uniform(-25, 25), Image.Resampling.BILINEAR, expand=True)
        image.paste(small, (rng.randint(0, 260), rng.randint(40, 150)), small)
    if rng.random() < 0.4:
        spot, font = (rng.uniform(20, 400), rng.choice([20, 275])), _font(rng.choice(fonts), 17)
        ImageDraw.Draw(image).text(spot, rng.choice(_SMALL_PRINT), _color(rng, (0, 1)), font)
    radius, on_top = rng.uniform(36, 60), rng.random() < 0.45
    x, y = (side - radius - rng.uniform(14, 30) for side in (WIDTH, HEIGHT))
    x, y = WIDTH - x if rng.random() < 0.12 else x, HEIGHT - y if rng.random() < 0.08 else y
    line = rng.uniform(34, 60) if on_top else rng.uniform(236, 276)
    space = rng.uniform(24, 70), WIDTH - rng.uniform(24, 70)
    if abs(line - y) < radius + 20:
        space = (space[0], x - radius) if x > WIDTH / 2 else (x + radius, space[1])
    font = rng.choice(fonts)
    banner, letters = _banner(image, rng, names, font, space, line)
    dial = None
    if points:
        dial = _dial(
            image, rng, complex(x, y), radius, points, rng.choice([font, rng.choice(fonts)])
        )
    return Card(_framed(image, rng), banner, dial, letters, points)


def draw_other(rng, fonts=OWN_FONTS, pictures=()):
    """A train card, or the back of any card."""
    image = _artwork(rng, pictures).filter(ImageFilter.BoxBlur(rng.uniform(0, 3)))
    image = Image.blend(image, Image.new("RGB", image.size, _color(rng, (0.1, 0.8))), 0.6)
    pen, ink = ImageDraw.Draw(image), _color(rng, (0.05, 0.9))
    for _ in range(rng.randint(0, 6)):
        x, y = rng.uniform(40, 250), rng.uniform(70, 150)
        pen.rectangle([x, y, x + rng.uniform(20, 200), y + 70], _color(rng, (0.1, 0.7)), ink, 3)
        _clock(pen, rng, complex(x + 30, 225), 22, (0.1, 0.5))
    for y, words in ((70, "TICKET"), (125, rng.choice(["TO RIDE", "OPEN TOUR", "EUROPE"]))):
        if rng.random() < 0.5:
            pen.text((240, y), words, ink, _font(rng.choice(fonts), rng.randint(34, 60)), "mm")
    if rng.random() < 0.5:
        _ornaments(image, rng)
    return Card(_framed(image, rng))
