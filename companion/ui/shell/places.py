"""The app's addresses."""

from dataclasses import dataclass

from companion.ui.shell.screen_id import ScreenId

RESUMABLE = {
    ScreenId.PLAYERS,
    ScreenId.OPTIONS,
    ScreenId.MAP,
    ScreenId.WALKTHROUGH,
    ScreenId.LOG,
    ScreenId.TICKETS,
    ScreenId.RESULTS,
}
"""The screens of a game that Continue returns to."""

IN_GAME = RESUMABLE | {
    ScreenId.PHOTO,
    ScreenId.REVIEW,
    ScreenId.REPLAY,
    ScreenId.PICTURE,
    ScreenId.DETAILS,
}

PARENTS = {
    ScreenId.STATISTICS: ScreenId.HISTORY,
    ScreenId.PEOPLE: ScreenId.HISTORY,
    ScreenId.PERSON: ScreenId.STATISTICS,
    ScreenId.DETAILS: ScreenId.HISTORY,
    ScreenId.DATA: ScreenId.HISTORY,
    ScreenId.BIN: ScreenId.HISTORY,
    ScreenId.REPLAY: ScreenId.HISTORY,
    ScreenId.PICTURE: ScreenId.RESULTS,
    ScreenId.OPTIONS: ScreenId.PLAYERS,
    ScreenId.REVIEW: ScreenId.RESULTS,
    ScreenId.FIRST_GAME: ScreenId.LEARN,
    ScreenId.AID: ScreenId.LEARN,
    ScreenId.LESSON: ScreenId.LEARN,
    ScreenId.SET_UP_GUIDE: ScreenId.LEARN,
    ScreenId.PRACTICE: ScreenId.LEARN,
    ScreenId.WALKTHROUGH: ScreenId.MAP,
}
"""Where Back leads when a reload has emptied the trail. From any other screen it leads Home."""

_BY_NAME = {screen.value: screen for screen in ScreenId}


@dataclass(frozen=True)
class Place:
    screen: ScreenId
    game: str | None = None
    topic: str | None = None

    @property
    def address(self) -> str:
        if self.game:
            return f"/game/{self.game}/{self.screen}"
        if self.topic:
            return f"/{self.screen}/{self.topic}"
        return "/" if self.screen is ScreenId.HOME else f"/{self.screen}"

    def moved_to(self, screen: ScreenId) -> "Place":
        return Place(screen, self.game if screen in IN_GAME else None)

    @classmethod
    def at(cls, address: str) -> "Place | None":
        """Return the place at an address, or None if no screen has it."""
        match [part for part in address.partition("?")[0].split("/") if part]:
            case []:
                return HOME
            case ["game", game, screen] if screen in _BY_NAME:
                return cls(_BY_NAME[screen], game)
            case [ScreenId.LESSON | ScreenId.PERSON | ScreenId.LINK as screen, topic]:
                return cls(ScreenId(screen), topic=topic)
            case [screen] if screen in _BY_NAME:
                return cls(_BY_NAME[screen])
        return None


HOME = Place(ScreenId.HOME)
