"""The photo screen: the ways to enter a board, a photo being read, and the steps of its check."""

from functools import cache, partial

import flet as ft

from companion.photo.findings import Flaw
from companion.table.draft import Draft
from companion.table.screen_id import ScreenId
from companion.ui import theme
from companion.ui.art import holding
from companion.ui.art.svg import svg
from companion.ui.screens.game_actions import GameActions, game_board_item
from companion.ui.screens.photo import confirming, corners, drafting, held, job, parts, questions
from companion.ui.screens.photo.visit import (
    AddingStation,
    AnotherPhoto,
    Carried,
    Correcting,
    Failed,
    Visit,
    WholePhoto,
    Working,
)
from companion.ui.shell.context import GameContext
from companion.ui.widgets.buttons import button
from companion.ui.widgets.items import list_item
from companion.ui.widgets.pages import plain_page
from companion.ui.widgets.text import banner, body, heading, note, title
from companion.wording.language import _
from companion.wording.photos import explain_flaw


async def enter(ui: GameContext, offers: GameActions) -> None:
    ui.state(Visit).offers = offers
    offers.transfer.on_picked(lambda name, content: ui.run(partial(_take, ui, name, content)))
    if carried := ui.remembered(Carried).reading:
        held.hold(ui, carried[1])
        await drafting.save(ui, carried[0])
    elif ui.bookmark.draft and ui.bookmark.draft.is_outdated(ui.game):
        await drafting.discard(ui)
    ui.taps.run_in_background(offers.transfer.take_kept("photo"))
    ui.taps.run_in_background(job.warm_up(ui))


def _take(ui: GameContext, name: str, content: bytes) -> None:
    if name in list(Flaw):  # `picker.js` sends its refusal as the file's name
        ui.state(Visit).stage = Failed(explain_flaw(Flaw(name)))
    elif (photo := ui.client.device.picked_photo(name, content)) is not None:
        job.start(ui, photo)


def build(ui: GameContext, offers: GameActions) -> ft.Control:
    match stage := ui.state(Visit).stage:
        case Working():
            return _progress(ui, stage)
        case Failed() if stage.corners is not None:
            return corners.build(ui, stage)
        case None if draft := ui.bookmark.draft:
            return _checking(ui, offers, draft)
    return _ways(ui, offers, stage)


def _checking(ui: GameContext, offers: GameActions, draft: Draft) -> ft.Control:
    match detour := ui.state(Visit).detour:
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
    content = _advice(ui, failed)
    if not in_browser:
        content.append(note(_("Take the photo with your camera app, then choose it here.")))
    back = ui.on(_stop, ui) if ui.bookmark.draft else None
    if back:
        content.append(list_item(ft.Icons.UNDO, _("Go on with the first photo"), back))
    if failed and failed.photo:
        by_hand = ui.on(corners.place, failed, ())
        detail = _("If all of the board is in the photo")
        content.append(list_item(ft.Icons.CROP_FREE, _("Place the corners"), by_hand, detail))
    if failed and ui.client.can_change_board:
        content.append(game_board_item(ui, offers))
    if ui.game.in_play:
        return plain_page(ui, _("Catch up from a photo"), content, buttons, back=back)
    onward = ScreenId.MAP if ui.game.has_enough_players else ScreenId.PLAYERS
    content += [
        heading(_("With no photo")),
        list_item(
            ft.Icons.TOUCH_APP_OUTLINED, _("Mark the map"), ui.to(onward), _("Tap each route")
        ),
    ]
    if not (ui.game.owners or ui.game.devices.shared):
        pad, detail = ui.on(offers.start_pad, ui), _("Type your own figures, or only the totals")
        content.append(list_item(ft.Icons.EDIT_NOTE, _("Score pad"), pad, detail))
    return plain_page(ui, _("Score a finished game"), content, buttons, back=back)


def _advice(ui: GameContext, failed: Failed | None) -> list[ft.Control]:
    if failed:
        icon = ft.Icons.NO_PHOTOGRAPHY_OUTLINED
        return [banner(failed.why.reason, icon), body(failed.why.way_out)]
    centre, height = ft.TextAlign.CENTER, min(ui.viewport.size[1] * 0.27, 260)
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
    ui.state(Visit).stage = ui.state(Visit).detour = None
