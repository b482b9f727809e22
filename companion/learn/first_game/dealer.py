"""The pile is arranged in the learner's favour, so that the game is short."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.board import Card, Track
from companion.learn.first_game.aims import wish_list
from companion.learn.first_game.script import LEARNER
from companion.learn.first_game.state import FirstGame
from companion.rules import moves
from companion.rules.match import Match
from companion.rules.rule import Rule


def stacked_for(state: FirstGame, move: moves.Move) -> Match:
    """Return the match with the cards on top that the learner's move is to turn up."""
    match, row = state.match, state.match.row
    match move:
        case moves.DrawBlind():
            return stacked(match, [top_card(state)])
        case moves.TakeCard(place):
            hands = {**match.hands, LEARNER: (*state.hand, row[place])}
            gap = replace(match, row=row[:place] + row[place + 1 :], hands=hands)
            return stacked(match, [refill(replace(state, match=gap))])
        case moves.Buy(Track(tunnel=True), cards):
            return stacked(match, turned_for(state, cards))
    return match


def stacked(match: Match, cards: Sequence[Card]) -> Match:
    """Put these cards on top of the pile, as far as it and the discards have them."""
    rest, top = Counter((*match.pile, *match.discards)), []
    for card in cards:
        top += [card] if rest[card] > 0 else []
        rest[card] -= 1
    return replace(match, pile=(*top, *rest.elements()), discards=())


def top_card(state: FirstGame) -> Card:
    """Return the first colour that the learner lacks. Locomotives are found in the row."""
    wanted = (card for _spot, cards in wish_list(state) for card in cards)
    return next((card for card in wanted if card is not Card.LOCOMOTIVE), _any_color(state))


def refill(state: FirstGame) -> Card:
    """Return a card for the row's gap. The row never has the locomotives that would replace it."""
    if Card.LOCOMOTIVE not in state.match.row:
        return Card.LOCOMOTIVE
    card = top_card(state)
    return _any_color(state) if state.match.row.count(card) > 1 else card


def turned_for(state: FirstGame, offer: tuple[Card, ...]) -> list[Card]:
    """The first tunnel costs one card more, and later ones cost nothing more."""
    board = state.game.board
    misses = [card for card in board.card_colors if card not in offer]
    cards = [misses[(state.turn + 2 * n) % len(misses)] for n in range(board.tunnel_cards)]
    if Rule.TUNNEL not in state.tried:
        cards[1] = next((card for card in offer if card is not Card.LOCOMOTIVE), Card.LOCOMOTIVE)
    return cards


def _any_color(state: FirstGame) -> Card:
    colors = state.game.board.card_colors
    return colors[len(state.choices) % len(colors)]
