"""What the tickets screen shows while it has a photo of a hand."""

import flet as ft

from companion.table.hand import Hand
from companion.ui import theme
from companion.ui.screens.entry.hand_camera import HAND, camera_button
from companion.ui.screens.hands import checking, questions
from companion.ui.screens.hands.screen_state import HandPhoto
from companion.ui.screens.photo.screen_state import Working
from companion.ui.shell.context import GameContext
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.buttons import button
from companion.ui.widgets.game_frame import steps
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.pages import centred, empty_state, footer, plain_page
from companion.ui.widgets.text import banner, body
from companion.wording.language import _
from companion.wording.refusals import Explanation


def waiting_hand(ui: GameContext) -> Hand | None:
    """Return the hand that awaits checking, if whoever is looking may see it."""
    hand, game = HAND.of(ui.client), ui.game
    if not (hand and hand.cards):
        return None
    if hand.player not in (None, *(player.id for player in game.players)):
        return None
    return hand if not game.keeps_secrets or hand.player == (ui.client.uncovered or 0) else None


def build(ui: GameContext) -> ft.Control | None:
    """Return None if there is no photo to deal with."""
    stage = ui.state(HandPhoto).stage
    if isinstance(stage, Working):
        return _progress(ui, stage)
    if stage:
        return _failed(ui, stage)
    if not (hand := waiting_hand(ui)):
        return None
    if (place := ui.state(HandPhoto).listing_for) is not None:
        return questions.from_the_list(ui, hand, place)
    if (place := hand.question(ui.game)) is not None:
        return questions.build(ui, hand, place)
    return checking.build(ui, hand)


def unchecked(ui: GameContext) -> ft.Control:
    """It stands in for the results, which would lack these tickets."""
    icon, text = ft.Icons.CONFIRMATION_NUMBER_OUTLINED, _("Its tickets do not count yet.")
    content = [empty_state(ui, icon, _("A photographed hand is waiting"), text)]
    check = ft.Row([button(_("Check it"), ui.to(ScreenId.TICKETS))])
    return centred(ui, [steps(ui), scrolling(content, middle=True), footer([check])])


def _progress(ui: GameContext, working: Working) -> ft.Control:
    heading, done = _("Reading the tickets…"), working.done
    if (fetched := ui.client.device.ticket_reader_fetched) is not None:
        heading, done = _("Fetching the ticket reader, once only…"), fetched
    icon = ft.Icons.CONFIRMATION_NUMBER_OUTLINED
    content = [
        empty_state(ui, icon, heading, _("The photo is not stored.")),
        ft.ProgressBar(done, color=theme.ACCENT, bgcolor=theme.LINE),
    ]
    cancel = ft.Row([button(_("Cancel"), ui.on(_stop, ui), primary=False)])
    return centred(ui, [scrolling(content, middle=True), footer([cancel])], narrow=True)


def _failed(ui: GameContext, why: Explanation) -> ft.Control:
    stop, in_browser = ui.on(_stop, ui), ui.client.device.in_browser
    content = [
        banner(why.reason, ft.Icons.NO_PHOTOGRAPHY_OUTLINED),
        body(why.way_out),
        list_item(ft.Icons.CHECKLIST, _("Pick from the list"), stop),
    ]
    buttons = [camera_button(ui, _("Choose a photo"), "gallery", primary=not in_browser)]
    buttons += [camera_button(ui, _("Take a photo"))] if in_browser else []
    return plain_page(ui, _("Tickets"), content, buttons, narrow=True, back=stop)


def _stop(ui: GameContext) -> None:
    ui.state(HandPhoto).stage = None
