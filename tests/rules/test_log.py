import json
import random
from contextlib import suppress
from datetime import UTC, datetime
from typing import get_args

import pytest

from companion.rules import actions as act
from companion.rules import codec
from companion.rules.game import Color
from companion.rules.log import Log
from companion.rules.options import Options
from companion.rules.rule import Refusal
from tests.support.positions import random_piece

NOW = datetime(2026, 1, 1, tzinfo=UTC)


def log_of(*actions):
    log = Log(Options())
    for action in (act.AddPlayer(1, Color.RED), act.AddPlayer(2, Color.BLUE), *actions):
        log = log.record(action, NOW, "host")
    return log


@pytest.mark.parametrize("seed", range(20))
def test_undo_and_redo_walk_through_the_positions_that_were(seed):
    rng = random.Random(seed)
    log = log_of()
    past, future = [log.game], []
    for _ in range(120):
        roll = rng.random()
        if roll < 0.25 and len(past) > 1:
            log = log.record(act.Undo(log.standing[-1].number), NOW, "host")
            future.append(past.pop())
        elif roll < 0.4 and future:
            log = log.record(act.Redo(log.undone[-1].number), NOW, "host")
            past.append(future.pop())
        else:
            with suppress(Refusal):
                log = log.record(random_piece(rng, log.game), NOW, "host")
                past, future = [*past, log.game], []
        assert log.game == past[-1]
        assert bool(log.undone) == bool(future)


def test_a_stale_undo_is_refused():
    with pytest.raises(Refusal, match="has changed"):
        log_of(act.Claim(1, "brest-paris"), act.Undo(3), act.Undo(3))


def test_undo_passes_over_the_reveal():
    log = log_of(act.Claim(1, "brest-paris"), act.Reveal(), act.Undo(3))
    assert log.game.revealed
    assert not log.game.owners


def test_a_player_id_is_never_used_again():
    assert log_of(act.RemovePlayer(2)).next_player_id == 3


def test_every_action_has_a_stored_name():
    assert set(codec._TYPES.values()) == set(get_args(act.Action))


def test_an_action_survives_json():
    action = act.AddPlayer(1, Color.RED, "Röd")
    stored = json.dumps(codec.encode(action))
    assert json.loads(stored) == {"type": "add-player", "player": 1, "color": "red", "name": "Röd"}
    assert codec.decode(json.loads(stored)) == action
    assert codec.decode(json.loads(stored)).color is Color.RED
