"""The rules' stable ids, and the refusal that cites one."""

from collections.abc import Mapping
from enum import StrEnum


class Rule(StrEnum):
    """Each has a rule card under `data/learn`."""

    GOAL = "goal"
    PLAYERS = "players"
    SET_UP = "set-up"
    OPENING_TICKETS = "opening-tickets"
    FIRST_PLAYER = "first-player"
    TURN = "turn"
    DRAW_CARDS = "draw-cards"
    FACE_UP_LOCOMOTIVE = "face-up-locomotive"
    THREE_LOCOMOTIVES = "three-locomotives"
    EMPTY_PILE = "empty-pile"
    HAND_LIMIT = "hand-limit"
    ROUTE_PRICE = "route-price"
    CLAIM_ANYWHERE = "claim-anywhere"
    GRAY_ROUTES = "gray-routes"
    LOCOMOTIVES = "locomotives"
    ROUTE_POINTS = "route-points"
    ROUTE_TAKEN = "route-taken"
    CLOSED_TWIN = "closed-twin"
    BOTH_TRACKS = "both-tracks"
    TRAINS = "trains"
    FERRY = "ferry"
    TUNNEL = "tunnel"
    TUNNEL_LOCOMOTIVES = "tunnel-locomotives"
    TUNNEL_FAILED = "tunnel-failed"
    TUNNEL_SHORT_PILE = "tunnel-short-pile"
    TUNNEL_POINTS = "tunnel-points"
    DRAW_TICKETS = "draw-tickets"
    TICKET_POINTS = "ticket-points"
    TICKET_TAKEN = "ticket-taken"
    LONG_TICKETS = "long-tickets"
    STATION_PRICE = "station-price"
    STATION_CITY = "station-city"
    STATION_LIMIT = "station-limit"
    STATION_BORROWS = "station-borrows"
    STATION_CHAINS = "station-chains"
    STATION_POINTS = "station-points"
    STATION_LONGEST = "station-longest"
    LAST_ROUND = "last-round"
    FINAL_SCORING = "final-scoring"
    LONGEST_PATH = "longest-path"
    TIES = "ties"
    USA = "usa"
    EUROPA_1912 = "europa-1912"
    HOUSE_RULES = "house-rules"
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
