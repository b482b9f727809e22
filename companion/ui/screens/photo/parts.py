"""What the photo's screens share: the photo, the row of answers, and the picker's buttons."""

from collections.abc import Callable, Collection, Mapping, Sequence

import flet as ft

from companion.board import City, Color, Point, Track
from companion.board.geometry import extent
from companion.ui import theme
from companion.ui.map.camera import MapArea
from companion.ui.map.panel import map_panel
from companion.ui.map.scene import Asked, Scene, Station, Tag, Trains
from companion.ui.screens.photo import job
from companion.ui.screens.photo.held import photo_of
from companion.ui.screens.photo.screen_state import PhotoScreen
from companion.ui.shell.context import GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, choice
from companion.ui.widgets.layout import distinct, stack
from companion.ui.widgets.pages import footer, title_bar
from companion.ui.widgets.split import Focus, split
from companion.ui.widgets.text import fitted, small
from companion.wording.language import _
from companion.wording.pieces import color_label

_CLOSE_UP = 2.0  # the zoom
_IN_A_ROW = 6


def close_up(
    ui: GameContext, owners: Mapping[str, Color], spots: Sequence[Track | City]
) -> ft.Control:
    """The photo around these spots, with nothing on it but their outlines."""
    tracks = [spot for spot in spots if isinstance(spot, Track)]
    points = extent(tracks, (spot for spot in spots if isinstance(spot, City)))
    area = MapArea(points, closest=_CLOSE_UP)
    scene = _scene(ui, owners, tuple(map(Asked, spots)))
    return map_panel(ui, ui.game.board, scene, area, area=area, with_buttons=False)


def whole_photo(
    ui: GameContext,
    owners: Mapping[str, Color],
    outlined: Sequence[Track | City] = (),
    on_tap: Callable[[Point], object] | None = None,
    may_turn: bool = True,
) -> ft.Control:
    """The photo as large as it fits, with outlines or else with a tag on each piece."""
    board, (width, height) = ui.game.board, ui.viewport.size
    tags = (Tag(board.spot(spot), color) for spot, color in owners.items() if photo_of(ui))
    scene = _scene(
        ui,
        owners,
        tuple(Asked(spot, bold=True) for spot in outlined)
        or tuple(sorted(tags, key=lambda t: t.color)),
    )
    sideways = may_turn and (width < height) != (board.size[0] < board.size[1])
    return map_panel(
        ui, board, scene, MapArea(), on_tap, area=MapArea(), with_buttons=False, turns=int(sideways)
    )


def _scene(ui: GameContext, owners: Mapping[str, Color], marks: tuple[Asked | Tag, ...]) -> Scene:
    """A reload of the phone alone loses the photo, and the drawn map then stands in for it."""
    if photo := photo_of(ui):
        return Scene((), marks, photo.file)
    read = [(ui.game.board.spot(s), c) for s, c in sorted(owners.items(), key=lambda o: o[1])]
    trains = tuple(Trains(spot, color) for spot, color in read if isinstance(spot, Track))
    stations = (Station(spot, color) for spot, color in read if isinstance(spot, City))
    return Scene(trains, (*stations, *marks))


def photo_page(
    ui: GameContext,
    heading: str,
    photo: ft.Control,
    controls: Sequence[ft.Control],
    back: Handler | None = None,
    trail: ft.Control | None = None,
) -> ft.Control:
    top = title_bar(ui, heading, back, trail)
    if not ui.viewport.is_tablet:
        return split(ui, top, Focus.MAP, lambda: photo, ft.Container, controls)
    # Beside the photo, so few controls would leave a tablet a third empty.
    below = ft.Container(stack(controls), width=theme.COLUMN_WIDTH)
    bottom = footer([ft.Row([below], alignment=ft.MainAxisAlignment.CENTER)])
    parts = [top, ft.Container(photo, expand=True, key="photo"), bottom]
    return ft.Column(parts, spacing=0, horizontal_alignment=ft.CrossAxisAlignment.STRETCH)


def who_has(
    ui: GameContext,
    owners: Mapping[str, Color],
    spots: Sequence[str],
    unanswered: Sequence[str],
    controls: Sequence[ft.Control],
    back: Handler | None = None,
) -> ft.Control:
    """Ask about a city, a track or a double, which may already have had one of its two answers."""
    outlined = [ui.game.board.spot(spot) for spot in spots]
    question = _("Who has {route}?", route=outlined[0].name)
    if isinstance(outlined[0], City):
        question = _("Who has a station in {city}?", city=outlined[0].name)
    elif len(unanswered) < len(spots):
        question = _("Who has the other track of {route}?", route=outlined[0].name)
    either = [small(_("If two players do, tap either one first."))] * (len(unanswered) > 1)
    return photo_page(ui, question, close_up(ui, owners, outlined), [*either, *controls], back)


def as_read(owners: Mapping[str, Color], spots: Sequence[str]) -> list[Color | None]:
    return [owners[spot] for spot in spots if spot in owners] or [None]


def answers(
    colors: Sequence[Color],
    read: Collection[Color | None],
    on_tap: Callable[[Color | None], Handler | None],
) -> list[ft.Control]:
    """Each answer keeps its place from one question to the next."""

    def answer(color: Color | None) -> ft.Control:
        label = color_label(color) if color else _("Nobody")
        sign = badge(color, 24) if color else ft.Icon(ft.Icons.BLOCK, color=theme.MUTED)
        centre = ft.CrossAxisAlignment.CENTER
        content = ft.Column(
            [sign, fitted(label, letters=6)], spacing=2, horizontal_alignment=centre
        )
        return choice(
            content, label, on_tap(color), color in read, (1, 7), expand=7 if color else 8
        )

    cells = distinct([answer(color) for color in (*colors, None)])
    count = len(cells) if len(cells) <= _IN_A_ROW else (len(cells) + 1) // 2
    return [ft.Row(cells[n : n + count], spacing=2) for n in range(0, len(cells), count)]


def picking(ui: GameContext, source: str, label: str, primary: bool) -> ft.Control:
    """A button for the `camera` or the `gallery`. A native app has only the gallery."""
    offers = ui.state(PhotoScreen).offers
    action = offers and offers.transfer.picking(
        source if ui.client.device.in_browser else "gallery"
    )
    return button(label, ui.on(_opened, ui, source), primary=primary, action=action)


def _opened(ui: GameContext, _source: str) -> None:
    ui.taps.run_in_background(job.get_ready(ui))
