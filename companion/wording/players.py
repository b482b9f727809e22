"""What players are called on screen."""

from companion.rules.game import Player, Who
from companion.wording.pieces import color_label

_SHORT = 14


def name_of(player: Player | Who) -> str:
    """Return the name that was typed or, with none, the player's colour."""
    return player.given_name or color_label(player.color)


def short_name(player: Player | Who) -> str:
    """Return a name for a sentence or a button: the player's colour, if their name is long."""
    return name_of(player) if len(player.given_name) <= _SHORT else color_label(player.color)


def shortened(name: str) -> str:
    """Cut a name short enough to share a row with others."""
    return name if len(name) <= _SHORT else f"{name[: _SHORT - 1].rstrip()}…"
