from datetime import UTC, datetime

import pytest

from companion.board import Color
from companion.files.export import moves_to
from companion.rules import actions as act
from companion.rules.log import Log
from companion.rules.options import Options, Strength
from companion.rules.referee import play
from companion.rules.refusals import Stale
from companion.rules.turns import (
    is_last_round,
    last_round_is_due,
    rival_passed_over,
    still_to_play,
    to_play,
)
from tests.games.positions import playing, position

RED, BLUE, GREEN = 1, 2, 3
FORTY = "Stockholm-Petrograd-Moskva-Kharkov-Kyiv-Budapest-Bucuresti-Sevastopol, Palermo-Smyrna"
OTHER_FORTY = (
    "Edinburgh-London, Brest-Pamplona-Barcelona-Marseille-Roma-Palermo, "
    "Berlin-Danzig, Warszawa-Wien, Riga-Wilno-Petrograd, Rostov-Sochi"
)
TO_TWO = act.Claim(BLUE, "brest-paris")
BLUE_CAUGHT_UP = act.Claim(BLUE, "brest-paris", out_of_turn=True)
GREEN_CAUGHT_UP = act.Claim(GREEN, "berlin-wien", out_of_turn=True)
SET_UP = [
    act.Claim(move.player, move.track, out_of_turn=True) if isinstance(move, act.Claim) else move
    for move in moves_to(position(red="", blue=FORTY, green=OTHER_FORTY))
]
FIRST = len(SET_UP) + 1  # the number of a test's first entry


def after(*actions):
    log = Log(Options("europe", play_along=True))
    for action in (*SET_UP, *actions):
        log = log.record(action, datetime.now(UTC), "host")
    return Log(log.options, log.entries).game


def test_play_goes_clockwise_from_whoever_starts_and_accepts_anyone():
    assert to_play(after()).id == RED
    assert to_play(after(act.StartWith(GREEN))).id == GREEN
    assert to_play(after(act.DrawCards(GREEN))).id == RED
    assert to_play(after(act.BuildStation(BLUE, "wien"))).id == GREEN
    assert to_play(after(act.MoveSeat(GREEN, 1), act.DrawTickets(RED))).id == GREEN
    assert to_play(after(act.TurnOf(GREEN))).id == GREEN


def test_a_declined_tunnel_ends_the_turn_and_leaves_the_route_open():
    game = after(act.DeclineTunnel(RED, "paris-zurich"))
    assert to_play(game).id == BLUE
    assert game.is_open_to(game.player(RED), game.board.tracks["paris-zurich"])


def test_a_player_who_leaves_on_their_turn_passes_it_on():
    joined = act.AddPlayer(4, Color.BLACK), act.TurnOf(GREEN)
    assert to_play(after(*joined, act.RemovePlayer(GREEN))).id == 4


def test_three_trains_left_is_not_the_last_round():
    assert not is_last_round(after(act.Claim(BLUE, "brest-dieppe")))


def test_whoever_sets_off_the_last_round_plays_last():
    assert still_to_play(after(TO_TWO)) == (GREEN, RED, BLUE)
    final_turns = act.DrawCards(GREEN), act.DrawCards(RED), act.DrawCards(BLUE)
    assert still_to_play(after(TO_TWO, *final_turns[:2])) == (BLUE,)
    all_played = after(TO_TWO, *final_turns)
    assert (still_to_play(all_played), all_played.keeps_secrets) == ((), True)


def test_a_second_player_down_to_two_does_not_extend_the_game():
    assert still_to_play(after(TO_TWO, act.Claim(GREEN, "berlin-wien"))) == (RED, BLUE)


def test_a_final_turn_uses_up_nobody_elses():
    assert still_to_play(after(TO_TWO, act.DrawCards(RED))) == (GREEN, BLUE)
    assert still_to_play(after(TO_TWO, act.DrawCards(BLUE))) == (GREEN, RED)
    assert still_to_play(after(TO_TWO, act.TurnOf(BLUE))) == (GREEN, RED, BLUE)


def test_a_tap_corrects_the_list_and_never_ends_the_game():
    struck_off = [act.FinalTurn(player, False) for player in (GREEN, RED, BLUE)]
    game = after(TO_TWO, struck_off[0])
    assert (still_to_play(game), to_play(game).id) == ((RED, BLUE), RED)
    assert after(TO_TWO, *struck_off).in_play
    assert still_to_play(after(TO_TWO, *struck_off, act.FinalTurn(RED, True))) == (RED,)
    with pytest.raises(Stale):
        after(struck_off[0])


@pytest.mark.parametrize(
    "correction",
    [
        act.RemoveRoute(BLUE, "brest-paris"),
        act.GiveRoute(BLUE, "brest-paris", RED),
        act.Correct(FIRST, None),
        act.Correct(FIRST, act.Claim(RED, "brest-paris")),
    ],
)
def test_removing_its_cause_calls_off_the_last_round_and_leaves_the_turn(correction):
    game = after(TO_TWO, correction)
    assert (is_last_round(game), to_play(game).id) == (False, GREEN)


def test_a_route_put_right_in_two_steps_keeps_the_last_round_as_it_stood():
    right = act.RemoveRoute(BLUE, "brest-paris"), act.Claim(BLUE, "berlin-wien", out_of_turn=True)
    assert still_to_play(after(TO_TWO, act.DrawCards(GREEN), *right)) == (RED, BLUE)


def test_undo_gives_a_turn_back_unless_a_later_one_stands():
    turns = act.DrawCards(RED), act.DrawCards(BLUE)
    assert to_play(after(*turns, act.Undo(FIRST + 1))).id == BLUE
    assert to_play(after(*turns, act.Undo(FIRST))).id == GREEN
    assert not is_last_round(after(TO_TWO, act.Undo(FIRST)))
    with pytest.raises(Stale):
        after(act.FollowTurns(True), act.DrawCards(RED), act.Undo(FIRST))


@pytest.mark.parametrize(
    "caught_up", [(BLUE_CAUGHT_UP, GREEN_CAUGHT_UP), (GREEN_CAUGHT_UP, BLUE_CAUGHT_UP)]
)
def test_the_order_of_catching_up_does_not_say_who_was_first(caught_up):
    for game in (after(*caught_up), after(*caught_up, act.DrawCards(RED))):
        assert last_round_is_due(game)
    assert still_to_play(after(*caught_up, act.StartLastRound(GREEN))) == (RED, BLUE, GREEN)
    with pytest.raises(Stale):
        after(*caught_up, act.StartLastRound(RED))


def test_a_game_can_be_ended_early_and_reopened():
    assert not after(act.EndGame()).in_play
    assert after(act.EndGame(), act.Finish(), act.Reopen()) == after()
    all_played = map(act.DrawCards, (GREEN, RED, BLUE))
    assert still_to_play(after(TO_TWO, *all_played, act.Reopen())) == (GREEN, RED, BLUE)


def test_a_turn_passes_over_the_rival_only_if_it_sits_between():
    game = playing(red="", blue="", black="")
    game = play(game, act.SetOptions(game.options.with_rivals({Color.BLACK: Strength.BEST})))

    def passed_over(turn, mover):
        rival = rival_passed_over(play(game, act.TurnOf(turn)), mover)
        return rival and rival.color

    assert [passed_over(1, 1), passed_over(1, 2), passed_over(2, 2)] == [None] * 3
    assert [passed_over(2, 1), passed_over(3, 1), passed_over(3, 2)] == [Color.BLACK] * 3
