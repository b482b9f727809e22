"""The letters and the words that a line on a card can hold."""

from string import ascii_lowercase, digits

from companion.board.names import fold

ALPHABET = " " + ascii_lowercase + digits  # the first stands for "no letter here"

OTHER_CARDS = (
    "European Express",
    "Trans America Express",
    "Globetrotter",
    "Longest Route",
    "Ticket to Ride",
    "North American",
    "Open Tour",
    "Big Cities",
    "Days of Wonder",
    "Warehouse",
)
COUNTRY = "Country", "Countries", "Land", "Länder", "Pays"


def letters_of(text: str) -> str:
    return "".join(letter for letter in fold(text) if letter in ALPHABET[1:])
