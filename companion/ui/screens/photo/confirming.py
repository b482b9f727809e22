"""The one look that every reading gets: each colour's stations and pile, and the whole photo."""

import math
from functools import partial

import flet as ft

from companion.board import City, Color, Point
from companion.table.draft import Draft
from companion.ui import theme
from companion.ui.map.touch import nearest_city, nearest_track
from companion.ui.screens.photo import accepting, drafting, parts
from companion.ui.screens.photo.held import cut_close_ups, photo_of
from companion.ui.screens.photo.screen_state import (
    DRAFT,
    AddingStation,
    AnotherPhoto,
    Correcting,
    WholePhoto,
)
from companion.ui.shell.context import GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, button_row, choice, icon_button
from companion.ui.widgets.layout import grid, scrolling
from companion.ui.widgets.pages import plain_page, title_bar
from companion.ui.widgets.split import Focus, split
from companion.ui.widgets.text import body, fitted, heading, note, small, spoken, strong
from companion.wording.language import _, ngettext, translate
from companion.wording.photos import pile_problem, trains_in_front
from companion.wording.phrases import number, sentences
from companion.wording.pieces import color_label
from companion.wording.players import short_name

_BARS, _AROUND_A_ROW = 190, 56  # the height of all but the colours, and of a row's words
_CLOSE_UP = 48, 110  # its least and its greatest height
_ON_A_DOT = 2.5 * theme.CITY_RADIUS


def build(ui: GameContext, draft: Draft) -> ft.Control:
    colors = draft.colors(ui.game)
    if not (draft.board.stations and colors):
        return whole(ui, draft, None)
    share = (ui.viewport.size[1] - _BARS) / len(colors) - _AROUND_A_ROW
    height = min(max(share, _CLOSE_UP[0]), _CLOSE_UP[1])
    rows = [part for color in colors for part in _pieces_of(ui, draft, color, height)]
    fix = button(_("Fix a route"), ui.on(drafting.show, ui, WholePhoto()), primary=False)
    controls = [*_problems(ui, draft), button_row([fix, accepting.accept_button(ui, draft)])]
    top = title_bar(ui, _("Is this what you see?"), trail=_start_again(ui))

    def photo() -> ft.Control:
        tap = partial(_tap, ui, None)
        return parts.whole_photo(ui, draft.found.owners, on_tap=tap, may_turn=False)

    return split(ui, top, Focus.LIST, photo, lambda: scrolling(rows), controls)


def _start_again(ui: GameContext) -> ft.Control:
    return icon_button(
        ft.Icons.PHOTO_CAMERA_OUTLINED, _("Another photo"), ui.on(drafting.show, ui, AnotherPhoto())
    )


def _problems(ui: GameContext, draft: Draft) -> list[ft.Control]:
    game = ui.game
    problems = (
        pile_problem(_name(ui, c), draft.board, len(draft.stations(c)), draft.trains_left(game, c))
        for c in draft.colors(game)
    )
    return [note(text, ft.Icons.WARNING_AMBER, live=True) for text in problems if text][:1]


def _name(ui: GameContext, color: Color) -> str:
    player = ui.game.player_in(color)
    return short_name(player) if player else color_label(color)


def _pieces_of(ui: GameContext, draft: Draft, color: Color, height: float) -> list[ft.Control]:
    name, built = _name(ui, color), draft.stations(color)
    kept = max(draft.board.stations - len(built), 0)
    stations = ngettext("{n} station", "{n} stations", kept)
    trains = trains_in_front(draft.trains_left(ui.game, color))
    left = _("Left: {stations}, {trains}", stations=stations, trains=trains)
    figures = body(left, expand=True, text_align=ft.TextAlign.END)
    line = spoken(ft.Row([badge(color, 24), strong(name), figures]), f"{name}. {left}")
    tiles = [
        _tile(
            ui,
            city,
            _("{name}’s station in {city}", name=name, city=city.name),
            ui.on(drafting.show, ui, Correcting((city.id,), (city.id,))),
            height,
        )
        for city in built
    ]
    for _slot in range(kept):
        sign = ft.Container(ft.Icon(ft.Icons.ADD_HOME_OUTLINED, color=theme.MUTED), height=height)
        content = _captioned(sign, fitted(_("Not built"), theme.MUTED, letters=14))
        label, add = _("Add a station for {name}", name=name), ui.on(_add, ui, color)
        tiles.append(choice(content, label, add, padding=(0, 0), expand=True))
    return [line, *grid(tiles, draft.board.stations)]


def _centred(text: ft.Text) -> ft.Text:
    text.text_align = ft.TextAlign.CENTER
    return text


def _captioned(picture: ft.Control, caption: ft.Text) -> ft.Control:
    stretch = ft.CrossAxisAlignment.STRETCH
    return ft.Column([picture, _centred(caption)], spacing=0, horizontal_alignment=stretch)


def _tile(ui: GameContext, city: City, label: str, on_tap: Handler, height: float) -> ft.Control:
    file = photo.close_ups.get(city.id) if (photo := photo_of(ui)) else None
    picture: ft.Control = ft.Container(ft.Icon(ft.Icons.HOUSE, color=theme.ACCENT), height=height)
    if file:
        corners = ft.BorderRadius.vertical(top=theme.RADIUS - 1)
        picture = ft.Image(file, height=height, fit=ft.BoxFit.COVER, border_radius=corners)
    content = _captioned(picture, fitted(city.name, letters=14))
    return choice(content, label, on_tap, padding=(0, 0), expand=True)


async def _add(ui: GameContext, color: Color) -> None:
    if draft := DRAFT.of(ui.client):
        await cut_close_ups(ui, draft, draft.likely_cities(color))
        drafting.show(ui, AddingStation(color))


def adding(ui: GameContext, draft: Draft, color: Color) -> ft.Control:
    def there(city: City) -> Handler:
        return ui.on(drafting.settle, ui, (city.id,), color)

    likely, columns = draft.likely_cities(color), 6 if ui.viewport.is_tablet else 3
    tiles = [_tile(ui, city, city.name, there(city), _CLOSE_UP[1]) for city in likely]
    rest = set(draft.board.cities.values()) - {*likely, *draft.stations(color)}
    names = [
        choice(_centred(fitted(c.name, letters=14)), c.name, there(c), padding=(2, 15), expand=True)
        for c in sorted(rest, key=lambda city: city.id)
    ]
    content = [heading(_("The likeliest")), *grid(tiles, columns)]
    content += [heading(_("All the others")), *grid(names, columns)]
    question = _("Where is {name}’s station?", name=_name(ui, color))
    return plain_page(ui, question, content, back=ui.on(drafting.show, ui, None))


def whole(ui: GameContext, draft: Draft, detour: WholePhoto | None) -> ft.Control:
    """The photo with its tags. On a board with no stations, this is the confirmation itself."""
    game, close = ui.game, ui.on(drafting.show, ui, None)
    photo = parts.whole_photo(ui, draft.found.owners, on_tap=partial(_tap, ui, detour))
    piles = [_pile(ui, color, draft.trains_left(game, color)) for color in draft.colors(game)]
    hint = _("Trains left. If a pile differs, tap the route that is wrong.")
    if not draft.found.owners:
        hint = _("The board looks empty. Tap any route that was missed.")
    if not draft.board.photos_tested:
        hint = sentences(hint, _("The reader was never tried on real photos of this board."))
    controls = [
        *(_problems(ui, draft) or [small(hint)]),
        ft.Row(piles, alignment=ft.MainAxisAlignment.SPACE_EVENLY, wrap=True),
        ft.Row([button(_("Done"), close) if detour else accepting.accept_button(ui, draft)]),
    ]
    title = _("Check the reading: {board}", board=translate(draft.board.name))
    title = _("Tap what is wrong") if detour else title
    return parts.photo_page(ui, title, photo, controls, close if detour else None, _start_again(ui))


def _pile(ui: GameContext, color: Color, left: int) -> ft.Control:
    figure = strong(number(left), theme.BAD if left < 0 else theme.INK, theme.LARGE)
    row = ft.Row([badge(color, 24), figure], spacing=4, tight=True)
    return spoken(row, f"{_name(ui, color)}: {trains_in_front(left)}")


def _tap(ui: GameContext, detour: WholePhoto | None, point: Point) -> None:
    board = ui.game.board
    city = nearest_city(board, point) if board.stations else None
    if city and math.dist(city.at, point) < _ON_A_DOT:
        drafting.show(ui, Correcting((city.id,), (city.id,), detour))
    elif track := nearest_track(board, point):
        spots = tuple(each.id for each in (track, board.equal_twin(track)) if each)
        drafting.show(ui, Correcting(spots, spots, detour))
