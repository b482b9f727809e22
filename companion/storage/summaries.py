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
    # Most taps change no seat and no sum.
    counts = summary.winners or summary.seats != read_seats(session, game_id)
    before = share(session, game_id) if counts else Counter()
    values = {"players": len(summary.seats), "routes": " ".join(summary.routes), **also}
    session.exec(update(GameRow).where(col(GameRow.id) == game_id).values(**values))
    if counts:
        session.exec(delete(SeatRow).where(col(SeatRow.game_id) == game_id))
        rows = [
            {"game_id": game_id, "seat": place, "person": name_key(seat.name), **seat._asdict()}
            for place, seat in enumerate(summary.seats)
        ]
        if rows:
            session.connection().execute(insert(SeatRow), rows)
        adjust(session, before, share(session, game_id))


def share(session: Session, game_id: str) -> Counter[Key]:
    """Return what a game adds to the sums as its rows stand."""
    query = select(GameRow.routes).where(GameRow.id == game_id, *COUNTED)
    routes = session.connection().scalar(query)
    if routes is None:
        return Counter()
    return tally(Summary(read_seats(session, game_id), tuple(routes.split())))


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
