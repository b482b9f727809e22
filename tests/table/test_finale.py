from hypothesis import given

from companion.scoring.final import score
from companion.scoring.lines import TicketLine
from companion.table.finale import Stage, beats, place_of
from companion.ui.map.scene import Traced
from companion.ui.screens.results import spotlight, timing
from tests.support.strategies import games
from tests.walks.flows import FOUR_PLAYERS


@given(games())
def test_it_turns_every_ticket_once_from_last_place_up_and_ends_on_the_totals(game):
    result = score(game)
    found = beats(result)
    tickets = [beat for beat in found if isinstance(beat.line, TicketLine)]
    held = [ticket.id for player in game.players for ticket in player.tickets]
    assert sorted(beat.line.ticket.ticket.id for beat in tickets) == sorted(held)
    track = [beat.score.route_points for beat in tickets]
    assert track == sorted(track)
    assert found[-1].stage is Stage.WINNER
    assert found[-1].totals == {each.player.id: each.total for each in result.players}
    assert [place_of(found, b.stage, b.number) for b in found] == list(range(len(found)))


def test_a_beat_that_a_correction_removed_gives_way_to_the_next():
    found = beats(score(FOUR_PLAYERS))
    assert found[place_of(found, Stage.TICKETS, 22)].stage is Stage.STATIONS


def test_a_ticket_turns_before_its_path_lights_and_its_points_count_last():
    frames = [frame for _, frame in timing.frames(beats(score(FOUR_PLAYERS))[1])]
    firsts = [
        [getattr(f, name) for f in frames].index(True) for name in ("face_up", "lit", "counted")
    ]
    assert 0 < firsts[0] < firsts[1] < firsts[2]


def test_the_longest_path_is_traced_car_by_car_from_one_end():
    (beat,) = (b for b in beats(score(FOUR_PLAYERS)) if b.stage is Stage.BONUSES)
    path, lit = beat.line.path, []
    for _, frame in timing.frames(beat)[1:-1]:
        pieces = spotlight.scene(FOUR_PLAYERS, beat, frame).below_cities
        cars = {(p.track, car) for p in pieces if isinstance(p, Traced) for car in p.cars}
        (new,) = cars - set(lit)
        lit.append(new)
    assert len(lit) == path.length == 38
    for city, track in zip(path.cities, path.tracks, strict=False):
        order = [car for lit_track, car in lit if lit_track is track]
        assert order == sorted(order, reverse=city is track.b)
