"""Random games in Play along, with undo, redo and corrections."""

import json
import random
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from companion.files.action_json import decode, encode
from companion.rules import actions as act
from companion.rules.breaches import breaches
from companion.rules.log import Log
from companion.rules.options import Options
from companion.rules.refusals import Refusal
from companion.rules.turns import is_last_round, out_of_trains, still_to_play, to_play
from companion.table.pieces import changed, owners_in, set_pieces
from companion.table.view import EVERYONE, view_of
from tests.games.positions import BOARD, random_piece
from tests.support.strategies import pieces


def draw_action(data, log):
    def one_of(choices):
        return data.draw(st.sampled_from(choices))

    game, kind = log.game, one_of(["piece"] * 34 + ["odd"] * 15 + ["newcomer"])
    if len(game.players) < 2 or kind == "newcomer":
        return act.AddPlayer(log.next_player_id, one_of(game.board.player_colors))
    player = to_play(game)
    if kind == "piece":
        return data.draw(pieces(game, player))
    other, number = one_of(game.players), one_of(list(log.moves))
    odd = [
        act.Correct(number, None),
        act.Correct(number, data.draw(pieces(game))),
        act.DrawCards(player.id),
        act.DeclineTunnel(other.id, "paris-zurich"),
        act.TurnOf(other.id),
        act.StartLastRound(other.id),
        act.FinalTurn(other.id, one_of([False, True])),
        act.MoveSeat(other.id, 0),
        act.Reopen() if game.turns.over else one_of([act.Reopen()] * 9 + [act.EndGame()]),
        act.Undo(log.in_effect[-1].number),
        act.Undo(one_of(log.in_effect).number),
        *(act.Redo(entry.number) for entry in log.undone[-2:]),
        *(act.GiveRoute(other.id, track.id, player.id) for track in other.routes[:1]),
        *one_of([[]] * 19 + [[act.RemovePlayer(other.id)]]),
    ]
    return one_of(odd)


def assert_invariants(game):
    routes = [track for player in game.players for track in player.routes]
    stations = [city for player in game.players for city in player.stations]
    assert len(routes) == len(set(routes))
    assert len(stations) == len(set(stations))
    assert len({player.color for player in game.players}) == len(game.players)
    if len(game.players) < 4:
        assert len({(track.a, track.b) for track in routes}) == len(routes)
    for player in game.players:
        assert sum(track.length for track in player.routes) <= game.trains
        assert len({(track.a, track.b) for track in player.routes}) == len(player.routes)
        assert len(player.stations) <= 3
        assert sum(ticket.long for ticket in player.tickets) <= 1
    assert list(breaches(game)) == []
    if is_last_round(game):
        assert game.trains_left(game.player(game.turns.trigger)) <= 2
        assert set(still_to_play(game)) <= {player.id for player in game.players}


@settings(max_examples=16)
@given(st.sampled_from([15, 25, 45]), st.data())
def test_invariants_hold_after_every_action_and_the_log_replays(trains, data):
    log = Log(Options(BOARD.id, play_along=True, trains=trains))
    for _ in range(200):
        try:
            log = log.record(draw_action(data, log), datetime.now(UTC), "host")
        except Refusal:
            continue
        assert_invariants(log.game)
        assert Log(log.options, log.entries).game == log.game
        if log.game.in_play:
            assert not any(player.tickets for player in view_of(log, EVERYONE).game.players)
    # A game without a correction does not count among the examples.
    assume(any(isinstance(entry.action, act.Correct) for entry in log.entries))
    stored = [
        e._replace(action=decode(json.loads(json.dumps(encode(e.action))), BOARD.id))
        for e in log.entries
    ]
    assert Log(log.options, tuple(stored)).game == log.game


def any_correction(rng, log):
    """What puts the record right, with the undo or the redo of one."""
    game = log.game
    one, other = rng.sample(game.players, 2)
    piece, number = random_piece(rng, game), rng.choice(list(log.moves))
    free = rng.choice(list(BOARD.tracks))
    fixes = [
        *(act.Correct(number, None), act.Correct(number, piece)),
        *(act.Claim(one.id, free, True), act.BuildStation(one.id, "wien", True)),
        set_pieces(game, changed(owners_in(game), {free: rng.choice([one.color, None])})),
        *(act.GiveRoute(one.id, track.id, other.id) for track in one.routes[-1:]),
        *(act.RemoveRoute(one.id, track.id) for track in one.routes[-1:]),
        *(act.GiveStation(one.id, city.id, other.id) for city in one.stations[-1:]),
        *(act.RemoveStation(one.id, city.id) for city in one.stations[-1:]),
        *(act.Undo(e.number) for e in log.in_effect[-1:] if not is_turn_or_seat(e)),
        *(act.Redo(e.number) for e in log.undone[-1:] if not is_turn_or_seat(e)),
    ]
    return rng.choice(fixes)


def is_turn_or_seat(entry):
    return act.is_turn(entry.action) or isinstance(entry.action, act.AddPlayer | act.TurnSetting)


@pytest.mark.parametrize("seed", range(12))
def test_no_correction_moves_the_turn(seed):
    rng, log = random.Random(seed), Log(Options(BOARD.id, play_along=True, trains=18))
    seats = enumerate(BOARD.player_colors[: rng.randint(2, 5)], start=1)
    for seat, color in seats:
        log = log.record(act.AddPlayer(seat, color), datetime.now(UTC), "host")
    corrected = 0
    while log.game.in_play and len(log.entries) < 150:
        before, correcting = log.game, rng.random() < 0.5
        move = random_piece(rng, before, to_play(before))
        if (low := out_of_trains(before)) and not is_last_round(before):
            move = act.StartLastRound(low[0])
        action = any_correction(rng, log) if correcting else move
        if isinstance(action, act.Correct) and action.entry <= len(before.players):
            continue
        with suppress(Refusal):
            log = log.record(action, datetime.now(UTC), "host")
            corrected += correcting
        if correcting:
            assert Log(log.options, log.entries).game.turns == before.turns
            assert to_play(log.game).id == to_play(before).id
    assert corrected > 3
