"""The photo screen: the ways to enter a board, a photo being read, and the steps of its check."""

from functools import cache, partial

import flet as ft

from companion.photo.findings import Flaw
from companion.table.draft import Draft
from companion.ui import theme
from companion.ui.art import holding
from companion.ui.art.svg import svg
from companion.ui.screens.entry.switches import start_catching_up
from companion.ui.screens.game_actions import GameActions, game_board_item
from companion.ui.screens.photo import confirming, corners, drafting, held, job, parts, questions
from companion.ui.screens.photo.screen_state import (
    DRAFT,
    AddingStation,
    AnotherPhoto,
    Carried,
    Correcting,
    Failed,
    PhotoScreen,
    WholePhoto,
    Working,
)
from companion.ui.shell.context import GameContext
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.buttons import button
from companion.ui.widgets.items import list_item
from companion.ui.widgets.pages import plain_page, side_by_side
from companion.ui.widgets.text import banner, body, heading, note, title
from companion.wording.language import _
from companion.wording.photos import explain_flaw


async def enter(ui: GameContext, offers: GameActions) -> None:
    ui.state(PhotoScreen).offers = offers
    offers.transfer.on_picked(lambda name, content: ui.run(partial(_take, ui, name, content)))
    if carried := ui.page_state(Carried).reading:
        held.hold(ui, carried[1])
        await drafting.save(ui, carried[0])
    elif (draft := DRAFT.of(ui.client)) and draft.is_outdated(ui.game):
        await drafting.discard(ui)
    ui.taps.run_in_background(offers.transfer.take_kept("photo"))
    ui.taps.run_in_background(job.warm_up(ui))


def _take(ui: GameContext, name: str, content: bytes) -> None:
    if name in list(Flaw):  # `picker.js` sends its refusal as the file's name
        ui.state(PhotoScreen).stage = Failed(explain_flaw(Flaw(name)))
    elif (photo := ui.client.device.picked_photo(name, content)) is not None:
        job.start(ui, photo)


def build(ui: GameContext, offers: GameActions) -> ft.Control:
    match stage := ui.state(PhotoScreen).stage:
        case Working():
            return _progress(ui, stage)
        case Failed() if stage.corners is not None:
            return corners.build(ui, stage)
        case None if draft := DRAFT.of(ui.client):
            return _checking(ui, offers, draft)
    return _ways(ui, offers, stage)


def _checking(ui: GameContext, offers: GameActions, draft: Draft) -> ft.Control:
    match detour := ui.state(PhotoScreen).detour:
        case Correcting():
            return questions.correcting(ui, draft, detour)
        case AddingStation(color):
            return confirming.adding(ui, draft, color)
        case AnotherPhoto():
            return _ways(ui, offers, None)
        case WholePhoto():
            return confirming.whole(ui, draft, detour)
    return questions.next_question(ui, draft) or confirming.build(ui, draft)


def _ways(ui: GameContext, offers: GameActions, failed: Failed | None) -> ft.Control:
    in_browser = ui.client.device.in_browser
    buttons = [parts.picking(ui, "gallery", _("Choose a photo"), primary=not in_browser)]
    if in_browser:
        buttons.append(parts.picking(ui, "camera", _("Take a photo"), primary=True))
    advice, content = _advice(ui, failed), list[ft.Control]()
    if not in_browser:
        advice.append(note(_("Take the photo with your camera app, then choose it here.")))
    back = ui.on(_stop, ui) if DRAFT.of(ui.client) else None
    if back:
        content.append(list_item(ft.Icons.UNDO, _("Go on with the first photo"), back))
    if failed and failed.photo:
        by_hand = ui.on(corners.place, failed, ())
        detail = _("If all of the board is in the photo")
        content.append(list_item(ft.Icons.CROP_FREE, _("Place the corners"), by_hand, detail))
    if failed and ui.client.can_change_board:
        content.append(game_board_item(ui, offers))
    name = _("Catch up") if ui.game.in_play else _("Score a finished game")
    name = _("What now?") if ui.client.is_for_advice else name
    if others := _with_no_photo(ui, offers):
        content += [heading(_("With no photo")), *others]
    return plain_page(ui, name, side_by_side(ui, advice, content), buttons, back=back)


def _with_no_photo(ui: GameContext, offers: GameActions) -> list[ft.Control]:
    game, icon = ui.game, ft.Icons.TOUCH_APP_OUTLINED

    async def by_hand() -> None:
        await ui.router.go(ui.place.moved_to(ScreenId.MAP), replacing=True)
        await start_catching_up(ui)

    if ui.client.is_for_advice:
        empty = list_item(
            ft.Icons.FAST_FORWARD_OUTLINED, _("Nothing is built yet"), ui.to(ScreenId.PLAYERS)
        )
        return [] if game.owners else [empty]
    if game.in_play:
        return [
            list_item(icon, _("Mark the map"), ui.on(by_hand), _("Tap each route that is missing"))
        ]
    onward = ScreenId.MAP if game.has_enough_players else ScreenId.PLAYERS
    items = [list_item(icon, _("Mark the map"), ui.to(onward), _("Tap each route"))]
    if not (game.owners or game.devices.shared):
        pad, detail = ui.on(offers.start_pad, ui), _("Type your own figures, or only the totals")
        items.append(list_item(ft.Icons.EDIT_NOTE, _("Score pad"), pad, detail))
    if offers.boards.featured.example and not game.players:
        items.append(
            list_item(ft.Icons.MAP_OUTLINED, _("Example game"), ui.on(offers.open_example, ui))
        )
    return items


def _advice(ui: GameContext, failed: Failed | None) -> list[ft.Control]:
    if failed:
        icon = ft.Icons.NO_PHOTOGRAPHY_OUTLINED
        return [banner(failed.why.reason, icon), body(failed.why.way_out)]
    centre, height = (
        ft.TextAlign.CENTER,
        ui.viewport.size[1] * (0.45 if ui.viewport.is_tablet else 0.24),
    )
    how = _(
        "Stand up, and hold the phone over it, with all four corners in view. No photo is stored."
    )
    return [
        ft.Image(_holding(ui.viewport.palette), height=height, exclude_from_semantics=True),
        title(_("Photograph the whole board"), text_align=centre),
        body(how, theme.MUTED, text_align=centre),
    ]


@cache
def _holding(palette: theme.Palette) -> bytes:
    return svg(holding.over_the_board(palette), holding.WIDTH, holding.HEIGHT)


def _progress(ui: GameContext, working: Working) -> ft.Control:
    def photo(key: str) -> ft.Control:
        image = ft.Image(working.photo, fit=ft.BoxFit.CONTAIN, semantics_label=_("The photo"))
        return ft.Container(image if working.photo else None, bgcolor=theme.NAVY, key=key)

    stop = ui.on(_stop, ui)
    bar = ft.ProgressBar(working.done, color=theme.ACCENT, bgcolor=theme.LINE)
    controls = [bar, ft.Row([button(_("Cancel"), stop, primary=False)])]
    return parts.photo_page(
        ui, _("Reading the photo…"), ui.memo(working.photo, photo), controls, stop
    )


def _stop(ui: GameContext) -> None:
    ui.state(PhotoScreen).stage = ui.state(PhotoScreen).detour = None
