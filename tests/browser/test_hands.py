import random

from companion.photo.tickets.lines import OTHER_CARDS
from companion.wording.players import name_of
from tests.drivers.static_host import StaticHost
from tests.games.positions import BOARD, ticket
from tests.photos.cards import draw_card
from tests.photos.hands import card_of, jpeg_of_hand
from tests.photos.rendering import empty_table, jpeg_of
from tests.walks.flows import FOUR_PLAYERS, give_photo, invite, seat_players
from tests.walks.photo import answer_questions, confirm, see_who_won

METERED = "Object.defineProperty(navigator, 'connection', {value: {type: 'cellular'}})"


def test_offline_four_hands_are_scored_within_15_taps(site, handset):
    with StaticHost(site) as host:
        handset.open(host.link).has_the_ticket_reader()
    assert 0 < host.reader_megabytes <= 15
    handset.close()
    phone = handset.open(host.link)
    phone.touch.send("Network.clearBrowserCache")
    phone.tap("Score a finished game…")
    give_photo(phone, jpeg_of(FOUR_PLAYERS, seed=1), "Take a photo")
    doubts = answer_questions(phone, FOUR_PLAYERS)
    confirm(phone, FOUR_PLAYERS)
    phone.tap("On to the tickets")
    for number, player in enumerate(reversed(FOUR_PLAYERS.players)):
        give_photo(
            phone, jpeg_of_hand(player.tickets), "Next hand" if number else "Photograph a hand"
        )
        phone.sees(f"{name_of(player)}: {len(player.tickets)} tickets")
    doubts += see_who_won(phone, FOUR_PLAYERS)
    phone.tap("Skip to the end", then="Blue wins with 139")
    assert phone.taps - len(doubts) <= 15
    assert not [worker for worker in phone.page.workers if "networks" in worker.url]


def test_each_kind_of_question_survives_a_reload_and_nothing_is_scored_without_it(phone):
    rng, extra = random.Random(1), BOARD.variants["1912-mega"].tickets["angora-paris"]
    seat_players(phone, "Score a finished game", "Red", "Blue")
    phone.tap("Tickets step")
    give_photo(phone, empty_table(), "Photograph a hand")
    phone.sees("No ticket was found")
    others = card_of(ticket("Paris-Wien"), points=13), draw_card(rng, OTHER_CARDS[:1], 10)
    give_photo(phone, jpeg_of_hand([ticket("Berlin-Roma"), extra], others=others), "Take a photo")
    for _question in range(2):
        phone.text("This ticket is not in").or_(
            phone.text("What does the card say")
        ).first.wait_for(state="attached")
        switch = phone.button("Switch to Europa 1912: Mega")
        phone.tap("Switch to Europa 1912: Mega" if switch.count() else "13 points…")
    phone.sees("3 tickets. Whose are they?")
    phone.tap("Blue, 0 tickets", then="Blue: 3 tickets")
    phone.tap("Berlin–Roma,…", then="Blue: 2 tickets")

    phone.page.goto(phone.page.url.replace("tickets", "results"))
    phone.tap("Check it", then="Blue: 2 tickets")
    phone.tap("Add a ticket", then="Search by city")
    phone.tap("Smyrna–Sofia,…", then="Blue: 3 tickets")
    phone.tap("Done", then="Red, 0 tickets")
    phone.sees("Search by city")
    phone.tap("Blue, 3 tickets", then="that Blue holds")
    phone.is_selected("Paris–Wien, 13 points")


def test_a_guest_photographs_a_deal_in_secret(pick_up):
    host = pick_up()
    seat_players(host, "Play along", "Red")
    guest = pick_up(link=invite(host))
    guest.tap("Play as Blue…", then="Catch up")
    guest.tap("What now?")
    guest.tap("Just dealt some?…", then="that you were dealt")
    dealt = [ticket(name) for name in ("Brest-Marseille", "Brest-Venezia", "Smolensk-Rostov")]
    give_photo(guest, jpeg_of_hand(dealt), "Take a photo of the tickets")
    guest.tap("See them together", then="Advice: keep")
    guest.tap("Brest–Venezia.…", then="Tap to tick just that")
    guest.tap("Advice: keep…")
    guest.is_selected("Brest–Venezia.…")
    guest.tap("Keep…", then="Blue’s tickets")
    host.tap("Tickets step", then="Pass the phone")
    assert not [frame for frame in host.frames if "Brest–Venezia".encode() in frame]


def test_on_a_metered_connection_the_reader_waits_for_its_first_use(site, handset):
    with StaticHost(site) as host:
        phone = handset.open(host.link, METERED)
        phone.is_ready_offline()
        seat_players(phone, "Score a finished game", "Red", "Blue")
        phone.tap("Tickets step", then="Photograph a hand")
        assert host.reader_megabytes == 0
        phone.context.set_offline(True)
        phone.sees("has not reached this phone yet")
        phone.context.set_offline(False)
        give_photo(phone, jpeg_of_hand([ticket("Paris-Wien")]), "Photograph a hand")
        phone.sees("1 ticket. Whose is it?")
