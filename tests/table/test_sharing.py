import asyncio

import pytest

from companion.board import Color
from companion.history.library import Library
from companion.rules import actions as act
from companion.rules import refusals
from companion.rules.options import Options
from companion.rules.refusals import Refusal
from companion.rules.turns import still_to_play
from companion.table import permissions, presence
from companion.table.attempt import TunnelAttempt
from companion.table.finale import Stage
from companion.table.store import GameKind
from companion.table.view import Viewer
from companion.ui.screens.results.step import STEP, FinaleStep
from companion.ui.shell.bookmarks import SCREEN
from companion.ui.shell.screen_id import ScreenId
from companion.wording.events import byline, narrate
from tests.games.positions import BOARD, position
from tests.games.tables import sit
from tests.support.pages import client_of
from tests.support.refusals import reason, refused

pytestmark = pytest.mark.anyio

RED, BLUE, GREEN = 1, 2, 3
HOST, ON_BLUE, ON_GREEN = Viewer("host", RED), Viewer("b", BLUE), Viewer("g", GREEN)


@pytest.fixture(params=[GameKind.PLAY_ALONG, GameKind.FINISHED])
async def table(library, request):
    table = await library.start(request.param, BOARD)
    await table.act(act.AddPlayer(RED, Color.RED))
    await table.act(act.Share("starter", 1))
    await table.join("b", Color.BLUE)
    await table.join("g", Color.GREEN)
    await table.join("tv", None)
    return table


async def test_tickets_reach_their_own_device_alone_until_the_reveal(table):
    heard = []
    table.listeners.add(heard.append)
    await table.act(act.HoldTicket(BLUE, "paris-wien"), viewer=ON_BLUE)
    await table.act(act.EndGame())
    assert "paris-wien" in repr(table.view(ON_BLUE))
    prying = [Viewer(author, BLUE) for author in ("host", "g", "tv", "stranger")]
    seen = [heard, table.log_lines(), *map(table.view, prying)]
    assert "wien" not in repr(seen).lower()

    # Neither a refusal nor its absence may depend on what Blue holds.
    for ticket in ("paris-wien", "london-wien"):
        assert table.would_refuse(act.HoldTicket(GREEN, ticket), ON_GREEN) is None
        for move in (act.HoldTicket(BLUE, ticket), act.DropTicket(BLUE, ticket)):
            assert (
                reason(table.would_refuse(move, HOST)) == "Those tickets belong to another device."
            )

    await table.act(act.Reveal(), viewer=ON_GREEN)
    assert "paris-wien" in repr(table.view(Viewer("tv")))


async def test_a_race_has_one_winner_and_the_other_is_told_who(table):
    claims = [table.act(act.Claim(v.player, "brest-paris"), viewer=v) for v in (ON_GREEN, ON_BLUE)]
    _, lost = await asyncio.gather(*claims, return_exceptions=True)
    assert reason(lost) == "Brest–Paris is taken: Green has that track."
    assert byline(table.log_lines()[-1].by) == "by Green"


async def test_a_guest_cannot_use_up_another_players_final_turn(library):
    table = await library.start_like(GameKind.PLAY_ALONG, position(red="", blue="", green=""))
    await table.act(act.SetOptions(Options(BOARD.id, trains=5)))
    await table.act(act.Share("starter", 1))
    await table.join("g", Color.GREEN)
    for color, device in list(table.presence.requests.items()):
        await table.answer_request(color, device, True, HOST)
    await table.act(act.Claim(RED, "brest-paris"))
    for action in (act.DrawCards(BLUE), act.BuildStation(RED, "wien"), act.FinalTurn(BLUE, False)):
        assert (
            reason(table.would_refuse(action, ON_GREEN)) == "That is another player’s final turn."
        )
    await table.act(act.DrawCards(GREEN), viewer=ON_GREEN)
    assert still_to_play(table.view().game) == (BLUE, RED)


async def test_undo_takes_back_ones_own_last_action(table):
    blue = Viewer("b")
    await table.act(act.Claim(BLUE, "brest-paris"), viewer=blue)
    await table.act(act.Claim(GREEN, "palermo-roma"), viewer=ON_GREEN)
    assert "another device" in reason(table.would_refuse(table.view(Viewer("g")).undo, blue))
    assert (
        narrate(await table.act(table.view(blue).undo, viewer=blue))
        == "Undone: Blue claims Brest–Paris"
    )
    assert [track.id for track in table.view().game.owners] == ["palermo-roma"]
    assert table.view(blue).undo is None  # and never the joining itself


@pytest.mark.parametrize(
    ("author", "action"),
    [
        ("tv", act.HoldTicket(RED, "paris-wien")),
        ("tv", act.Correct(1, None)),
        ("tv", act.Reveal()),
        ("stranger", act.Claim(RED, "brest-paris")),
        ("stranger", act.Finish()),
        ("b", act.RemovePlayer(GREEN)),
        ("b", act.Rename(GREEN, "x")),
        ("b", act.Sit(GREEN, "b")),
        ("b", act.Share("b", 2)),
        ("b", act.Correct(1, None)),
        ("host", act.Sit(BLUE, "starter")),
        ("host", act.Correct(4, None)),
        ("host", act.Undo(2)),
        ("host", act.Undo(999)),
    ],
)
async def test_what_a_device_may_not_do(table, author, action):
    with pytest.raises(Refusal):
        await table.act(action, viewer=Viewer(author))


async def test_a_seat_moves_only_when_the_starting_device_agrees(table, store):
    await table.act(act.HoldTicket(BLUE, "paris-wien"), viewer=ON_BLUE)
    await table.join("spare", Color.BLUE)
    await table.answer_request(Color.BLUE, "spare", grant=True, viewer=ON_GREEN)
    assert "paris-wien" not in repr(table.view(Viewer("spare", BLUE)))
    await table.answer_request(Color.BLUE, "spare", grant=True, viewer=HOST)

    reopened = await Library(store).open(table.id)
    assert "paris-wien" in repr(reopened.view(Viewer("spare", BLUE)))
    assert "paris-wien" not in repr(reopened.view(ON_BLUE))


async def test_a_player_whose_tickets_are_on_the_starting_device_is_not_free(table):
    await table.act(act.HoldTicket(RED, "paris-wien"), viewer=HOST)
    await table.join("spare", Color.RED)
    assert table.presence.requests == {Color.RED: "spare"}
    assert not table.view().game.devices.admits("spare")


@pytest.mark.parametrize("finished", [False, True])
async def test_once_play_has_begun_a_newcomer_is_let_in_by_the_starting_device(table, finished):
    for move in [
        act.Claim(RED, "brest-paris"),
        *[act.EndGame(), act.Reveal(), act.Finish()] * finished,
    ]:
        await table.act(move)
    await table.join("late", Color.BLACK)
    await table.answer_request(Color.BLACK, "late", grant=False, viewer=HOST)
    game = table.view().game
    assert (len(game.players), game.is_final, table.presence.refused) == (3, finished, {"late"})

    await table.join("late", Color.BLACK)
    await table.answer_request(Color.BLACK, "late", grant=True, viewer=HOST)
    game = table.view().game
    assert (game.devices.seat_of("late"), game.is_final, table.presence.refused) == (
        4,
        finished,
        set(),
    )


async def test_a_display_records_the_board_while_in_play_and_can_take_a_seat(table):
    refusal = table.would_refuse(act.Claim(RED, "brest-paris"), Viewer("tv"))
    assert (refusal is None) == table.view().game.in_play
    await table.join("tv", Color.BLACK)
    devices = table.view().game.devices
    assert (devices.seat_of("tv"), devices.displays) == (4, ())


@pytest.mark.parametrize("ending", ["a turn", "the page goes", "silence"])
async def test_nobody_watches_an_abandoned_tunnel_for_good(table, ending, monkeypatch):
    attempt = TunnelAttempt.at(BOARD.tracks["paris-zurich"], BLUE)
    table.show_tunnel("b", attempt)
    assert table.presence.attempt == attempt
    if ending == "a turn":
        await table.act(act.Claim(GREEN, "brest-paris"), viewer=ON_GREEN)
    elif ending == "the page goes":
        table.show_tunnel("b", None)
    else:
        monkeypatch.setattr(presence, "TUNNEL_SECONDS", 0)
        table.show_tunnel("b", attempt)
    assert table.presence.attempt is None


async def test_each_device_has_its_own_place_but_all_share_the_reveal(table, store):
    await SCREEN.save(client_of(table, "b"), ScreenId.TICKETS)
    await STEP.save(client_of(table, "b"), FinaleStep(Stage.STATIONS))
    await STEP.save(client_of(table, "stranger"), FinaleStep(Stage.WINNER))
    reopened = await Library(store).open(table.id)
    pages = [client_of(reopened, device) for device in ("starter", "b", "g")]
    assert [SCREEN.of(page) for page in pages] == [None, "tickets", None]
    assert {STEP.of(page).stage for page in pages} == {Stage.STATIONS}


async def test_the_limits_on_displays_and_entries(table, monkeypatch):
    await table.join("tv2", None)
    await table.join("tv3", None)
    with refused("3 shared displays at most"):
        await table.join("tv4", None)
    monkeypatch.setattr(permissions, "MAX_ENTRIES", 5)
    assert "5 entries at most" in reason(table.would_refuse(act.DrawCards(RED)))


async def test_stale_forbidden_full_and_deleted_are_different_errors(table, library, monkeypatch):
    found = [
        table.would_refuse(act.RemoveRoute(RED, "brest-paris")),
        table.would_refuse(act.RemovePlayer(GREEN), ON_BLUE),
    ]
    monkeypatch.setattr(permissions, "MAX_ENTRIES", 5)
    found.append(table.would_refuse(act.DrawCards(RED)))
    await library.set_deleted(table.id, True)
    found.append(table.would_refuse(act.DrawCards(RED)))
    kinds = [refusals.Stale, refusals.Forbidden, refusals.Full, refusals.Deleted]
    assert [[kind for kind in kinds if isinstance(f, kind)] for f in found] == [[k] for k in kinds]


async def test_a_damaged_bookmark_reads_as_none_at_all(table):
    await table.set_bookmark("host", SCREEN.name, '"nowhere"', shared=False)
    assert SCREEN.of(client_of(table, "starter")) is None


async def test_a_reveal_is_never_undone_unseen(table):
    for move in (act.Claim(RED, "brest-paris"), act.EndGame(), act.Reveal()):
        await table.act(move, viewer=ON_BLUE)
    ending = len(table._log.entries) - 1
    assert table.would_refuse(act.Undo(ending), ON_BLUE)
    assert any(isinstance(line.event.action, act.Reveal) for line in table.log_lines())
    if not table.would_refuse(act.Reopen(), ON_BLUE):
        await table.act(act.Reopen(), viewer=ON_BLUE)
    assert table.view().game.revealed or table.view(ON_GREEN).uncovered_before


async def test_a_seat_that_exists_is_asked_for_and_can_be_given_back(table):
    await table.act(act.AddPlayer(4, Color.BLACK))
    await table.join("new", Color.BLACK)
    assert table.view().game.devices.seat_holder(4) == "host"
    for color, seat, holder in ((Color.BLACK, 4, "host"), (Color.BLUE, BLUE, "b")):
        await sit(table, "new", color)
        assert table.view().game.devices.seat_holder(seat) == "new"
        await table.give_seat_back("new")
        assert table.view().game.devices.seat_holder(seat) == holder
