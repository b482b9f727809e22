import re

from tests.drivers.static_host import StaticHost
from tests.games.positions import position
from tests.photos.hands import jpeg_of_hand
from tests.photos.rendering import jpeg_of
from tests.walks.flows import give_photo, seat_players, under_play, under_settings
from tests.walks.photo import answer_questions

A_VOICE = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{lang: "en-GB", localService: true}, {lang: "de-DE"}];
speechSynthesis.speak = ({text}) => said.push(text);
"""
ANSWERED = """(turns) => said.length > turns ||
  document.querySelector("flt-semantics-host").innerHTML.includes("The game is over")"""
LINES = {"red": "Brest-Paris-Frankfurt-Munchen", "blue": "Berlin-Warszawa-Kyiv-Budapest-Sarajevo"}


def test_a_whole_game_against_the_rival_ends_in_a_review(pick_up):
    phone = pick_up(script=A_VOICE)
    seat_players(phone, "Play along", "Red")
    phone.tap("Let the app play a colour…")
    phone.tap("Its best…")
    phone.tap("The app plays Black", then="The app · Its best")
    phone.tap("Variant and house rules…")
    phone.tap("Family game…", then="30")
    phone.tap("Done")
    phone.tap("Play", then="Red drew cards")
    under_settings(phone, "Say the app’s turns aloud")
    phone.tap("Red drew cards")
    first_turn = phone.page.wait_for_function("said[0]").json_value()
    phone.sees(first_turn)
    phone.tap("Undo", then="Let Black play")
    phone.page.reload()
    phone.tap("Let Black play", then=first_turn)

    while phone.button("Red drew cards").count():
        turns = phone.page.evaluate("said.length")
        phone.tap("Red drew cards")
        phone.page.wait_for_function(ANSWERED, arg=turns)
        phone.page.wait_for_timeout(100)
        phone.button("Red drew cards").or_(phone.button("The game is over")).wait_for()
    assert any(
        re.match(r"Black claims .+\. Place \d black train", text)
        for text in phone.page.evaluate("said")
    )
    phone.tap("The game is over")
    phone.tap("End the game", then="Game over")
    phone.tap("Results step")
    phone.tap("Next: Tickets", then="Ticket 1 of")
    phone.tap("Skip to the end", then="Black wins")
    phone.tap("Review…", then="won it")
    phone.sees("Points before and after the final scoring")


def test_offline_and_with_no_game_two_photos_give_a_plan_and_then_one(site, handset):
    game = position(**LINES, tickets={"red": "Brest-Venezia, Paris-Wien"})
    with StaticHost(site) as host:
        handset.open(host.link).has_the_ticket_reader()
    handset.close()
    phone = handset.open(host.link)
    under_play(phone, "What now?")
    give_photo(phone, jpeg_of(game, seed=2), "Take a photo")
    answer_questions(phone, game)
    phone.tap("Yes, it matches", then="Which colour is yours?")
    phone.tap("I am Red")
    give_photo(phone, jpeg_of_hand(game.players[0].tickets), "Photograph them")
    phone.tap("That is the hand", then="soon: 1 of your tickets needs it")
    phone.sees("These ways take 5 trains")

    phone.tap("Back", then="Score a finished game")
    phone.sees_no("Continue")
    under_play(phone, "What now?")
    phone.tap("New photo")
    later = position(**LINES | {"red": LINES["red"] + "-Wien"})
    give_photo(phone, jpeg_of(later, seed=2), "Take a photo")
    answer_questions(phone, later)
    phone.tap("Yes, it matches", then="Claim München–Venezia soon")
