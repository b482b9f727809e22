"""Bringing a player's routes into view, since their next claim is most likely beside them."""

from companion.board.geometry import extent
from companion.rules.game import Player
from companion.ui.map.camera import MapArea
from companion.ui.map.panel import look_at
from companion.ui.screens.entry import marking
from companion.ui.shell.context import GameContext
from companion.wording.language import _


def area_of(player: Player) -> MapArea:
    ends = [city for track in player.routes for city in (track.a, track.b)]
    return MapArea(extent(cities=ends), readable=not ends)


def show_the_movers(ui: GameContext) -> None:
    """A tablet shows the whole board as it is."""
    mover = ui.client.mover
    if mover and mover.routes and not (ui.viewport.is_tablet or ui.client.catching_up):
        names = sorted({city.name for track in mover.routes for city in (track.a, track.b)})
        look_at(ui, area_of(mover), _("Around {cities}.", cities=", ".join(names)))


async def choose(ui: GameContext, player: int) -> None:
    await marking.choose(ui, player)
    show_the_movers(ui)
