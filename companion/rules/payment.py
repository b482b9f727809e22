"""Whether some cards pay a price."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from companion.board import Card
from companion.rules import refusals
from companion.rules.prices import Price
from companion.rules.tunnel import Surcharge


def check_extra(due: Surcharge, cards: Sequence[Card]) -> None:
    """Raise a `Refusal` unless the cards pay a tunnel's surcharge exactly."""
    if sorted(cards) not in map(sorted, due.ways):
        raise refusals.WrongExtraCards(due.extra, due.pay_with)


def check_payment(price: Price, cards: Sequence[Card]) -> None:
    """Raise a `BadPayment` unless the cards pay the price exactly."""
    if price.stand_in and len(cards) > price.cards:
        if not _pays_with_stand_ins(price, cards):
            raise refusals.BadStandIns(price, tuple(cards))
        return
    if not price.wild and Card.LOCOMOTIVE in cards:
        raise refusals.LocomotivesNotWild(price, tuple(cards))
    colors = set(cards) - {Card.LOCOMOTIVE}
    if price.color and colors - {price.color}:
        raise refusals.WrongColor(price, tuple(cards))
    if len(colors) > 1:
        raise refusals.MixedColors(price, tuple(cards))
    if cards.count(Card.LOCOMOTIVE) < price.locomotives:
        raise refusals.TooFewLocomotives(price, tuple(cards))
    if len(cards) != price.cards:
        raise refusals.WrongNumberOfCards(price, tuple(cards))


def payments(price: Price, hand: Counter[Card]) -> list[tuple[Card, ...]]:
    """Return the ways in which a hand pays a price. Stand-ins are made of its commonest cards."""
    colors = [price.color] if price.color else [c for c in hand if c is not Card.LOCOMOTIVE]
    ways: dict[tuple[Card, ...], None] = {}
    for groups in range(price.cards + 1 if price.stand_in else 1):
        singles, extra = price.cards - groups, groups * price.stand_in
        most = min(hand[Card.LOCOMOTIVE], singles) if price.wild else 0
        for wild, color in product(range(most + 1), colors or [Card.LOCOMOTIVE]):
            colored = 0 if color is Card.LOCOMOTIVE else hand[color]
            enough = colored >= singles - wild and hand.total() >= singles + extra
            if enough and wild + groups >= price.locomotives:
                cards = (color,) * (singles - wild) + (Card.LOCOMOTIVE,) * wild
                rest = (hand - Counter(cards)).most_common() if extra else []
                spare = [card for card, count in rest for _ in range(count)]
                ways[tuple(sorted((*cards, *spare[:extra])))] = None
    return list(ways)


def _pays_with_stand_ins(price: Price, cards: Sequence[Card]) -> bool:
    """The number of cards tells how many groups stand in. The other spaces take one card each."""
    groups, left_over = divmod(len(cards) - price.cards, price.stand_in - 1)
    held = Counter(cards)
    locomotives = held.pop(Card.LOCOMOTIVE, 0) * price.wild
    colored = held[price.color] if price.color else max(held.values(), default=0)
    single = min(colored, price.cards - price.locomotives) + locomotives
    return not left_over and 0 <= price.cards - groups <= single
