"""Keeping the rows that are derived from the logs: each game's seats, and the running sums."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy.dialects.sqlite import insert
from sqlmodel import Session, col, delete, select, update

from companion.rules.game import Color
from companion.storage.schema import GameRow, SeatRow, SumRow
from companion.table.people import name_key
from companion.table.store import Kind
from companion.table.summary import Seat, Summary
from companion.table.tally import Key, tally

COUNTED = (col(GameRow.deleted).is_(None), col(GameRow.kind) != Kind.EXAMPLE)
SEAT_COLUMNS = tuple(getattr(SeatRow, name) for name in Seat._fields)


def seat_from(values: Iterable[Any]) -> Seat:
    seat = Seat._make(values)
    return seat._replace(color=Color(seat.color))


def read_seats(session: Session, game_id: str) -> tuple[Seat, ...]:
    query = select(*SEAT_COLUMNS).where(SeatRow.game_id == game_id).order_by(col(SeatRow.seat))
    return tuple(map(seat_from, session.connection().execute(query)))


def write(session: Session, game_id: str, summary: Summary, **also: Any) -> None:
    """Replace a game's summary, and change other columns of its row in the same statement."""
    seats = read_seats(session, game_id)
    # Most taps change no seat, and the routes of an unfinished game are in no sum.
    changes_sums = summary.winners or summary.seats != seats
    if changes_sums and (routes := _counted_routes(session, game_id)) is not None:
        adjust(session, tally(Summary(seats, routes)), tally(summary))
    if summary.seats != seats:
        _replace_seats(session, game_id, summary.seats)
    values = {"players": len(summary.seats), "routes": " ".join(summary.routes), **also}
    session.exec(update(GameRow).where(col(GameRow.id) == game_id).values(**values))


def _replace_seats(session: Session, game_id: str, seats: Iterable[Seat]) -> None:
    session.exec(delete(SeatRow).where(col(SeatRow.game_id) == game_id))
    rows = [
        {"game_id": game_id, "seat": place, "person": name_key(seat.name), **seat._asdict()}
        for place, seat in enumerate(seats)
    ]
    if rows:
        session.connection().execute(insert(SeatRow), rows)


def _counted_routes(session: Session, game_id: str) -> tuple[str, ...] | None:
    """Return None for a game that the sums leave out."""
    query = select(GameRow.routes).where(GameRow.id == game_id, *COUNTED)
    routes = session.connection().scalar(query)
    return None if routes is None else tuple(routes.split())


def share(session: Session, game_id: str) -> Counter[Key]:
    """Return what a game adds to the sums as its rows stand."""
    routes = _counted_routes(session, game_id)
    return Counter() if routes is None else tally(Summary(read_seats(session, game_id), routes))


def adjust(session: Session, before: Mapping[Key, int], after: Mapping[Key, int]) -> None:
    """Exchange one share of the sums for another."""
    changes = Counter(after)
    changes.subtract(before)
    if rows := [{**key._asdict(), "amount": amount} for key, amount in changes.items() if amount]:
        new = insert(SumRow)
        total = {"amount": SumRow.amount + new.excluded.amount}
        session.connection().execute(new.on_conflict_do_update(Key._fields, set_=total), rows)


def recount(session: Session) -> None:
    """Work the sums out afresh."""
    sums = Counter[Key]()
    for game_id in session.exec(select(GameRow.id)).all():
        sums.update(share(session, game_id))
    session.exec(delete(SumRow))
    adjust(session, {}, sums)
