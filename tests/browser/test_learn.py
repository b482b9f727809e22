from companion.learn.lessons import lessons
from tests.games.positions import BOARD, track
from tests.walks.flows import choose, claim, end_early, seat_players, under_more, under_settings


def answer(phone, puzzle, choices):
    for n in choices:
        label = puzzle.options[n].label
        earlier = [option.label for option in puzzle.options[:n]].count(label)
        phone.press(phone.button(label).nth(earlier).tap)
    if puzzle.many:
        phone.tap("Check")


def take(phone, lesson):
    for number, step in enumerate(lesson.steps, start=1):
        phone.sees(f"Step {number} of {len(lesson.steps)}")
        if step in lesson.pages:
            phone.sees(step.text)
            phone.tap("Next")
            continue
        if step is lessons(BOARD)["tunnels"].exercises[1]:
            phone.tap("Previous", then="Which of these is a tunnel?")
            answer(phone, earlier := lesson.exercises[0], earlier.solution())
            phone.tap("Next", then=step.question)
            answer(phone, step, [1])
            phone.sees("Not quite. You paid in yellow")
            assert phone.text(step.question).bounding_box()["y"] > 0
            phone.tap("Read the rule", then="Lay down the normal price")
            phone.tap("Back", then="Not quite")
        answer(phone, step, step.solution())
        phone.sees("Right.")
        phone.tap("Finish" if phone.button("Finish").count() else "Next…")


def test_from_home_through_the_guide_every_lesson_and_a_search(phone, server):
    phone.tap("Learn", then="Lessons: 0 of 11 done")
    phone.tap("Set-up guide")
    phone.tap("3 players", then="only one track of each double route")
    phone.tap("Count out the trains.…", then="1 of 8 done")
    phone.tap("Play along", then="Who is playing?")
    phone.back(leaving="/players")
    phone.sees("0 of 8 done")
    phone.is_selected("3 players")
    phone.tap("Back", then="Lessons: 0 of 11 done")

    phone.tap("The goal.…")
    for lesson in lessons(BOARD).values():
        if not lesson.main_track:
            phone.sees("Lessons: 11 of 11 done")
            phone.tap(f"{lesson.title}.…")
        take(phone, lesson)
    phone.sees("I know the USA game. Done")

    phone.tap("Ferries.…")
    phone.tap("Next", then="Step 2 of 6")
    phone.page.goto(server.link)
    phone.tap("Learn", then="Lessons: 11 of 11 done")
    phone.tap("Ferries.…", then="Step 2 of 6")
    phone.tap("Back")

    phone.tap("Tunnel practice", then="Practice: tunnel 1")
    phone.tap("0", then="Read the rule")
    phone.tap("Back")
    phone.tap("Ask about a rule")
    phone.type("Ask a question", "can I use a wild on a ferry")
    phone.sees("A ferry needs a locomotive card")
    phone.type("Ask a question", "best pizza in town")
    phone.sees("Nothing found")


def test_the_coach_and_links_from_a_refusal_and_a_score_line(phone):
    seat_players(phone, "Play along", "Red", "Blue")
    phone.tap("Play")
    board = phone.map()
    under_settings(
        phone, "Coach.…", then="draw cards, claim a route, draw tickets or build a station"
    )
    board.tap_track(track("London-Dieppe"), then="The first ferry")
    phone.tap("Close", then="Catch up")
    claim(board, "Red", track("London-Dieppe"))
    phone.sees("The first ferry")
    board.tap_track(track("London-Amsterdam"), then="Who claims it?")
    phone.sees_no("The first ferry")
    phone.tap("Close", then="Catch up")

    choose(phone, "Blue")
    board.tap_track(track("London-Dieppe", 1), then="is closed")
    phone.tap("Read the rule", then="Double routes with few players")
    phone.back(leaving="?sheet")
    phone.tap("Leave it", then="Catch up")

    under_more(phone, "Ask about a rule or a city")
    phone.type("Ask a question", "who has london to dieppe")
    phone.sees("Red has claimed it. The other track is closed.")
    phone.type("Ask a question", "kharkiv")
    phone.sees("Kharkov")
    phone.tap("Back", then="Catch up")

    end_early(phone, then="every ticket")
    phone.tap("Results step")
    phone.tap("Skip to the end")
    phone.tap("Red. Express: 10", then="Longest path")
    phone.tap("Read the rule", then="Our ruling")
    phone.tap("Back")
    phone.is_selected("Longest path.…")


def test_a_family_game_with_a_head_start_and_help_with_the_deal(phone):
    seat_players(phone, "Play along", "Red", "Blue")
    phone.tap("Variant and house rules…")
    phone.tap("Family game.…", then="Trains each: 30")
    phone.tap("More: Points for Blue", then="Points for Blue: 5")
    phone.tap("More: Points for Blue", then="Points for Blue: 10")
    phone.tap("Done")
    phone.tap("Play", then="Blue, 30 trains left, 3 stations left, 10 points")

    phone.tap("What now?")
    phone.tap("I am Red")
    phone.tap("Just dealt some?…", then="that you were dealt")
    for count, name in enumerate(("Brest–Venezia", "Brest–Marseille", "Athína–Edinburgh"), start=1):
        phone.tap(f"{name},…", then=f"See {count} ticket")
    phone.tap("See 3 tickets", then="They share")
    phone.tap("Athína–Edinburgh.…", then="These ways take 10 trains of your 30.")
    phone.tap("Brest–Marseille.…", then="These ways take 8 trains")
    phone.tap("Keep 1 ticket", then="You must keep at least 2 tickets.")
    phone.tap("Brest–Marseille.…")
    phone.tap("Keep 2 tickets", then="Red’s tickets")
    phone.sees_no("Athína–Edinburgh")
    phone.tap("Brest–Venezia.…", then="Keep spare cards for 2 tunnels.")

    phone.tap("Results step")
    phone.tap("End the game now", then="every ticket")
    phone.tap("Results step")
    phone.tap("Skip to the end", then="Blue wins with 22")
    phone.sees("Family game.")
    phone.sees("House rule: the blue player starts with 10 points.")
    phone.tap("Blue,…", then="Head start. House rule. +10")
