"""An attempt at a tunnel, from the offer to the verdict."""

from dataclasses import dataclass, replace

from companion.board import Board, Card, Track
from companion.rules.tunnel import Surcharge, matching_cards


@dataclass(frozen=True)
class TunnelAttempt:
    length: int
    track: str | None = None  # None when no game is set up
    player: int | None = None
    offer: tuple[Card, ...] = ()  # empty until it is laid down
    revealed: tuple[Card, ...] = ()
    no_more_cards: bool = False  # the pile and the discards are both gone
    counted: int | None = None  # how many cards matched, if they were not entered one by one

    @classmethod
    def at(cls, track: Track, player: int) -> "TunnelAttempt":
        return cls(track.length, track.id, player)

    def paying(self, color: Card) -> "TunnelAttempt":
        """Locomotives among a colour change nothing, so they are not asked about."""
        return replace(self, offer=(color,) * self.length)

    def turning(self, card: Card, board: Board) -> "TunnelAttempt":
        return self if self.verdict(board) else replace(self, revealed=(*self.revealed, card))

    def one_step_back(self) -> "TunnelAttempt":
        if self.no_more_cards or self.counted is not None:
            return replace(self, no_more_cards=False, counted=None)
        if self.revealed:
            return replace(self, revealed=self.revealed[:-1])
        return replace(self, offer=())

    def verdict(self, board: Board) -> Surcharge | None:
        turned = self.no_more_cards or len(self.revealed) == board.tunnel_cards
        if not (self.offer and (turned or self.counted is not None)):
            return None
        return Surcharge(matching_cards(self.offer), self.revealed, self.counted)
