from itertools import combinations

import pytest

from companion.board import Card, Color
from companion.ui import theme
from companion.ui.art.symbols import SYMBOLS
from companion.ui.map.printed import empty_tracks
from tests.games.positions import BOARD, track
from tests.support.vision import SIGHTS, contrast, difference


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


def test_the_measures_give_known_values():
    assert contrast("#000000", "#FFFFFF") == pytest.approx(21)
    assert contrast("#767676", "#FFFFFF") == pytest.approx(4.54, abs=0.01)
    # A red and a green that are far apart, until the green cones are gone.
    assert difference("#D04020", "#6E8A10") > 60
    assert difference("#D04020", "#6E8A10", "deuteranopia") < 10


@pytest.mark.parametrize("sight", SIGHTS)
def test_players_and_cards_differ_however_they_are_seen(sight):
    def nearest(colors):
        fills = [theme.PAINTS[color][0] for color in colors]
        return min(difference(a, b, sight) for a, b in combinations(fills, 2))

    assert nearest(BOARD.player_colors) >= (12 if sight == "greyscale" else 20)
    assert nearest(Card) >= (8 if sight == "greyscale" else 15)
    assert nearest(Color) >= (8 if sight == "greyscale" else 15)
    # WCAG asks 3 to 1 of a symbol against its ground.
    assert all(contrast(fill, mark, sight) >= 3 for fill, mark in theme.PAINTS.values())


def test_players_differ_in_lightness_and_every_colour_has_its_own_symbol():
    ladder = [theme.PAINTS[color][0] for color in ("black", "blue", "red", "green", "yellow")]
    assert all(contrast(a, b) > 1.5 for a, b in combinations(ladder, 2))
    assert len({SYMBOLS[color] for color in theme.PAINTS}) == len(theme.PAINTS)
    assert all(contrast(fill, mark) >= 4.5 for fill, mark in theme.PAINTS.values())


@pytest.mark.parametrize("palette", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_an_empty_ferry_shows_its_locomotives(palette):
    *_, spaces, signs = empty_tracks([track("London-Amsterdam")], palette, faded=True)
    assert contrast(spaces.color, signs.color) >= 4.5
