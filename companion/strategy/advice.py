"""What to do now. It goes by the board and the player's own tickets, and by nothing else."""

from dataclasses import dataclass

from companion.board import City, Track
from companion.rules.turns import is_last_round, out_of_trains, still_to_play
from companion.strategy import outlook
from companion.strategy.plan import Plan


@dataclass(frozen=True)
class ClaimSoon:
    track: Track
    tickets: int  # that need it
    way_round: int | None  # how many more trains that takes; None if there is none


@dataclass(frozen=True)
class ClaimNow:
    """In the last round."""

    track: Track
    tickets: int  # that it completes


@dataclass(frozen=True)
class Build:
    city: City
    borrows: Track


@dataclass(frozen=True)
class DrawTickets:
    pass


@dataclass(frozen=True)
class Extend:
    track: Track
    lengthens: bool  # the longest path


@dataclass(frozen=True)
class LastTurn:
    """Nothing that one turn can do completes a ticket."""


@dataclass(frozen=True)
class NothingFits:
    """No open route is short enough for the trains that are left."""


@dataclass(frozen=True)
class NoTurnLeft:
    pass


Suggestion = (
    ClaimSoon | ClaimNow | Build | DrawTickets | Extend | LastTurn | NothingFits | NoTurnLeft
)


@dataclass(frozen=True)
class Advice:
    suggestion: Suggestion
    plan: Plan
    routes: tuple[Track, ...]  # to collect cards for, the most pressing first
    more_tickets: bool  # are worth the risk


def advise(plan: Plan) -> Advice:
    game, player = plan.game, plan.player
    rounds, uses = outlook.ways_round(plan), plan.uses

    def urgency(track: Track) -> tuple[int, int, int]:
        extra = rounds[track]
        return 99 if extra is None else extra, uses[track], track.length

    needed = sorted(plan.missing, key=urgency, reverse=True)
    more = outlook.are_tickets_worth_drawing(plan)
    routes = tuple(needed or outlook.spare_routes(plan))
    unbuilt = [Build(city, track) for city, track in plan.loans if city in plan.stations]
    suggestion: Suggestion
    if is_last_round(game) and player.id not in still_to_play(game):
        suggestion = NoTurnLeft()
    elif out_of_trains(game):  # a photo shows that the last round has begun, and no more of it
        suggestion = _last_piece(plan, unbuilt) or (LastTurn() if routes else NothingFits())
    elif needed:
        suggestion = ClaimSoon(needed[0], uses[needed[0]], rounds[needed[0]])
    elif unbuilt:
        suggestion = unbuilt[0]
    elif more:
        suggestion = DrawTickets()
    elif routes:
        ends = outlook.line_ends(game, player.routes)
        suggestion = Extend(routes[0], routes[0].a in ends or routes[0].b in ends)
    else:
        suggestion = NothingFits()
    return Advice(suggestion, plan, routes, more)


def _last_piece(plan: Plan, unbuilt: list[Build]) -> Build | ClaimNow | None:
    """Find the one piece that completes the most."""
    builds = {build.borrows: build for build in unbuilt}
    lacks = {
        t: [each for each in way if each in plan.missing or each in builds]
        for t, way in plan.ways.items()
    }
    done_by = {
        track: [ticket for ticket, lacking in lacks.items() if lacking == [track]]
        for track in (*plan.missing, *builds)
    }
    best = max(done_by, key=lambda track: sum(t.points for t in done_by[track]), default=None)
    if not (best and done_by[best]):
        return None
    return builds.get(best) or ClaimNow(best, len(done_by[best]))
