"""Where the first game stands, and the choices that move it on."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from companion.board import Card, Ticket, Track
from companion.learn.first_game.script import LEARNER, RIVAL, Script
from companion.rules import actions as act
from companion.rules.game import MAX_TRAINS, Game, Player
from companion.rules.match import Match
from companion.rules.rule import Rule
from companion.strategy.network import by_trains
from companion.strategy.plan import Limits, Plan, plan_for


class Do(StrEnum):
    """The values are stored on the device."""

    KEEP = "keep"
    TAKE = "take"
    DRAW_BLIND = "draw-blind"
    DRAW_TICKETS = "draw-tickets"
    CLAIM = "claim"
    PAY_EXTRA = "pay-extra"
    TURN_BACK = "turn-back"
    BUILD = "build"
    GO_ON = "go-on"
    DEAL = "deal"  # a new game, from the seed in `what`
    PASS = "pass"


class Choice(NamedTuple):
    do: Do
    what: str = ""  # the ids of tickets, a track or a city, or a place in the row
    cards: tuple[Card, ...] = ()


class Phase(Enum):
    WELCOME = auto()
    TICKETS = auto()
    TURN = auto()
    DRAWING = auto()  # one card has been taken
    TUNNEL = auto()
    SCORING = auto()


@dataclass(frozen=True)
class FirstGame:
    script: Script
    match: Match
    choices: tuple[Choice, ...] = ()  # all so far, from which the rest follows
    turn: int = 1
    blocked: Track | None = None  # what the rival took from the learner's way
    moves: tuple[act.PlainTurn, ...] = ()  # of the last turn: the learner's, then the rival's
    tried: frozenset[Rule] = frozenset()  # the rules that the learner has played by
    scored: int = 0  # how many steps of the scoring have been read

    @classmethod
    def start(cls, script: Script) -> "FirstGame":
        return cls(script, script.start)

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def hand(self) -> tuple[Card, ...]:
        return self.match.hands[LEARNER]

    @property
    def offered(self) -> tuple[Ticket, ...]:
        return self.match.offered.get(LEARNER, ())

    @property
    def learner(self) -> Player:
        return self.game.player(LEARNER)

    @property
    def rival(self) -> Player:
        return self.game.player(RIVAL)

    @property
    def phase(self) -> Phase:
        phases = {
            Phase.WELCOME: not self.choices,
            Phase.SCORING: self.match.is_over,
            Phase.TICKETS: self.offered,
            Phase.TUNNEL: self.match.tunnel,
            Phase.DRAWING: self.match.picks,
        }
        return next((phase for phase, now in phases.items() if now), Phase.TURN)

    def plan_for(self, tickets: tuple[Ticket, ...]) -> Plan:
        """The coach brings up trains and stations by itself."""
        game, learner = self.game, self.learner
        costs = by_trains(track for track in self.script.corner if game.is_open_to(learner, track))
        return plan_for(game, learner, tickets, Limits(costs, MAX_TRAINS, stations=0))

    @cached_property
    def plan(self) -> Plan:
        return self.plan_for(self.learner.tickets)
