from itertools import combinations

import pytest

from companion.board import Color
from companion.board.geometry import cars, extent
from companion.board.loading import board_ids, load_board
from companion.board.scenery import load_scenery
from companion.scoring.evidence import Evidence
from companion.ui.map.camera import READABLE, MapArea, aim, area_of
from companion.ui.map.scene import Closed, Gap, Trains, scene_of
from companion.ui.map.touch import nearest_city, nearest_track
from tests.games.positions import BOARD, city, position, track
from tools.place_labels import label_box, obstacles


@pytest.mark.parametrize("sideways", [False, True])
def test_no_label_covers_another_or_hides_a_track(sideways):
    scenery = load_scenery(BOARD)
    labels = scenery.sideways_labels if sideways else scenery.labels
    boxes = {city.name: label_box(city.name, at, sideways) for city, at in labels.items()}
    assert [(a, b) for a, b in combinations(boxes, 2) if boxes[a].overlaps(boxes[b])] == []
    discs = obstacles(BOARD)
    assert [n for n, box in boxes.items() if any(box.distance(at) < r for at, r in discs)] == []


def test_a_tap_on_any_car_finds_its_track():
    for wanted in BOARD.tracks.values():
        assert len(cars(wanted)) == wanted.length
        assert {nearest_track(BOARD, car.middle) for car in cars(wanted)} == {wanted}


def test_a_tap_need_not_be_exact_but_the_open_sea_is_nothing():
    x, y = cars(track("Brest-Pamplona"))[2].middle
    assert nearest_track(BOARD, (x - 45, y + 10)) is track("Brest-Pamplona")
    assert nearest_city(BOARD, (60, 870)) is city("Lisboa")
    assert nearest_track(BOARD, (30, 560)) is None


def test_a_phone_opens_readably_and_a_tablet_on_the_whole_board():
    assert aim(BOARD, MapArea(readable=True), (390, 580)).scale == READABLE
    assert aim(BOARD, MapArea(readable=True), (800, 820)).scale * BOARD.size[0] == pytest.approx(
        800
    )
    assert aim(BOARD, MapArea(), (844, 300)).scale * BOARD.size[1] == pytest.approx(300)


def test_evidence_is_framed_whole():
    for shown in BOARD.tracks.values():
        area = area_of(Evidence((shown,)))
        camera = aim(BOARD, area, (390, 290))
        for x, y in area.points:
            assert 0 < (x - camera.corner[0]) * camera.scale < 390
            assert 0 < (y - camera.corner[1]) * camera.scale < 290


@pytest.mark.parametrize("board_id", board_ids())
@pytest.mark.parametrize("viewport", [(360, 200), (390, 290), (390, 480)])
def test_a_close_up_holds_the_names_of_its_cities(board_id, viewport):
    board, cut = load_board(board_id), set()
    labels = load_scenery(board).labels
    for cities in {(each.a, each.b) for each in board.tracks.values()} | set(zip(labels)):
        camera = aim(board, MapArea(extent(cities=cities), closest=1.8), viewport)
        left, top = camera.corner
        right, bottom = left + viewport[0] / camera.scale, top + viewport[1] / camera.scale
        for named in labels.keys() & cities:
            box = label_box(named.name, labels[named])
            if not (left < box.left < box.right < right and top < box.top < box.bottom < bottom):
                cut.add(named.name)
    assert cut == set()


def test_a_scene_marks_closed_twins_and_can_show_one_player_alone():
    game = position(red="London-Dieppe", blue="Roma-Palermo")
    assert Closed(track("London-Dieppe", 1)) in scene_of(game).below_cities
    alone = scene_of(game, game.players[1])
    assert alone.below_cities == (Trains(track("Roma-Palermo"), Color.BLUE),)


def test_a_gap_in_a_failed_ticket_shows_whose_trains_took_it():
    game, taken = position(red="Brest-Paris", blue="Paris-Dieppe"), track("Paris-Dieppe")
    pieces = scene_of(game, evidence=Evidence(missing=(taken,))).below_cities
    assert [type(piece) for piece in pieces if piece.track is taken] == [Gap, Trains]
