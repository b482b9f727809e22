"""What the tickets ask about a photo before the winner is shown."""

from companion.board import Color
from companion.photo.findings import Doubt
from companion.table.audit import Audit, Missing, NearMiss, Uncertain
from tests.games.positions import city, position, ticket, track

RED, BLUE = Color.RED, Color.BLUE
LONG = "Lisboa-Madrid-Pamplona-Marseille-Roma-Palermo"
WAY = "Brest-Paris-Zurich-Venezia"


def doubt(name, *owners):
    return Doubt((track(name).id,), tuple((owner,) for owner in owners), 4)


def with_ticket(red, blue=LONG, **more):
    return position(red=red, blue=blue, tickets={"red": "Brest-Venezia"}, **more)


def test_an_uncertain_track_is_asked_about_only_if_a_ticket_turns_on_it():
    game = with_ticket(f"{WAY}, Kyiv-Wilno")
    needed, spare = doubt("Paris-Zurich", RED, None), doubt("Kyiv-Wilno", RED, None)
    audit = Audit((spare, needed))
    assert audit.question(game) == Uncertain(needed, needed.spots, ticket("Brest-Venezia"))
    assert audit.settled(*needed.spots).question(game) == ()


def test_a_track_on_which_the_longest_path_turns_is_asked_about():
    game = position(red="Brest-Paris-Zurich", blue="Stockholm-Petrograd")
    close = doubt("Zurich-Marseille", None, RED), doubt("Zurich-Venezia", None, BLUE)
    assert Audit(close).question(game) == Uncertain(close[0], close[0].spots, None)
    assert Audit(close[1:]).question(game) == ()


def test_a_piece_that_was_corrected_by_hand_is_no_longer_in_doubt():
    assert Audit((doubt("Paris-Zurich", BLUE, None),)).question(with_ticket(WAY)) == ()


def test_a_colour_that_is_not_playing_raises_no_question():
    assert Audit((doubt("Paris-Zurich", RED, Color.GREEN),)).question(with_ticket(WAY)) == ()


def test_which_city_a_station_is_in_is_asked_only_if_a_ticket_turns_on_it():
    between = Doubt(("venezia", "zagrab"), ((RED, None), (None, RED)), 1)
    pieces = {"red": "Brest-Paris-Zurich", "blue": "Zurich-Venezia", "stations": {"red": "Venezia"}}
    assert Audit((between,)).question(with_ticket(**pieces)).doubt is between
    assert Audit((between,)).question(position(**pieces)) == ()


def test_a_ticket_that_lacks_one_empty_track_is_asked_about_once():
    game = with_ticket("Brest-Paris-Zurich")
    (miss,) = Audit().question(game)
    gap = Missing(track("Zurich-Venezia"))
    assert miss == NearMiss(game.players[0], ticket("Brest-Venezia"), (gap,))
    assert Audit().failed([miss]).question(game) == ()
    assert Audit(answered=(gap.spot.id,)).question(game) == ()


def test_a_ticket_that_a_station_would_complete_offers_both_ends():
    (miss,) = Audit().question(with_ticket("Brest-Paris-Zurich", "Zurich-Venezia"))
    assert set(miss.pieces) == {Missing(city("Zurich")), Missing(city("Venezia"))}


def test_with_no_station_left_only_one_next_door_can_have_been_misread():
    stations = {"red": "Zagrab, Riga, Sochi"}
    (miss,) = Audit().question(
        with_ticket("Brest-Paris-Zurich", "Zurich-Venezia", stations=stations)
    )
    assert miss.pieces == (Missing(city("Venezia"), instead_of=city("Zagrab")),)
    assert miss.pieces[0].changes(RED) == {"zagrab": None, "venezia": RED}


def test_a_ticket_that_lacks_two_pieces_simply_fails():
    assert Audit().question(with_ticket("Brest-Dieppe")) == ()
