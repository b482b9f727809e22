import json

import pytest

from companion import read_game, score
from companion.board import Color
from companion.learn.guidance import checklist
from companion.rules import actions as act
from companion.rules.options import Options, for_a_family
from companion.rules.referee import play
from companion.wording.options import describe_options
from tests.games.positions import BOARD, game_file, position
from tests.support.refusals import refused


def test_house_rules_apply_and_are_shown():
    options = {"open_doubles": True, "european_express": False, "trains": 60}
    result = score(position(red="London-Dieppe", blue="London-Dieppe", options=options))
    assert [mine.total for mine in result.players] == [14, 14]
    assert result.waivers == ()
    assert tuple(describe_options(result.game.options)) == (
        "House rule: 60 trains each.",
        "House rule: both tracks of a double route are always open.",
        "House rule: no European Express.",
    )


def mega(**options):
    data = json.loads(game_file(red="", blue="", tickets={"red": "Paris-Ankara"}, options=options))
    return read_game(json.dumps({**data, "variant": "1912-mega"}))


def test_the_card_in_the_hand_wins():
    assert score(mega()).players[0].ticket_points == -17
    assert score(mega(ticket_points=[["Paris", "Angora", 13]])).players[0].ticket_points == -13
    later = Options(BOARD.id, variant="1912-mega", ticket_points=(("angora-paris", 13),))
    assert score(play(mega(), act.SetOptions(later))).players[0].ticket_points == -13
    other = position(red="", blue="", tickets={"red": "Paris-Wien"})
    corrected = act.SetOptions(Options(BOARD.id, ticket_points=(("paris-wien", 13),)))
    assert score(play(other, corrected)).players[0].ticket_points == -13
    with pytest.raises(ValueError, match="ticket"):
        mega(ticket_points=[["Paris", "Brest", 13]])


def test_options_cannot_strand_what_is_already_entered():
    with refused("Tickets of the present variant"):
        play(mega(), act.SetOptions(Options(BOARD.id)))
    with refused("uses 3 trains out of 2"):
        play(position(red="Brest-Paris", blue=""), act.SetOptions(Options(BOARD.id, trains=2)))


@pytest.mark.parametrize(
    ("variant", "deal", "keep"),
    [
        ("1912-expanded", "1 long and 3 regular", "at least 2"),
        ("1912-mega", "2 long and 5 regular", "at least 3, in secret, with at most 1 long"),
        ("1912-big-cities", "gets 5 tickets", "at least 2"),
    ],
)
def test_the_set_up_guide_deals_each_variant(variant, deal, keep):
    texts = {chore.title: chore.text for chore in checklist(BOARD, 4, variant)}
    assert deal in texts["Deal tickets"]
    assert keep in texts["Choose tickets"]


def test_a_head_start_counts_and_stays_with_its_player():
    game = position(red="Brest-Paris", blue="", options={"head_starts": {"blue": 15}})
    assert [mine.total for mine in score(game).players] == [26, 27]
    game = play(game, act.Recolor(2, Color.RED))
    assert [game.marker(player) for player in game.players] == [4, 15]
    assert play(game, act.RemovePlayer(2)).options.head_starts == ()


@pytest.mark.parametrize(
    ("given", "cause"),
    [({"blue": -5}, "from 0 to 100"), ({"blu": 5}, 'mean "blue"'), ({"red": "x"}, "whole number")],
)
def test_a_bad_head_start_is_refused(given, cause):
    with pytest.raises(ValueError, match=f"head_starts: .*{cause}"):
        position(red="", blue="", options={"head_starts": given})


def test_the_family_game_is_a_set_of_house_rules():
    family = for_a_family(Options(BOARD.id))
    assert list(describe_options(family))[:2] == ["Family game.", "House rule: 30 trains each."]
    assert for_a_family(family, on=False) == Options(BOARD.id)
