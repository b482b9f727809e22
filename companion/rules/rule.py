"""The rules' stable ids, and the refusal that cites one."""

from collections.abc import Mapping
from enum import StrEnum


class Rule(StrEnum):
    PLAYERS = "players"
    ROUTE_PRICE = "route-price"
    FERRY = "ferry"
    STATION_PRICE = "station-price"
    ROUTE_TAKEN = "route-taken"
    CLOSED_TWIN = "closed-twin"
    BOTH_TRACKS = "both-tracks"
    TRAINS = "trains"
    STATION_CITY = "station-city"
    STATION_LIMIT = "station-limit"
    TICKET_TAKEN = "ticket-taken"
    LONG_TICKETS = "long-tickets"
    ROUTE_POINTS = "route-points"
    TICKET_POINTS = "ticket-points"
    STATION_BORROWS = "station-borrows"
    STATION_POINTS = "station-points"
    LONGEST_PATH = "longest-path"
    TIES = "ties"
    RECORD = "record"  # not a rule of the game: the entry does not fit what is recorded


WAIVABLE = (Rule.CLOSED_TWIN, Rule.BOTH_TRACKS, Rule.TRAINS, Rule.STATION_CITY, Rule.LONG_TICKETS)
"""Breaches that can happen on a real board, and so can be counted anyway."""


class Refusal(ValueError):
    """An action breaks a rule. `waives` lists what counting it anyway would set aside."""

    def __init__(
        self,
        rule: Rule,
        reason: str,
        way_out: str = "",
        about: Mapping[str, str | int] | None = None,
        waives: tuple[Rule, ...] = (),
    ) -> None:
        super().__init__(reason)
        self.rule = rule
        self.reason = reason
        self.way_out = way_out
        self.about = about or {}
        self.waives = waives
