"""What the learner would do well to go for next. The coach, the dealer and the rival all ask."""

from collections import Counter
from collections.abc import Sequence

from companion.board import Card, City, Track
from companion.learn.first_game.state import FirstGame
from companion.rules.prices import Price
from companion.rules.rule import Rule

Spot = Track | City


def aims(state: FirstGame) -> list[Spot]:
    """Return a station if one is called for, then routes, from the simplest to the hardest."""
    game, learner, script = state.game, state.learner, state.script
    routes = list(state.plan.missing)
    spare = game.trains_left(learner) - state.plan.trains
    for rule, track in ((Rule.FERRY, script.ferry), (Rule.TUNNEL, script.tunnel)):
        met = rule in state.tried or any(rule in rules_of(other) for other in routes)
        if not met and game.is_open_to(learner, track) and track.length <= spare:
            routes.append(track)
            spare -= track.length
    routes = [track for track in routes if track.length <= game.trains_left(learner)]
    routes.sort(key=lambda track: track.length + track.locomotives + 2 * track.tunnel)
    ends = (state.blocked.a, state.blocked.b) if state.blocked else ()
    if ends and game.stations_left(learner) and set(ends).isdisjoint(learner.stations):
        return [max(ends, key=lambda city: len(game.board.tracks_at(city))), *routes]
    return [*routes]


def rules_of(track: Track) -> set[Rule]:
    kinds = {Rule.ROUTE_PRICE: True, Rule.FERRY: track.locomotives, Rule.TUNNEL: track.tunnel}
    return {rule for rule, applies in kinds.items() if applies}


def payment(state: FirstGame, price: Price, hand: Sequence[Card]) -> list[Card]:
    """Return the cards that would best pay a price, whether or not the hand has them all."""
    held = Counter(hand)
    rest = price.cards - price.locomotives

    def fit(card: Card) -> tuple[int, int]:
        return min(held[card], rest), -held[card]

    color = price.color or max(state.game.board.card_colors, key=fit)
    spare = max(held[Card.LOCOMOTIVE] - price.locomotives, 0)
    wild = 0 if color is Card.LOCOMOTIVE else min(spare, max(rest - held[color], 0))
    return [Card.LOCOMOTIVE] * (price.locomotives + wild) + [color] * (rest - wild)


def lacking(cards: Sequence[Card], hand: Sequence[Card]) -> list[Card]:
    return list((Counter(cards) - Counter(hand)).elements())


def wish_list(state: FirstGame) -> list[tuple[Spot, list[Card]]]:
    """Return each aim with the cards that it lacks, once those before it have been paid for."""
    hand, wishes = Counter(state.hand), []
    for spot in aims(state):
        cards = payment(state, state.match.price_of(spot), list(hand.elements()))
        if isinstance(spot, Track) and spot.tunnel:
            cards.append(cards[-1])  # one to spare
        wishes.append((spot, lacking(cards, list(hand.elements()))))
        hand -= Counter(cards)
    return wishes
