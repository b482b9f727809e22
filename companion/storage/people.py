"""Which person sits in a seat. The log has only names, so each seat's row remembers its person."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from secrets import token_hex

from sqlalchemy.orm import aliased
from sqlmodel import Session, col, insert, select

from companion.files.backup import Identity
from companion.history.people import Roster
from companion.history.summary import Seat
from companion.storage.schema import GameRow, PersonRow, SeatRow, stamp


def roster(session: Session) -> Roster:
    """Read once in a transaction."""
    if Roster not in session.info:
        # A damaged database stays at its version, and so may have no columns for the times.
        rows = session.connection().exec_driver_sql("SELECT * FROM people")
        session.info[Roster] = Roster(
            Identity(person, name, into, *map(datetime.fromisoformat, filter(None, times)))
            for person, name, into, *times in rows
        )
    found: Roster = session.info[Roster]
    return found


def save(session: Session, identities: Iterable[Identity]) -> None:
    rows = [
        each._asdict() | {"named_at": stamp(each.named_at), "merged_at": stamp(each.merged_at)}
        for each in identities
    ]
    session.connection().execute(insert(PersonRow).prefix_with("OR REPLACE"), rows)


def meetings(session: Session, identities: Collection[str]) -> set[tuple[str, str]]:
    theirs = aliased(SeatRow)
    query = (
        select(theirs.person, SeatRow.person)
        .join(theirs, col(theirs.game_id) == SeatRow.game_id)
        .join(GameRow, col(GameRow.id) == SeatRow.game_id)
        .where(col(theirs.person).in_(identities), col(GameRow.deleted).is_(None))
        .where(~col(GameRow.temporary), SeatRow.person != "", SeatRow.person != theirs.person)
    )
    return {(one, other) for one, other in session.exec(query.distinct())}


def seated(
    session: Session, seats: Sequence[Seat], known: Sequence[str | None]
) -> tuple[Seat, ...]:
    """Give each named seat the known person, a namesake, or a new one."""
    if not any(seat.name for seat in seats):
        return tuple(seats)
    everyone, people = roster(session), dict[int, str]()

    def taken() -> set[str]:
        return set(map(everyone.person, people.values()))

    for place, (seat, person) in enumerate(zip(seats, known, strict=False)):
        if seat.name and person in everyone.identities and person not in people.values():
            people[place] = person
    for place, seat in enumerate(seats):
        if seat.name and place not in people:
            if not (namesakes := everyone.named(seat.name, but=taken())):
                everyone.add(newcomer := Identity(token_hex(8), seat.name))
                save(session, [newcomer])
                namesakes = [newcomer.id]
            people[place] = namesakes[0]
    return tuple(seat._replace(person=people.get(place, "")) for place, seat in enumerate(seats))
