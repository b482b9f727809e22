"""When a game counts, and what a finished one, a full log and a lost device still allow."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from companion.board import Color
from companion.rules import actions as act
from companion.rules import refusals
from companion.rules.log import MAX_ENTRIES, Entry, Log
from companion.rules.pad import Line, Pad
from companion.table.store import GameKind
from companion.table.table import Sender
from companion.table.view import Viewer
from tests.games.positions import BOARD, position
from tests.games.tables import finished, sit
from tests.support.stores import backup_file, fresh_library, imported

pytestmark = pytest.mark.anyio


async def test_a_game_with_nothing_on_the_board_cannot_be_finished(library):
    table = await library.start_like(GameKind.FINISHED, position(red="", blue=""))
    with pytest.raises(refusals.NothingToFinish):
        await table.act(act.Finish())


async def test_a_finished_game_is_corrected_directly_and_goes_on_counting(library):
    async def winners():
        return [seat.name for g in await library.history.finished() for seat in g.summary.winners]

    table = await finished(library, ("Fox", "red", "brest-paris"), ("Owl", "blue", "dieppe-paris"))
    sender = Sender(object(), table.view().length)
    for _tap in range(2):
        await table.act(act.Claim(2, "palermo-smyrna"), sender=sender)
    assert await winners() == ["Owl"]
    await table.act(table.view().undo)
    assert await winners() == ["Fox"]
    await table.act(act.RemovePlayer(2))
    assert await winners() == []
    await table.act(table.view().undo)
    length = table.view().length
    await table.act(act.Finish())
    assert (await winners(), table.view().length) == (["Fox"], length)


async def test_a_correction_that_ties_a_pad_waits_for_the_tie_break(library):
    game = replace(position(red="", blue=""), pad=Pad(totals_only=True))
    table = await library.start_like(GameKind.SCORE_PAD, game)
    totals = (act.WriteFigure(player, Line.TOTAL, n) for player, n in ((1, 90), (2, 80), (2, 90)))
    for move in (next(totals), next(totals), act.Finish(), next(totals)):
        await table.act(move)
    assert not table.view().game.is_final
    for player, tickets in ((1, 3), (2, 4)):
        await table.act(act.WriteFigure(player, Line.TIE_COMPLETED, tickets))
    assert [seat.color for seat in (await library.history.latest()).summary.winners] == ["blue"]


async def test_a_display_can_save_a_result_only_after_the_reveal(library):
    table = await library.start_like(GameKind.FINISHED, position(red="", blue=""))
    for move in (act.Claim(1, "brest-paris"), act.Share("laptop", 1)):
        await table.act(move)
    await table.join("tablet", None)
    assert table.would_refuse(act.Finish(), Viewer("tablet"))
    await table.act(act.Reveal())
    await table.act(act.Finish(), viewer=Viewer("tablet"))
    assert table.view().game.is_final


async def test_examples_and_old_games_that_are_looked_at_do_not_take_over(library):
    old, new = [
        await library.start_like(GameKind.FINISHED, position(red="", blue="")) for _ in "12"
    ]
    await old.set_bookmark("host", "recording", "{}", shared=False)
    await library.start_example(BOARD)
    assert (await library.history.latest()).id == new.id
    assert len(await library.history.games(9)) == 2


async def test_a_full_log_can_still_be_joined_ended_scored_and_backed_up(library, store):
    table = await library.start_like(GameKind.PLAY_ALONG, position(red="", blue=""))
    for move in (act.Claim(1, "brest-paris"), act.Share("laptop", 1)):
        await table.act(move)
    numbers = range(len(table._log.entries) + 1, MAX_ENTRIES + 1)
    more = [Entry(n, datetime.now(UTC), "host", act.DrawCards(1 + n % 2)) for n in numbers]
    await store.append(table.id, more, Log(table._log.options, (*table._log.entries, *more)).game)
    await table.reload()
    with pytest.raises(refusals.LogFull):
        await table.act(act.Claim(2, "dieppe-paris"))
    assert [line.number for line in table.log_lines(before=4000, most=2)] == [3998, 3999]

    await sit(table, "phone", Color.BLUE)
    await table.act(act.HoldTicket(2, "paris-wien"), viewer=Viewer("phone", 2))
    ending = act.HoldTicket(1, "paris-wien"), act.EndGame(), act.Reveal()
    for move in (*ending, act.DropTicket(1, "paris-wien"), act.Finish()):
        await table.act(move)
    with fresh_library() as elsewhere:
        assert await imported(elsewhere, await backup_file(library)) == (1, 0)
        assert [s.total for s in (await elsewhere.history.latest()).summary.seats] == [26, 4]


async def test_taking_over_brings_the_old_devices_tickets_and_no_others(library):
    table = await library.start_like(GameKind.PLAY_ALONG, position(red="", blue=""))
    await table.act(act.Share("old", 1))
    await sit(table, "guest", Color.BLUE)
    await table.act(act.HoldTicket(1, "berlin-roma"))
    await table.act(act.HoldTicket(2, "paris-wien"), viewer=Viewer("guest", 2))
    await table.take_over("new")

    def sees(device, player):
        game = table.view(Viewer(table.author(device), player)).game
        return [ticket.id for ticket in game.player(player).tickets]

    assert [sees("new", 1), sees("new", 2), sees("old", 1)] == [["berlin-roma"], [], []]
    assert sees("guest", 2) == ["paris-wien"]
