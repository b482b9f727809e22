"""Checking a photo as a player would who answers what the app asks, by looking at the table.

`table` is the game that is really there. It works with the Chromium and the WebKit driver.
"""

import re
import time

from companion.board import Color
from companion.board.names import find_city
from companion.table.pieces import owners_in
from companion.wording.players import name_of

_PATIENCE = 300  # seconds; it only ends a hang
_CHECK = (
    r"Question \d+ of",
    r"They look \w+",
    r"Answer \d+ questions?",
    "Another photo",
)
_AUDIT = (
    "Which box",
    "fails by one piece",
    r"Which city is [^?]+\?",
    r"Who has [^?]+\?",
    "Step 1 of",
)


def _next(phone, patterns, after=None):
    """Wait for one of the patterns, on a screen that differs from `after`. Return both."""
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        screen = phone.read()
        found = next(filter(None, (re.search(each, screen) for each in patterns)), None)
        if found and screen != after and "Moving the map" not in screen:
            return found[0], screen
        time.sleep(0.1)
    raise AssertionError(f"none of {patterns} is on the screen:\n{phone.read()}")


def _answer(phone, table, screen):
    """Say who has a city or a route, or a double's other track. Return its name."""
    board, owners = table.board, owners_in(table)
    other, name = re.search(
        r"Who has (?:a station in |(the other track of) )?(.+?)\?", screen
    ).groups()
    spots = [s for s in (*board.tracks.values(), *board.cities.values()) if s.name == name]
    colors = [owners[spot.id].title() for spot in spots if spot.id in owners]
    phone.tap([*colors, "Nobody", "Nobody"][bool(other)])
    return name


def answer_questions(phone, table):
    """Go from a photo that was handed over to its confirmation. Return what was asked about."""
    asked, screen = [], None
    while True:
        step, screen = _next(phone, _CHECK, screen)
        if step == "Another photo":
            return asked
        if step.startswith("Question"):
            asked.append(_answer(phone, table, screen))
        else:
            phone.tap(step.removeprefix("They look ").capitalize())


def stations_shown(phone):
    found = re.findall(r"(\w+)’s station in (\w[\w ]*?)(?=\"|$| \w+’s| Add| \w+\.)", phone.read())
    return {(Color(name.lower()), city) for name, city in found}


def confirm(phone, table):
    """Put the stations right where they differ from the table's, and accept the reading."""
    built = {(player.color, city.name) for player in table.players for city in player.stations}
    shown = stations_shown(phone) if built else set()
    for color, city in sorted(shown - built):
        phone.tap(f"{color.title()}’s station in {city}", then="Who has a station")
        phone.tap("Nobody", then="Is this what you see?")
    for color, city in sorted(built - shown):
        phone.tap(f"Add a station for {color.title()}", then="The likeliest")
        phone.tap(city, then=f"{color.title()}’s station in {city}")
    phone.tap("Yes, it matches", then="Who played?")


def see_who_won(phone, table):
    """Go from the last ticket to the finale. Return the questions that came between."""
    phone.tap("See who won")
    questions, screen, owners = [], None, owners_in(table)
    while True:
        step, screen = _next(phone, _AUDIT, screen)
        if step == "Step 1 of":
            return questions
        questions.append(step)
        if step == "Which box":
            phone.tap("The first…")
        elif step.startswith("Who has"):
            _answer(phone, table, screen)
        elif step.startswith("Which city"):
            names = re.findall(r'button "([^"]+)"', screen)[-2:]
            phone.tap(next(n for n in names if find_city(table.board, n).id in owners))
        else:
            has = [f"{name_of(p)}’s trains on {t.name}" for p in table.players for t in p.routes]
            has += [
                f"{name_of(p)}’s station in {c.name}" for p in table.players for c in p.stations
            ]
            phone.tap(next((f"{piece}…" for piece in has if piece in screen), "No, none of them"))
