"""Why something is not allowed. Each class carries facts; `wording.refusals` has its sentences."""

from dataclasses import dataclass

from companion.board import Card, City, Ticket, Track
from companion.rules.actions import Move
from companion.rules.breaches import Breach
from companion.rules.events import Event
from companion.rules.game import Who
from companion.rules.prices import Price
from companion.rules.rule import Rule


class Refusal(ValueError):
    """The action was not recorded. `rule` is the rule card that explains why."""

    rule = Rule.RECORD
    waives: tuple[Rule, ...] = ()  # pass these to count it anyway; empty if that is not possible


# The log


class Stale(Refusal):
    """The action was meant for a game that has changed since."""


class PieceGone(Stale):
    """The action names a player or a piece that is not in the game."""


class SeatJustTaken(Stale):
    """Another player has joined under the same id."""


class NoSuchEntry(Stale):
    """The log has no entry of that number."""


class WrongKindOfMove(Refusal):
    """A correction would make a secret entry public, a public one secret, or either permanent."""


class UnknownMove(Refusal):
    """The referee was given something that is not one of `actions.Move`."""


class NothingToFinish(Refusal):
    """The game has no result yet."""


class Deleted(Refusal):
    """The game has been deleted."""


@dataclass(eq=False)
class Full(Refusal):
    """A limit has been reached."""

    most: int


class LogFull(Full):
    pass


class TooManyPlayers(Full):
    rule = Rule.PLAYERS


class TooManyDisplays(Full):
    rule = Rule.PLAYERS


@dataclass(eq=False)
class BreaksEntry(Refusal):
    """An undo, a redo or a correction would make entry `number` illegal."""

    number: int
    event: Event
    cause: Refusal

    def __post_init__(self) -> None:
        self.rule, self.waives = self.cause.rule, self.cause.waives


class BreaksSecretEntry(Refusal):
    """Like `BreaksEntry`, where that entry is about tickets that this viewer may not see."""


# Devices


class Forbidden(Refusal):
    """Another device could record this, but this one may not."""


class NoSeat(Forbidden):
    pass


class OthersEntry(Forbidden):
    pass


class OthersTickets(Forbidden):
    pass


class OthersFinalTurn(Forbidden):
    rule = Rule.LAST_ROUND


class HostOnly(Forbidden):
    pass


class HostCannotSit(Forbidden):
    pass


# Players and options


@dataclass(eq=False)
class ColorTaken(Refusal):
    rule = Rule.PLAYERS
    player: Who


class NoDepots(Refusal):
    rule = Rule.DEPOTS


@dataclass(eq=False)
class TooManyUnlisted(Refusal):
    rule = Rule.EXPANSION
    most: int


class NameEmpty(Refusal):
    rule = Rule.PLAYERS


class NameInUse(Refusal):
    """Another person has the name."""


class PlayedTogether(Refusal):
    """Two people who sat in one game cannot be merged."""


class NameTooLong(Refusal):
    rule = Rule.PLAYERS


class NameUnprintable(Refusal):
    rule = Rule.PLAYERS


class BadDetails(Refusal):
    """A game's date, place or note cannot be stored."""


class UnknownVariant(Refusal):
    rule = Rule.HOUSE_RULES


class TrainsOutOfRange(Refusal):
    rule = Rule.HOUSE_RULES


class HeadStartOutOfRange(Refusal):
    rule = Rule.CHILDREN


class BadTicketValue(Refusal):
    rule = Rule.HOUSE_RULES


class TicketsAlreadyPicked(Refusal):
    """The variant cannot change while players hold tickets of the present one."""

    rule = Rule.HOUSE_RULES


# What no real board could show


@dataclass(eq=False)
class RouteTaken(Refusal):
    rule = Rule.ROUTE_TAKEN
    track: Track
    owner: Who


@dataclass(eq=False)
class PastTrainLimit(Refusal):
    rule = Rule.TRAINS
    track: Track
    player: Who


@dataclass(eq=False)
class OwnStationThere(Refusal):
    rule = Rule.STATION_CITY
    city: City
    player: Who


@dataclass(eq=False)
class NoStationLeft(Refusal):
    rule = Rule.STATION_LIMIT
    city: City
    player: Who
    stations: int


@dataclass(eq=False)
class TicketTaken(Refusal):
    rule = Rule.TICKET_TAKEN
    ticket: Ticket
    holder: Who


# What can happen on a real board, and so can be counted anyway


@dataclass(eq=False)
class WouldBreach(Refusal):
    """The move would bring in these breaches, or make them worse."""

    move: Move
    breaches: tuple[Breach, ...]
    player: Who | None = None  # who would get the route, if the move gives them one
    track: Track | None = None
    other: Who | None = None  # who has the other track, or a station in the city already

    def __post_init__(self) -> None:
        self.waives = tuple(dict.fromkeys(breach.rule for breach in self.breaches))
        self.rule = self.waives[0]


@dataclass(eq=False)
class FigureOutOfRange(Refusal):
    allowed: range


# Paying


@dataclass(eq=False)
class BadPayment(Refusal):
    price: Price
    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        self.rule = self.price.rule

    @property
    def colors(self) -> list[Card]:
        return [card for card in dict.fromkeys(self.cards) if card is not Card.LOCOMOTIVE]


class WrongColor(BadPayment):
    pass


class LocomotivesNotWild(BadPayment):
    pass


class BadStandIns(BadPayment):
    """More cards than spaces, and no way to group them."""


class MixedColors(BadPayment):
    pass


class TooFewLocomotives(BadPayment):
    pass


class WrongNumberOfCards(BadPayment):
    pass


# Drawing


class LocomotiveEndedTurn(Refusal):
    rule = Rule.FACE_UP_LOCOMOTIVE


class LocomotiveNotFirst(Refusal):
    rule = Rule.FACE_UP_LOCOMOTIVE


@dataclass(eq=False)
class TooManyCardsDrawn(Refusal):
    rule = Rule.DRAW_CARDS
    most: int


@dataclass(eq=False)
class TooFewTicketsKept(Refusal):
    least: int
    opening: bool

    def __post_init__(self) -> None:
        self.rule = Rule.OPENING_TICKETS if self.opening else Rule.DRAW_TICKETS


@dataclass(eq=False)
class WrongExtraCards(Refusal):
    rule = Rule.TUNNEL
    extra: int
    pay_with: tuple[Card, ...]


class StillDrawing(Refusal):
    rule = Rule.TURN


class NoCardsLeft(Refusal):
    rule = Rule.EMPTY_PILE


class CardsNotHeld(Refusal):
    rule = Rule.ROUTE_PRICE


class CannotPass(Refusal):
    rule = Rule.TURN


class NoTicketsLeft(Refusal):
    rule = Rule.NO_TICKETS_LEFT


class OutsideTheCorner(Refusal):
    """The guided game is played on part of the board."""

    rule = Rule.CLAIM_ANYWHERE
