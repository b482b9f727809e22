"""A result in a link: what it carries, what it leaves out, and what damage does."""

import base64
import json
import random
import zlib
from dataclasses import replace
from datetime import UTC, datetime
from uuid import UUID

import pytest

from companion import read_game, score
from companion.files import result_link
from companion.files.export import read_export
from companion.files.json_text import GameFileError, parse
from companion.rules.details import Details
from companion.rules.devices import Devices
from companion.rules.pad import Line, Pad
from companion.scoring.pad import add_up
from tests.games import crowded
from tests.games.positions import CASES, cases, position
from tests.walks.flows import FOUR_PLAYERS

ID, MAY = str(UUID(int=7)), datetime(2019, 5, 4, 12, tzinfo=UTC)


def packed(game):
    return result_link.pack(ID, MAY, replace(game, is_final=True, revealed=True))


def opened(text):
    return read_export(parse(result_link.unpack(text)))


def figures(game):
    return [(s.name, s.color, s.total, s.rank) for s in score(game).players]


@pytest.mark.parametrize("name", ["games", "europa-1912", "usa", "nordic", "switzerland"])
def test_a_result_arrives_as_it_was_sent(name):
    games = [read_game(json.dumps(case["game"])) for case in cases(name)[:8]]
    for game in (*games, crowded.crowded_game()):
        export = opened(packed(game))
        assert (export.id, export.date, export.log.game.is_final) == (ID, MAY, True)
        assert figures(export.log.game) == figures(game)


def test_so_does_a_pad_with_its_tie_break():
    written = {(1, Line.TOTAL): 90, (2, Line.TOTAL): 90}
    written |= {(1, Line.TIE_COMPLETED): 3, (2, Line.TIE_COMPLETED): 4}
    game = opened(packed(replace(position(red="", blue=""), pad=Pad(True, written)))).log.game
    assert [(s.total, s.rank) for s in add_up(game).players] == [(90, 2), (90, 1)]


def test_a_link_of_format_1_keeps_opening():
    game = opened((CASES / "result-link-1.txt").read_text("ascii").strip()).log.game
    assert [s.total for s in score(game).players] == [115, 139, 112, 122]


def test_it_holds_no_secret_ticket_key_or_note():
    with pytest.raises(ValueError, match="secret"):
        result_link.pack(ID, MAY, FOUR_PLAYERS)
    private = {"details": Details(MAY, "Attic", "Sulked"), "devices": Devices("Digest", 1)}
    content = result_link.unpack(packed(replace(FOUR_PLAYERS, **private)))
    assert [word for word in (b"Attic", b"Sulked", b"Digest") if word in content] == []


def test_a_cut_or_changed_link_is_named_as_damaged():
    text, rng = packed(FOUR_PLAYERS), random.Random(0)
    bomb = "1-" + base64.urlsafe_b64encode(zlib.compress(bytes(10**6))).decode()
    places = rng.sample(range(2, len(text) - 2), 200)
    changed = (text[:n] + "AB"[text[n] == "A"] + text[n + 1 :] for n in places)
    for bad in ("", "1-", "x", "1-é", bomb, text * 3, *changed, *(text[:n] for n in places)):
        with pytest.raises(GameFileError, match="damaged or cut short"):
            result_link.unpack(bad)
    with pytest.raises(GameFileError, match="newer version"):
        result_link.unpack("2" + text[1:])
