from companion import score
from companion.board import TieBreak
from companion.scoring.lines import score_lines
from companion.scoring.picker import Fit, offer_tickets
from companion.wording.results import describe_warning, explain_tie
from companion.wording.score_lines import describe_line
from tests.games.positions import completed, position, scored, ticket, track


def test_a_station_borrows_one_route_for_all_tickets():
    game = position(
        red="London-Amsterdam-Frankfurt-Essen",
        blue="København-Essen-Berlin",
        stations={"red": "Essen"},
        tickets={"red": "Frankfurt-København, London-Berlin"},
    )
    assert completed(game, "red") == [ticket("London-Berlin")]
    assert scored(game, "red").stations[0].borrows is track("Essen-Berlin")


def test_among_equal_points_a_station_completes_the_most_tickets():
    # Essen-Kyïv is worth 10; Budapest-Sofia and Sofia-Smyrna are worth 5 each.
    game = position(
        red="Essen-Berlin-Wien-Budapest-Bucuresti-Constantinople-Smyrna",
        blue="Kyiv-Bucuresti-Sofia",
        stations={"red": "Bucuresti"},
        tickets={"red": "Essen-Kyiv, Budapest-Sofia, Sofia-Smyrna"},
    )
    assert completed(game, "red") == [ticket("Budapest-Sofia"), ticket("Sofia-Smyrna")]


def test_two_players_may_borrow_the_same_route():
    game = position(
        red="Frankfurt-Essen",
        green="København-Stockholm, Essen-Berlin-Wien",
        blue="Essen-København",
        stations={"red": "Essen", "green": "København"},
        tickets={"red": "Frankfurt-København", "green": "Stockholm-Wien"},
    )
    result = score(game)
    assert [mine.ticket_points for mine in result.players] == [5, 11, 0]
    assert any(
        "same route" in describe_line(line).why for line in score_lines(result, result.players[0])
    )


def test_a_failed_ticket_shows_its_gap():
    game = position(
        red="Edinburgh-London, Dieppe-Paris", blue="", tickets={"red": "Edinburgh-Paris"}
    )
    (failed,) = scored(game, "red").tickets
    assert [t.name for t in failed.gap] == ["Dieppe–London"]
    assert (failed.trains_short, failed.points) == (2, -7)


def test_nobody_gets_the_express_while_no_route_is_claimed():
    assert [mine.bonus_points for mine in score(position(red="", blue="")).players] == [0, 0]


def test_a_total_can_be_negative():
    game = position(red="", blue="Roma-Palermo", tickets={"red": "Brest-Petrograd"})
    assert scored(game, "red").total == -8


def test_fewest_stations_built_breaks_a_tie_before_the_express():
    game = position(
        red="Roma-Palermo",
        blue="Riga-Danzig, Brest-Paris, Berlin-Wien, Amsterdam-Bruxelles",
        stations={"red": "Cadiz"},
    )
    result = score(game)
    assert [(p.total, p.bonus_points, p.rank) for p in result.players] == [(25, 10, 2), (25, 0, 1)]
    assert explain_tie(result.ties[0]) == (
        "Blue and Red tie on 25. Fewest stations built decides: Blue built 0 stations against 1."
    )


def test_completed_tickets_break_a_tie_before_stations():
    game = position(
        red="Frankfurt-Essen-København",
        blue="Lisboa-Madrid-Barcelona, Wien-Budapest",
        stations={"red": "Roma"},
        tickets={"red": "Frankfurt-København"},
    )
    result = score(game)
    assert [(mine.total, mine.rank) for mine in result.players] == [(29, 1), (29, 2)]
    assert result.ties[0].decided_by is TieBreak.TICKETS


def test_the_express_breaks_the_last_tie():
    game = position(
        red="Stockholm-Petrograd",
        blue="Palermo-Smyrna, Brest-Pamplona, Edinburgh-London, Lisboa-Cadiz",
    )
    assert [tie.decided_by for tie in score(game).ties] == [TieBreak.EXPRESS]


def test_players_still_level_share_the_place():
    result = score(position(red="Palermo-Smyrna", blue="Budapest-Kyiv", green="Paris-Dieppe"))
    assert [mine.rank for mine in result.players] == [1, 1, 3]
    assert result.winners == ["red", "blue"]
    assert result.ties[0].decided_by is TieBreak.SHARED


def test_an_unfinished_position_is_scored_with_warnings():
    warnings = score(position(red="Paris-Dieppe", blue="", tickets={"red": "Paris-Wien"})).warnings
    assert tuple(map(describe_warning, warnings)) == (
        "Nobody is down to 2 trains or fewer, so a route may be missing.",
        "Red has 1 ticket, but everyone keeps at least 2.",
        "Blue has 0 tickets, but everyone keeps at least 2.",
    )


PICKING = position(
    red="Edinburgh-London-Dieppe-Paris, Frankfurt-Essen",
    blue="Essen-København",
    stations={"red": "Essen"},
    tickets={"blue": "Paris-Wien"},
)


def test_the_picker_lists_the_likeliest_tickets_first_and_those_of_others_last():
    groups = offer_tickets(PICKING, PICKING.players[0])
    assert list(groups) == [Fit.ROUTES, Fit.STATION, Fit.TOUCHING, Fit.ELSEWHERE]
    assert groups[Fit.ROUTES] == [ticket("Edinburgh-Paris")]
    assert groups[Fit.STATION] == [ticket("Frankfurt-København")]
    assert ticket("London-Wien") in groups[Fit.TOUCHING]
    offered = [t for group in groups.values() for t in group]
    assert len(offered) == 46
    assert groups[Fit.TOUCHING][-1] == ticket("Paris-Wien")


def test_the_picker_searches_names_and_aliases():
    def found(query):
        groups = offer_tickets(PICKING, PICKING.players[0], query)
        return {t.id for group in groups.values() for t in group}

    assert found("vienna") == {"london-wien", "paris-wien", "stockholm-wien"}
    assert found("lond - VIEN") == {"london-wien"}
    assert found("St. Petersburg") == {"brest-petrograd", "kyiv-petrograd"}
    assert found("atlantis") == set()
