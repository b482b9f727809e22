"""The screens, by the names that addresses and stored bookmarks give them."""

from enum import StrEnum


class ScreenId(StrEnum):
    HOME = "home"
    ABOUT = "about"
    OLD_LINK = "old-link"
    TUNNEL = "tunnel"

    HISTORY = "history"
    STATISTICS = "statistics"
    PEOPLE = "people"
    PERSON = "person"
    DATA = "data"
    COPIES = "copies"
    BIN = "bin"

    LEARN = "learn"
    FIRST_GAME = "first-game"
    LESSON = "lesson"
    SET_UP_GUIDE = "set-up"
    PRACTICE = "practice"
    RULES = "rules"
    CITIES = "cities"

    PHOTO = "photo"
    NAMES = "names"
    PLAYERS = "players"
    OPTIONS = "options"
    MAP = "map"
    WALKTHROUGH = "walkthrough"
    LOG = "log"
    LONGEST = "longest"
    TICKETS = "tickets"
    RESULTS = "results"
    REPLAY = "replay"
    PICTURE = "picture"
    DETAILS = "details"
