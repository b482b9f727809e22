"""What the tickets screen holds of a photo. It is in memory only, until the screen is left."""

from dataclasses import dataclass, field

from companion.ui.screens.photo.screen_state import Working
from companion.wording.refusals import Explanation


@dataclass
class HandPhoto:
    stage: Working | Explanation | None = None  # the latter says why it could not be read
    photo: bytes = b""
    close_ups: dict[int, bytes] = field(default_factory=dict)  # by the card's place in the hand
    listing_for: int | None = None  # the place of a card that is being picked from the list
