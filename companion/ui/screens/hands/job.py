"""Reading a hand in the background, a step at a time."""

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from companion.photo.findings import HAND_SIDE, Flaw, Unreadable
from companion.scoring.owner import likely_owner
from companion.table.hand import Hand, printed, ticket_on
from companion.ui.screens.entry.hand_camera import HAND, Camera
from companion.ui.screens.hands.screen_state import HandPhoto
from companion.ui.screens.photo.screen_state import Working
from companion.ui.shell.bookmarks import RECORDING
from companion.ui.shell.context import GameContext
from companion.ui.shell.taps import logger
from companion.ui.shell.transfer import Transfer
from companion.wording.language import _
from companion.wording.photos import explain_flaw
from companion.wording.refusals import Explanation

if TYPE_CHECKING:
    from companion.photo.pixels import Array
    from companion.photo.tickets.reading import Reading, Request, Steps

_SECONDS_BETWEEN_FRAMES = 0.3


class _Stopped(Exception):
    """The screen has gone on to something else."""


async def enter(ui: GameContext, transfer: Transfer) -> None:
    camera = ui.state(Camera)
    camera.transfer = transfer
    camera.opened = lambda: ui.taps.run_in_background(_get_ready_quietly(ui))
    transfer.on_picked(lambda name, content: ui.run(partial(_take, ui, name, content)))
    ui.taps.run_in_background(transfer.take_kept("photo"))


async def _get_ready(ui: GameContext) -> None:
    device = ui.client.device
    await device.fetch_ticket_reader()
    await device.compute(partial(import_module, "companion.photo.tickets.reading"))


async def _get_ready_quietly(ui: GameContext) -> None:
    """Do it while the camera is open. A failure shows once the photo has come."""
    with suppress(OSError):
        await _get_ready(ui)


def _take(ui: GameContext, name: str, content: bytes) -> None:
    screen = ui.state(HandPhoto)
    if name in list(Flaw):  # `picker.js` sends its refusal as the file's name
        screen.stage = explain_flaw(Flaw(name))
    elif (photo := ui.client.device.picked_photo(name, content)) is not None:
        screen.stage = Working()
        ui.taps.run_in_background(_run(ui, screen.stage, photo))


async def _run(ui: GameContext, working: Working, content: bytes) -> None:
    outcome: tuple[Hand, HandPhoto] | Explanation
    try:
        outcome = await _read(ui, working, content)
    except _Stopped:
        return
    except Unreadable as error:
        outcome = explain_flaw(error.flaw)
    except OSError:
        reason = _("The ticket reader has not reached this phone yet.")
        outcome = Explanation(reason, _("Try again while online, or use the list."))
    except Exception:
        logger.exception("reading a hand failed")
        outcome = Explanation(_("The photo could not be read."), _("Try again."))
    await ui.run(partial(_show, ui, working, outcome))


async def _read(ui: GameContext, working: Working, content: bytes) -> tuple[Hand, HandPhoto]:
    await _get_ready(ui)
    from companion.photo.codecs import decode
    from companion.photo.tickets import pictures, reading

    device = ui.client.device
    picture = await device.compute(partial(decode, content, HAND_SIDE))
    found = await _work_through(ui, working, reading.read_hand(picture, [ui.game.board]))
    if not found.cards:
        raise Unreadable(Flaw.NO_TICKETS)
    if found.small_print and not all(card.seen.sure for card in found.cards):
        raise Unreadable(Flaw.SMALL_PRINT)  # other cards may not have been seen at all
    shown = HandPhoto(photo=await device.as_jpeg(pictures.with_marks(picture, found.cards)))
    for place, card in enumerate(found.cards):
        if not ticket_on(ui.game, card.seen):
            shown.close_ups[place] = await device.as_jpeg(pictures.close_up(picture, card.names))
    return Hand(cards=tuple(card.seen for card in found.cards)), shown


async def _work_through(ui: GameContext, working: Working, steps: "Steps[Reading]") -> "Reading":
    device, drawn, answers = ui.client.device, time.monotonic(), None
    async with device.ticket_networks() as run:
        while ui.state(HandPhoto).stage is working and ui.is_shown and not ui.taps.closed:
            request, ended = await device.compute(partial(_advance, steps, answers))
            if ended:
                return ended
            answers = await run(request) if request else None
            working.done += (1 - working.done) / (
                4 if request and request.network == "finder" else 20
            )
            if time.monotonic() - drawn > _SECONDS_BETWEEN_FRAMES:
                ui.taps.redraw()
                drawn = time.monotonic()
    raise _Stopped


def _advance(
    steps: "Steps[Reading]", answers: "Array | None"
) -> "tuple[Request | None, Reading | None]":
    try:
        return steps.send(answers), None
    except StopIteration as end:
        return None, end.value


async def _show(
    ui: GameContext, working: Working, outcome: tuple[Hand, HandPhoto] | Explanation
) -> None:
    screen, game = ui.state(HandPhoto), ui.game
    if screen.stage is not working:
        return
    if isinstance(outcome, Explanation):
        screen.stage = outcome
        return
    (hand, shown), screen.stage = outcome, None
    if game.keeps_secrets:
        hand = replace(
            HAND.of(ui.client) or Hand(ui.client.uncovered), cards=hand.cards, left_out=()
        )
    else:
        read = [printed(game, card.choices[0]) for card in hand.cards if card and card.sure]
        if owner := likely_owner(game, read):
            hand = replace(hand, player=owner.id)
            await RECORDING.change(ui.client, player=owner.id)
    await HAND.save(ui.client, hand)
    vars(screen).update(vars(shown))
    ui.overlays.notify()
