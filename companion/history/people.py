"""The people who have played. Each has an id, which their seats in games point to."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from companion.board import Color
from companion.board.names import collapse_spaces
from companion.files.backup import Identity
from companion.history.summary import Seat
from companion.history.tally import Sum, SumKey
from companion.rules.game import Who


def name_key(name: str) -> str:
    """Reduce a name so that case and stray spaces do not make a second person."""
    return collapse_spaces(unicodedata.normalize("NFKC", name).casefold())


class Roster:
    """Every stored identity. A person is one that is merged into no other, with those under it."""

    def __init__(self, identities: Iterable[Identity] = ()) -> None:
        self.identities: dict[str, Identity] = {}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for identity in identities:
            self.add(identity)

    def add(self, identity: Identity) -> None:
        self.identities[identity.id] = identity
        self._by_name[name_key(identity.name)].append(identity.id)

    def chain(self, identity: str) -> list[str]:
        """Return an identity, the one that it is merged into, and so on."""
        chain = [identity]
        while found := self.identities.get(chain[-1]):
            if found.merged_into in chain or found.merged_into not in self.identities:
                break
            chain.append(found.merged_into)
        return chain

    def person(self, identity: str) -> str:
        """Return the id under which an identity counts."""
        last = self.identities.get((chain := self.chain(identity))[-1])
        if last and last.merged_into in chain:  # in a circle, the oldest merge gives way
            circle = chain[chain.index(last.merged_into) :]
            return min(circle, key=lambda each: (self.identities[each].merged_at, each))
        return chain[-1]

    def name(self, identity: str | None, typed: str = "") -> str:
        """Return today's name or, for a seat with no person, the one that was typed."""
        found = self.identities.get(self.person(identity)) if identity else None
        return found.name if found else typed

    def ids_of(self, person: str) -> set[str]:
        merged = (found.id for found in self.identities.values() if found.merged_into)
        return {person, *(identity for identity in merged if self.person(identity) == person)}

    def named(self, name: str, but: Collection[str] = ()) -> list[str]:
        """Return the identities of this name, people first, that count as nobody in `but`."""
        found = (i for i in self._by_name.get(name_key(name), ()) if self.person(i) not in but)
        return sorted(found, key=lambda identity: self.person(identity) != identity)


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


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    color: Color  # the one that they play most
    games: int  # finished ones
    merged: tuple[Identity, ...]  # who can be split off again

    @property
    def who(self) -> Who:
        return Who(self.color, self.name)


def people_in(sums: Mapping[SumKey, int], roster: Roster) -> list[Person]:
    """Turn the sums of seats into people, the most frequent first."""
    colors: dict[str, Counter[str]] = defaultdict(Counter)
    games, merged = Counter[str](), defaultdict(list)
    for (kind, identity, color), amount in sorted(sums.items()):
        colors[roster.person(identity)][color] += amount
        games[roster.person(identity)] += amount * (kind is Sum.FINISHED)
    for found in roster.identities.values():
        merged[found.merged_into].append(found)
    people = (
        Person(
            key, roster.name(key), Color(played.most_common()[0][0]), games[key], (*merged[key],)
        )
        for key, played in colors.items()
    )
    return sorted(people, key=lambda person: (-person.games, name_key(person.name)))
