"""The steps of reading a hand. The caller runs the networks, since each device has its own way."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import median
from typing import NamedTuple, TypeVar

import numpy as np

from companion.board import Board, CountryTicket
from companion.photo.findings import Flaw, Unreadable
from companion.photo.pixels import Array
from companion.photo.tickets.deck import Deck, Fit, deck_of, dial_value
from companion.photo.tickets.finding import Mark, for_network, marks_in, overview, strip
from companion.photo.tickets.seen import SeenCard

T = TypeVar("T")

_FINDER_SIDE = 1000  # pixels at most
_MOST_MARKS = 40
_SMALL_PRINT = 5  # a letter's height for the finder, under which the cards get a closer look
_LEGIBLE = 12  # a letter's height in the photo, under which names may fail to be read
_SOME_LETTERS = 4
_PLAIN = 0.9  # the finder's chance above which a mark is asked about, though nothing was read
_SURE_DIAL = 0.97  # the same for a dial with no number to read, which may be a corner's emblem
# A line is cut with so many heights more at each end, and so many times as high.
_CUTS = (0.8, 2), (2, 1.6), (1.2, 2.6)
_DIAL_PLACES = 1.8 - 0.1j, 1.5 + 1.8j  # from the names, in dials: on Europe's cards, and the USA's
_NEAR, _CARD = 0.9, 4.5  # in dials too: from its usual place, and from its names at most
_DIAL_CUTS = 0.75, 0.62, 0.9  # of its height


class Request(NamedTuple):
    network: str
    values: Array


Steps = Generator[Request | None, Array | None, T]
"""Each request is sent its network's answers. None is a pause between pieces of work."""


@dataclass(frozen=True)
class Card:
    seen: SeenCard
    names: Mark  # where they are or, if they are hidden, the dial


@dataclass(frozen=True)
class Reading:
    board: Board
    cards: list[Card]
    small_print: bool


@dataclass(frozen=True)
class _Line:
    mark: Mark
    fit: Fit

    @property
    def is_settled(self) -> bool:
        return self.fit.is_sure or self.fit.is_other_card


def finish(steps: Steps[T], run: Callable[[Request], Array]) -> T:
    answers = None
    while True:
        try:
            request = steps.send(answers)
        except StopIteration as end:
            result: T = end.value
            return result
        answers = run(request) if request else None


def read_hand(picture: Array, boards: Sequence[Board]) -> Steps[Reading]:
    """Read the tickets of whichever board fits best, or raise `Unreadable` if no card shows."""
    lines, dials = yield from _find(picture)
    reader = _Reader(picture, list(map(deck_of, boards)), _usual_height(lines) < _LEGIBLE)
    for mark in lines:
        if reader.is_worth_reading(mark):
            reader.lines.append((yield from reader.read(mark)))
    cards = yield from reader.cards(dials)
    if not (cards or reader.settled):
        raise Unreadable(Flaw.NO_TICKETS)
    return Reading(reader.decks[0].board, cards, reader.small_print)


def _find(picture: Array) -> Steps[tuple[list[Mark], list[Mark]]]:
    factor = -(-max(picture.shape[:2]) // _FINDER_SIDE)
    if min(picture.shape[:2]) < 16 * factor:
        return [], []
    lines, dials = yield from _look(picture, factor)
    if factor > 1 and _usual_height(lines) < _SMALL_PRINT * factor:
        return (yield from _look(picture, factor - 1))
    return lines, dials


def _usual_height(marks: list[Mark]) -> float:
    return median([mark.height for mark in marks if mark.chance > _PLAIN] or [0])


def _look(picture: Array, factor: int) -> Steps[tuple[list[Mark], list[Mark]]]:
    answers = yield Request("finder", for_network(overview(picture, factor)))
    assert answers is not None
    lines, dials = (
        sorted((mark.scaled(factor) for mark in marks), key=lambda m: -m.chance)
        for marks in marks_in(answers[0])
    )
    return lines[:_MOST_MARKS], dials[:_MOST_MARKS]


class _Reader:
    def __init__(self, picture: Array, decks: list[Deck], small_print: bool) -> None:
        self.picture, self.decks, self.small_print = picture, decks, small_print
        self.lines: list[_Line] = []

    @property
    def settled(self) -> list[_Line]:
        return [line for line in self.lines if line.is_settled]

    def _spell(self, mark: Mark) -> Steps[Array]:
        answers = yield Request("speller", strip(self.picture, mark))
        assert answers is not None
        spelled: Array = np.log(answers[0] + 1e-9)
        return spelled

    def _try(self, mark: Mark, cut: tuple[float, float]) -> Steps[_Line]:
        spelled = yield from self._spell(mark.widened(*cut))
        deck, fit = max(((deck, deck.fit(spelled)) for deck in self.decks), key=lambda d: d[1].best)
        self.decks = [deck] if fit.is_sure else self.decks  # the first ticket tells the board
        return _Line(mark, fit)

    def read(self, mark: Mark) -> Steps[_Line]:
        """Try it the way up that it seems to lie, then the other, then cut in other ways."""
        near = min(self.settled, key=lambda line: abs(line.mark.middle - mark.middle), default=None)
        if near and (mark.way / mark.length / near.mark.way * near.mark.length).real < -0.8:
            mark = mark.turned()
        best = yield from self._try(mark, _CUTS[0])
        if not best.is_settled:
            best = _better(best, (yield from self._try(mark.turned(), _CUTS[0])))
        if best.is_settled or best.fit.letters < _SOME_LETTERS:
            return best
        mark, more = best.mark, 0.4 * mark.length
        longer = [replace(mark, middle=mark.at(s * more), way=mark.way * 1.8) for s in (1, -1)]
        for attempt in (*((mark, cut) for cut in _CUTS[1:]), *((m, _CUTS[0]) for m in longer)):
            if (line := (yield from self._try(*attempt))).is_settled:
                return line
            best = _better(best, replace(line, mark=mark))
        return best

    def is_worth_reading(self, mark: Mark) -> bool:
        """Borders and coasts can pass for lines, but never lie so close to the names."""
        for names in (line.mark for line in self.settled):
            place = names.place_of(mark.middle)
            if abs(place.real) < 0.55 * names.length and abs(place.imag) < 1.8 * names.height:
                return False
        return mark.chance > 0.4 or not self.settled

    def cards(self, dials: list[Mark]) -> Steps[list[Card]]:
        lines = [line for line in self.lines if self._is_a_card(line)]
        values, places, free = yield from self._match(lines, dials)
        size = _usual_height([dial for dial in dials if not self._is_pictured(dial)])
        free = [d for d in free if d.chance > _PLAIN and 0.75 * size < d.height < 1.33 * size]
        unexplained = yield from self._hidden(lines, values, places, free)
        cards, read = [], set()
        for line in (line for line in lines if not line.fit.is_other_card):
            first, value = line.fit.likeliest(None)[0], values.get(line.mark)
            sure = line.fit.is_sure and (first not in read or first.copies > 1)
            read |= {first} if sure else set()
            value = None if isinstance(first, CountryTicket) else value
            choices = tuple(ticket.id for ticket in line.fit.likeliest(value))
            cards.append(Card(SeenCard(choices, sure, value), line.mark))
        return [*cards, *unexplained]

    def _is_pictured(self, mark: Mark) -> bool:
        """The Globetrotter card shows small tickets."""
        bonuses = (line.mark for line in self.settled if line.fit.other_card == "globetrotter")
        return any(
            abs(b.middle - mark.middle) < 1.2 * b.length > 1.7 * mark.length for b in bonuses
        )

    def _is_a_card(self, line: _Line) -> bool:
        mark, settled = line.mark, self.settled
        if self._is_pictured(mark):
            return False
        if line.is_settled or not self.is_worth_reading(mark):
            return line.is_settled
        usual = median([other.mark.height for other in settled] or [mark.height])
        is_plain = mark.chance > _PLAIN and (line.fit.letters >= _SOME_LETTERS or self.small_print)
        return (is_plain or line.fit.is_part_of_a_ticket) and 0.65 < mark.height / usual < 1.5

    def _match(
        self, lines: list[_Line], dials: list[Mark]
    ) -> Steps[tuple[dict[Mark, int], list[complex], list[Mark]]]:
        """Return the values that are read for the lines, where their dials lay, and the others.

        A hand is of one printing, so the dials that agree with their names tell where all lie.
        """
        values: dict[Mark, int] = {}
        places, free = list[complex](), [dial for dial in dials if dial.chance > 0.5]
        for line in sorted(lines, key=lambda line: not line.fit.is_sure):
            expected = line.fit.likeliest(None)[0].points
            for dial in _dials_for(line.mark, free, places)[: 1 if places else 2]:
                value = yield from self._value(dial, line.mark, expected)
                if value == expected and line.fit.is_sure:
                    places.append(_place_of(dial, line.mark))
                is_near = _distance(dial, line.mark, places) < _NEAR
                if value and (value == expected or (is_near and line.mark not in values)):
                    values[line.mark] = value
                if value == expected or places or line.fit.is_other_card:
                    free.remove(dial)
                    break
        # Among overlapping cards, a dial that differs may be a neighbour's.
        listed = {
            line.mark: line.fit.likeliest(None)[0].points for line in lines if line.fit.is_sure
        }
        values = {
            m: n for m, n in values.items() if n == listed.get(m, n) or n not in listed.values()
        }
        return values, places, free

    def _hidden(
        self, lines: list[_Line], values: dict[Mark, int], places: list[complex], dials: list[Mark]
    ) -> Steps[list[Card]]:
        """Return the cards of which only a dial shows."""
        hidden, without = [], [line for line in lines if line.mark not in values]
        for dial in dials if lines else ():
            if self._is_pictured(dial) or any(
                _distance(dial, line.mark, places) < _NEAR for line in lines
            ):
                continue
            near = min(lines, key=lambda line: abs(line.mark.middle - dial.middle)).mark
            value = yield from self._value(dial, near)
            owners = (
                line
                for line in without
                if abs(dial.middle - line.mark.middle) < _CARD * dial.height
                and (
                    line.fit.is_other_card
                    or line.fit.likeliest(value)[0].points == value
                    or not (value or places or self.small_print)
                )
            )
            if owner := next(owners, None):
                without.remove(owner)
            elif value or dial.chance > _SURE_DIAL or self.small_print:
                hidden.append(Card(SeenCard((), False, value), _level(dial, near)))
        return hidden

    def _value(self, dial: Mark, names: Mark, expected: int = 0) -> Steps[int | None]:
        """Return the expected value, or another if all the cuts agree on it."""
        values, dial = set(), _level(dial, names)
        for size in _DIAL_CUTS:
            cut = replace(dial, way=dial.way * 1.1 * size, height=dial.height * size)
            values.add(value := dial_value((yield from self._spell(cut))))
            if value == expected or value is None or len(values) > 1:
                return value if value == expected else None
        # Half of a number can be hidden, or be cut off.
        return None if str(value) in str(expected) else value


def _better(a: _Line, b: _Line) -> _Line:
    return max(a, b, key=lambda line: (line.is_settled, line.fit.likeness))


def _level(dial: Mark, names: Mark) -> Mark:
    return replace(dial, way=names.way / names.length * dial.length)


def _place_of(dial: Mark, names: Mark) -> complex:
    return names.place_of(dial.middle) / dial.height


def _distance(dial: Mark, names: Mark, known: list[complex]) -> float:
    """Return how far a dial lies from where these names would have theirs."""
    usual = [complex(median(p.real for p in known), median(p.imag for p in known))] if known else []
    return min(abs(_place_of(dial, names) - place) for place in usual or _DIAL_PLACES)


def _dials_for(names: Mark, dials: list[Mark], known: list[complex]) -> list[Mark]:
    """Return those that may be these names', the likeliest first."""
    distance = partial(_distance, names=names, known=known)
    return sorted((d for d in dials if distance(d) < _NEAR * (1 if known else 2)), key=distance)
