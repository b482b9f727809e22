"""How each ticket stands within the plan for its hand."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.board import City, Ticket, Track
from companion.strategy.network import TRAIN, Network, by_trains, open_tracks
from companion.strategy.plan import Plan, plan_for
from companion.strategy.steiner import FAR


class TicketStatus(Enum):
    DONE = auto()
    BY_STATION = auto()
    OPEN = auto()
    GIVEN_UP = auto()  # it could be made, but only at the cost of better ones
    BLOCKED = auto()


@dataclass(frozen=True)
class TicketProgress:
    ticket: Ticket
    status: TicketStatus
    gap: tuple[Track, ...] = ()
    borrows: bool = False
    stations: tuple[City, ...] = ()  # that have yet to be built for it
    trains_needed: int | None = None  # if it is blocked; None when every way is taken
    trains_left: int = 0


def ticket_progress(plan: Plan) -> list[TicketProgress]:
    return [_progress(plan, ticket) for ticket in plan.tickets]


def _progress(plan: Plan, ticket: Ticket) -> TicketProgress:
    game, player = plan.game, plan.player
    if (way := plan.ways.get(ticket)) is not None:
        gap = tuple(track for track in way if track in plan.missing)
        lenders = [city for city, track in plan.loans if track in way]
        unbuilt = tuple(city for city in lenders if city in plan.stations)
        status = TicketStatus.BY_STATION if lenders else TicketStatus.DONE
        if gap or unbuilt:
            status = TicketStatus.OPEN
        return TicketProgress(ticket, status, gap, bool(lenders), unbuilt)
    if len(plan.tickets) > 1 and not plan_for(game, player, [ticket]).given_up:
        return TicketProgress(ticket, TicketStatus.GIVEN_UP)
    network = Network(game.board, player.routes, by_trains(open_tracks(game, player)))
    cost, left = network.cost(*network.link(ticket)), max(game.trains_left(player), 0)
    needed = None if cost >= FAR else cost // TRAIN
    return TicketProgress(ticket, TicketStatus.BLOCKED, trains_needed=needed, trains_left=left)
