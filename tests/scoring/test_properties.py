from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from companion import score
from companion.scoring.lines import score_lines
from companion.scoring.longest import longest_path
from tests.games.naive import backtrack_longest, fewest_trains, joined, naive_score
from tests.games.positions import BOARD
from tests.support.strategies import games


def assert_is_a_line(path):
    assert len(set(path.tracks)) == len(path.tracks)
    for track, step in zip(path.tracks, pairwise(path.cities), strict=True):
        assert {track.a, track.b} == set(step)


@settings(max_examples=150)
@given(games())
def test_the_scorer_agrees_with_a_naive_one(game):
    for found, expected in zip(score(game).players, naive_score(game), strict=True):
        assert {key: getattr(found, key) for key in expected} == expected


@settings(max_examples=150)
@given(games())
def test_all_evidence_is_real_and_adds_up(game):
    result = score(game)
    for mine in result.players:
        own = set(mine.player.routes)
        assert_is_a_line(mine.path)
        assert set(mine.path.tracks) <= own

        loans = {station.borrows for station in mine.stations} - {None}
        for station in mine.stations:
            if station.borrows:
                assert station.city in (station.borrows.a, station.borrows.b)
                assert station.borrows in station.lender.routes
                assert station.lender is not mine.player
                assert any(t.completed and station.borrows in t.borrowed for t in mine.tickets)

        assert [judged.ticket for judged in mine.tickets] == list(mine.player.tickets)
        for judged in mine.tickets:
            ticket, path = judged.ticket, judged.path
            assert_is_a_line(path)
            assert (path.cities[0], path.cities[-1]) == (ticket.a, ticket.b)
            assert set(judged.borrowed) == set(path.tracks) & loans
            assert set(judged.gap) == set(path.tracks) - own - loans
            assert judged.completed == joined([*own, *loans], ticket.a, ticket.b)
            least = fewest_trains(own | loans, BOARD.tracks.values(), ticket.a, ticket.b)
            assert judged.trains_short == least
            if joined(list(own), ticket.a, ticket.b):
                assert not judged.borrowed

        assert sum(line.points or 0 for line in score_lines(result, mine)) == mine.total


@settings(max_examples=400)
@given(st.sampled_from(list(BOARD.cities.values())), st.permutations(range(22)), st.integers(1, 14))
def test_the_longest_path_of_knotty_networks_with_both_tracks_of_doubles(city, order, count):
    x, y = city.at
    near = sorted(BOARD.tracks.values(), key=lambda t: abs(t.a.at[0] - x) + abs(t.b.at[1] - y))
    routes = [near[place] for place in order[:count]]
    path = longest_path(routes)
    assert_is_a_line(path)
    assert path.length == backtrack_longest(routes)
