"""Puzzles about tunnels, and endless practice at them."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.board import Card, Track, load_board
from companion.learn.puzzles.positions import picture_of, track_named
from companion.learn.puzzles.puzzle import Picture, Puzzle, card_rows, cards_in, pick_one
from companion.rules.deck import full_deck, turn_for_tunnel
from companion.rules.game import Game
from companion.rules.payment import check_payment, route_price
from companion.rules.rule import Rule
from companion.rules.tunnel import cards_spent, colors_for, in_words, tunnel_surcharge
from companion.words import count


def _attempt(track: Track, offer: Sequence[Card], turned: Sequence[Card]) -> Picture:
    if not track.tunnel:
        raise ValueError(f"{track.name} is not a tunnel")
    check_payment(route_price(track), offer)
    return replace(
        picture_of(Game(), (track,)),
        rows=card_rows(("Offered", offer), ("Turned", turned)),
        described=f"For {track.name} you offer {in_words(offer)}, "
        f"and turn {in_words(turned) or 'no card'}.",
    )


def surcharge(route: str, offer: str, turned: str) -> Puzzle:
    return _surcharge(track_named(route), cards_in(offer), cards_in(turned))


def _surcharge(track: Track, offer: Sequence[Card], turned: Sequence[Card]) -> Puzzle:
    due = tunnel_surcharge(offer, turned)
    if due.all_locomotives:
        rule, what = Rule.TUNNEL_LOCOMOTIVES, "With all locomotives offered, only locomotives match"
    else:
        rule, what = (
            Rule.TUNNEL,
            f"You paid in {due.pay_with[0]}, so {due.pay_with[0]} cards and locomotives match",
        )
    why = f"{what}: {due.extra} extra."
    choices = range(load_board().tunnel_cards + 1)
    return pick_one(
        "How many extra cards must you pay?",
        choices,
        due.extra,
        why,
        rule,
        _attempt(track, offer, turned),
    )


def spent(route: str, offer: str, turned: str, paid: bool) -> Puzzle:
    track, laid = track_named(route), cards_in(offer)
    due = tunnel_surcharge(laid, cards_in(turned))
    lost = cards_spent(laid, due, paid)
    if paid:
        question, rule = "You pay. How many cards does the tunnel cost in all?", Rule.TUNNEL_POINTS
        points = count(load_board().points(track), "point")
        why = f"{count(lost, 'card')}, for {count(track.length, 'train')} and {points} as printed."
    else:
        question, rule = "You cannot pay. How many cards do you lose?", Rule.TUNNEL_FAILED
        why = f"You lose {lost}: the offer goes back in your hand, and only the turn is gone."
    choices = sorted({0, due.extra, len(laid), len(laid) + due.extra})
    return pick_one(question, choices, lost, why, rule, _attempt(track, laid, cards_in(turned)))


def short_pile(pile: int, discards: int) -> Puzzle:
    board = load_board()
    cards = list(full_deck(board).elements())
    turned = len(
        turn_for_tunnel(board, cards[:pile], cards[pile : pile + discards], random.Random(0))
    )
    question = (
        f"The pile has {count(pile, 'card')} and the discards {discards}. How many are turned?"
    )
    why = f"{turned}: the discards are reshuffled, and turning stops early only if they run out."
    return pick_one(
        question, range(board.tunnel_cards + 1), turned, why, Rule.TUNNEL_SHORT_PILE, Picture()
    )


def deal_attempt(rng: random.Random) -> list[Puzzle]:
    """Deal an attempt at a real tunnel from a shuffled deck; a short pile adds a question."""
    board = load_board()
    track = rng.choice([track for track in board.tracks.values() if track.tunnel])
    wild = track.length if rng.random() < 0.25 else rng.choice([0, 0, 1])
    offer = [rng.choice(colors_for(track.color))] * (track.length - wild) + [Card.LOCOMOTIVE] * wild
    deck = list((full_deck(board) - Counter(offer)).elements())
    rng.shuffle(deck)
    if rng.random() > 0.25:
        return [_surcharge(track, offer, turn_for_tunnel(board, deck, [], rng))]
    # The rest of the deck is in the players' hands.
    pile, discards = rng.randrange(board.tunnel_cards), rng.choice([0, 1, rng.randint(20, 60)])
    turned = turn_for_tunnel(board, deck[:pile], deck[pile : pile + discards], rng)
    return [short_pile(pile, discards), _surcharge(track, offer, turned)]
