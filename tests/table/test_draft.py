"""A photo's reading, from the draft into the log."""

from dataclasses import replace

import pytest

from companion.board import Color, load_board
from companion.history.library import Library
from companion.photo.findings import MANY_DOUBTS, Doubt, Findings, Flaw
from companion.rules import actions as act
from companion.rules import refusals
from companion.rules.effects import apply, changes
from companion.rules.referee import play
from companion.rules.rule import Rule
from companion.table.draft import Draft
from companion.table.pieces import answer
from companion.table.store import GameKind
from companion.table.view import Viewer
from companion.ui.screens.photo.screen_state import AUDIT, DRAFT
from companion.wording.photos import pile_problem
from tests.games.positions import BOARD, position, track
from tests.support.pages import client_of
from tests.support.stores import backup_file, imported

RED, BLUE, GREEN = Color.RED, Color.BLUE, Color.GREEN
SHORT, LONG, WIEN = track("Paris-Dieppe").id, track("Brest-Pamplona").id, "wien"
ONE, OTHER = track("Paris-Frankfurt").id, track("Paris-Frankfurt", 1).id
EAST = [track(name).id for name in ("Kharkov-Rostov", "Rostov-Sochi", "Sevastopol-Sochi")]


def read(owners, *doubts, **more):
    return Findings(BOARD.id, owners, doubts, **more)


def doubt(spot, unseen=False):
    return Doubt((spot,), ((None,), (RED,)), unseen=unseen)


def asked(draft):
    return [spot for doubt in draft.open_doubts for spot in draft.unanswered(doubt)]


def move_for(game, owners):
    return Draft(read(owners)).move(game, len(game.players) + 1)


def test_settling_a_doubt_changes_its_spot_alone():
    draft = Draft(read({SHORT: RED, LONG: RED, WIEN: RED}, doubt(LONG), doubt(WIEN)))
    draft = draft.settled({LONG: BLUE})
    assert (draft.found.owners, asked(draft)) == ({SHORT: RED, LONG: BLUE, WIEN: RED}, [WIEN])
    game = position(red="", blue="")
    assert [draft.trains_left(game, color) for color in (RED, BLUE)] == [44, 41]


@pytest.mark.parametrize("guess", [{}, {ONE: RED}, {OTHER: RED}, {ONE: BLUE, OTHER: RED}])
@pytest.mark.parametrize("truth", [[], [RED], [GREEN], [RED, BLUE], [BLUE, RED], [GREEN, GREEN]])
def test_any_truth_about_a_double_can_be_given_in_any_order(guess, truth):
    draft = Draft(read(guess, Doubt((ONE, OTHER), ((RED, None), (None, None)))))
    for color in [*truth, None][:2]:
        draft = draft.settled(answer(draft.found.owners, asked(draft), color))
    assert (sorted(draft.found.owners.values()), asked(draft)) == (sorted(truth), [])
    if sorted(guess.values()) == sorted(truth):
        assert draft.found.owners == guess


def test_which_city_a_station_is_in_waits_for_the_tickets():
    between = Doubt((WIEN, "budapest"), ((RED, None), (None, RED)))
    draft = Draft(read({WIEN: RED}, between, slight_doubts=(doubt(LONG), doubt(SHORT))))
    assert asked(draft) == []
    assert draft.settled({SHORT: None}).audit().doubts == (between, doubt(LONG))


def test_what_no_box_holds_is_explained():
    assert pile_problem("Red", BOARD, stations=3, trains_left=-3) == ""
    assert "cannot have more than 3 stations" in pile_problem("Red", BOARD, 4, 0)
    assert "more trains than the box holds" in pile_problem("Red", BOARD, 3, -4)


def test_past_ten_doubts_a_better_photo_is_asked_for_and_none_is_dropped():
    doubts = list(map(doubt, list(BOARD.tracks)[: MANY_DOUBTS + 1]))
    assert not Draft(read({}, *doubts[1:])).wants_another_photo
    draft = Draft(read({}, *doubts))
    assert (draft.wants_another_photo, draft.hidden_part) == (True, None)
    kept = replace(draft, keeps_photo=True)
    assert (kept.wants_another_photo, len(asked(kept))) == (False, MANY_DOUBTS + 1)


def test_a_closer_photo_settles_what_it_sees_and_disputes_what_differs():
    hidden = [doubt(spot, unseen=True) for spot in (*EAST, LONG)]
    draft = Draft(read({SHORT: RED, WIEN: RED}, *hidden, flaw=Flaw.GLARE))
    assert draft.wants_another_photo
    assert draft.hidden_part == pytest.approx(BOARD.cities["rostov"].at, abs=110)
    left_out = doubt(LONG, unseen=True), doubt(SHORT, unseen=True)
    draft = draft.with_closer(read({EAST[0]: BLUE, WIEN: GREEN}, doubt(EAST[1]), *left_out))
    assert draft.found.owners == {SHORT: RED, WIEN: RED, EAST[0]: BLUE}
    assert (asked(draft), draft.wants_another_photo) == ([LONG, EAST[1], WIEN], False)


def test_a_seated_colour_that_the_photo_lacks_is_asked_about():
    game, five = (
        position(red="", pink=""),
        dict(zip(BOARD.tracks, BOARD.player_colors, strict=False)),
    )
    assert Draft(read(five), without_pieces=(Color.PINK,)).absent(game) == game.players[1]
    two = Draft(read({SHORT: RED, LONG: BLUE}))
    assert two.absent(game) == game.players[1]
    assert replace(two, without_pieces=(Color.PINK,)).absent(game) is None
    assert Draft(read({SHORT: RED})).absent(game) is None


def test_a_colour_too_many_is_the_one_with_the_fewest_pieces():
    colors = (RED, RED, BLUE, BLUE, GREEN, Color.BLACK, Color.BLACK)
    draft = Draft(Findings("nordic", dict(zip(load_board("nordic").tracks, colors, strict=False))))
    assert (draft.stray_color, draft.named(GREEN, RED).stray_color) == (GREEN, None)


@pytest.mark.anyio
async def test_a_draft_with_its_answers_is_stored_and_can_be_continued(library, store):
    table = await library.start(GameKind.FINISHED, BOARD)
    assert await library.history.latest() is None
    found = read({WIEN: RED}, doubt(LONG), likely_cities={RED: (WIEN,)}, stands={WIEN: (8, 5)})
    draft = Draft(found).settled({LONG: BLUE})
    await DRAFT.save(client_of(table), draft)
    await AUDIT.save(client_of(table), draft.audit())
    later = client_of(await Library(store).open(table.id))
    assert (DRAFT.of(later), AUDIT.of(later)) == (draft, draft.audit())
    assert (await library.history.latest()).id == table.id
    assert await library.history.games(9) == []


def test_a_draft_is_outdated_once_the_game_has_gone_on():
    game = position(red="Paris-Dieppe", blue="")
    draft = Draft.of(game, read({SHORT: RED}))
    assert not draft.is_outdated(game)
    assert draft.is_outdated(apply(game, act.Claim(2, LONG)))


def test_only_what_differs_changes_and_tickets_stay():
    game = position(red="Paris-Dieppe", blue="Brest-Pamplona", tickets={"red": "Paris-Wien"})
    move = move_for(game, {SHORT: RED, LONG: GREEN, WIEN: BLUE})
    assert changes(game, move) == [
        act.AddPlayer(3, GREEN),
        act.RemoveRoute(2, LONG),
        act.Claim(3, LONG),
        act.BuildStation(2, WIEN),
    ]
    assert play(game, move).player(1) == game.player(1)


def test_the_other_track_of_a_double_is_no_difference():
    game = apply(position(red="", blue=""), act.Claim(1, ONE))
    assert changes(game, move_for(game, {OTHER: RED})) == []
    assert changes(game, move_for(game, {OTHER: RED, ONE: BLUE})) == [act.Claim(2, OTHER)]


def test_a_breach_in_a_photo_is_refused_until_it_is_counted():
    game = position(red="", blue="")
    move = move_for(game, {ONE: RED, OTHER: BLUE})
    with pytest.raises(refusals.WouldBreach):
        play(game, move)
    assert len(play(game, move, [Rule.CLOSED_TWIN]).owners) == 2


def test_spare_trains_and_an_answered_double_are_counted_without_asking_again():
    game = position(red="", blue="", options={"trains": 5})
    both = Draft(read({ONE: RED, OTHER: BLUE, LONG: RED}))

    def confirmed(draft):
        return draft.confirmed(apply(game, draft.move(game, 3)))

    assert confirmed(both) == [Rule.TRAINS]
    assert confirmed(both.settled({ONE: RED, OTHER: BLUE})) == [Rule.CLOSED_TWIN, Rule.TRAINS]
    assert confirmed(both.settled({EAST[0]: RED})) == []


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
    assert Draft.of(position(white="", red=""), read(owners)).unnamed == (purple,)
    draft = Draft.of(position(red="", blue=""), read(owners))
    assert draft.unnamed == (purple, white)
    swapped = draft.named(purple, white)
    assert swapped.found.owners == {SHORT: purple, LONG: white, ONE: RED}
    assert swapped.unnamed == (purple,)
    assert swapped.named(purple, None) == Draft(read({LONG: white, ONE: RED}))
