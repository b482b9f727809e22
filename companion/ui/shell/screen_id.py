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
    BIN = "bin"

    LEARN = "learn"
    FIRST_GAME = "first-game"
    LESSON = "lesson"
    SET_UP_GUIDE = "set-up"
    PRACTICE = "practice"
    RULES = "rules"
    AID = "aid"
    LINK = "r"  # a result link, which leads on to its game

    PHOTO = "photo"
    PLAYERS = "players"
    OPTIONS = "options"
    MAP = "map"
    WALKTHROUGH = "walkthrough"
    LOG = "log"
    TICKETS = "tickets"
    RESULTS = "results"
    REVIEW = "review"
    REPLAY = "replay"
    PICTURE = "picture"
    DETAILS = "details"
