import shutil

import networkx as nx
import pytest

from companion.board import BoardError
from companion.board.loading import BOARDS, read_board
from companion.board.names import cities_matching, closest_spelling, find_city
from tests.games.positions import BOARD, city, track

TRACKS = list(BOARD.tracks.values())
TICKETS = list(BOARD.variants["base"].tickets.values())


def test_the_checksums():
    assert len(BOARD.cities) == 47
    assert len(TRACKS) == 101
    assert len({(t.a, t.b) for t in TRACKS}) == 90
    assert sum(t.length for t in TRACKS) == 300
    assert sum(t.tunnel for t in TRACKS) == 18
    assert sum(t.locomotives > 0 for t in TRACKS) == 13
    assert sum(t.locomotives for t in TRACKS) == 17
    assert len(TICKETS) == 46
    assert sum(t.points for t in TICKETS) == 444
    assert sum(t.long for t in TICKETS) == 6


def test_each_variant_has_its_number_of_tickets():
    sizes = {variant.id: len(variant.tickets) for variant in BOARD.variants.values()}
    assert sizes == {
        "base": 46,
        "1912-expanded": 65,
        "1912-mega": 101,
        "1912-big-cities": 45,
        "1912-only": 55,
    }


def test_a_ticket_is_worth_its_shortest_path_but_for_two():
    graph = nx.Graph([(t.a, t.b, {"weight": t.length}) for t in TRACKS])
    odd = {t.id: t.points for t in TICKETS if t.points != nx.dijkstra_path_length(graph, t.a, t.b)}
    assert odd == {"london-wien": 10, "athina-edinburgh": 21}


def test_tracks_side_by_side_to_different_cities_are_no_double():
    assert BOARD.twin(track("Kyiv-Warszawa")) is None
    assert BOARD.twin(track("London-Dieppe")) is track("London-Dieppe", 1)


@pytest.mark.parametrize("typed", ["København", " KOBENHAVN ", "copenhagen", "KØBENHAVN"])
def test_a_city_is_found_however_it_is_typed(typed):
    assert find_city(BOARD, typed).id == "kobenhavn"


def test_names_with_punctuation_or_loose_accents_are_found():
    assert find_city(BOARD, "St. Petersburg").id == "petrograd"
    assert find_city(BOARD, "Zu\u0308rich").id == "zurich"
    assert find_city(BOARD, "Pari") is None
    assert closest_spelling(BOARD, "Viena").id == "wien"


def test_a_search_matches_beginnings_then_near_misses():
    assert cities_matching(BOARD, "vi") == {city("Wien"), city("Wilno")}
    assert cities_matching(BOARD, "marsielle") == {city("Marseille")}
    assert cities_matching(BOARD, "xyzzy") == set()


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (
            "routes.csv",
            ",amsterdam,bruxelles,",
            ",amsterdam,bruges,",
            "line 2: 'bruges' is unknown",
        ),
        ("routes.csv", "bruxelles,1,black", "bruxelles,5,black", "no points for the length"),
        ("routes.csv", "bruxelles,1,black", "bruxelles,1,brown", "'brown' is not a valid Card"),
        ("routes.csv", "1,black,0,0", "1,black,0,2", "more locomotives than spaces"),
        ("routes.csv", "amsterdam-essen,", "amsterdam-bruxelles,", "listed twice"),
        ("cities.csv", "0.319", "1.319", "off the board"),
        ("cities.csv", "Ankara", "Rome", "two cities answer to 'rome'"),
        ("tickets.csv", "7,0,base", "7,0,basic", "unknown variant"),
        ("board.toml", "trains = 45", "", "board.toml"),
    ],
)
def test_faulty_data_is_refused_on_loading(tmp_path, file, old, new, message):
    folder = shutil.copytree(BOARDS / "europe", tmp_path / "europe")
    text = (folder / file).read_text(encoding="utf-8")
    (folder / file).write_text(text.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(BoardError, match=message):
        read_board(folder)
