"""What differs between variants and printings."""

from dataclasses import replace

import pytest

from companion import score
from companion.board import Card, load_board
from companion.learn.rule_cards import card_for
from companion.rules import actions as act
from companion.rules import refusals
from companion.rules.deck import row_is_replaced
from companion.rules.options import Options
from companion.rules.referee import play
from companion.rules.rule import Rule
from companion.scoring.boxes import box_matters
from companion.scoring.picker import tickets_of_other_boxes
from companion.table.intent import keeping
from tests.games.positions import BOARD, playing, position, ticket

USA = load_board("usa")


def in_box(game, name):
    return play(game, act.SetOptions(game.options.with_box(game.board.boxes[name])))


def on_the_usa_board(*tickets, variant="base"):
    game = replace(position(red="", blue=""), options=Options("usa", variant))
    for each in tickets:
        game = play(game, act.HoldTicket(1, each))
    return game


def test_the_box_is_asked_for_only_when_stations_would_decide_a_tie():
    assert not box_matters(position(red="Brest-Paris", blue="Dieppe-Paris"))
    level = position(
        red="Lisboa-Madrid",
        blue="Berlin-Wien, Dieppe-Brest, Sofia-Bucuresti",
        stations={"blue": "Roma"},
    )
    assert box_matters(level)
    ranks = [[p.rank for p in score(in_box(level, name)).players] for name in BOARD.boxes]
    assert ranks == [[1, 2], [1, 1]]
    assert not box_matters(in_box(level, next(iter(BOARD.boxes))))


def test_the_box_is_asked_for_when_a_reprinted_ticket_is_held():
    assert not box_matters(on_the_usa_board("denver-el-paso"))
    game = on_the_usa_board("los-angeles-new-york")
    assert box_matters(game)
    assert {score(in_box(game, name)).players[0].ticket_points for name in USA.boxes} == {-20, -21}


def test_the_2025_box_has_three_more_tickets_which_any_game_can_find():
    new = [
        t for t in USA.variants["2025"].tickets.values() if t.id not in USA.variants["base"].tickets
    ]
    assert len(on_the_usa_board(*(t.id for t in new), variant="2025").players[0].tickets) == 3
    found = tickets_of_other_boxes(on_the_usa_board(), new[0].name, ())
    assert [each.points for each in found] == [new[0].points]


def test_depots_score_on_any_board():
    game = play(on_the_usa_board(), act.SetOptions(Options("usa", depots=True)))
    assert score(play(game, act.SetDepots(1, 2))).players[0].total == 10


def test_three_locomotives_replace_the_row_in_switzerland():
    row = (*[Card.LOCOMOTIVE] * 3, Card.RED, Card.RED)
    assert row_is_replaced(load_board("switzerland"), row)
    assert not row_is_replaced(load_board("nordic"), row)


@pytest.mark.parametrize(
    ("options", "rule", "words"),
    [
        ({"variant": "1912-big-cities"}, Rule.OPENING_TICKETS, "dealt 5 tickets"),
        ({"variant": "1912-big-cities"}, Rule.DRAW_TICKETS, "4"),
        ({"trains": 30}, Rule.SET_UP, "30 trains"),
        ({"open_doubles": True}, Rule.CLOSED_TWIN, "house rule"),
        ({"european_express": False}, Rule.LONGEST_PATH, "earns no points"),
    ],
)
def test_a_rule_card_follows_the_game(options, rule, words):
    assert words in card_for(BOARD, rule, Options(BOARD.id, **options)).text
    assert words not in card_for(BOARD, rule).text


def test_long_tickets_are_not_taught_by_colour():
    assert "blue" not in str(card_for(BOARD, Rule.LONG_TICKETS))


def test_one_of_three_may_be_kept_in_mid_game_and_a_deal_is_taken_whole_or_not_at_all():
    game = playing(red="Brest-Paris", blue="")
    dealt = [ticket(name) for name in ("Paris-Wien", "Brest-Petrograd", "Lisboa-Danzig")]
    assert len(keeping(game, game.players[0], dealt, dealt[:1])) == 1
    with pytest.raises(refusals.Refusal):
        keeping(game, game.players[0], dealt, dealt)
