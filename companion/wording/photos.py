"""Why a photo was not read, and how to take a better one."""

from typing import assert_never

from companion.board import Board
from companion.photo.findings import (
    MAX_BYTES,
    MAX_JPEG_PIXELS,
    MAX_PIXELS,
    MAX_WEBP_PIXELS,
    SPARE_TRAINS,
    Flaw,
)
from companion.wording.language import _, ngettext
from companion.wording.phrases import sentences
from companion.wording.refusals import Explanation


def explain_flaw(flaw: Flaw) -> Explanation:
    whole = _("Stand up, and get all four corners of the board into the photo.")
    match flaw:
        case Flaw.NOT_A_PICTURE:
            reason = _("That file is not a picture that can be opened here.")
            return Explanation(reason, _("Use a JPEG or a PNG."))
        case Flaw.TOO_MANY_BYTES:
            reason = _("That file is larger than {most} MB.", most=MAX_BYTES // 10**6)
            return Explanation(reason, _("Use a smaller copy."))
        case Flaw.TOO_MANY_PIXELS:
            reason = _(
                "That picture has too many megapixels. The most are {jpeg} for a camera’s JPEG, "
                "{webp} for WebP and AVIF, and {other} for the rest.",
                jpeg=MAX_JPEG_PIXELS // 10**6,
                webp=MAX_WEBP_PIXELS // 10**6,
                other=MAX_PIXELS // 10**6,
            )
            return Explanation(reason, _("Use a smaller copy."))
        case Flaw.NO_BOARD:
            reason = _("No whole board was found in the photo.")
            return Explanation(reason, sentences(whole, _("Hold the phone still.")))
        case Flaw.NO_TICKETS:
            how = _("Lay one player’s tickets face up with their names showing, and go close.")
            return Explanation(_("No ticket was found in the photo."), how)
        case Flaw.SMALL_PRINT:
            how = _("Lay them close together, and fill the photo with them.")
            return Explanation(_("The tickets are too small in the photo."), how)
        case Flaw.CUT_OFF:
            return Explanation(_("Part of the board is outside the photo."), whole)
        case Flaw.TOO_SMALL:
            reason = _("The board is too small in the photo.")
            return Explanation(reason, _("Go closer, so that it fills the picture."))
        case Flaw.BLURRED:
            reason = _("The photo is too blurred.")
            return Explanation(reason, _("Put on more light, and hold the phone still."))
        case Flaw.SCRAMBLED:
            reason = _("This browser scrambles pictures, to guard against fingerprinting.")
            return Explanation(reason, _("Allow this site to read images, or use another browser."))
        case Flaw.INTERRUPTED:
            reason = _("The phone closed the app while the camera was open.")
            return Explanation(
                reason, _("Take the photo with your camera app, then choose it here.")
            )
        case Flaw.NO_COLOR:
            reason = _("The photo has no colours, so the trains cannot be told apart.")
            return Explanation(reason, _("Turn off the camera’s filter, and take it again."))
        case Flaw.NOT_THAT_PART:
            reason = _("The hidden part of the board was not found in that photo.")
            return Explanation(reason, _("Take it from above, with a few cities around that part."))
        case Flaw.GLARE:
            reason = _("Glare hides part of the board.")
            return Explanation(reason, _("Step to one side, and turn the flash off."))
        case Flaw.COVERED:
            reason = _("Part of the board is covered or blurred.")
            return Explanation(reason, _("Move hands, cards and the rulebook off it."))
        case Flaw.SLANTED:
            reason = _("The photo was taken from so low that pieces hide each other.")
            return Explanation(reason, _("Stand up, and hold the phone over the board."))
        case Flaw.UNCLEAR:
            reason = _("Many pieces are hard to make out in this photo.")
            return Explanation(reason, _("Put on more light, and hold the phone over the board."))
    assert_never(flaw)


def trains_in_front(left: int) -> str:
    """Say what a player should have left, or how many of the box's spares they have used."""
    if left < 0:
        return ngettext("{n} spare train used", "{n} spare trains used", -left)
    return ngettext("{n} train", "{n} trains", left)


def pile_problem(name: str, board: Board, stations: int, trains_left: int) -> str:
    """Say why a player cannot have what a photo was read to show, if they cannot."""
    if stations > board.stations:
        return _(
            "{name} cannot have more than {most} stations. Tap one that is not theirs.",
            name=name,
            most=board.stations,
        )
    if trains_left < -SPARE_TRAINS:
        return _(
            "{name} has more trains than the box holds. Fix the route that is wrong.", name=name
        )
    return ""
