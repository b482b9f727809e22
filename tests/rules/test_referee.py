import pytest

from companion import score
from companion.board import Color
from companion.rules import actions as act
from companion.rules import refusals
from companion.rules.referee import play
from companion.rules.refusals import Refusal
from companion.rules.rule import Rule
from companion.wording.refusals import explain
from tests.games.positions import position, ticket, track
from tests.support.refusals import reason

RED, BLUE, GREEN, YELLOW = 1, 2, 3, 4
FORTY_FOUR = (
    "Stockholm-Petrograd-Moskva-Kharkov-Kyiv-Budapest-Bucuresti-Sevastopol-Erzurum, Palermo-Smyrna"
)


def claim(player, name, index=0):
    return act.Claim(player, track(name, index).id)


def refusal(game, move, waived=()):
    with pytest.raises(Refusal) as caught:
        play(game, move, waived)
    return caught.value


def test_a_twin_is_closed_with_three_players_and_open_with_four():
    move = claim(RED, "Paris-Frankfurt", 1)
    refused = refusal(position(red="", blue="Paris-Frankfurt", green=""), move)
    assert reason(refused) == (
        "Frankfurt–Paris is closed: with 3 players only one of the two tracks is used, "
        "and Blue has the other."
    )
    assert refused.move == act.Claim(RED, "frankfurt-paris-white")
    assert (
        len(play(position(red="", blue="Paris-Frankfurt", green="", yellow=""), move).owners) == 2
    )


@pytest.mark.parametrize(
    ("game", "move", "rule"),
    [
        (position(red="", blue="London-Dieppe"), claim(RED, "London-Dieppe", 1), Rule.CLOSED_TWIN),
        (position(red="London-Dieppe", blue=""), claim(RED, "London-Dieppe", 1), Rule.BOTH_TRACKS),
        (position(red=FORTY_FOUR, blue=""), claim(RED, "Brest-Paris"), Rule.TRAINS),
        (
            position(red="", blue="", stations={"blue": "Wien"}),
            act.BuildStation(RED, "wien"),
            Rule.STATION_CITY,
        ),
        (
            position(red="", blue="", tickets={"red": "Brest-Petrograd"}),
            act.HoldTicket(RED, ticket("Cadiz-Stockholm").id),
            Rule.LONG_TICKETS,
        ),
        (
            position(red="London-Dieppe", blue="London-Dieppe", green="", yellow=""),
            act.RemovePlayer(YELLOW),
            Rule.CLOSED_TWIN,
        ),
        (
            position(red="London-Dieppe", blue="London-Dieppe", green="", yellow=""),
            act.GiveRoute(RED, track("London-Dieppe").id, BLUE),
            Rule.BOTH_TRACKS,
        ),
    ],
)
def test_a_breach_that_can_happen_is_refused_then_counted_and_shown(game, move, rule):
    refused = refusal(game, move)
    assert (refused.rule, refused.waives) == (rule, (rule,))
    assert explain(refused).way_out
    assert [waiver.rule for waiver in score(play(game, move, refused.waives)).waivers] == [rule]


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (claim(RED, "Roma-Palermo"), Rule.ROUTE_TAKEN),
        (act.BuildStation(RED, "paris"), Rule.STATION_LIMIT),
        (act.GiveStation(BLUE, "riga", RED), Rule.STATION_LIMIT),
        (act.BuildStation(BLUE, "riga"), Rule.STATION_CITY),
        (act.HoldTicket(RED, "paris-wien"), Rule.TICKET_TAKEN),
        (act.AddPlayer(3, Color.RED), Rule.PLAYERS),
        (act.Rename(RED, "x" * 41), Rule.PLAYERS),
        (act.Rename(RED, "\x1b[2J"), Rule.PLAYERS),
        (act.RemoveRoute(RED, "palermo-roma"), Rule.RECORD),
        (act.Claim(9, "brest-paris"), Rule.RECORD),
    ],
)
def test_what_cannot_happen_stays_refused(move, rule):
    game = position(
        red="",
        blue="Roma-Palermo",
        stations={"red": "Wien, Roma, Sofia", "blue": "Riga"},
        tickets={"blue": "Paris-Wien"},
    )
    refused = refusal(game, move, waived=list(Rule))
    assert (refused.rule, refused.waives) == (rule, ())


@pytest.mark.parametrize("move", [object(), "claim", None, act.Undo(1)])
def test_a_move_that_the_referee_does_not_know_is_refused(move):
    assert type(refusal(position(red="", blue=""), move)) is refusals.UnknownMove


@pytest.mark.parametrize("move", [act.AddPlayer(3, Color.PINK), act.Recolor(RED, Color.PINK)])
def test_a_colour_from_another_box_can_play(move):
    assert play(position(red="", blue=""), move).player_in(Color.PINK)


def test_the_last_train_can_be_used():
    game = play(position(red=FORTY_FOUR, blue=""), claim(RED, "Paris-Dieppe"))
    assert game.trains_left(game.players[0]) == 0


def test_a_waiver_covers_one_move_and_never_more_than_sixty_trains():
    game = play(position(red=FORTY_FOUR, blue=""), claim(RED, "Brest-Pamplona"), [Rule.TRAINS])
    assert refusal(game, claim(RED, "Paris-Dieppe")).waives == (Rule.TRAINS,)
    play(game, act.RemoveRoute(RED, "kharkov-moskva"))
    for name in ("Paris-Marseille", "Marseille-Roma", "Roma-Palermo"):
        game = play(game, claim(RED, name), [Rule.TRAINS])
    assert refusal(game, claim(RED, "Paris-Dieppe"), [Rule.TRAINS]).waives == ()


def test_recolouring_swaps_colours_and_keeps_the_pieces():
    game = play(position(red="Paris-Dieppe", blue="Roma-Palermo"), act.Recolor(RED, Color.BLUE))
    assert [(p.color, p.routes[0].name) for p in game.players] == [
        ("blue", "Dieppe–Paris"),
        ("red", "Palermo–Roma"),
    ]
