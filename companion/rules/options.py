"""What a table settles for itself: the variant, house rules, and the values on its own tickets."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from companion.board import BASE_VARIANT, Box, Color, Measure, Variant, load_board

MAX_HEAD_START = 100


class Strength(StrEnum):
    """How well the app plays a colour. The values are a stored format."""

    GENTLE = "gentle"
    BEST = "best"


@dataclass(frozen=True)
class Options:
    board: str
    variant: str = BASE_VARIANT
    trains: int | None = None  # None for the number in the box
    play_along: bool = False  # the game is followed turn by turn
    open_doubles: bool = False  # both tracks are used however few are playing
    european_express: bool = True  # the bonus for the longest path is awarded, whatever its name
    ticket_points: tuple[tuple[str, int], ...] = ()  # where the table's own card differs
    head_starts: tuple[tuple[Color, int], ...] = ()  # where a player's score marker starts
    depots: bool = False  # Warehouses & Depots is played
    stations_break_ties: bool = True
    box: str = ""  # the printing, once the table has said which it is
    rivals: tuple[tuple[Color, Strength], ...] = ()  # the colours that the app plays
    advice: bool = True

    def with_rivals(self, changed: Mapping[Color, Strength | None]) -> "Options":
        rivals = {**dict(self.rivals), **changed}.items()
        return replace(self, rivals=tuple(sorted((c, s) for c, s in rivals if s)))

    def head_start(self, color: Color) -> int:
        return dict(self.head_starts).get(color, 0)

    def with_box(self, box: Box) -> "Options":
        """Set all that depends on the printing. Other corrections to tickets stay."""
        reprinted = {
            t for other in load_board(self.board).boxes.values() for t in other.ticket_points
        }
        points = {t: n for t, n in self.ticket_points if t not in reprinted} | {**box.ticket_points}
        return replace(
            self,
            box=box.id,
            stations_break_ties=box.stations_break_ties,
            ticket_points=tuple(points.items()),
        )

    def with_head_starts(self, changed: Mapping[Color, int]) -> "Options":
        points = {**dict(self.head_starts), **changed}
        return replace(self, head_starts=tuple(sorted(item for item in points.items() if item[1])))


def for_a_family(options: Options, on: bool = True) -> Options:
    """Return the options of a shorter and gentler game or, with `on` false, without them again."""
    trains = load_board(options.board).trains * 2 // 3 if on else None
    return replace(options, trains=trains, open_doubles=on, european_express=not on)


def is_for_a_family(options: Options) -> bool:
    return options == for_a_family(options)


def variant_of(options: Options) -> Variant:
    """Return the variant, with the table's corrections to its tickets, and any depots."""
    return _as_played(options.board, options.variant, options.ticket_points, options.depots)


@cache
def _as_played(
    board_id: str, variant_id: str, points: tuple[tuple[str, int], ...], depots: bool
) -> Variant:
    board = load_board(board_id)
    variant = board.variants[variant_id]
    if depots:
        extra = (bonus for bonus in board.bonuses.values() if bonus.won_by is Measure.UNUSED_DEPOTS)
        without = _as_played(board_id, variant_id, points, False)
        return replace(without, bonuses=(*variant.bonuses, *extra))
    tickets = variant.tickets
    changed = {id: replace(tickets[id], points=n) for id, n in points if id in tickets}
    return replace(variant, tickets={**tickets, **changed}) if changed else variant
