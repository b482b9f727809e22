"""A pseudo-language: every message with its letters accented, and 40% longer.

Any plain letter that is left on a screen was never marked for translation.
"""

import math
import re
import string
from functools import cache

import msgpack

from companion.board.loading import board_ids, load_board
from companion.ui.widgets.text import APP_NAME
from tests.drivers.phone import Phone
from tests.drivers.wire import PATCH
from tools.messages import compile_catalogue, extract

CODE = "eo"  # Babel wants a real language's code; Esperanto's plurals are those of English
FILLER = "·"
# The properties of Flet's controls that are shown, or said by a screen reader.
_WORDS = {"value", "label", "semantics_label", "tooltip", "hint_text", "title"}
_ACCENTED = dict(
    zip(
        string.ascii_letters,
        "áƀçðéƒĝĥíĵķĺɱñöþǫŕšţüṽŵẋýžÁßÇÐÉƑĜĤÍĴĶĹṀÑÖÞǪŔŠŢÜṼŴẊÝŽ",
        strict=True,
    )
)


def pseudo(message):
    """Holes stay as they are. The extra length is spread over the ends of the words."""
    letters, added, result = 0, 0, []
    for part in re.split(r"(\{.*?\}|[A-Za-z]+)", message):
        letters += 0 if part.startswith("{") else len(part)
        if part.isascii() and part.isalpha():
            more = math.ceil(0.4 * letters) - added
            part, added = "".join(map(_ACCENTED.get, part)) + FILLER * more, added + more
        result.append(part)
    return "".join(result) + FILLER * (math.ceil(0.4 * letters) - added)


def write_catalogue(folder):
    catalogue = extract()
    catalogue.locale = CODE
    for message in filter(lambda message: message.id, catalogue):
        plural = message.pluralizable
        message.string = tuple(map(pseudo, message.id)) if plural else pseudo(message.id)
    compile_catalogue(catalogue, folder)


@cache
def _printed_names():
    boards = list(map(load_board, board_ids()))
    tickets = (ticket for board in boards for ticket in board.variants["base"].tickets.values())
    cities = {city.name for board in boards for city in board.cities.values()}
    return cities | {end for ticket in tickets for end in ticket.ends}


def unmarked(text, names=()):
    """Return the runs of plain letters in a text, apart from cities, links and the given names."""
    cities = [*_printed_names(), CODE.upper(), "English"]
    known = sorted([*cities, *names, APP_NAME], key=len, reverse=True)
    text = "" if text in ("D", "F", "I") else text  # a border point on the map
    return re.findall(
        "[A-Za-z]+", re.sub("|".join([r"http://\S+", *map(re.escape, known)]), "", text)
    )


def _texts_in(value):
    """Yield the words in a message: a control's own, or those that a patch puts in their place."""
    if isinstance(value, dict):
        yield from (v for key, v in value.items() if key in _WORDS and isinstance(v, str))
        yield from _texts_in([v for key, v in value.items() if key not in ("key", "scroll_key")])
    elif isinstance(value, list):
        if len(value) == 4 and isinstance(value[2], str):
            yield from _texts_in({value[2]: value[3]})
        else:
            yield from (text for item in value for text in _texts_in(item))
    elif isinstance(value, bytes) and value.startswith(b"<svg"):
        yield from re.findall(r">([^<]+)</text>", value.decode())
    elif isinstance(value, str):
        assert not value.startswith("<svg"), "an SVG sent as text is parsed at every redraw"


def said_to(phone):
    frames = (frame for frame in phone.frames if frame != "pong")
    messages = (msgpack.unpackb(frame[1:], strict_map_key=False) for frame in frames)
    return {text for action, body in messages if action == PATCH for text in _texts_in(body)}


class PseudoPhone(Phone):
    """Takes English, and finds it on the screen with or without accents."""

    def pattern(self, text):
        def either(letter):
            return f"[{letter}{_ACCENTED[letter]}]" if letter in _ACCENTED else re.escape(letter)

        return "".join(f"{either(letter)}{FILLER}*" for letter in text).replace("/", r"\/")
