"""Keeping the rows that are derived from the logs: each game's seats, and the running sums."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sqlalchemy.dialects.sqlite import insert
from sqlmodel import Session, col, delete, select, update

from companion.board import Color
from companion.files.action_json import encode_options
from companion.history.people import carried_over
from companion.history.summary import Seat, Summary
from companion.history.tally import SumKey, tally
from companion.rules.game import Game
from companion.rules.options import Options
from companion.storage import people
from companion.storage.schema import GameRow, SeatRow, SumRow, stamp
from companion.table.store import GameKind

KEPT = col(GameRow.kind).in_([kind for kind in GameKind if kind.is_kept])
COUNTED = (col(GameRow.deleted).is_(None), KEPT)
SEAT_COLUMNS = tuple(getattr(SeatRow, name) for name in Seat._fields)


def seat_from(values: Iterable[Any]) -> Seat:
    seat = Seat._make(values)
    return seat._replace(color=Color(seat.color))


def read_seats(session: Session, game_id: str) -> tuple[Seat, ...]:
    query = f"SELECT {', '.join(Seat._fields)} FROM seats WHERE game_id = ? ORDER BY seat"
    return tuple(map(seat_from, session.connection().exec_driver_sql(query, (game_id,))))


def write(session: Session, game_id: str, game: Game, **also: Any) -> None:
    """Replace a game's summary and its part of the sums. `also` sets other columns of its row."""
    seats = read_seats(session, game_id)
    summary = _summary(session, game, seats)
    # Most taps change no seat, and the routes of an unfinished game are in no sum.
    changes_sums = summary.winners or summary.seats != seats
    if changes_sums and (before := _counted(session, game_id, seats)):
        adjust(session, tally(before), tally(summary))
    if summary.seats != seats:
        _replace_seats(session, game_id, summary.seats)
    _update_game(session, game_id, columns(game, summary) | also)


def replace_rows(session: Session, game_id: str, game: Game) -> None:
    """Replace a game's summary, and leave the sums alone."""
    summary = _summary(session, game, read_seats(session, game_id))
    _replace_seats(session, game_id, summary.seats)
    _update_game(session, game_id, columns(game, summary))


def _summary(session: Session, game: Game, before: tuple[Seat, ...]) -> Summary:
    summary = Summary.of(game)
    if summary.seats == tuple(seat._replace(person="") for seat in before):
        return replace(summary, seats=before)
    known = carried_over(summary.seats, before)
    return replace(summary, seats=people.seated(session, summary.seats, known))


def columns(game: Game, summary: Summary) -> dict[str, Any]:
    """Return the derived columns of the game's own row."""
    routes, told = " ".join(summary.routes), game.details
    values = {"players": len(summary.seats), "routes": routes, "rules": _rules(game.options)}
    if told:
        values |= {"started": stamp(told.date), "place": told.place, "note": told.note}
    return values


@lru_cache
def _rules(options: Options) -> str:
    return json.dumps(encode_options(options))


def _update_game(session: Session, game_id: str, values: dict[str, Any]) -> None:
    session.exec(update(GameRow).where(col(GameRow.id) == game_id).values(**values))


def _replace_seats(session: Session, game_id: str, seats: Iterable[Seat]) -> None:
    session.exec(delete(SeatRow).where(col(SeatRow.game_id) == game_id))
    add_seats(session, {game_id: seats})


def add_seats(session: Session, games: Mapping[str, Iterable[Seat]]) -> None:
    rows = [
        {"game_id": game_id, "seat": place, **seat._asdict()}
        for game_id, seats in games.items()
        for place, seat in enumerate(seats)
    ]
    if rows:
        session.connection().execute(insert(SeatRow), rows)


def _counted(session: Session, game_id: str, seats: tuple[Seat, ...]) -> Summary | None:
    """Return the stored summary, or None for a game that the sums leave out."""
    query = select(GameRow.options, GameRow.routes, GameRow.kind, GameRow.rules)
    row = session.connection().execute(query.where(GameRow.id == game_id, *COUNTED)).first()
    return summary_from(row, seats) if row else None


def summary_from(row: Any, seats: tuple[Seat, ...]) -> Summary:
    checked = row.kind != GameKind.SCORE_PAD
    rivals = tuple(Color(color) for color, _ in json.loads(row.rules or "{}").get("rivals", ()))
    return Summary(row.options["board"], seats, tuple(row.routes.split()), checked, rivals)


def contribution(session: Session, game_id: str) -> Counter[SumKey]:
    """Return what a game adds to the sums as its rows stand."""
    summary = _counted(session, game_id, read_seats(session, game_id))
    return tally(summary) if summary else Counter()


def adjust(session: Session, before: Mapping[SumKey, int], after: Mapping[SumKey, int]) -> None:
    """Take one contribution off the sums, and add another."""
    changes = Counter(after)
    changes.subtract(before)
    if rows := [{**key._asdict(), "amount": amount} for key, amount in changes.items() if amount]:
        new = insert(SumRow)
        total = {"amount": SumRow.amount + new.excluded.amount}
        session.connection().execute(new.on_conflict_do_update(SumKey._fields, set_=total), rows)
