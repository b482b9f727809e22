"""Cards laid on a table and photographed: in rows, in a stack, fanned or scattered."""

import cmath
import io
import math
import random
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter

from companion.photo.pixels import homography_between, project
from tests.photos.cards import Box, clouds, draw_card

_CORNERS = np.array([0, 1, 1 + 1j, 1j])
_ASPECT = 0.645


@dataclass(frozen=True)
class Laid:
    """A card in a scene."""

    card: object
    homography: np.ndarray

    def at(self, points):
        return project(self.homography, np.asarray(points, np.complex64))

    def along(self, box, count=21):
        return self.at(np.linspace(box.left, box.right, count))

    def box(self, box):
        half = 0.5j * box.height
        left, right, top, bottom = self.at([*box[:2], box.middle - half, box.middle + half])
        return Box(left, right, abs(((bottom - top) * abs(right - left) / (right - left)).imag))

    def covers(self, points):
        on_card, (width, height) = project(np.linalg.inv(self.homography), points), self.size
        return (abs(on_card.real / width - 0.5) < 0.5) & (abs(on_card.imag / height - 0.5) < 0.5)

    @property
    def size(self):
        return self.card.image.size

    @property
    def corners(self):
        return self.at(_stretched(*self.size))


def _stretched(width, height):
    return _CORNERS.real * width + 1j * _CORNERS.imag * height


def table(rng, size, pictures=()):
    """Wood, cloth or leather in any colour, or a part of one of the pictures."""
    if pictures and rng.random() < 0.45:
        picture = rng.choice(pictures)
        scale = rng.uniform(0.25, 1) * min(picture.width / size[0], picture.height / size[1])
        wide, high = size[0] * scale, size[1] * scale
        x, y = rng.uniform(0, picture.width - wide), rng.uniform(0, picture.height - high)
        part = picture.resize(size, Image.Resampling.BILINEAR, (x, y, x + wide, y + high))
        return part.rotate(rng.choice([0, 180]))
    small, noise = (size[0] // 2, size[1] // 2), np.random.default_rng(rng.getrandbits(32))
    x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in small))
    wave = (x + 1j * y) * cmath.rect(rng.uniform(0.05, 1), rng.uniform(0, 7))
    grain = np.sin(wave.real + clouds(rng, small, 6) * rng.uniform(0, 30))
    grain = np.sign(grain) + np.sign(np.sin(wave.imag)) if rng.random() < 0.15 else grain
    blend = clouds(rng, small, rng.choice([3, 12, 60])) + grain * rng.uniform(0, 0.4)
    first = noise.uniform(10, 245) + noise.normal(0, 35, 3)
    pixels = first + blend[..., None].astype(np.float32) * (
        noise.normal(0, 40) + noise.normal(0, 15, 3)
    )
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).resize(size)


def _place(rng, style, number, count, slack):
    """Return a card's middle and its turn, with a card's width as the unit."""
    jolt = complex(rng.gauss(0, 1), rng.gauss(0, 1))
    columns = math.ceil(math.sqrt(count * 0.8))
    if style == "rows":
        at = complex(number % columns * 1.08, number // columns * 0.73)
        return at * (1 + slack) + 0.03 * jolt, rng.gauss(0, 0.05)
    if style == "stack":
        at = complex(number // 6 * 1.1, number % 6 * (0.2 + slack))
        return at + 0.02 * jolt, rng.gauss(0, 0.03)
    if style == "fan":
        turn = number * min(0.3 + slack, 6 / count)
        return cmath.rect(0.9 + 2 * slack, turn), turn
    return jolt * (0.3 + slack) * math.sqrt(count), rng.uniform(0, 7)


def arrange(rng, cards, size, width=None, names_show=True):
    """Lay the cards to fill the picture or, given their `width` in pixels, around one of them."""
    style, way = rng.choice(["rows", "rows", "stack", "fan", "scattered"]), rng.choice([1, -1])
    for attempt in range(10**4):
        laid, slack = [], attempt // 2 * 0.02
        for number, card in enumerate(cards):
            at, turn = _place(rng, style, number, len(cards), slack)
            at, turn = (at, turn) if (way > 0) ^ (attempt % 2) else (at.conjugate(), -turn)
            corners = at + (_stretched(1, _ASPECT) - complex(0.5, _ASPECT / 2)) * cmath.rect(
                1, turn
            )
            laid.append(Laid(card, homography_between(_stretched(*card.image.size), corners)))
        if not names_show or _names_show(laid):
            break
    camera = _camera(rng, np.array([each.corners for each in laid]), size, width)
    return [Laid(each.card, camera @ each.homography) for each in laid]


def _names_show(laid):
    for number, each in enumerate(laid):
        if box := each.card.banner:
            edges = (
                Box(box.left + up, box.right + up, 0)
                for up in (-0.6j * box.height, 0.6j * box.height)
            )
            points = np.concatenate([each.along(edge) for edge in edges])
            if any(later.covers(points).any() for later in laid[number + 1 :]):
                return False
    return True


def _camera(rng, corners, size, width):
    turn = rng.choice([rng.uniform(0, 7), rng.randrange(4) * math.pi / 2 + rng.gauss(0, 0.08)])
    tilt, middle = rng.uniform(0, 0.65), corners.mean()
    spin, reach = cmath.rect(1, turn), 3.5 * abs(corners - middle).max()

    def seen(points):
        points = (points - middle) * spin
        depth = 1 - points.imag * math.sin(tilt) / reach
        return (points.real + 1j * points.imag * math.cos(tilt)) / depth

    every = seen(corners)
    if width:
        aim = rng.choice(list(every)).mean() + complex(rng.gauss(0, 0.2), rng.gauss(0, 0.2))
        aim = every.mean() if width * np.ptp(every.real) < size[0] else aim
    else:
        low, high = (complex(pick(every.real), pick(every.imag)) for pick in (np.min, np.max))
        width = rng.uniform(0.8, 0.97) * min(
            size[0] / (high - low).real, size[1] / (high - low).imag
        )
        aim = (low + high) / 2
    square = middle + _CORNERS
    return homography_between(square, (seen(square) - aim) * width + complex(*size) / 2)


def paint(scene, laid):
    for each in laid:
        corners = each.corners
        left, top = (max(int(part.min()) - 4, 0) for part in (corners.real, corners.imag))
        right = min(int(corners.real.max()) + 5, scene.width)
        bottom = min(int(corners.imag.max()) + 5, scene.height)
        if right <= left or bottom <= top:
            continue
        factor = max(round(0.8 * each.size[0] / abs(corners[1] - corners[0])), 1)
        back = np.diag([1 / factor, 1 / factor, 1]) @ np.linalg.inv(each.homography)
        back = back @ np.array([[1, 0, left], [0, 1, top], [0, 0, 1]])
        face = each.card.image.reduce(factor).transform(
            (right - left, bottom - top),
            Image.Transform.PERSPECTIVE,
            tuple((back / back[2, 2]).ravel()[:8]),
            Image.Resampling.BILINEAR,
        )
        scene.paste((0, 0, 0), (left + 1, top + 1), face.getchannel("A").point(lambda a: a // 3))
        scene.paste(face, (left, top), face)
    return scene


def photograph(rng, cards, size=(1600, 1200), pictures=(), names_show=True):
    """Return a JPEG of the cards in uneven, tinted and maybe dim light, with glare and noise."""
    scene = paint(table(rng, size, pictures), arrange(rng, cards, size, names_show=names_show))
    noise = np.random.default_rng(rng.getrandbits(32))
    pixels = np.asarray(scene.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 1.2))), np.float32)
    glare = clouds(rng, size, 4)[..., None] ** 4 * rng.uniform(0, 0.6)
    light = (1 - 0.5 * clouds(rng, size, 3))[..., None] * rng.uniform(0.3, 1.2)
    pixels = (
        (pixels + (255 - pixels) * glare)
        * light
        * (1, rng.uniform(0.85, 1), rng.uniform(0.6, 1.05))
    )
    pixels += noise.standard_normal(pixels.shape, np.float32) * rng.uniform(1, 5)
    return jpeg(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)))


def jpeg(image, quality=85):
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return file.getvalue()


def card_of(ticket, points=None, printing=3):
    """The cards of one printing share their design."""
    return draw_card(random.Random(printing), ticket.ends, points or ticket.points)


def jpeg_of_hand(tickets, seed=3, others=(), printing=3):
    cards = [card_of(ticket, printing=printing) for ticket in tickets]
    return photograph(random.Random(seed), [*cards, *others])
