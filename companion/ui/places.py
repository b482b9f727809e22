"""The app's addresses."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    screen: str
    game: str | None = None
    topic: str | None = None

    @property
    def route(self) -> str:
        if self.game:
            return f"/game/{self.game}/{self.screen}"
        if self.topic:
            return f"/{self.screen}/{self.topic}"
        return "/" if self.screen == "home" else f"/{self.screen}"

    @classmethod
    def at(cls, route: str) -> "Place":
        match [part for part in route.partition("?")[0].split("/") if part]:
            case []:
                return HOME
            case ["game", game, screen]:
                return cls(screen, game)
            case ["lesson", topic]:
                return cls("lesson", topic=topic)
            case parts:
                return cls("/".join(parts))


HOME = Place("home")
