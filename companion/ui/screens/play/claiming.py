"""What a tap on a route or a city does in Play along."""

from companion.board import City, Point, Track
from companion.table.intent import track_to_claim
from companion.ui.map.touch import nearest_track
from companion.ui.screens.entry import marking, piece_menu
from companion.ui.screens.play import coach
from companion.ui.screens.play.price_sheet import PriceSheet, placing
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import Then
from companion.ui.widgets.turns import take_turn


async def tap_track(ui: GameContext, tapped: Track, then: Then = None) -> None:
    game, mover = ui.game, ui.client.mover
    takers = [mover] if mover else game.players
    if not (track := next(filter(None, (track_to_claim(game, p, tapped) for p in takers)), None)):
        piece_menu.show(ui, tapped)
    elif mover and ui.client.catching_up:
        await marking.claim(ui, track, then)
    else:
        await _place(ui, track, then)


async def tap_city(ui: GameContext, city: City) -> None:
    if ui.game.builders(city):
        piece_menu.show(ui, city)
    else:
        await _place(ui, city, None)


def hold(ui: GameContext, point: Point) -> None:
    """A long press opens a piece's menu, or a free route's price."""
    piece_menu.open_at(ui, point)
    if not ui.overlays.is_open and (track := nearest_track(ui.game.board, point)):
        _show_price(ui, track, None)


async def _place(ui: GameContext, spot: Track | City, then: Then) -> None:
    mover = ui.client.mover
    # On one's own phone, a piece for someone else is confirmed by name.
    for_another = mover and ui.client.own_seat not in (None, mover.id)
    has_a_price = spot.tunnel if isinstance(spot, Track) else not ui.client.catching_up
    if mover is None or for_another or has_a_price:
        _show_price(ui, spot, then)
    else:
        await take_turn(ui, placing(mover.id, spot), coach.afterwards(ui, spot, then))


def _show_price(ui: GameContext, spot: Track | City, then: Then) -> None:
    mover = ui.client.mover
    ui.overlays.show(PriceSheet(ui, spot, mover.id if mover else None, then).build)
