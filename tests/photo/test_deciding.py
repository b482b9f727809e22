"""From made-up evidence to a position and its doubts. Each threshold is tried from both sides."""

import pytest

from companion.board import Color, load_board
from companion.board.geometry import cars
from companion.photo.deciding import Evidence, Lane, Sighting, decide
from companion.photo.patches import lanes
from tests.games.positions import BOARD, city, track

RED, BLUE, GREEN, YELLOW, PINK = Color.RED, Color.BLUE, Color.GREEN, Color.YELLOW, Color.PINK
FOUR = (RED, BLUE, GREEN, YELLOW)
ROUTE, ONE, OTHER = track("Brest-Pamplona"), track("Paris-Frankfurt"), track("Paris-Frankfurt", 1)


def decided(routes=(), stations=(), playing=FOUR, seen=(), unseen_cities=(), board=BOARD):
    """`routes` gives tracks their choices' scores, against 0 for empty. All else is empty."""
    evidence = []
    for tracks in lanes(board):
        others = (None,) * (len(tracks) - 1)
        scores = {(None, *others): 0, (Color.BLACK, *others): -20} | dict(routes).get(tracks[0], {})
        evidence.append(Lane(tracks, scores, dict(seen).get(tracks[0], tracks[0].length)))
    hints = {each: dict.fromkeys(Color, -15.0) for each in board.cities.values() if board.stations}
    return decide(Evidence(board, evidence, stations, hints, unseen_cities), playing)


def station(where, odds, color=RED):
    at = complex(*city(where).at) if isinstance(where, str) else where
    return Sighting(at, at, dict.fromkeys(Color, -15.0) | {color: odds})


def doubted(found):
    return {spot for doubt in found.doubts for spot in doubt.spots}


@pytest.mark.parametrize(
    ("score", "owner", "doubts", "slight"),
    [
        (5.1, RED, 0, 0),
        (4.9, RED, 0, 1),
        (3.1, RED, 0, 1),
        (2.9, RED, 1, 0),
        (0.1, RED, 1, 0),
        (-0.1, None, 1, 0),
        (-2.9, None, 1, 0),
        (-3.1, None, 0, 1),
    ],
)
def test_a_close_call_is_a_doubt(score, owner, doubts, slight):
    found = decided({ROUTE: {(RED,): score}})
    assert found.owners.get(ROUTE.id) is owner
    assert (len(found.doubts), len(found.slight_doubts)) == (doubts, slight)


def test_no_doubt_is_dropped_and_the_least_certain_comes_first():
    singles = [lane[0] for lane in lanes(BOARD) if len(lane) == 1][:40]
    found = decided({each: {(RED,): -2.5 + n / 20} for n, each in enumerate(singles)})
    assert [doubt.spots[0] for doubt in found.doubts] == [each.id for each in reversed(singles)]


@pytest.mark.parametrize(("color", "needs"), [(RED, 8), (PINK, 12)])
def test_a_colour_that_nothing_else_shows_needs_more(color, needs):
    assert not decided({ROUTE: {(color,): needs - 0.2}}, playing=()).owners
    assert decided({ROUTE: {(color,): needs + 0.2}}, playing=()).owners == {ROUTE.id: color}


def test_a_colours_plain_routes_speak_for_its_faint_ones():
    plain = {track(name): {(RED,): 15} for name in ("Roma-Palermo", "Wien-Berlin", "Riga-Wilno")}
    assert decided(plain | {ROUTE: {(RED,): 1}}, playing=()).owners[ROUTE.id] is RED


@pytest.mark.parametrize(
    ("name", "seen", "unseen"),
    [
        ("Brest-Pamplona", 1.2, True),
        ("Brest-Pamplona", 1.4, False),
        ("Paris-Dieppe", 0.5, True),
        ("Paris-Dieppe", 0.6, False),
    ],
)
def test_a_track_that_cannot_be_seen_is_never_surely_empty(name, seen, unseen):
    found = decided(seen={track(name): seen})
    assert [(d.spots, d.unseen) for d in found.doubts] == [((track(name).id,), True)] * unseen


def test_one_colour_on_both_tracks_is_given_as_seen_but_never_as_sure():
    assert decided({ONE: {(RED, RED): 40}}).owners == {ONE.id: RED, OTHER.id: RED}
    assert doubted(decided({ONE: {(RED, RED): 40}})) == {ONE.id, OTHER.id}


def test_both_tracks_are_in_doubt_only_where_too_few_play():
    both = {ONE: {(RED, BLUE): 20}}
    assert doubted(decided(both, playing=FOUR[:3])) == {ONE.id, OTHER.id}
    assert not decided(both).doubts


@pytest.mark.parametrize(("trains", "doubts"), [(48, 0), (50, 1), (52, 2)])
def test_past_the_spare_trains_a_colours_weakest_routes_are_doubts(trains, doubts):
    usa = load_board("usa")
    singles = [lane[0] for lane in lanes(usa) if len(lane) == 1]
    long, short = ([each for each in singles if each.length == n] for n in (6, 2))
    routes = {each: {(RED,): 20} for each in long[:7]}
    routes |= {each: {(RED,): 8 + n} for n, each in enumerate(short[: (trains - 42) // 2])}
    assert doubted(decided(routes, board=usa)) == {each.id for each in short[:doubts]}


@pytest.mark.parametrize(
    ("odds", "built", "doubts"), [(3.7, True, 0), (3.3, True, 1), (0.7, True, 1), (0.3, False, 1)]
)
def test_a_station_needs_a_little_more_than_even_odds(odds, built, doubts):
    found = decided(stations=[station("Wien", odds)])
    assert (found.owners, len(found.doubts)) == ({"wien": RED} if built else {}, doubts)


@pytest.mark.parametrize(
    ("route", "end"), [("Palermo-Smyrna", "Palermo"), ("Essen-Berlin", "Berlin")]
)
def test_a_station_on_a_routes_last_train_serves_that_end(route, end):
    car = min(cars(track(route)), key=lambda car: car.distance(city(end).at))
    found = decided(stations=[station(complex(*car.middle), 9)])
    assert (found.owners, found.doubts) == ({city(end).id: RED}, ())


def test_a_station_half_way_is_built_but_its_city_is_in_doubt():
    middle = complex(*cars(track("Amsterdam-Bruxelles"))[0].middle)
    found = decided(stations=[station(middle, 9)])
    (doubt,) = found.doubts
    assert (set(doubt.spots), doubt.only_where) == ({"amsterdam", "bruxelles"}, True)
    assert found.owners == {doubt.spots[0]: RED}


def test_a_city_takes_one_station_so_the_second_is_its_neighbours():
    middle = complex(*cars(track("Amsterdam-Bruxelles"))[0].middle)
    for first, second in (("amsterdam", "bruxelles"), ("bruxelles", "amsterdam")):
        found = decided(stations=[station(middle, 8, BLUE), station(first, 9)])
        assert found.owners == {first: RED, second: BLUE}


def test_a_station_in_a_colour_that_has_no_route_needs_more():
    assert not decided(stations=[station("Wien", 8.3, Color.BLACK)]).owners
    assert decided(stations=[station("Wien", 8.7, Color.BLACK)]).owners == {"wien": Color.BLACK}


def test_a_spare_station_in_the_sea_is_not_built():
    assert not decided(stations=[station(110 + 600j, 9)]).owners
    assert doubted(decided(stations=[station(120 + 560j, 10.5)])) == {"brest"}


@pytest.mark.parametrize(("fourth", "built"), [(4.3, 3), (4.7, 4)])
def test_a_fourth_station_must_be_plain_and_is_never_sure(fourth, built):
    odds = {"Wien": 12, "Roma": 12, "Riga": 7, "Brest": fourth}
    found = decided(stations=[station(*each) for each in odds.items()])
    assert (len(found.owners), doubted(found)) == (built, {"riga", "brest"})


def test_a_hidden_city_is_a_doubt_and_a_likely_place_for_a_missed_station():
    found = decided(unseen_cities=[city("Sofia")])
    assert [(doubt.spots, doubt.unseen) for doubt in found.doubts] == [(("sofia",), True)]
    assert found.likely_cities[RED][0] == "sofia"
