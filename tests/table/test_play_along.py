import pytest

from companion.board import Color
from companion.rules import actions as act
from companion.rules.refusals import WrongKindOfMove
from companion.rules.rule import Rule
from companion.table.store import GameKind
from companion.table.view import Viewer
from companion.wording.events import narrate
from tests.games.positions import BOARD
from tests.support.refusals import refused

pytestmark = pytest.mark.anyio

RED, BLUE = 1, 2


@pytest.fixture
async def table(library):
    table = await library.start(GameKind.PLAY_ALONG, BOARD)
    await table.act(act.AddPlayer(RED, Color.RED))
    await table.act(act.AddPlayer(BLUE, Color.BLUE))
    return table


async def test_a_correction_keeps_what_followed_and_can_be_undone(table):
    await table.act(act.Claim(RED, "brest-paris"))
    await table.act(act.Claim(BLUE, "palermo-roma"))
    await table.act(act.Correct(3, act.Claim(RED, "dieppe-paris")))
    assert [(narrate(line.event), line.corrected) for line in table.log_lines()[2:]] == [
        ("Red claims Dieppe–Paris", True),
        ("Blue claims Palermo–Roma", False),
    ]
    assert narrate(await table.act(act.Correct(3, None))) == "Removed: Red claims Dieppe–Paris"
    await table.act(table.view().undo)
    await table.act(table.view().undo)
    assert [track.id for track in table.view().game.owners] == ["brest-paris", "palermo-roma"]


async def test_a_correction_that_breaks_a_later_entry_says_which(table):
    await table.act(act.Claim(RED, "brest-paris"))
    await table.act(act.Claim(BLUE, "dieppe-london-east"))
    correction = act.Correct(3, act.Claim(RED, "dieppe-london-west"))
    with refused("later entry, number 4: “Blue claims Dieppe–London”") as caught:
        await table.act(correction)
    await table.act(correction, caught.value.waives)
    assert len(table.view().game.owners) == 2


async def test_a_correction_never_turns_a_ticket_into_a_route_or_back(table):
    claim, hold = act.Claim(RED, "brest-paris"), act.HoldTicket(RED, "paris-wien")
    for move in (claim, hold):
        await table.act(move, viewer=Viewer(player=RED))
    for number, move in ((3, act.HoldTicket(RED, "brest-venezia")), (4, act.DrawCards(RED))):
        with pytest.raises(WrongKindOfMove):
            await table.act(act.Correct(number, move), viewer=Viewer(player=RED))


async def test_tickets_show_to_their_holder_alone_until_the_end(table):
    await table.act(act.HoldTicket(RED, "paris-wien"), viewer=Viewer(player=RED))
    assert "paris-wien" in repr(table.view(Viewer(player=RED)))
    for viewer in (None, BLUE):
        assert "wien" not in repr(table.view(Viewer(player=viewer))).lower()
    assert "wien" not in repr(table.log_lines()).lower()
    assert table.view().undo == act.Undo(2)
    assert table.view(Viewer(player=RED)).undo == act.Undo(3)
    assert table.view(Viewer(player=BLUE)).undo is None

    with refused(r"^That player has picked tickets since\.$") as caught:
        await table.act(act.Correct(1, None))
    assert "wien" not in repr(vars(caught.value))
    assert caught.value.__context__ is None

    await table.act(act.EndGame())
    assert "Red holds Paris–Wien" in [narrate(line.event) for line in table.log_lines()]


async def test_a_ticket_picked_twice_is_accepted_and_settled_at_the_end(table):
    for player in (RED, BLUE):
        await table.act(act.HoldTicket(player, "paris-wien"), viewer=Viewer(player=player))
    assert table.would_refuse(act.HoldTicket(RED, "paris-wien")).rule is Rule.TICKET_TAKEN
    assert table.view(Viewer(player=RED)).game.disputed_tickets == []
    await table.act(act.EndGame())
    assert not table.view().game.can_be_scored
    await table.act(act.DropTicket(BLUE, "paris-wien"))
    assert table.view().game.can_be_scored


async def test_a_player_can_draw_cards_or_give_up_a_tunnel_twice_running(table):
    for move in [act.DrawCards(RED)] * 2 + [act.DeclineTunnel(RED, "paris-zurich")] * 2:
        await table.act(move)
    assert len(table.log_lines()) == 2 + 4


async def test_the_markers_to_move_follow_claims_gifts_and_undo_but_not_secrets(table):
    steps = {
        act.Claim(RED, "brest-paris"): (RED,),
        act.HoldTicket(BLUE, "paris-wien"): (RED,),
        act.GiveRoute(RED, "brest-paris", BLUE): (RED, BLUE),
        act.BuildStation(BLUE, "wien"): (),
        act.Undo(5): (RED, BLUE),
    }
    for action, markers in steps.items():
        await table.act(action)
        assert table.presence.markers == markers


async def test_the_clock_starts_with_a_turn_and_not_with_a_forgotten_piece(table):
    assert table.view().turn_began is None
    for move in (act.FollowTurns(True), act.DrawCards(RED), act.Claim(RED, "brest-paris", True)):
        await table.act(move)
    assert table.view().turn_began == table.log_lines()[-2].time


async def test_a_rematch_follows_turns_if_its_game_did(table, library):
    assert not (await library.rematch(table.id)).view().game.turns.following
    await table.act(act.FollowTurns(True))
    assert (await library.rematch(table.id)).view().game.turns.following
