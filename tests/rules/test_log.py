import json
from contextlib import suppress
from datetime import UTC, datetime
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.board import Color
from companion.files import action_json
from companion.rules import actions as act
from companion.rules.log import Log
from companion.rules.options import Options
from companion.rules.refusals import Refusal
from tests.games.positions import BOARD
from tests.support.refusals import refused
from tests.support.strategies import pieces

NOW = datetime(2026, 1, 1, tzinfo=UTC)


def log_of(*actions):
    log = Log(Options(BOARD.id))
    for action in (act.AddPlayer(1, Color.RED), act.AddPlayer(2, Color.BLUE), *actions):
        log = log.record(action, NOW, "host")
    return log


@settings(max_examples=20)
@given(st.data())
def test_undo_and_redo_walk_through_the_positions_that_were(data):
    log = log_of()
    past, future = [log.game], []
    for _ in range(120):
        step = data.draw(st.sampled_from(["move", "move", "move", "undo", "redo"]))
        if step == "undo" and len(past) > 1:
            log = log.record(act.Undo(log.in_effect[-1].number), NOW, "host")
            future.append(past.pop())
        elif step == "redo" and future:
            log = log.record(act.Redo(log.undone[-1].number), NOW, "host")
            past.append(future.pop())
        else:
            with suppress(Refusal):
                log = log.record(data.draw(pieces(log.game)), NOW, "host")
                past, future = [*past, log.game], []
        assert log.game == past[-1]
        assert bool(log.undone) == bool(future)


def test_a_stale_undo_is_refused():
    with refused("has changed"):
        log_of(act.Claim(1, "brest-paris"), act.Undo(3), act.Undo(3))


def test_undo_passes_over_the_reveal():
    log = log_of(act.Claim(1, "brest-paris"), act.Finish(), act.Undo(3))
    assert log.game.revealed
    assert not log.game.owners


def test_a_player_id_is_never_used_again():
    assert log_of(act.RemovePlayer(2)).next_player_id == 3


def test_every_action_has_a_stored_name():
    assert set(action_json.TYPES.values()) == set(get_args(act.Action))


def test_an_action_survives_json():
    action = act.AddPlayer(1, Color.RED, "Röd")
    stored = json.dumps(action_json.encode(action))
    assert json.loads(stored) == {"type": "add-player", "player": 1, "color": "red", "name": "Röd"}
    assert action_json.decode(json.loads(stored), BOARD.id) == action
    assert action_json.decode(json.loads(stored), BOARD.id).color is Color.RED
