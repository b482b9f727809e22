"""The rules that a position breaks although its pieces fit on a real board."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.rules.game import Game
from companion.rules.rule import Rule
from companion.words import listing


@dataclass(frozen=True)
class Breach:
    rule: Rule
    subject: str | int  # the id of the track, city or player concerned
    summary: str
    excess: int = 1


def breaches(game: Game) -> Iterator[Breach]:
    """Yield every standing breach. In a refereed game each one was waived."""
    for track, owner in game.owners.items():
        twin = game.board.twin(track)
        if twin is None or twin not in game.owners or twin.id < track.id:
            continue
        other = game.owners[twin]
        if other is owner:
            summary = f"{owner.name} has both tracks of {track.name}."
            yield Breach(Rule.BOTH_TRACKS, track.id, summary)
        elif not game.doubles_open:
            summary = (
                f"{owner.name} and {other.name} both have {track.name}, "
                f"though with {len(game.players)} players only one of its tracks is used."
            )
            yield Breach(Rule.CLOSED_TWIN, track.id, summary)

    for player in game.players:
        if (excess := -game.trains_left(player)) > 0:
            summary = f"{player.name} uses {player.trains_used} trains out of {game.trains}."
            yield Breach(Rule.TRAINS, player.id, summary, excess)
        long = [ticket.name for ticket in player.tickets if ticket.long]
        if (excess := len(long) - game.variant.max_long_tickets) > 0:
            summary = f"{player.name} holds {len(long)} long tickets: {listing(long)}."
            yield Breach(Rule.LONG_TICKETS, player.id, summary, excess)
        for city in player.stations:
            builders = game.builders(city)
            if len(builders) > 1 and builders[0] is player:
                names = listing(builder.name for builder in builders)
                summary = f"{names} each have a station in {city.name}."
                yield Breach(Rule.STATION_CITY, city.id, summary, len(builders) - 1)


def new_breaches(before: Game, after: Game) -> list[Breach]:
    """Return the breaches that a change brings in or makes worse."""
    old = {(breach.rule, breach.subject): breach.excess for breach in breaches(before)}
    return [b for b in breaches(after) if b.excess > old.get((b.rule, b.subject), 0)]
