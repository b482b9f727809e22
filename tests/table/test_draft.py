"""A photo's reading, from the draft into the log."""

import pytest

from companion.board import Color
from companion.photo.findings import Doubt
from companion.rules import actions as act
from companion.rules import refusals
from companion.rules.effects import apply, changes
from companion.rules.referee import play
from companion.rules.rule import Rule
from companion.table.draft import Draft
from companion.table.store import GameKind
from companion.table.view import Viewer
from companion.ui.screens.photo.checking import hint
from harness.games.positions import BOARD, city, position, track
from tests.support.stores import backup_file, imported

RED, BLUE, GREEN = Color.RED, Color.BLUE, Color.GREEN
SHORT, LONG, WIEN = track("Paris-Dieppe"), track("Brest-Pamplona"), city("Wien")
ONE, OTHER = track("Paris-Frankfurt"), track("Paris-Frankfurt", 1)


def move_for(game, owners):
    return Draft(BOARD, owners, ()).move(game, len(game.players) + 1, {GREEN: "Owl"})


def test_settling_a_doubt_changes_its_spot_alone():
    doubts = tuple(Doubt((spot,), ((RED,), (None,))) for spot in (LONG, WIEN))
    draft = Draft(BOARD, {SHORT: RED, LONG: RED, WIEN: RED}, doubts).settled([LONG], [BLUE])
    assert (draft.owners, draft.doubts) == ({SHORT: RED, LONG: BLUE, WIEN: RED}, doubts[1:])
    game = position(red="", blue="")
    assert [draft.trains_left(game, color) for color in (RED, BLUE)] == [44, 41]


def test_a_pile_below_zero_is_explained():
    game = position(red="", blue="")
    assert "compare them with the piles" in hint(Draft(BOARD, {LONG: RED}, ()), game)
    everything = dict.fromkeys(BOARD.tracks.values(), RED)
    assert "Below 0, too many were read" in hint(Draft(BOARD, everything, ()), game)


def test_only_what_differs_changes_and_tickets_stay():
    game = position(red="Paris-Dieppe", blue="Brest-Pamplona", tickets={"red": "Paris-Wien"})
    move = move_for(game, {SHORT: RED, LONG: GREEN, WIEN: BLUE})
    assert changes(game, move) == [
        act.AddPlayer(3, GREEN, "Owl"),
        act.RemoveRoute(2, LONG.id),
        act.Claim(3, LONG.id),
        act.BuildStation(2, WIEN.id),
    ]
    assert play(game, move).player(1) == game.player(1)


def test_the_other_track_of_a_double_is_no_difference():
    game = apply(position(red="", blue=""), act.Claim(1, ONE.id))
    assert changes(game, move_for(game, {OTHER: RED})) == []
    assert changes(game, move_for(game, {OTHER: RED, ONE: BLUE})) == [act.Claim(2, OTHER.id)]


def test_a_breach_in_a_photo_is_refused_until_it_is_counted():
    game = position(red="", blue="")
    move = move_for(game, {ONE: RED, OTHER: BLUE})
    with pytest.raises(refusals.WouldBreach):
        play(game, move)
    assert len(play(game, move, [Rule.CLOSED_TWIN]).owners) == 2


@pytest.mark.anyio
async def test_it_is_one_entry_one_undo_and_survives_a_backup(library, store):
    table = await library.start(GameKind.FINISHED, BOARD)
    await table.act(move_for(table.view().game, {SHORT: RED, LONG: GREEN, WIEN: RED}))
    accepted = table.view().game
    await table.act(table.view().undo)
    assert table.view().game.players == ()
    await table.act(table.view().redo)
    assert (await store.load(table.id)).log.game == accepted
    assert table.view().next_player_id == 3
    backup = await backup_file(library)
    assert await imported(library, backup) == (0, 1)


@pytest.mark.anyio
async def test_a_guest_cannot_seat_anyone_through_a_photo(library):
    table = await library.start(GameKind.PLAY_ALONG, BOARD)
    await table.act(act.Share("laptop", 1))
    await table.join("phone", RED)
    with pytest.raises(refusals.HostOnly):
        await table.act(move_for(table.view().game, {LONG: GREEN}), viewer=Viewer("phone"))


def test_a_guessed_colour_is_asked_about_and_can_be_swapped_or_dropped():
    white, purple = Color.WHITE, Color.PURPLE
    owners = {SHORT: white, LONG: purple, ONE: RED}
    assert Draft.of(position(white="", red=""), BOARD, owners, ()).unnamed == (purple,)
    draft = Draft.of(position(red="", blue=""), BOARD, owners, ())
    assert draft.unnamed == (purple, white)
    swapped = draft.named(purple, white)
    assert (swapped.owners, swapped.unnamed) == ({SHORT: purple, LONG: white, ONE: RED}, (purple,))
    assert swapped.named(purple, None) == Draft(BOARD, {LONG: white, ONE: RED}, ())
