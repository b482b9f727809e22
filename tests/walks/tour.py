"""A walk through every screen and sheet. Each part yields the name of a stop and its phone."""

import json
import re
import sqlite3
from contextlib import closing, suppress
from functools import partial
from uuid import UUID

from playwright.sync_api import TimeoutError as PlaywrightTimeout

from companion import read_game
from companion.board import Color
from companion.storage import FILE_NAME
from companion.ui.map.camera import MapArea
from tests.games import crowded
from tests.games.positions import BOARD, CASES, cases, city, track
from tests.photos.hands import card_of, jpeg_of_hand
from tests.photos.rendering import empty_table, jpeg_of
from tests.photos.spoiling import hand
from tests.walks.first_game import Learner
from tests.walks.flows import FOUR_PLAYERS, HOME, MAP, give_photo, invite, under_more

RED, BLUE, GREEN = (crowded.NAMES[color] for color in ("red", "blue", "green"))


def tour(server, pick_up):
    """Start with an empty app. `pick_up(link=...)` opens it on a new device."""
    phone = pick_up(link=server.link)
    for part in (empty, first_game, learning, tunnel, photo, other_boards, pad):
        yield from ((name, phone) for name in part(phone))
    crowded.fill(server.data_dir)
    for part in (looking_back, scoring, playing):
        yield from ((name, phone) for name in part(phone))
    yield from sharing(phone, pick_up)
    yield from troubles(phone, server, pick_up)


def walk(phone, *steps):
    """Each step is a button, the text that follows, and maybe the name of a stop."""
    for button, then, *stop in steps:
        phone.tap(button, then)
        yield from stop


def whole_board(phone):
    """Whoever takes the tour may turn the phone at a stop, which moves the map."""
    phone.sees(MAP)
    if phone.button("More").count():
        under_more(phone, "Whole board", then=MAP)
    elif phone.button("Whole board").count():
        phone.tap("Whole board", then="Zoom in")
    return phone.map(area=MapArea())


def empty(phone):
    phone.sees(HOME)
    yield "home-empty"
    yield from walk(
        phone,
        ("About", "Credits", "about"),
        ("Back", HOME),
        ("History", "No games yet", "history-empty"),
        ("Statistics", "Nothing to count", "statistics-empty"),
        ("Back", "No games yet"),
        ("People", "Nobody by name", "people-empty"),
        ("Back", "No games yet"),
        ("Back", HOME),
        ("Score a finished game…", "Take a photo", "ways"),
        ("Mark the map…", "Who is playing?", "players-empty"),
        ("Home", HOME),
    )


def first_game(phone):
    yield from walk(phone, ("Language", "English", "languages"), ("Close", HOME))
    yield from walk(phone, ("Learn", "Lessons:"), ("Start here…", "You are Red", "first-game"))
    learner = Learner(phone)
    learner.make(learner.advised)
    yield from walk(phone, ("Edinburgh–Paris…", "The way on the map", "first-game-tickets"))
    yield from walk(phone, ("Keep these", "at least 2", "first-game-refused"))
    phone.tap("Edinburgh–Paris…", then="A ticket pays")
    learner.make(learner.advised)
    yield "first-game-turn"
    yield from walk(phone, ("Tickets", "Your tickets", "first-game-held"), ("Close", "The row and"))
    yield from walk(phone, ("Route", "Claim a route", "first-game-routes"))
    yield from walk(phone, ("Marseille–Zürich…", "You cannot pay", "first-game-paying"))
    phone.tap("Cancel", then="The row and")
    learner.follow_the_coach(until=lambda state: state.turn == 2)
    yield from walk(phone, ("Start again", "will be forgotten", "first-game-again"))
    yield from walk(phone, ("Play on", "The row and"), ("Back", "Lessons:"), ("Back", HOME))


def learning(phone):
    yield from walk(
        phone,
        ("Learn", "Lessons:", "learn"),
        ("Set-up guide…", "How many are playing", "set-up"),
        ("Back", "Lessons:"),
        ("Ferries…", "Step 1 of", "lesson-map"),
        ("Back", "Lessons:"),
        ("Drawing…", "Step 1 of", "lesson-cards"),
        ("Back", "Lessons:"),
        ("Tickets…", "Step 1 of", "lesson-ticket"),
        ("Back", "Lessons:"),
        ("One-page aid", "Share or print", "aid"),
        ("Back", "Lessons:"),
        ("Tunnel practice…", "Practice: tunnel"),
        ("0", "Read the rule", "practice"),
        ("Read the rule", "Example", "rule-card"),
        ("Back", "Practice: tunnel"),
        ("Back", "Lessons:"),
        ("Ask about a rule", "All rules", "rules"),
    )
    phone.type("Ask a question", "wild on a ferry")
    phone.sees("A ferry needs")
    yield "rules-found"
    phone.type("Ask a question", "is Paris to Zurich a tunnel")
    phone.sees("Paris–Zürich is a tunnel")
    yield "rules-board"
    yield from walk(phone, ("Back", "Lessons:"), ("Back", HOME))


def tunnel(phone):
    yield from walk(
        phone,
        ("Play", "What now?", "ways-to-play"),
        ("Tunnel…", "Which colour is paid?", "tunnel-offer"),
        ("Pay in orange", "How many are", "tunnel-reveal"),
        ("What are my chances?", "0 extra", "tunnel-odds"),
        ("Done", "How many are"),
        ("Card by card", "Tap each one"),
        ("Turned orange", "1 of 3", "tunnel-cards"),
        ("The pile ran out", "Shuffle", "tunnel-no-pile"),
        ("Keep turning", "1 of 3"),
        ("Turned pink", "2 of 3"),
        ("Turned locomotive", "It costs", "tunnel-verdict"),
        ("Pay and claim", "as printed", "tunnel-claimed"),
        ("Back", HOME),
    )


def agree_until(phone, text):
    """Answer any questions about a photo as it was read."""
    answer = phone.page.locator("[role=button][aria-current=true]").first
    asking = phone.text("Who has").or_(phone.text("Which city"))
    while True:
        phone.text(text).or_(asking).first.wait_for(state="attached")
        if phone.text(text).count():
            return
        with suppress(PlaywrightTimeout):  # the last answer had yet to take the question away
            phone.press(partial(answer.tap, timeout=2000))
            phone.page.wait_for_timeout(500)


def photo(phone):
    phone.tap("Score a finished game…", then="With no photo")
    give_photo(phone, empty_table())
    phone.sees("No whole board")
    yield "photo-refused"
    yield from walk(phone, ("Place the corners…", "Placed: 0", "corners"), ("Cancel", "No whole"))
    mixed = {track("Erzurum-Sevastopol"): (Color.RED, Color.BLUE)}
    at = complex(*city("Budapest").at)
    give_photo(phone, jpeg_of(FOUR_PLAYERS, spoil=lambda flat, rng: hand(flat, rng, at)))
    phone.sees("A closer photo, please")
    yield "photo-hidden"
    yield from walk(phone, ("Answer…", "The photo does not show it", "doubt-hidden"))
    yield from walk(phone, ("Back", HOME), ("Score a finished game…", "With no photo"))
    give_photo(phone, jpeg_of(FOUR_PLAYERS, seed=1, but=mixed))
    phone.sees("Who has Erzurum–Sevastopol?")
    yield "doubt"
    phone.tap("Nobody")
    agree_until(phone, "Is this what you see?")
    yield "draft"
    yield from walk(
        phone,
        ("Add a station for Red", "The likeliest", "likely-cities"),
        ("Back", "Is this what you see?"),
        ("Fix a route", "Tap what is wrong", "whole-photo"),
        ("Done", "Is this what you see?"),
        ("Yes, it matches", "Who played?", "who-played"),
        ("On to the tickets", "every ticket"),
    )
    blue = FOUR_PLAYERS.players[1].tickets[:2]
    other_box = BOARD.variants["1912-mega"].tickets["angora-paris"]
    give_photo(phone, jpeg_of_hand(blue, others=[card_of(other_box)]), "Photograph a hand")
    phone.sees("This ticket is not in")
    yield "hand-question"
    yield from walk(phone, ("Not a ticket", "Blue: 2 tickets", "hand"), ("Back", "every ticket"))
    yield from walk(phone, ("Red,…", "that Red holds"), ("Barcelona–Bruxelles…", "Red holds"))
    phone.tap("Results step")
    agree_until(phone, "fails by one piece")
    yield "near-miss"
    yield from walk(
        phone,
        ("No, none of them", "Step 1 of"),
        ("Map step", MAP),
        ("Photo", "With no photo"),
    )
    give_photo(phone, jpeg_of(FOUR_PLAYERS, seed=1, but=dict.fromkeys(mixed, Color.YELLOW)))
    agree_until(phone, "Is this what you see?")
    yield from walk(phone, ("See 1 difference", "What the photo changes", "differences"))
    yield from walk(phone, ("Accept", "every ticket"), ("Home", HOME))
    yield from delete_latest(phone)


def other_boards(phone):
    phone.tap("Score a finished game…", then="With no photo")
    give_photo(phone, jpeg_of(read_game(json.dumps(cases("nordic")[0]["game"]))))
    phone.sees("Whose are the outlined trains?")
    yield "whose-trains"
    yield from walk(
        phone,
        ("Back", HOME),
        ("Play", "What now?"),
        ("Play along…", "Who is playing?"),
        ("Other colours", "Orange", "other-colours"),
        ("Orange", "Orange joins"),
        ("Black", "Black joins", "nordic-players"),
        ("Let the app play a colour…", "Its colour", "rival-choice"),
        ("The app plays Purple", "The app ·"),
        ("Play", "drew cards", "nordic"),
        ("Orange drew cards", "Black drew cards"),
        ("Black drew cards", "Purple draws", "rival"),
        ("Home", HOME),
        ("Play", "What now?"),
        ("Play along…", "Who is playing?"),
        ("Board…", "Which board?", "boards"),
        ("Switzerland…", "Yellow"),
        ("Red", "Red joins"),
        ("Yellow", "Yellow joins"),
        ("Tickets step", "Pass the phone"),
        ("I am Red", "Search by city"),
        ("Bern to a country…", "Red holds", "country-tickets"),
        ("A ticket that is not listed…", "Type two", "unlisted"),
        ("Close", "Search by city"),
        ("Done", "Needs"),
        ("Bern–D/F/I/Ö…", "Collect", "country-way"),
        ("Home", HOME),
        ("Learn", "What differs in", "learn-switzerland"),
        ("Board…", "Which board?"),
        ("Europe…", "The goal"),
        ("Back", HOME),
    )


def pad(phone):
    yield from walk(
        phone,
        ("Score a finished game…", "With no photo"),
        ("Score pad…", "Who is playing?"),
        ("Red", "Red joins"),
        ("Blue", "Blue joins"),
        ("Results step", "The pad is not full", "pad-not-full"),
        ("Back to the pad", "Totals only"),
        ("9", ": 9", "pad"),
        ("Next", ": blank"),
        ("9", "Blue. Points on the score track: 9"),
        ("Results step", "How many tickets", "pad-tie"),
        ("2", "did Blue complete"),
        ("2", "Which box is on the table?", "which-box"),
        ("The first box…", "How many stations"),
        ("2", "did Blue"),
        ("1", "Red wins", "pad-result"),
        ("Home", HOME),
    )
    yield from delete_latest(phone)


def delete_latest(phone):
    steps = ("History", "Statistics"), ("More", "Delete"), ("Delete", "Game deleted")
    yield from walk(phone, *steps, ("Back", HOME))


def looking_back(phone):
    yield from walk(
        phone,
        ("History", "Your data", "history"),
        ("More", "Delete", "history-menu"),
        ("Delete", "Game deleted", "history-deleted"),
        ("Bin", "30 days left", "bin"),
        ("Bring back", "back in History"),
        ("Back", "routes so far"),
        ("Statistics", "Head to head", "statistics"),
        (f"{RED}: …", "Average score", "statistics-person"),
        ("Back", "Head to head"),
        ("Season", "Streaks", "statistics-season"),
        ("Filter", "Which games?"),
        ("5 players", "Which games?", "statistics-filter"),
        ("All games", "Which games?"),
        ("Close", "Streaks"),
        ("Scores", "Scores over time", "statistics-scores"),
        ("Records", "Most claimed routes", "statistics-records"),
        ("Back", "Your data"),
        ("People", "usually", "people"),
        (f"{RED}…", "Or merge", "person"),
        ("Close", "usually"),
        ("Back", "Your data"),
        ("Your data", "Take out", "data"),
    )
    for content in corrected_export():
        give_photo(phone, content, "Restore or import…", "game.json")
        phone.sees("Brought in 1 game" if b"Owl" not in content else "Two copies differ")
    yield "conflict"
    yield from walk(phone, ("Keep the one here", "Your choice is saved"), ("Back", "Your data"))


def corrected_export():
    """An old game's file, and the same with a name put in."""
    game = json.loads((CASES / "four-players.json").read_bytes())
    game |= {"id": str(UUID(int=1)), "date": "2020-01-01"}
    yield json.dumps(game).encode()
    game["players"][0]["name"] = "Owl"
    yield json.dumps(game).encode()


def scoring(phone):
    phone.press(phone.button(f"{RED}, …").nth(1).tap)
    phone.sees("Who played?")
    yield "players"
    yield from walk(
        phone,
        (f"Change {RED}…", "stay with the player", "recolour"),
        ("Close", "Who played?"),
        ("Variant and house rules", "Trains each", "options"),
        ("Done", "Who played?"),
        ("Map step", MAP, "map"),
    )
    last = crowded.crowded_game().players[0].routes[-1]
    whole_board(phone).tap_track(last, then="Give to…")
    yield "route-menu"
    yield from walk(
        phone,
        ("Close", MAP),
        ("By list", "Where does the line start?", "line-start"),
        ("Constantinople", "From Constantinople", "line"),
        ("Pick tickets", "every ticket", "tickets"),
        ("See who won", "Step 1 of 5"),
        ("Next: Tickets", "trains short", "reveal"),
    )
    for number in range(
        2, sum(len(player.tickets) for player in crowded.crowded_game().players) + 1
    ):
        phone.tap("Next ticket", then=f"Ticket {number} of")
    yield from walk(
        phone,
        ("Next: Stations", "Step 3 of 5", "reveal-stations"),
        ("Next: Express", "trains: the European Express", "reveal-longest"),
        ("Next: Winner", "Place 1", "winner"),
        (f"{RED}. Tickets…", "Read the rule", "evidence"),
        ("Back", "Rematch"),
        (f"{RED},…", "Score sheet", "review"),
        ("Back", "Rematch"),
        ("Share", "Share the picture", "picture"),
        ("Copy as text", "Paste it", "as-text"),
        ("Done", "Share the picture"),
        ("Back", "Rematch"),
        ("More", "Reveal again", "result-menu"),
        ("Date, place and note", "When was it played?", "details"),
        ("Done", "Rematch"),
        ("Back", "Your data"),
        ("Back", "Last game", "home"),
    )


def playing(phone):
    yield from walk(
        phone,
        ("History", "Your data"),
        ("More", "Delete"),
        ("Replay move by move", "Move 1 of"),
        ("Last move", "claims", "replay"),
        ("Back", "Your data"),
        (f"{RED}, …", "Who is playing?", "seats"),
        ("Play", "Catch up", "play-along"),
    )
    whole_board(phone).tap_track(track("Paris-Zurich"), then="Who tries it?")
    yield "price"
    phone.tap(f"{RED} tries it", then="How many are")
    yield "claim"
    yield from walk(
        phone,
        ("Can I pay with these?", "The price is"),
        ("Pink", "too few", "can-i-pay"),
        ("Back", "How many are"),
        ("1 card matches", "It costs", "tunnel-counted"),
        ("Close", "Catch up"),
        ("More", "Settings"),
        ("Station", "Tap the city"),
    )
    whole_board(phone).tap_city(city("Paris"), then="Station in Paris")
    yield "station"
    yield from walk(
        phone,
        (f"Build for {RED}", "builds a station"),
        ("Catch up", "With no photo", "catch-up"),
        ("Back", MAP),
        ("More", "Settings", "more"),
        ("Settings", "Hide scores", "settings"),
        ("Follow every turn…", "Who is to play now?", "whose-turn"),
        (f"{RED} is to play", "’s turn", "following"),
        ("More", "Settings"),
        ("Settings", "Hide scores"),
        ("Coach…", "Each turn", "coach"),
        ("More", "Settings"),
        ("Ask about a rule or a city", "All rules", "rulebook"),
        ("Back", "drew cards"),
        ("More", "Settings"),
        ("Log", "Log, newest first", "log"),
        (f"{RED} builds…", "It was really", "log-entry"),
        ("It was another city", "Instead of", "log-correct"),
        ("Tickets step", "Pass the phone", "cover"),
        (f"I am {RED}", "Tap a ticket to see", "my-tickets"),
        ("Just dealt some?…", "that you were dealt"),
        ("Amsterdam–Pamplona…", "See 1 ticket"),
        ("Barcelona–Bruxelles…", "See 2 tickets", "dealt"),
        ("See 2 tickets", "Keep 2 tickets", "dealt-together"),
        ("Keep 2 tickets", "Just dealt some?"),
        ("Angora–Athína…", "Collect", "ticket-cards"),
        ("Results step", "The game is still on", "still-on"),
        ("Players step", "Who is playing?"),
    )


def sharing(host, pick_up):
    link = invite(host, close=False)
    yield "invitation", host
    host.tap("Done", then="Who is playing?")
    guest = pick_up(link=link)
    guest.sees("Pick your colour")
    yield "join", guest
    guest.tap(f"Play as {GREEN}…", then="Waiting for the starting device")
    host.sees("Move the seat")
    yield "seat-request", host
    host.tap("Refuse", then="Who is playing?")
    guest.tap("Be the table’s display…", then="’s turn")
    yield "display", guest
    host.tap("Play", then="drew cards")
    host.tap("More")
    host.tap("By list", then="Where does the line start?")
    host.tap("Paris", then="From Paris")
    for step in ("Zürich.…", "Card by card", "Pay in red"):
        host.tap(step)
    host.tap("Turned red", then="1 of 3")
    yield "walkthrough", host
    guest.tap("Watch: …", then="Turned so far")
    yield "watching", guest
    host.tap("Turned pink", then="2 of 3")
    host.tap("Turned locomotive", then="It costs")
    guest.sees("It costs")
    yield "watching-verdict", guest
    steps = [
        ("Pay and claim", "Last round", "tunnel-paid"),
        ("More", "Settings"),
        ("By list", MAP, "last-round"),
        ("Last round.…", "Tap whoever has had", "final-turns"),
        ("Close", "Last round"),
        ("More", "Settings"),
        ("End the game now", "The game is still on"),
        ("End the game now", "Pass the phone"),
        ("Results step", "Ready?", "ready"),
        ("Reveal on every screen", "each picked it", "dispute"),
        ("Map step", "Game over", "game-over"),
        ("Players step", "Who played?"),
        ("Everyone on their own phone…", "?invite="),
        ("New link", "?invite="),
        ("Done", "Who played?"),
    ]
    yield from ((name, host) for name in walk(host, *steps))
    late = pick_up(link=link)
    late.sees("This invitation is old")
    yield "replaced-link", late
    steps = [("Back", "Your data"), ("More", "Delete")]
    yield from walk(host, *steps, ("Delete", "Game deleted"))
    late.page.reload()
    late.page.wait_for_url("**/old-link")
    late.sees("This invitation is old")
    yield "old-link", late


def troubles(phone, server, pick_up):
    with closing(sqlite3.connect(server.data_dir / FILE_NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        phone.tap("Undo", then="locked by another program")
    yield "locked-database", phone
    stranger = pick_up(link=server.origin)
    stranger.page.get_by_text(re.compile(stranger.pattern("no valid key"))).wait_for()
    yield "no-key", stranger
    server.kill()
    phone.page.get_by_text("Reconnecting…").wait_for()
    yield "reconnecting", phone
