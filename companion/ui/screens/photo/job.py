"""Reading a photo in the background, a step at a time. numpy is imported only when it has come."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from companion.board import Point
from companion.board.loading import board_ids, load_board
from companion.photo.findings import Flaw, Unreadable
from companion.steps import Steps, advance
from companion.table.draft import Draft
from companion.ui.screens.photo import drafting, held
from companion.ui.screens.photo.screen_state import DRAFT, Carried, Failed, PhotoScreen, Working
from companion.ui.shell.context import GameContext
from companion.ui.shell.taps import logger
from companion.wording.language import _
from companion.wording.photos import explain_flaw
from companion.wording.refusals import Explanation

if TYPE_CHECKING:
    from companion.photo.pixels import Array

_SECONDS_BETWEEN_FRAMES = 0.3

T = TypeVar("T")


class _Stopped(Exception):
    """The screen has gone on to something else."""


async def warm_up(ui: GameContext) -> None:
    """Fetch the reader while the player is still choosing. A failure shows when it is needed."""
    with suppress(OSError):
        await ui.client.device.fetch_photo_reader()


async def get_ready(ui: GameContext) -> None:
    """Import it while the camera is open. Any earlier, that would hold up a phone's other taps."""
    device = ui.client.device
    with suppress(OSError):
        await device.fetch_photo_reader()
        reading = await device.compute(partial(import_module, "companion.photo.reading"))
        await device.compute(partial(reading.prepare, ui.game.board))


def start(ui: GameContext, source: "bytes | Array", corners: Sequence[Point] = ()) -> None:
    """Read a file or, with corners, a picture. It stops once the screen shows anything else."""
    working = ui.state(PhotoScreen).stage = Working()
    ui.taps.run_in_background(_run(ui, working, source, corners))


async def _run(
    ui: GameContext, working: Working, source: "bytes | Array", corners: Sequence[Point]
) -> None:
    outcome: tuple[Draft, held.Photo] | Failed
    try:
        outcome = await _read(ui, working, source, corners)
    except _Stopped:
        return
    except OSError:
        reason = _("The photo reader has not reached this phone yet.")
        outcome = Failed(Explanation(reason, _("Try again while online, or mark the map.")))
    except Exception:
        logger.exception("reading a photo failed")
        outcome = Failed(Explanation(_("The photo could not be read."), _("Try again.")))
    await ui.run(partial(_show, ui, working, outcome))


async def _show(
    ui: GameContext, working: Working, outcome: tuple[Draft, held.Photo] | Failed
) -> None:
    screen = ui.state(PhotoScreen)
    if screen.stage is not working:
        return
    try:
        if isinstance(outcome, Failed):
            screen.stage = outcome
        elif outcome[0].board is ui.game.board:
            held.hold(ui, outcome[1])
            await drafting.save(ui, outcome[0])
        elif screen.offers:
            await drafting.discard(ui)
            ui.page_state(Carried).reading = outcome
            await screen.offers.change_board(ui, outcome[0].board)
    finally:
        ui.page_state(Carried).reading, screen.detour = None, None
        screen.stage = None if screen.stage is working else screen.stage


async def _read(
    ui: GameContext, working: Working, source: "bytes | Array", corners: Sequence[Point]
) -> tuple[Draft, held.Photo] | Failed:
    """While part of a draft is hidden, a photo is of that part. Any other replaces the draft."""
    device, game, draft = ui.client.device, ui.game, DRAFT.of(ui.client)
    await device.fetch_photo_reader()
    await device.compute(partial(import_module, "companion.photo.reading"))
    from companion.photo.codecs import decode
    from companion.photo.reading import Reader

    around, earlier = draft and draft.hidden_part, held.photo_of(ui)
    reader = Reader(draft.colors(game) if draft and around else [p.color for p in game.players])
    try:
        picture = (
            await device.compute(partial(decode, source)) if isinstance(source, bytes) else source
        )
        working.photo = await device.as_jpeg(picture[::2, ::2])
        ui.taps.redraw()
        if corners:
            steps = reader.within(picture, game.board, corners)
        elif around:
            steps = reader.closer(
                picture, game.board, around, earlier.straight if earlier else None
            )
        else:
            others = map(load_board, board_ids() if ui.client.can_change_board else ())
            steps = reader.read(picture, list(dict.fromkeys([game.board, *others])))
        reading = await _work_through(ui, working, steps)
    except Unreadable as error:
        if error.flaw is Flaw.NO_BOARD:
            return Failed(explain_flaw(error.flaw), picture, working.photo)
        return Failed(explain_flaw(error.flaw))
    photo = held.Photo(reading.straight, await device.as_jpeg(reading.straight))
    if not (draft and around):
        return Draft.of(game, reading.findings), photo
    merged = draft.with_closer(reading.findings)
    if all(doubt in merged.open_doubts for doubt in draft.open_doubts if doubt.unseen):
        return Failed(explain_flaw(Flaw.NOT_THAT_PART))
    return merged, photo


async def _work_through(ui: GameContext, working: Working, steps: Steps[T]) -> T:
    from companion.photo.reading import STEPS

    drawn = time.monotonic()
    while ui.state(PhotoScreen).stage is working and ui.is_shown and not ui.taps.closed:
        if ended := await ui.client.device.compute(partial(advance, steps)):
            return ended[0]
        # It slows near the end, since a search for other boards takes more steps.
        working.done += min(1 / STEPS, (1 - working.done) / 8)
        if time.monotonic() - drawn > _SECONDS_BETWEEN_FRAMES:
            ui.taps.redraw()
            drawn = time.monotonic()
    raise _Stopped
