from companion.ui.map.tracing import Trace
from tests.games.positions import BOARD, city


def legs(start, *points):
    trace = Trace(BOARD, city(start), city(start).at)
    return [f"{a.name}-{b.name}" for point in points for a, b in trace.move_to(point)]


def test_a_quick_finger_misses_no_city_that_it_passed_over():
    brest, paris = (complex(*city(name).at) for name in ("Brest", "Paris"))
    beyond = paris + (paris - brest) / 3
    assert legs("Brest", (beyond.real, beyond.imag)) == ["Brest-Paris"]


def test_a_city_with_no_route_from_the_last_one_marks_nothing():
    assert legs("Edinburgh", city("Amsterdam").at) == []
