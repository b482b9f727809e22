"""Puzzles about drawing cards and paying with them."""

from dataclasses import replace

from companion.board import Card, load_board
from companion.learn.puzzles.positions import picture_of, track_named
from companion.learn.puzzles.puzzle import (
    Answer,
    Option,
    Picture,
    Puzzle,
    Verdict,
    card_rows,
    cards_in,
    is_it_allowed,
    yes_or_no,
)
from companion.rules.deck import Pick, check_kept, check_pick, row_is_replaced
from companion.rules.game import Game
from companion.rules.payment import Price, check_payment, route_price, station_price
from companion.rules.rule import Refusal, Rule
from companion.rules.tunnel import in_words
from companion.words import count, listing

_ORDINALS = ("first", "second", "third")


def draw(taken: list[str], then: str) -> Puzzle:
    """Picks are written "blind red" or "face-up locomotive"."""

    def read(text: str) -> Pick:
        how, card = text.split()
        return Pick(Card(card), {"blind": False, "face-up": True}[how])

    earlier, pick = list(map(read, taken)), read(then)
    wish = f"a face-up {pick.card}" if pick.face_up else "a blind card"
    question = f"You took {listing(f'a {text}' for text in taken)}. May you take {wish} too?"
    why = f"Each counts as one of your {load_board().cards_per_draw} cards."
    picture = Picture(card_rows(("Taken", [p.card for p in earlier])))
    return is_it_allowed(
        question, lambda: check_pick(load_board(), earlier, pick), why, Rule.DRAW_CARDS, picture
    )


def row(cards: str) -> Puzzle:
    board, face_up = load_board(), cards_in(cards)
    shown = count(face_up.count(Card.LOCOMOTIVE), "locomotive")
    why = f"It shows {shown}, and {board.row_locomotives} or more replace it."
    picture = Picture(card_rows(("Face up", face_up)), described=f"The row is {in_words(face_up)}.")
    return yes_or_no(
        "Is this row replaced?",
        row_is_replaced(board, face_up),
        why,
        Rule.THREE_LOCOMOTIVES,
        picture,
    )


def keep(tickets: int, opening: bool = False) -> Puzzle:
    variant = Game().variant
    when = "From the opening deal" if opening else f"Of {variant.drawn_tickets} tickets drawn later"
    question = f"{when}, may you keep {f'just {tickets}' if tickets else 'none'}?"
    rule = Rule.OPENING_TICKETS if opening else Rule.DRAW_TICKETS
    return is_it_allowed(
        question, lambda: check_kept(variant, tickets, opening), "That is enough.", rule, Picture()
    )


def _purchase(route: str, station: int) -> tuple[str, Price, Picture]:
    if not route:
        return f"your {_ORDINALS[station - 1]} station", station_price(station - 1), Picture()
    track = track_named(route)
    return track.name, route_price(track), picture_of(Game(), (track,))


def pay(hand: str, route: str = "", station: int = 0) -> Puzzle:
    name, price, picture = _purchase(route, station)
    cards = cards_in(hand)

    def judge(answer: Answer) -> Verdict:
        offer = [cards[n] for n in answer]
        try:
            check_payment(price, offer)
        except Refusal as refusal:
            return Verdict(False, f"{refusal.reason} {refusal.way_out}", refusal.rule)
        return Verdict(True, f"It costs {price}, so {in_words(offer)} will do.", price.rule)

    options = tuple(Option(card.title(), card) for card in cards)
    picture = replace(picture, described=f"You hold {in_words(cards)}.")
    return Puzzle(f"Which cards pay for {name}?", options, judge, picture, many=True)


def can_pay(cards: str, route: str = "", station: int = 0) -> Puzzle:
    name, price, picture = _purchase(route, station)
    offer = cards_in(cards)
    return is_it_allowed(
        f"Can {in_words(offer)} pay for {name}?",
        lambda: check_payment(price, offer),
        f"It costs {price}"
        + (
            ", and locomotives are wild."
            if offer.count(Card.LOCOMOTIVE) > price.locomotives
            else "."
        ),
        price.rule,
        replace(picture, rows=card_rows(("Offered", offer))),
    )
