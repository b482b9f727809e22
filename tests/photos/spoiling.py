"""What gets between a camera and the board. Each paints on an image, and returns what it hid."""

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from tests.photos.printing import clouds, corners, shade

_SKINS = np.array([(238, 195, 170), (215, 155, 125), (170, 115, 80), (95, 60, 42)])


def glare(image, rng, at=None):
    """A lamp's reflection, white in the middle."""
    at, turn = _somewhere(image, rng, at), np.exp(2j * np.pi * rng.random())
    y, x = np.mgrid[: image.height : 4, : image.width : 4]
    away = (x + 1j * y - at) * turn / (image.width * rng.uniform(0.04, 0.13))
    strength = rng.uniform(0.7, 2.2) * np.exp(
        -(away.real**2 + (away.imag * rng.uniform(1, 2)) ** 2)
    )
    veil = Image.fromarray((strength.clip(0, 1) * 255).astype(np.uint8)).resize(image.size, 2)
    if rng.random() < 0.5:
        image.paste(tuple(rng.integers(240, 256, 3).tolist()), mask=veil)
        return veil.point(lambda value: 255 * (value > 215))
    image.paste(ImageChops.add(image, veil.convert("RGB")))
    return veil.point(lambda value: 255 * (value > 175))


def hand(image, rng, at=None):
    at, heading = _somewhere(image, rng, at), np.exp(2j * np.pi * rng.random())
    unit, mask = image.width / 1500 * rng.uniform(0.8, 1.4), Image.new("L", image.size)
    skin = rng.dirichlet([0.5] * len(_SKINS)) @ _SKINS
    layer = Image.new("RGB", image.size, shade(skin, 1))
    draw, lines = ImageDraw.Draw(mask), ImageDraw.Draw(layer)

    def limb(start, end, width):
        ends = [(point.real, point.imag) for point in at + heading * unit * np.array([start, end])]
        draw.line(ends, 255, round(width * unit))
        lines.line(ends, shade(skin, rng.uniform(0.6, 0.9)), round(width * unit))
        lines.line(ends, shade(skin, 1), round((width - 5) * unit))
        for point in ends:
            draw.circle(point, width * unit / 2, 255)

    limb(-60, -700, 115)
    spread = rng.uniform(0, 0.2)
    for finger in (-1.5, -0.5, 0.5, 1.5):
        knuckle = 50 + 37j * finger
        limb(knuckle, knuckle + rng.uniform(110, 170) * np.exp(1j * spread * finger), 36)
    limb(-20 + 50j, 60 + 135j, 42)
    limb(-25, 25, 150)
    if rng.random() < 0.5:
        sleeve = corners(at - heading * unit * 480, heading, 600 * unit, 150 * unit)
        draw.polygon(sleeve, 255)
        lines.polygon(sleeve, tuple(rng.integers(10, 230, 3).tolist()))
    return _lay(image, layer, mask, rng)


def card(image, rng, at=None):
    """A card or a rulebook, with pictures and words on it."""
    at, heading = _somewhere(image, rng, at), np.exp(2j * np.pi * rng.random())
    length, width = np.array([(130, 85), (170, 110), (400, 290)][rng.integers(3)]) * image.width
    length, width = round(length / 1500), round(width / 1500)

    def ink():
        return tuple(rng.integers(0, 255, 3).tolist())

    pale = shade((235, 225, 210) * rng.normal(1, 0.05, 3), rng.uniform(0.75, 1.05))
    face = Image.new("RGB", (length, width), ink() if rng.random() < 0.5 else pale)
    face.paste(ink(), mask=clouds(rng, face.size, int(rng.integers(3, 25)), 0, rng.uniform(1, 200)))
    draw, font = ImageDraw.Draw(face), ImageFont.load_default(int(rng.integers(8, 22)))
    for _ in range(rng.integers(8)):
        place = complex(*rng.uniform(0, face.size))
        draw.polygon(corners(place, 1, *rng.uniform(8, 90, 2)), ink(), ink())
    for top in range(8, width * int(rng.random() < 0.6), int(rng.integers(14, 40))):
        draw.text((8, top), "".join(rng.choice(list("aeinrstTW  "), 60)), (40, 35, 30), font)
    draw.rectangle((0, 0, length, width), outline=pale, width=int(rng.integers(1, 8)))
    face = face.convert("RGBA").rotate(np.angle(heading, deg=True), 2, expand=True)
    layer = Image.new("RGBA", image.size)
    layer.paste(face, (round(at.real - face.width / 2), round(at.imag - face.height / 2)))
    return _lay(image, layer.convert("RGB"), layer.getchannel("A"), rng)


def smear(image, rng, at=None):
    """A greasy lens, or a part that is far out of focus."""
    at, mask = _somewhere(image, rng, at), Image.new("L", image.size)
    ImageDraw.Draw(mask).circle((at.real, at.imag), image.width * rng.uniform(0.06, 0.15), 255)
    soft = image.reduce(4).filter(ImageFilter.GaussianBlur(rng.uniform(2.5, 6)))
    image.paste(soft.resize(image.size, 2), mask=mask.filter(ImageFilter.BoxBlur(15)))
    return mask


def shaken(image, length, angle):
    """Return the image as a camera that moved by so many pixels takes it."""
    for share in (1 / 2, 1 / 4, 1 / 8):
        step = length * share * np.exp(1j * angle) / 2
        x, y = round(step.real), round(step.imag)
        image = Image.blend(ImageChops.offset(image, x, y), ImageChops.offset(image, -x, -y), 0.5)
    return image


def _somewhere(image, rng, at):
    return complex(*rng.uniform(0.12, 0.88, 2) * image.size) if at is None else at


def _lay(image, layer, mask, rng):
    shadow = ImageChops.offset(mask, *rng.integers(-15, 15, 2).tolist()).point(lambda v: v // 4)
    image.paste((0, 0, 0), mask=shadow.filter(ImageFilter.BoxBlur(8)))
    layer.paste((0, 0, 0), mask=clouds(rng, image.size, 25, 0, rng.uniform(1, 70)))
    image.paste(layer, mask=mask)
    return mask
