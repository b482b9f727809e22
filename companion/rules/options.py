"""What a table settles for itself: the variant, house rules, and the values on its own tickets."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from companion.board import Variant, load_board


@dataclass(frozen=True)
class Options:
    board: str = "europe"
    variant: str = "base"
    trains: int | None = None  # None for the number in the box
    play_along: bool = False  # the game is followed turn by turn
    open_doubles: bool = False  # both tracks are used however few are playing
    european_express: bool = True
    ticket_points: tuple[tuple[str, int], ...] = ()  # where the printed value is unconfirmed


def variant_of(options: Options) -> Variant:
    return _corrected(options.board, options.variant, options.ticket_points)


@cache
def _corrected(board: str, variant: str, points: tuple[tuple[str, int], ...]) -> Variant:
    printed = load_board(board).variants[variant]
    changed = {
        id: replace(printed.tickets[id], points=n) for id, n in points if id in printed.tickets
    }
    return replace(printed, tickets={**printed.tickets, **changed}) if changed else printed


def departures(options: Options) -> Iterator[str]:
    """Yield a sentence for each way in which the game differs from the one in the box."""
    board, variant = load_board(options.board), variant_of(options)
    if options.variant != Options.variant:
        yield f"Variant: {variant.name}."
    if options.trains not in (None, board.trains):
        yield f"House rule: {options.trains} trains each."
    if options.open_doubles:
        yield "House rule: both tracks of a double route are always open."
    if not options.european_express:
        yield "House rule: no European Express."
    for ticket, points in options.ticket_points:
        if ticket in variant.tickets:
            yield f"In this copy {variant.tickets[ticket].name} is worth {points}."
