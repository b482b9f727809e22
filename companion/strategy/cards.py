"""The cards that routes take, and a hand shared out between them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from companion.board import Board, Card, Track


@dataclass(frozen=True)
class CardsNeeded:
    colored: tuple[Card, ...]  # with the locomotives that ferries demand
    sets: tuple[int, ...]  # for each gray route, how many cards of any one colour
    tunnels: int


def cards_needed(tracks: Collection[Track]) -> CardsNeeded:
    colored = [t.color for t in tracks if t.color for _space in range(t.length - t.locomotives)]
    colored += [Card.LOCOMOTIVE] * sum(track.locomotives for track in tracks)
    sets = (track.length - track.locomotives for track in tracks if not track.color)
    return CardsNeeded(
        tuple(colored), tuple(filter(None, sets)), sum(track.tunnel for track in tracks)
    )


@dataclass(frozen=True)
class Share:
    """The cards that are set aside for a route."""

    track: Track
    color: Card
    held: int  # of that colour
    locomotives: int  # of those that it demands

    @property
    def short(self) -> int:
        """How many cards of its colour it lacks."""
        return self.track.length - self.track.locomotives - self.held

    @property
    def lacks(self) -> int:
        return self.track.length - self.held - self.locomotives


class Purse:
    """What is left of a hand as routes take their shares."""

    def __init__(self, board: Board, hand: Collection[Card]) -> None:
        self._colors, self.left = board.card_colors, Counter(hand)
        self.wanted = Counter[Card]()

    def share_for(self, track: Track) -> Share:
        """A gray route gets the smallest pile that pays for it or, if none does, the largest."""
        need, left = track.length - track.locomotives, self.left
        color = track.color or min(
            self._colors, key=lambda c: (max(need - left[c], 0), self.wanted[c], left[c])
        )
        wild = min(left[Card.LOCOMOTIVE], track.locomotives)
        return Share(track, color, min(left[color], need), wild)

    def set_aside(self, share: Share) -> Share:
        self.left[share.color] -= share.held
        self.left[Card.LOCOMOTIVE] -= share.locomotives
        self.wanted[share.color] += share.short
        self.wanted[Card.LOCOMOTIVE] += share.track.locomotives - share.locomotives
        return share
