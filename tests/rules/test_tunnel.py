import random
from collections import Counter
from enum import StrEnum
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product

import pytest

from companion import tunnel_surcharge
from companion.board import Card
from companion.rules.deck import full_deck
from companion.rules.odds import tunnel_odds
from companion.rules.tunnel import colors_for
from companion.table.attempt import TunnelAttempt
from companion.wording.pieces import cards_text
from tests.games.positions import BOARD

L = Card.LOCOMOTIVE


@pytest.mark.parametrize(
    ("offer", "revealed", "extra", "ways"),
    [
        (["blue"] * 3, ["blue", "orange", L], 2, "2 blue; 1 blue and 1 locomotive; 2 locomotives"),
        (
            ["blue", "blue", L],
            ["blue", "orange", L],
            2,
            "2 blue; 1 blue and 1 locomotive; 2 locomotives",
        ),
        (["yellow"] * 2, ["red", "red", "white"], 0, ""),
        ([L, L], ["red", "red", L], 1, "1 locomotive"),
        ([L, L], ["green", "green", L], 1, "1 locomotive"),
        (
            ["green", L],
            ["green", "green", L],
            3,
            "3 green; 2 green and 1 locomotive; 1 green and 2 locomotives; 3 locomotives",
        ),
        (
            ["black"] * 8,
            ["black", "black", L],
            3,
            "3 black; 2 black and 1 locomotive; 1 black and 2 locomotives; 3 locomotives",
        ),
    ],
)
def test_the_table_of_examples(offer, revealed, extra, ways):
    due = tunnel_surcharge(offer, revealed)
    assert due.extra == extra
    assert "; ".join(map(cards_text, due.ways)) == ways


def test_the_public_answer():
    due = tunnel_surcharge(["blue", "blue"], ["blue", "orange", "locomotive"])
    assert (due.extra, due.pay_with) == (2, ("blue", "locomotive"))
    assert isinstance(due.pay_with[0], StrEnum)
    assert tunnel_surcharge([" Purple"], ("PINK",)).extra == 1


def legal_offers():
    tunnels = {(track.length, track.color) for track in BOARD.tracks.values() if track.tunnel}
    return {
        (color,) * (length - wild) + (L,) * wild
        for length, printed in tunnels
        for color in (*colors_for(BOARD, printed), L)
        for wild in range(length)
    }


def test_every_legal_offer_against_every_reveal():
    offers = legal_offers()
    assert len(offers) == sum(8 * length + 1 for length in (2, 3, 4, 6, 8))
    reveals = [cards for n in range(4) for cards in product(Card, repeat=n)]
    for offer in offers:
        for revealed in reveals:
            paid = offer[0]  # a colour, or a locomotive if there is nothing else
            expected = revealed.count(L) + (revealed.count(paid) if paid is not L else 0)
            assert tunnel_surcharge(offer, revealed).extra == expected
        for extra in range(4):
            ways = tunnel_surcharge(offer, [L] * extra).ways
            assert sorted(ways) == sorted(
                combinations_with_replacement(dict.fromkeys([offer[0], L]), extra)
            )


@pytest.mark.parametrize(
    ("offer", "revealed", "message"),
    [
        (["red", "blue"], [], "one colour"),
        ([], [], "no cards"),
        (["red"], ["red"] * 4, "at most 3"),
        (["gray"], [], "unknown card 'gray' in the offer"),
        (["red"], [3], "unknown card 3 in the reveal"),
        ("red", [], "not one string"),
    ],
)
def test_a_bad_call_raises_value_error(offer, revealed, message):
    with pytest.raises(ValueError, match=message):
        tunnel_surcharge(offer, revealed)


@pytest.mark.parametrize("unseen", [0, 1, 2, 3, 9, 40, 106])
@pytest.mark.parametrize("offer", [[Card.RED, L], [L, L], [BOARD.card_colors[0]] * 2])
def test_the_odds_agree_with_enumeration(offer, unseen):
    rest = list((full_deck(BOARD) - Counter(offer)).elements())
    assert len(rest) == 108
    random.Random(unseen).shuffle(rest)
    pile, spare, seen = rest[:unseen], rest[unseen : unseen + 2], rest[unseen + 2 :]
    matches = [card in (offer[0], L) for card in pile]
    extras = Counter(map(sum, combinations(matches, min(3, unseen))))
    covered = sum(card in (offer[0], L) for card in spare)

    odds = tunnel_odds(BOARD, offer, spare, seen)
    assert odds.extra == tuple(Fraction(extras[n], extras.total()) for n in range(4))
    assert odds.success == Fraction(sum(extras[n] for n in range(covered + 1)), extras.total())


def test_more_cards_than_the_deck_holds_are_refused():
    with pytest.raises(ValueError, match="only 12 red"):
        tunnel_odds(BOARD, [Card.RED] * 8, seen=[Card.RED] * 5)


def test_fewer_cards_are_turned_only_when_there_are_no_more():
    attempt = TunnelAttempt(2).paying(Card.RED).turning(Card.RED, BOARD)
    assert attempt.verdict(BOARD) is None
    assert TunnelAttempt(2, offer=attempt.offer, no_more_cards=True).verdict(BOARD).extra == 0
    for _ in range(4):
        attempt = attempt.turning(L, BOARD)
    assert attempt.verdict(BOARD).extra == 3
