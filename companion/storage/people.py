"""Which person sits in a seat. The log has only names, so each seat's row remembers its person."""

from collections.abc import Collection, Iterable, Sequence
from secrets import token_hex

from sqlalchemy.orm import aliased
from sqlmodel import Session, col, insert, select

from companion.files.backup import Identity
from companion.history.people import Roster, name_key
from companion.history.summary import Seat
from companion.storage.schema import PersonRow, SeatRow


def roster(session: Session) -> Roster:
    """Read once in a transaction."""
    if Roster not in session.info:
        query = select(PersonRow.id, PersonRow.name, PersonRow.merged_into)
        session.info[Roster] = Roster(map(Identity._make, session.connection().execute(query)))
    found: Roster = session.info[Roster]
    return found


def save(session: Session, identities: Iterable[Identity]) -> None:
    rows = [identity._asdict() for identity in identities]
    session.connection().execute(insert(PersonRow).prefix_with("OR REPLACE"), rows)


def seated_with(session: Session, identities: Collection[str]) -> set[str]:
    theirs = aliased(SeatRow)
    query = select(SeatRow.person).join(theirs, col(theirs.game_id) == SeatRow.game_id)
    found = session.exec(query.where(col(theirs.person).in_(identities)).distinct())
    return set(filter(None, found))


def carried_over(seats: Sequence[Seat], before: Sequence[Seat]) -> list[str | None]:
    """Return each seat's person before a change. It stays for as long as the seat's name does."""
    left, people = list(before), dict[int, str]()
    for same_color in (True, False):
        for place, seat in enumerate(seats):
            alike = (old for old in left if name_key(old.name) == name_key(seat.name))
            found = next((old for old in alike if old.color is seat.color or not same_color), None)
            if found and place not in people:
                people[place] = found.person
                left.remove(found)
    return [people.get(place) for place in range(len(seats))]


def seated(
    session: Session, seats: Sequence[Seat], known: Sequence[str | None]
) -> tuple[Seat, ...]:
    """Give each named seat the known person, a namesake, or a new one. Nobody sits twice."""
    if not any(seat.name for seat in seats):
        return tuple(seats)
    everyone, people = roster(session), dict[int, str]()

    def taken() -> set[str]:
        return set(map(everyone.person, people.values()))

    for place, (seat, person) in enumerate(zip(seats, known, strict=False)):
        if seat.name and person in everyone.identities and everyone.person(person) not in taken():
            people[place] = person
    for place, seat in enumerate(seats):
        if seat.name and place not in people:
            if not (namesakes := everyone.named(seat.name, but=taken())):
                everyone.add(newcomer := Identity(token_hex(8), seat.name))
                save(session, [newcomer])
                namesakes = [newcomer.id]
            people[place] = namesakes[0]
    return tuple(seat._replace(person=people.get(place, "")) for place, seat in enumerate(seats))
