"""A board's tickets as a closed list, against which a line of names is scored."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from itertools import groupby

import numpy as np

from companion.board import Board, City, CountryTicket, Ticket
from companion.photo.pixels import Array
from companion.photo.tickets.lines import ALPHABET, COUNTRY, OTHER_CARDS, letters_of
from companion.photo.tickets.spelling import chances, pair_chances

# Scores are logs of odds, and one wrong or missing letter costs 9 at most.
_SURE, _LEAD = -1.5, 10  # the first is for each letter
_ONE_NAME = -15  # a country ticket's start alone may also be half of a covered line
_CLEAR_DIAL = 3
_SOME_LETTERS = 6
_SHORTEST_ALIAS = 5  # "LA" is also how "Las Vegas" begins
_VALUES = [str(points) for points in range(1, 31)]


@dataclass(frozen=True)
class Fit:
    """How well a line fits each ticket, and the cards that are none."""

    scores: dict[Ticket, float]
    other_card: str
    other_score: float
    letters: int  # how many were seen
    name_score: float  # of the best city alone
    likeness: float  # how many letters are explained by the best ticket, less those that are not

    @property
    def best(self) -> float:
        return max(self.other_score, *self.scores.values())

    @property
    def is_other_card(self) -> bool:
        return self.other_score >= self.best and self.other_score > -2.2 * len(self.other_card)

    @property
    def is_sure(self) -> bool:
        first, second = sorted([*self.scores.values(), self.other_score], reverse=True)[:2]
        return first > _SURE * self.letters and first - second > _LEAD and not self.is_one_name

    @property
    def is_one_name(self) -> bool:
        return self.letters > 3 and self.name_score > max(
            -self.letters, max(self.scores.values()) + 4
        )

    @property
    def is_part_of_a_ticket(self) -> bool:
        return self.is_one_name or self.likeness >= _SOME_LETTERS

    def likeliest(self, dial: int | None) -> list[Ticket]:
        hint = 0 if self.is_sure else 12
        return sorted(self.scores, key=lambda t: -self.scores[t] - hint * (t.points == dial))[:3]


class Deck:
    def __init__(self, board: Board) -> None:
        self.board = board
        listed = (t for variant in board.variants.values() for t in variant.tickets.values())
        by_name: dict[str, Ticket] = {}
        for ticket in listed:
            by_name.setdefault(ticket.name, ticket)
        self.tickets = list(by_name.values())
        spelled = (name for city in board.cities.values() for name in _spellings(city))
        self.names = list(dict.fromkeys([*spelled, *map(letters_of, (*COUNTRY, *OTHER_CARDS))]))
        self._places = [
            [[self.names.index(name) for name in names] for names in _ends(ticket)]
            for ticket in self.tickets
        ]

    def fit(self, spelled: Array) -> Fit:
        pairs, alone = pair_chances(spelled, self.names)
        either_way, scores = np.maximum(pairs, pairs.T).tolist(), {}
        for ticket, (starts, ends) in zip(self.tickets, self._places, strict=True):
            scores[ticket] = max(either_way[a][b] for a in starts for b in ends)
            if isinstance(ticket, CountryTicket):
                scores[ticket] = max(scores[ticket], float(alone[starts].max()) + _ONE_NAME)
        others = {n: float(alone[self.names.index(n)]) for n in map(letters_of, OTHER_CARDS)}
        other = max(others, key=others.__getitem__)
        seen = spelled.argmax(1)
        text = "".join(ALPHABET[n] for n, _run in groupby(seen.tolist()) if n)
        cities = alone[: len(self.names) - len(COUNTRY) - len(OTHER_CARDS)]
        near = sorted(scores, key=scores.__getitem__)[-3:]
        likely = (letters_of("".join(ends)) for t in near for ends in (t.ends, t.ends[::-1]))
        likeness = max(_likeness(text, each) for each in (*likely, other))
        return Fit(scores, other, others[other], len(text), float(cities.max()), likeness)


deck_of = cache(Deck)


def _likeness(text: str, expected: str) -> float:
    blocks = SequenceMatcher(None, text, expected).get_matching_blocks()
    explained = sum(block.size for block in blocks if block.size > 1)
    return explained - (len(text) - explained) / 2


def _spellings(city: City) -> list[str]:
    aliases = (name for name in map(letters_of, city.aliases) if len(name) >= _SHORTEST_ALIAS)
    return [letters_of(city.name), *aliases]


def _ends(ticket: Ticket) -> tuple[list[str], list[str]]:
    ends = [name for goal in ticket.goals for name in _spellings(goal.cities[0])]
    countries = map(letters_of, COUNTRY if isinstance(ticket, CountryTicket) else ())
    return _spellings(ticket.a), [*ends, *countries]


def dial_value(spelled: Array) -> int | None:
    scores = chances(spelled, [*_VALUES, ""])[-1]
    second, first = scores.argsort()[-2:]
    clear = scores[first] == 0 and scores[second] < -_CLEAR_DIAL and first < len(_VALUES)
    return int(_VALUES[first]) if clear else None
