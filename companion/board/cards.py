"""Train cards and the words for their colours."""

from enum import StrEnum


class Card(StrEnum):
    PINK = "pink"
    WHITE = "white"
    BLUE = "blue"
    YELLOW = "yellow"
    ORANGE = "orange"
    BLACK = "black"
    RED = "red"
    GREEN = "green"
    LOCOMOTIVE = "locomotive"


COLORS: tuple[Card, ...] = tuple(card for card in Card if card is not Card.LOCOMOTIVE)
GRAY = "gray"

_OTHER_WORDS = {"grey": GRAY, "purple": Card.PINK.value}


def color_word(text: str) -> str:
    """Return the board's own spelling of a colour as someone typed it."""
    word = text.strip().casefold()
    return _OTHER_WORDS.get(word, word)
