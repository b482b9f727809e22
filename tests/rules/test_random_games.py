"""Random games in Play along, with undo, redo and corrections."""

import json
import random
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from companion.rules import actions as act
from companion.rules.breaches import breaches
from companion.rules.codec import decode, encode
from companion.rules.game import Color
from companion.rules.log import Log
from companion.rules.options import Options
from companion.rules.rule import Refusal
from companion.rules.turns import expected
from companion.table.view import EVERYONE, view_of
from tests.support.positions import random_piece


def random_action(rng, log):
    game = log.game
    if len(game.players) < 2 or rng.random() < 0.02:
        return act.AddPlayer(log.next_player_id, rng.choice(list(Color)))
    player, other = expected(game), rng.choice(game.players)
    number = rng.choice(list(log.moves))
    odd = [
        act.DrawCards(player.id),
        act.DeclineTunnel(other.id, "paris-zurich"),
        act.CatchUp(rng.random() < 0.3),
        act.MoveSeat(other.id, 0),
        act.Reopen() if game.turns.over or rng.random() < 0.9 else act.EndGame(),
        act.Undo(log.standing[-1].number),
        act.Undo(rng.choice(log.standing).number),
        act.Correct(number, None),
        act.Correct(number, random_piece(rng, game)),
        *(act.Redo(entry.number) for entry in log.undone[-2:]),
        *(act.GiveRoute(other.id, track.id, player.id) for track in other.routes[:1]),
        *([act.RemovePlayer(other.id)] if rng.random() < 0.05 else []),
    ]
    return rng.choice(odd) if rng.random() < 0.3 else random_piece(rng, game, player)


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
    if game.in_play and not game.turns.catching_up:
        assert bool(game.turns.waiting) == any(game.trains_left(p) <= 2 for p in game.players)
        if game.turns.waiting:
            assert game.trains_left(game.player(game.turns.trigger)) <= 2
            assert game.turns.waiting[-1] == game.turns.trigger


@pytest.mark.parametrize("seed", range(16))
def test_invariants_hold_after_every_action_and_the_log_replays(seed):
    rng = random.Random(seed)
    log = Log(Options(play_along=True, trains=rng.choice([15, 25, 45])))
    for _ in range(200):
        try:
            log = log.record(random_action(rng, log), datetime.now(UTC), "host")
        except Refusal:
            continue
        assert_invariants(log.game)
        assert Log(log.options, log.entries).game == log.game
        if log.game.in_play:
            assert not any(player.tickets for player in view_of(log, EVERYONE).game.players)
    assert any(isinstance(entry.action, act.Correct) for entry in log.entries)
    stored = [
        replace(e, action=decode(json.loads(json.dumps(encode(e.action))))) for e in log.entries
    ]
    assert Log(log.options, tuple(stored)).game == log.game
