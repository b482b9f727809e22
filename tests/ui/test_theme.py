from itertools import pairwise

import pytest

from companion.ui import theme
from companion.ui.art.symbols import SYMBOLS


def luminance(color):
    channels = [value / 255 for value in bytes.fromhex(color[1:])]
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def contrast(a, b):
    darker, lighter = sorted(map(luminance, (a, b)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("palette", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_meets_wcag_aa(palette):
    inks = (palette.ink, palette.muted, palette.accent, palette.good, palette.bad)
    pairs = [
        (ink, ground) for ink in inks for ground in (palette.paper, palette.card, palette.tint)
    ]
    pairs += [
        (palette.on_action, palette.action),
        (palette.ink, palette.land),
        (palette.ink, palette.sea),
    ]
    pairs += [(theme.CREAM, theme.NAVY), (theme.BRASS, theme.NAVY)]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_players_differ_in_lightness_and_every_colour_has_its_own_symbol():
    ladder = [theme.PAINTS[color][0] for color in ("black", "blue", "red", "green", "yellow")]
    assert all(luminance(a) < luminance(b) and contrast(a, b) > 1.5 for a, b in pairwise(ladder))
    assert len({SYMBOLS[color] for color in theme.PAINTS}) == len(theme.PAINTS)
    assert all(contrast(fill, mark) >= 4.5 for fill, mark in theme.PAINTS.values())
