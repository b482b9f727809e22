import pytest

from companion.board import Card
from companion.rules.payment import check_payment
from companion.rules.prices import route_price, station_price
from companion.rules.refusals import Refusal
from companion.wording.pieces import price_text
from tests.games.positions import track
from tests.support.refusals import reason


def problem(price, cards):
    try:
        check_payment(price, [Card(word.replace("wild", "locomotive")) for word in cards.split()])
    except Refusal as refusal:
        return reason(refusal)
    return None


@pytest.mark.parametrize(
    ("route", "cards", "wrong"),
    [
        ("Brest-Paris", "black black wild", None),
        ("Brest-Paris", "wild wild wild", None),
        ("Brest-Paris", "black red black", "This route takes black cards, not red."),
        ("Brest-Paris", "black black", "That is 1 card too few."),
        ("Wien-Zagrab", "red red", None),
        ("Wien-Zagrab", "red blue", "The cards must be of one colour, and these are red and blue."),
        ("Wien-Zagrab", "red red red red", "That is 2 cards too many."),
        ("London-Dieppe", "pink wild", None),
        ("London-Dieppe", "wild wild", None),
        ("London-Dieppe", "pink pink", "This ferry needs 1 locomotive, and you offer none."),
        ("London-Amsterdam", "pink wild", "This ferry needs 2 locomotives, and you offer 1."),
    ],
)
def test_can_i_pay_with_these(route, cards, wrong):
    assert problem(route_price(track(route)), cards) == wrong


def test_prices_in_words():
    prices = [
        route_price(track(name)) for name in ("Brest-Paris", "Palermo-Smyrna", "London-Amsterdam")
    ]
    assert list(map(price_text, [*prices, *map(station_price, range(3))])) == [
        "3 black cards",
        "2 locomotives and 4 cards of one colour",
        "2 locomotives",
        "1 card of any colour",
        "2 cards of one colour",
        "3 cards of one colour",
    ]
    assert problem(station_price(2), "red wild red") is None
    assert "one colour" in problem(station_price(1), "red blue")
