import json
from dataclasses import replace

from companion import read_game
from companion.board import load_board
from companion.photo.tickets.seen import SeenCard
from companion.rules import actions as act
from companion.rules.options import Options, Strength
from companion.rules.referee import play
from companion.scoring.owner import likely_owner
from companion.table.hand import Hand, worth
from tests.games.positions import cases, position, ticket

GAME = position(red="", blue="", tickets={"blue": "Berlin-Roma"})


def hand(*tickets, dial=None):
    return Hand(1, cards=tuple(SeenCard((each,), True, dial) for each in tickets))


def test_the_owner_is_guessed_right_or_not_at_all():
    guesses = []
    for case in (
        case for name in ("games", "usa", "nordic", "switzerland") for case in cases(name)
    ):
        game = read_game(json.dumps(case["game"]))
        bare = replace(game, players=tuple(replace(p, tickets=()) for p in game.players))
        owners = ((p, likely_owner(bare, p.tickets)) for p in game.players if p.tickets)
        guesses += (owner and owner.id == player.id for player, owner in owners)
    assert guesses.count(False) <= len(guesses) / 100
    assert guesses.count(True) >= 0.8 * len(guesses)
    assert likely_owner(position(red="", blue=""), [ticket("Paris-Wien")]) is None


def test_a_card_of_another_variant_or_value_is_asked_about():
    assert hand("paris-wien", dial=8).question(GAME) is None
    assert hand("paris-wien", dial=9).question(GAME) == 0
    answered = hand("paris-wien", dial=9).answered(0, worth(GAME, ticket("Paris-Wien"), 9))
    assert [each.points for each in answered.kept(GAME)] == [9]
    foreign = hand("paris-wien", "angora-paris")
    assert foreign.question(GAME) == 1
    assert "1912-mega" in [variant.id for variant in foreign.variants(GAME)]
    assert foreign.question(play(GAME, act.SetOptions(Options("europe", "1912-mega")))) is None


def test_a_card_in_the_photo_is_taken_from_whoever_had_it_and_one_left_out_is_not():
    both = hand("berlin-roma", "paris-wien")
    assert list(both.with_card(1, kept=False).moves(GAME, GAME.players[0])) == [
        act.DropTicket(2, "berlin-roma"),
        act.HoldTicket(1, "berlin-roma"),
    ]


def test_both_copies_of_a_country_ticket_count():
    game = replace(position(red="", blue=""), options=Options("switzerland"))
    first = next(
        t for t in load_board("switzerland").variants["base"].tickets.values() if t.copies > 1
    )
    assert len(set(hand(first.id, first.id).kept(game))) == 2


def test_a_hand_is_never_the_apps_own():
    game = position(red="", blue="Paris-Frankfurt-Munchen-Wien")
    held = [ticket("Paris-Wien")]
    assert likely_owner(game, held).color == "blue"
    rival = replace(game, options=game.options.with_rivals({game.players[1].color: Strength.BEST}))
    assert likely_owner(rival, held).color == "red"
