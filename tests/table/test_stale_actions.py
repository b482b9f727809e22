"""An action says which page sent it, and how long the log was on that page."""

import pytest

from companion.rules import actions as act
from companion.rules.refusals import Stale
from companion.table.store import GameKind
from companion.table.table import Sender
from tests.games.positions import position

pytestmark = pytest.mark.anyio

RED, BLUE = 1, 2
PHONE, TABLET = Sender(object(), 2), Sender(object(), 2)


@pytest.fixture
async def table(library):
    return await library.start_like(GameKind.PLAY_ALONG, position(red="", blue=""))


@pytest.mark.parametrize(
    "action",
    [act.DrawCards(RED), act.Claim(RED, "brest-paris"), act.RemovePlayer(BLUE), act.Undo(2)],
)
async def test_an_action_sent_twice_from_one_frame_counts_once(table, action):
    events = [await table.act(action, sender=PHONE) for _ in range(2)]
    assert (table.view().length, events[0]) == (3, events[1])


async def test_the_same_action_from_a_later_frame_counts_again(table):
    for seen in (2, 3):
        await table.act(act.DrawCards(RED), sender=PHONE._replace(seen=seen))
    assert table.view().length == 4


async def test_quick_taps_from_one_frame_all_count(table):
    for action in (act.Rename(RED, "a"), act.Rename(RED, "b"), act.Rename(RED, "a"), act.EndGame()):
        await table.act(action, sender=PHONE)
    assert table.view().length == 6


@pytest.mark.parametrize("action", [act.DrawCards(RED), act.EndGame(), act.SetPieces((), (), ())])
async def test_what_took_the_old_position_for_granted_is_refused(table, action):
    await table.act(act.Claim(RED, "brest-paris"), sender=TABLET)
    with pytest.raises(Stale):
        await table.act(action, sender=PHONE)
    await table.act(action, sender=PHONE._replace(seen=3))


async def test_two_devices_enter_pieces_at_the_same_moment(table):
    await table.act(act.Claim(RED, "brest-paris"), sender=TABLET)
    await table.act(act.Claim(BLUE, "palermo-roma"), sender=PHONE)
    assert len(table.view().game.owners) == 2
