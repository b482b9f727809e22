"""What routes and stations cost, and whether some cards pay for them."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.board import Card, Track
from companion.rules.rule import Refusal, Rule
from companion.words import count, listing


@dataclass(frozen=True)
class Price:
    rule: Rule
    cards: int
    color: Card | None = None  # None for any one colour
    locomotives: int = 0  # how many of the cards must be locomotives

    def __str__(self) -> str:
        rest = self.cards - self.locomotives
        parts = [count(self.locomotives, "locomotive")] if self.locomotives else []
        if self.color:
            parts.append(count(rest, f"{self.color} card"))
        elif rest:
            parts.append(f"{count(rest, 'card')} of {'one' if rest > 1 else 'any'} colour")
        return listing(parts)


def route_price(track: Track) -> Price:
    rule = (
        Rule.FERRY if track.locomotives else Rule.ROUTE_PRICE if track.color else Rule.GRAY_ROUTES
    )
    return Price(rule, track.length, track.color, track.locomotives)


def station_price(already_built: int) -> Price:
    return Price(Rule.STATION_PRICE, already_built + 1)


def check_payment(price: Price, cards: Sequence[Card]) -> None:
    """Raise a `Refusal` that says what is wrong, unless the cards pay the price exactly."""
    colors = list(dict.fromkeys(card for card in cards if card is not Card.LOCOMOTIVE))
    locomotives = cards.count(Card.LOCOMOTIVE)
    if price.color and (wrong := [color for color in colors if color is not price.color]):
        reason = f"This route takes {price.color} cards, not {listing(wrong, 'or')}."
        raise Refusal(price.rule, reason, "Locomotives can stand in for any of them.")
    if len(colors) > 1:
        reason = f"The cards must be of one colour, and these are {listing(colors)}."
        raise Refusal(price.rule, reason, "Only locomotives can be mixed in.")
    if locomotives < price.locomotives:
        needed = count(price.locomotives, "locomotive")
        reason = f"This ferry needs {needed}, and you offer {locomotives or 'none'}."
        raise Refusal(Rule.FERRY, reason, "No other cards can replace a ferry’s locomotive.")
    if len(cards) != price.cards:
        off = len(cards) - price.cards
        amiss = f"{count(abs(off), 'card')} too {'many' if off > 0 else 'few'}"
        raise Refusal(price.rule, f"That is {amiss}.", f"The price is {price}.")
