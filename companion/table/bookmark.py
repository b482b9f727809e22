"""Where each device was in a game, so that the app can return there."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from companion.rules.devices import HOST
from companion.table.attempt import Attempt

_COMMON = ("reveal_step", "hide_scores")


@dataclass(frozen=True)
class Bookmark:
    """The starting device's place. It also carries the guests', and what all have in common."""

    screen: str = "players"
    player: int | None = None
    stations: bool = False  # taps on the map place stations
    solo: bool = False  # the map shows the chosen player alone
    by_list: bool = False
    line_city: str | None = None
    reveal_step: int = 0
    hide_scores: bool = False
    coach: bool = False
    tips_given: str = ""  # ids of rules, with spaces between
    attempt: Attempt | None = None
    guests: Mapping[str, "Bookmark"] = field(default_factory=dict)

    @property
    def common(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _COMMON}

    def of(self, author: str) -> "Bookmark":
        return (
            self
            if author == HOST
            else replace(self.guests.get(author, Bookmark("map")), **self.common)
        )

    def changed(self, author: str, changes: Mapping[str, Any]) -> "Bookmark":
        mine = replace(self.of(author), **changes)
        return (
            mine
            if author == HOST
            else replace(self, guests={**self.guests, author: mine}, **mine.common)
        )

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Bookmark":
        known = {f.name: data[f.name] for f in fields(cls) if f.name in data}
        if known.get("attempt"):
            known["attempt"] = Attempt.from_json(known["attempt"])
        known["guests"] = {
            name: cls.from_json(mark) for name, mark in data.get("guests", {}).items()
        }
        return cls(**known)
