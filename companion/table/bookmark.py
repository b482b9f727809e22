"""Where someone was in a game, so that the app can return there."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from companion.table.attempt import Attempt


@dataclass(frozen=True)
class Bookmark:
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

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Bookmark":
        known = {f.name: data[f.name] for f in fields(cls) if f.name in data}
        if known.get("attempt"):
            known["attempt"] = Attempt.from_json(known["attempt"])
        return cls(**known)
