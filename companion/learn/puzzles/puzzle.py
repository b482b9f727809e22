"""What every kind of puzzle comes down to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from companion.board import Card, City, Track
from companion.rules.game import Game
from companion.rules.rule import Refusal, Rule


@dataclass(frozen=True)
class Picture:
    """Rows of cards with their captions, and maybe a position with some of it pointed out."""

    rows: tuple[tuple[str, tuple[Card, ...]], ...] = ()
    game: Game | None = None
    tracks: tuple[Track, ...] = ()
    cities: tuple[City, ...] = ()
    described: str = ""  # the picture in words


@dataclass(frozen=True)
class Option:
    label: str
    card: Card | None = None
    track: Track | None = None


@dataclass(frozen=True)
class Verdict:
    right: bool
    why: str
    rule: Rule


Answer = tuple[int, ...]
"""The options chosen, by their places."""


@dataclass(frozen=True)
class Puzzle:
    question: str
    options: tuple[Option, ...]
    judge: Callable[[Answer], Verdict] = field(repr=False)
    picture: Picture = Picture()
    many: bool = False  # an answer may be several options

    def answers(self) -> Iterator[Answer]:
        places = range(len(self.options))
        for size in range(1, len(self.options) + 1 if self.many else 2):
            yield from combinations(places, size)

    def solution(self) -> Answer:
        """Find a right answer by trying them on the engine; `ValueError` if there is none."""
        for answer in self.answers():
            if self.judge(answer).right:
                return answer
        raise ValueError(f"no answer is right for: {self.question}")

    def solved(self) -> str:
        return self.judge(self.solution()).why


def pick_one(
    question: str, labels: Iterable[object], truth: object, why: str, rule: Rule, picture: Picture
) -> Puzzle:
    """A puzzle whose one true option the engine has just worked out."""
    options = tuple(Option(str(label)) for label in labels)

    def judge(answer: Answer) -> Verdict:
        return Verdict([options[n].label for n in answer] == [str(truth)], why, rule)

    return Puzzle(question, options, judge, picture)


def yes_or_no(question: str, truth: bool, why: str, rule: Rule, picture: Picture) -> Puzzle:
    word = "Yes" if truth else "No"
    return pick_one(question, ("Yes", "No"), word, f"{word}. {why}", rule, picture)


def is_it_allowed(
    question: str, attempt: Callable[[], object], why_yes: str, rule: Rule, picture: Picture
) -> Puzzle:
    """A puzzle that the referee answers, by refusing the attempt or not."""
    try:
        attempt()
    except Refusal as refusal:
        return yes_or_no(question, False, refusal.reason, refusal.rule, picture)
    return yes_or_no(question, True, why_yes, rule, picture)


def cards_in(text: str) -> tuple[Card, ...]:
    return tuple(map(Card, text.split()))


def card_rows(*rows: tuple[str, Sequence[Card]]) -> tuple[tuple[str, tuple[Card, ...]], ...]:
    return tuple((caption, tuple(cards)) for caption, cards in rows if cards)
