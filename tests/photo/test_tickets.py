"""The ticket reader, on cards that are drawn here in fonts that it has not learned from."""

import json
import os
import random

import pytest

from companion.board import CountryTicket, load_board
from companion.board.loading import board_ids
from companion.cli import main
from companion.photo.codecs import decode
from companion.photo.tickets.reading import finish, read_hand
from companion.photo.tickets.runtime import Networks
from tests.games.positions import BOARD, ticket
from tests.photos import hands
from tests.photos.cards import draw_card, draw_other
from tests.photos.rendering import empty_table, jpeg_of
from tests.walks.flows import FOUR_PLAYERS

NETWORKS = Networks()


def seen_in(photo, board=BOARD):
    return [card.seen for card in finish(read_hand(decode(photo), [board]), NETWORKS.run).cards]


@pytest.mark.parametrize("board", list(map(load_board, board_ids())), ids=board_ids())
def test_a_hand_of_each_board_is_read_with_its_dials(board):
    listed = [t for t in board.variants["base"].tickets.values() if type(t) is not CountryTicket]
    held = random.Random(1).sample(listed, 6)
    seen = seen_in(hands.jpeg_of_hand(held, seed=len(listed), printing=len(listed)), board)
    assert sorted(card.choices[0] for card in seen if card.sure) == sorted(t.id for t in held)
    points = {each.id: each.points for each in held}
    assert {card.dial == points[card.choices[0]] for card in seen if card.dial} == {True}


def test_bonus_cards_backs_and_the_board_are_no_tickets():
    rng = random.Random(2)
    pictured = [hands.card_of(ticket(name)) for name in ("Berlin-Roma", "Sofia-Smyrna")]
    cards = [
        hands.card_of(ticket("Paris-Wien")),
        draw_card(rng, ["European Express"], 10),
        draw_card(rng, ["Globetrotter"], 15, pictured=pictured),
        draw_other(rng),
    ]
    board = hands.Image.fromarray(decode(jpeg_of(FOUR_PLAYERS)))
    photo = hands.jpeg(hands.paint(board, hands.arrange(rng, cards, board.size)))
    assert [(card.sure, card.choices[0]) for card in seen_in(photo)] == [(True, "paris-wien")]


@pytest.mark.parametrize("covered", [0.45, 1])
def test_a_card_whose_names_are_covered_is_asked_about(covered):
    hidden = hands.card_of(ticket("Riga-Bucuresti"))
    left, right, height = hidden.banner
    strip = (
        right.real - covered * (right - left).real - 4,
        left.imag - height,
        right.real + 4,
        left.imag + height,
    )
    hidden.image.paste("white", tuple(map(round, strip)))
    seen = seen_in(hands.jpeg_of_hand([ticket("Paris-Wien")], others=[hidden]))
    assert sorted(card.sure for card in seen) == [False, True]


def test_the_command_tells_the_board_and_goes_on_after_a_bad_file(tmp_path, capsys):
    usa = load_board("usa").variants["base"].tickets["denver-el-paso"]
    (hand := tmp_path / "hand.jpg").write_bytes(hands.jpeg_of_hand([usa]))
    (table := tmp_path / "table.jpg").write_bytes(empty_table())
    assert main(["tickets", str(table), __file__, str(hand)]) == 2
    out, err = capsys.readouterr()
    assert json.loads(out) == {"file": str(hand), "tickets": [["Denver", "El Paso"]], "doubts": []}
    assert (len(err.splitlines()), "No ticket was found" in err) == (2, True)
    assert main(["tickets", str(hand), "--board", "mars"]) == 2
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_cards_from_afar_are_known_to_be_small():
    held = FOUR_PLAYERS.players[0].tickets
    near = hands.Image.fromarray(decode(hands.jpeg_of_hand(held)))
    far = hands.Image.new("RGB", near.size, "gray")
    far.paste(near.reduce(4), (600, 450))
    readings = (
        finish(read_hand(decode(hands.jpeg(p)), [BOARD]), NETWORKS.run) for p in (near, far)
    )
    assert [reading.small_print for reading in readings] == [False, True]
