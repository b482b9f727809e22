"""The reader, on boards that are rendered here."""

import hashlib
import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageFilter

from companion import read_game
from companion.board import Color
from companion.board.loading import board_ids, load_board
from companion.photo.findings import Flaw, Unreadable
from companion.photo.network import WEIGHTS
from companion.photo.pixels import homography_between, project
from companion.photo.reading import STEPS, Reader
from companion.photo.viewpoint import viewpoint
from companion.steps import finish
from companion.table.draft import Draft
from companion.table.pieces import owners_in
from tests.games.positions import BOARD, cases, city, track
from tests.photos import spoiling
from tests.photos.rendering import photograph, photograph_game
from tests.photos.widening import closer, corners_of, seen_from, table
from tests.walks.flows import FOUR_PLAYERS

PIECES = owners_in(FOUR_PLAYERS)
BUDAPEST = complex(*city("Budapest").at)
read, read_within = Reader().read, Reader().within


@pytest.fixture(scope="module")
def photo():
    return photograph_game(FOUR_PLAYERS, tilt=10, turn=0)


def flaw_of(steps):
    with pytest.raises(Unreadable) as refusal:
        finish(steps)
    return refusal.value.flaw


def found_in(picture, boards=(BOARD,)):
    return finish(read(picture, boards)).findings


def wrong_in(found, game=FOUR_PLAYERS):
    """Which of a double's two equal tracks is whose does not count."""
    truth, board = owners_in(game), game.board

    def differs(spot):
        twin = board.equal_twin(board.tracks[spot]) if spot in board.tracks else None
        both = [spot, twin.id] if twin else [spot]
        return set(map(truth.get, both)) != set(map(found.owners.get, both))

    return set(filter(differs, {*truth, *found.owners}))


def doubted(found):
    return {spot for doubt in found.doubts for spot in doubt.spots}


@pytest.mark.parametrize(("tilt", "turn"), [(0, 0), (40, 0), (25, 90), (40, 180), (30, 305)])
def test_every_piece_is_read_from_any_side(tilt, turn):
    found = found_in(photograph_game(FOUR_PLAYERS, turn or 2, tilt=tilt, turn=turn))
    assert wrong_in(found) == set()
    assert len(found.doubts) <= 5


@pytest.mark.parametrize(("tilt", "turn"), [(49, 0), (50, 90), (55, 180), (53, 270)])
def test_from_a_seat_little_is_wrong_and_that_is_doubted(tilt, turn):
    found = found_in(photograph_game(FOUR_PLAYERS, turn, tilt=tilt, turn=turn))
    assert wrong_in(found) <= doubted(found)
    assert len(found.doubts) <= 10


# A printed red like the plastic's, a ferry's symbol in shadow, and a station over a short double.
@pytest.mark.parametrize(("seed", "tilt", "turn"), [(0, 0, 0), (1, 0, 0), (181, 40, 180)])
def test_what_is_easily_misread_is_doubted(seed, tilt, turn):
    found = found_in(photograph_game(FOUR_PLAYERS, seed, tilt=tilt, turn=turn))
    assert wrong_in(found) <= doubted(found)


@pytest.mark.parametrize("way", ["dot", "beside", "train"])
def test_a_station_is_found_wherever_it_stands(way):
    found = found_in(photograph_game(FOUR_PLAYERS, 3, tilt=15, way=way))
    assert wrong_in(found) == set()


def test_the_camera_is_placed_from_the_boards_shape():
    corners, camera = seen_from(BOARD, np.random.default_rng(0), (1600, 1200), tilt=50, turn=20)
    guess = viewpoint(np.empty((1200, 1600)), homography_between(corners_of(BOARD), corners))
    middle = np.array(750 + 500j)
    assert abs(guess.lean(middle) - camera.lean(middle)) < 0.25


def test_an_empty_board_has_no_pieces():
    assert found_in(photograph(BOARD, {}, {}, np.random.default_rng(1))).owners == {}


def test_a_track_with_trains_of_two_colours_is_the_first_doubt():
    mixed = track("Erzurum-Sevastopol")
    doubts = found_in(photograph_game(FOUR_PLAYERS, but={mixed: (Color.GREEN, Color.BLUE)})).doubts
    assert doubts[0].spots == (mixed.id,)
    assert set(doubts[0].choices[:2]) == {(Color.GREEN,), (Color.BLUE,)}


def hidden_by(cover):
    return photograph_game(FOUR_PLAYERS, 5, tilt=10, spoil=lambda f, rng: cover(f, rng, BUDAPEST))


@pytest.mark.parametrize("cover", [spoiling.glare, spoiling.hand, spoiling.card, spoiling.smear])
def test_what_is_hidden_is_a_doubt_and_never_surely_empty(cover):
    found = found_in(hidden_by(cover))
    assert any(doubt.unseen for doubt in found.doubts)
    assert wrong_in(found) <= doubted(found)
    assert found.flaw is (Flaw.GLARE if cover is spoiling.glare else Flaw.COVERED)


def test_what_is_past_the_photos_edge_is_a_doubt(photo):
    edge = project(finish(read(photo, [BOARD])).homography, np.array([1330 + 500j]))[0]
    found = found_in(photo[:, : round(edge.real)])
    assert track("Rostov-Sochi").id in doubted(found)
    assert wrong_in(found) <= doubted(found)
    assert found.flaw is Flaw.CUT_OFF


def test_a_closer_photo_fills_in_what_a_hand_hid(photo):
    draft = Draft(found_in(hidden_by(spoiling.hand)))
    assert wrong_in(draft.found)
    whole, around = finish(read(photo, [BOARD])).homography, draft.hidden_part
    part, _ = closer(photo, whole, complex(*around), np.random.default_rng(0), span=1000)
    reader = Reader(draft.colors(FOUR_PLAYERS))
    draft = draft.with_closer(finish(reader.closer(part, BOARD, around)).findings)
    assert wrong_in(draft.found) <= doubted(draft.found)
    near = {spot.id for spot in (city("Budapest"), *BOARD.tracks_at(city("Budapest")))}
    assert near.isdisjoint(wrong_in(draft.found) | {s for d in draft.open_doubts for s in d.spots})
    nothing = np.asarray(table(np.random.default_rng(0), (1600, 1200)))
    assert flaw_of(reader.closer(nothing, BOARD, around)) is Flaw.NOT_THAT_PART


def test_the_model_card_is_of_these_weights():
    card = WEIGHTS.with_name("MODEL_CARD.md").read_text("utf-8")
    assert hashlib.sha256(WEIGHTS.read_bytes()).hexdigest() in card


def test_the_board_is_told_from_another(photo):
    def mirrored(point):
        return BOARD.size[0] - point[0], point[1]

    tracks = {n: replace(t, line=tuple(map(mirrored, t.line))) for n, t in BOARD.tracks.items()}
    assert found_in(photo, [replace(BOARD, id="other", tracks=tracks), BOARD]).board == BOARD.id


def blurred(picture):
    return np.asarray(Image.fromarray(picture).filter(ImageFilter.GaussianBlur(6)))


def shaken(picture):
    return np.mean([np.roll(picture, n, 1) for n in range(24)], axis=0).astype(np.uint8)


@pytest.mark.parametrize(
    ("spoil", "flaws"),
    [
        (lambda p: np.asarray(table(np.random.default_rng(0), (1600, 1200))), {Flaw.NO_BOARD}),
        (np.zeros_like, {Flaw.NO_BOARD}),
        (lambda p: p[:, ::-1], {Flaw.NO_BOARD}),
        (lambda p: p[:, :800], {Flaw.NO_BOARD, Flaw.CUT_OFF}),
        (lambda p: p[..., [1, 1, 1]], {Flaw.NO_COLOR}),
        (lambda p: (p[..., 1:2] * (1, 0.85, 0.7)).astype(np.uint8), {Flaw.NO_COLOR}),
        (lambda p: p[::10, ::10], {Flaw.TOO_SMALL}),
        (blurred, {Flaw.BLURRED}),
        (shaken, {Flaw.BLURRED}),
    ],
    ids=["table", "black", "mirrored", "half", "grey", "sepia", "tiny", "blurred", "shaken"],
)
def test_a_bad_photo_gives_no_position(photo, spoil, flaws):
    assert flaw_of(read(spoil(photo), [BOARD])) in flaws


def test_corners_by_hand_may_be_rough_and_in_any_order(photo):
    corners = project(finish(read(photo, [BOARD])).homography, corners_of(BOARD))
    rough = (corners + np.array([14, -12j, 9 + 9j, -15]))[[2, 0, 1, 3]]
    seen = finish(read_within(photo, BOARD, [(c.real, c.imag) for c in rough]))
    assert seen.findings.owners == PIECES
    for nowhere in ([(5, 5)] * 4, [(0, 0), (300, 0), (300, 300), (0, 300)]):
        assert flaw_of(read_within(photo, BOARD, nowhere)) is Flaw.NO_BOARD


def test_the_work_comes_in_about_as_many_steps_as_the_progress_bar_has(photo):
    assert 0.75 * STEPS < len(list(read(photo, [BOARD]))) < 1.25 * STEPS


@pytest.mark.parametrize("name", ["usa", "nordic", "switzerland"])
def test_another_board_is_recognised_and_read(name):
    game = read_game(json.dumps(cases(name)[1]["game"]))
    found = found_in(photograph_game(game), list(map(load_board, board_ids())))
    assert found.board == name
    assert len({game.board.spot(spot).name for spot in wrong_in(found, game)}) <= 1
    assert wrong_in(found, game) <= doubted(found)


@pytest.mark.parametrize("color", [Color.PINK, Color.PURPLE, Color.WHITE, Color.ORANGE])
def test_trains_from_another_box_are_not_taken_for_a_known_colour(color):
    game = FOUR_PLAYERS.with_player(replace(FOUR_PLAYERS.players[0], color=color))
    found = found_in(photograph_game(game))
    assert {found.owners.get(track.id) for track in game.players[0].routes} == {color}
