"""A walk through every screen and sheet. Each part yields the name of a stop and its phone."""

import json
import re
import sqlite3
from contextlib import closing
from uuid import UUID

from companion import read_game
from companion.board import Color
from companion.storage import FILE_NAME
from companion.ui.map.camera import Shot
from harness.games import crowded
from harness.games.positions import CASES, cases, city, track
from harness.photos.rendering import empty_table, jpeg_of
from harness.photos.spoiling import hand
from harness.walks.first_game import Learner
from harness.walks.flows import FOUR_PLAYERS, give_photo, invite

RED, BLUE, GREEN = (crowded.NAMES[color] for color in ("red", "blue", "green"))
MAP = "Map of the board"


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
    if phone.button("Whole board").count():
        phone.tap("Whole board", then="Zoom in")
    return phone.map(shot=Shot())


def empty(phone):
    phone.sees("Example game")
    yield "home-empty"
    yield from walk(
        phone,
        ("About", "Credits", "about"),
        ("Back", "Example game"),
        ("History", "No games yet", "history-empty"),
        ("Statistics", "Nothing to count", "statistics-empty"),
        ("Back", "No games yet"),
        ("People", "Nobody by name", "people-empty"),
        ("Back", "No games yet"),
        ("Back", "Example game"),
        ("Score a finished game…", "Take a photo", "ways"),
        ("Mark the map…", "Who is playing?", "players-empty"),
        ("Home", "Example game"),
    )


def first_game(phone):
    yield from walk(phone, ("Language", "English", "languages"), ("Close", "Example game"))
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
    yield from walk(
        phone, ("Play on", "The row and"), ("Back", "Lessons:"), ("Back", "Example game")
    )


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
        ("Find a city…", "Name of a city"),
        ("Berlin", "Its routes go to", "city"),
        ("Back", "Lessons:"),
        ("Tunnel practice…", "Practice: tunnel"),
        ("0", "Read the rule", "practice"),
        ("Read the rule", "Example", "rule-card"),
        ("Back", "Practice: tunnel"),
        ("Back", "Lessons:"),
        ("Look up a rule…", "All rules", "rules"),
    )
    phone.type("Ask a question", "wild on a ferry")
    phone.sees("A ferry needs")
    yield "rules-found"
    phone.type("Ask a question", "is Paris to Zurich a tunnel")
    phone.sees("Paris–Zürich is a tunnel")
    yield "rules-board"
    yield from walk(phone, ("Back", "Lessons:"), ("Back", "Example game"))


def tunnel(phone):
    yield from walk(
        phone,
        ("Tunnel", "1. Offer"),
        ("8 spaces", "the 8 cards", "tunnel-offer"),
        ("Pay in orange", "2. Reveal", "tunnel-reveal"),
        ("What are my chances?", "0 extra", "tunnel-odds"),
        ("Done", "2. Reveal"),
        ("Turned orange", "1 of 3"),
        ("The pile ran out", "Shuffle", "tunnel-no-pile"),
        ("Keep turning", "1 of 3"),
        ("Turned pink", "2 of 3"),
        ("Turned locomotive", "3. Verdict", "tunnel-verdict"),
        ("Pay and claim", "Place 8 trains", "tunnel-claimed"),
        ("Back", "Example game"),
    )


def agree_until(phone, text):
    """Answer any questions about a photo as it was read."""
    answer = phone.page.locator("[role=button][aria-current=true]").first
    asking = phone.text("Who has").or_(phone.text("Which city"))
    while True:
        phone.text(text).or_(asking).first.wait_for(state="attached")
        if phone.text(text).count():
            return
        before = phone.read()
        phone.press(answer.tap)
        while phone.read() == before:
            phone.settle()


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
    yield from walk(phone, ("Back", "Example game"), ("Score a finished game…", "With no photo"))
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
        ("On to the tickets", "Tap every ticket"),
        ("Barcelona–Bruxelles…", "Red holds"),
    )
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
    yield from walk(phone, ("Accept", "Tap every ticket"), ("Home", "Example game"))
    yield from delete_latest(phone)


def other_boards(phone):
    phone.tap("Score a finished game…", then="With no photo")
    give_photo(phone, jpeg_of(read_game(json.dumps(cases("nordic")[0]["game"]))))
    phone.sees("Whose are the outlined trains?")
    yield "whose-trains"
    yield from walk(
        phone,
        ("Back", "Example game"),
        ("Play along…", "Who is playing?"),
        ("Other colours", "Orange", "other-colours"),
        ("Orange", "Orange joins"),
        ("Black", "Black joins", "nordic-players"),
        ("Play", "Catch up", "nordic"),
        ("Players step", "Who is playing?"),
        ("Board…", "Which board?", "boards"),
        ("Switzerland…", "Yellow"),
        ("Tickets step", "Pass the phone"),
        ("I am Orange", "Search by city"),
        ("Bern to a country…", "Orange holds", "country-tickets"),
        ("A ticket that is not listed", "Type two", "unlisted"),
        ("Close", "Search by city"),
        ("Done", "Needs"),
        ("Bern–D/F/I/Ö…", "Collect", "country-way"),
        ("Home", "Example game"),
        ("Learn", "What differs in", "learn-switzerland"),
        ("Board…", "Which board?"),
        ("Europe…", "The goal"),
        ("Back", "Example game"),
    )
    yield from delete_latest(phone)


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
        ("1", "Red wins"),
        ("Finish the game", "Rematch", "pad-result"),
        ("Home", "Example game"),
    )
    yield from delete_latest(phone)


def delete_latest(phone):
    steps = ("History", "Statistics"), ("More", "Delete"), ("Delete", "Game deleted")
    yield from walk(phone, *steps, ("Back", "Example game"))


def looking_back(phone):
    yield from walk(
        phone,
        ("History", "Everyone", "history"),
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
        ("Back", "Everyone"),
        ("People", "usually", "people"),
        (f"{RED}…", "Or merge", "person"),
        ("Close", "usually"),
        ("Back", "Everyone"),
        ("Your data", "Take out", "data"),
        ("Automatic copies…", "The copy of", "copies"),
        ("Back", "Take out"),
    )
    for content in corrected_export():
        give_photo(phone, content, "Restore or import…", "game.json")
        phone.sees("Brought in 1 game" if b"Owl" not in content else "Two copies differ")
    yield "conflict"
    yield from walk(phone, ("Keep the one here", "Your choice is saved"), ("Back", "Everyone"))


def corrected_export():
    """An old game's file, and the same with a name put in."""
    game = json.loads((CASES / "four-players.json").read_bytes())
    game |= {"id": str(UUID(int=1)), "date": "2020-01-01"}
    yield json.dumps(game).encode()
    game["players"][0]["name"] = "Owl"
    yield json.dumps(game).encode()


def scoring(phone):
    phone.press(phone.button(f"{RED}, …").nth(1).tap)
    phone.sees("Who is playing?")
    yield "players"
    yield from walk(
        phone,
        (f"Change {RED}…", "stay with the player", "recolour"),
        ("Close", "Who is playing?"),
        ("Variant and house rules", "Trains each", "options"),
        ("Done", "Who is playing?"),
        ("Mark the map", MAP, "map"),
    )
    last = crowded.crowded_game().players[0].routes[-1]
    whole_board(phone).tap_track(last, then="Give to…")
    yield "route-menu"
    yield from walk(
        phone,
        ("Close", MAP),
        ("By list", "Where does the line start?", "line-start"),
        ("Constantinople", "From Constantinople", "line"),
        ("Pick tickets", "Tap every ticket", "tickets"),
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
        ("Score sheet", MAP),
        (f"{RED},…", f"{RED}’s score sheet", "score-sheet"),
        ("Longest path.…", "Read the rule", "evidence"),
        ("Finish the game", "Rematch", "finished"),
        ("Change", "This game is finished", "reopen"),
        ("Leave it", "Rematch"),
        ("Share", "Reveal again", "share"),
        ("Copy as text", "Paste it", "as-text"),
        ("Done", "Rematch"),
        ("Share", "Reveal again"),
        ("Date, place and note", "When was it played?", "details"),
        ("Done", "Rematch"),
        ("Share", "Reveal again"),
        ("Share as a picture", "Share or download", "picture"),
        ("Back", "Rematch"),
        ("Share", "Reveal again"),
        ("Replay move by move", "Move 1 of"),
        ("Last move", "claims", "replay"),
        ("Back", "Rematch"),
        ("Home", "Last game", "home"),
    )


def playing(phone):
    yield from walk(
        phone,
        ("History", "Everyone"),
        (f"{RED}, …", "Seats, clockwise", "seats"),
        ("Play", "Catch up", "play-along"),
        ("Scoreboard", "Back to the map", "scoreboard"),
        ("Back to the map", "Scoreboard"),
    )
    whole_board(phone).tap_track(track("Paris-Zurich"), then="Who tries it?")
    yield "price"
    phone.tap(f"{RED} tries it", then="To walk through it")
    yield "claim"
    yield from walk(
        phone,
        ("Can I pay with these?", "The price is"),
        ("Pink", "too few", "can-i-pay"),
        ("Back", "To walk through it"),
        ("Close", "Catch up"),
        ("Station", "Tap the city"),
    )
    whole_board(phone).tap_city(city("Paris"), then="Station in Paris")
    yield "station"
    yield from walk(
        phone,
        (f"Build for {RED}", "builds a station"),
        ("More", "Hide scores", "more"),
        ("Follow every turn…", "Who is to play now?", "whose-turn"),
        (f"{RED} is to play", "’s turn", "following"),
        ("More", "Hide scores"),
        ("Coach…", "Each turn", "coach"),
        ("More", "Hide scores"),
        ("Look up a rule", "All rules", "rulebook"),
        ("Back", "Catch up"),
        ("More", "Hide scores"),
        ("Find a city", "Name of a city"),
        ("Paris", "has a station here", "city-in-game"),
        ("Back", "Catch up"),
        ("More", "Hide scores"),
        ("Longest paths", "Longest path so far", "longest"),
        ("Back to the map", "Catch up"),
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
        ("Players step", "Seats, clockwise"),
    )


def sharing(host, pick_up):
    link = invite(host, close=False)
    yield "invitation", host
    host.tap("Done", then="Seats, clockwise")
    guest = pick_up(link=link)
    guest.sees("Pick your colour")
    yield "join", guest
    guest.tap(f"Play as {GREEN}…", then="Waiting for the starting device")
    host.sees("Move the seat")
    yield "seat-request", host
    host.tap("Refuse", then="Seats, clockwise")
    guest.tap("Be the table’s display…", then="’s turn")
    yield "display", guest
    host.tap("Play", then="Catch up")
    host.tap("More")
    host.tap("By list…", then="Where does the line start?")
    host.tap("Paris", then="From Paris")
    for step in ("Zürich.…", "Pay in red"):
        host.tap(step)
    host.tap("Turned red", then="1 of 3")
    yield "walkthrough", host
    guest.tap("Watch: …", then="Turned so far")
    yield "watching", guest
    host.tap("Turned pink", then="2 of 3")
    host.tap("Turned locomotive", then="3. Verdict")
    guest.sees("It costs")
    yield "watching-verdict", guest
    steps = [
        ("Pay and claim", "Last round", "tunnel-paid"),
        ("More", "Hide scores"),
        ("By list…", MAP, "last-round"),
        (f"{RED},…", "Red drew cards"),
        ("Red drew cards", "final turn?", "final-turn"),
        ("Close", "Last round"),
        ("Results step", "The game is still on"),
        ("End the game now", "Pass the phone"),
        ("Results step", "Ready?", "ready"),
        ("Reveal on every screen", "each picked it", "dispute"),
        ("Map step", "Game over", "game-over"),
        ("Players step", "Seats, clockwise"),
        ("Everyone on their own phone…", "?invite="),
        ("New link", "?invite="),
        ("Done", "Seats, clockwise"),
    ]
    yield from ((name, host) for name in walk(host, *steps))
    late = pick_up(link=link)
    late.sees("This invitation is old")
    yield "replaced-link", late
    steps = [("Home", "Example game"), ("History", "Everyone"), ("More", "Delete")]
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
