"""Every result as a table for a spreadsheet. It is the same in every language."""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby

from companion.files.spreadsheet import Rows
from companion.history.people import Roster
from companion.history.store import Outcome
from companion.history.summary import Seat
from companion.rules.game import Who
from companion.rules.options import Options

_FIGURES = Seat._fields[1:-1]


def results_table(outcomes: Iterable[Outcome], roster: Roster) -> Rows:
    rows: list[list[str | int | datetime]] = [
        ["date", "game", "player", *_FIGURES, "board", "variant", "house_rules"]
    ]
    for number, (_, game) in enumerate(groupby(outcomes, lambda found: found.game), start=1):
        rows += (
            [
                started.astimezone().replace(tzinfo=None),
                number,
                Who(seat.color, roster.name(seat.person, seat.name)).stored_name,
                *_figures(seat, checked),
                options.board,
                options.variant,
                _house_rules(options),
            ]
            for _, started, seat, options, checked in game
        )
    return rows


def _figures(seat: Seat, checked: bool) -> list[str | int]:
    """What the score pad does not know is left blank, since a 0 would go into averages."""
    unknown = set() if checked else {"tickets", "tickets_completed"}
    if not (checked or seat.longest_path):
        unknown.add("longest_path")
    if not checked and seat.has_total_only:
        unknown |= {name for name in _FIGURES if name.endswith("_points")}
    return ["" if name in unknown else getattr(seat, name) for name in _FIGURES]


def _house_rules(options: Options) -> str:
    rules = [
        f"trains={options.trains}" if options.trains else "",
        "open_doubles" if options.open_doubles else "",
        "" if options.european_express else "no_european_express",
        *(f"{color}_rival={strength}" for color, strength in options.rivals),
        "" if options.advice else "no_advice",
        "depots" if options.depots else "",
        "" if options.stations_break_ties else "no_station_tie_break",
        *(f"{color}_head_start={points}" for color, points in options.head_starts),
        *(f"{ticket}={points}" for ticket, points in options.ticket_points),
    ]
    return " ".join(filter(None, rules))
