from companion.board import Card
from companion.board.geometry import extent
from companion.learn.first_game.state import Choice, Do
from companion.ui.map.camera import MapArea
from tests.drivers.phone import TABLET
from tests.games.positions import city, track
from tests.walks.first_game import Learner


def start(phone, **how):
    learner = Learner(phone, **how)
    learner.tap("Learn", then="Lessons:")
    learner.tap("Start here.…", then="You are Red")
    learner.make(Choice(Do.GO_ON))
    return learner


def test_on_a_phone_with_the_coach_mistakes_and_a_night_s_sleep(phone, server):
    learner = start(phone)
    phone.tap("Keep these", then="You must keep at least 2 tickets.")
    learner.make(learner.advised)

    route = track("Dieppe-Paris")
    board = phone.map(area=MapArea(extent(cities=(route.a, route.b)), closest=0.8))
    board.tap([city("Paris").at], then="A station in Paris costs")
    board.tap_track(route, then="one card for each space")
    phone.tap("Lay down orange,…", then="Take back orange")
    phone.tap("Claim it", then="This route takes pink cards, not orange.")
    phone.tap("Read the rule", then="Paying for a route")
    phone.back(leaving="?sheet")
    phone.tap("Take back orange", then="one card for each space")
    learner.make(learner.advised, opened=True)
    phone.sees("Red: 1 point, 13 trains left")

    phone.tap("Draw from the pile", then="second card")
    phone.tap("Take locomotive from the row", then="can only be the first pick")
    phone.tap("Undo")
    learner.sees_the_coach()
    learner.follow_the_coach(until=lambda state: state.match.tunnel)
    phone.page.goto(server.link)
    phone.tap("Learn", then="Lessons:")
    phone.tap("Start here.…", then="so you owe one more")
    learner.follow_the_coach()
    learner.read_the_scores()
    phone.sees("You win, 44 to 40.")
    phone.tap("Set up a real game", then="How many are playing?")
    phone.page.goto(server.link)
    phone.tap("Learn", then="Play the short game again")
    phone.sees("Lessons: 8 of 11 done")
    phone.tap("Next lesson. Double routes", then="Step 1 of")


def test_on_a_tablet_against_all_advice(pick_up):
    learner = start(pick_up(TABLET))
    learner.make(Choice(Do.KEEP, "athina-edinburgh brest-marseille"))
    learner.make(Choice(Do.BUILD, "wien", (Card.WHITE,)))
    learner.make(Choice(Do.DRAW_TICKETS))
    learner.make(Choice(Do.KEEP, "essen-marseille"))
    learner.follow_the_coach(until=lambda state: state.match.tunnel)
    learner.make(Choice(Do.TURN_BACK))
    learner.phone.sees("Red turns back at the")
    learner.follow_the_coach()
    learner.read_the_scores()
    learner.phone.sees("Blue wins")
    learner.tap("Play again", then="Advice: keep")


def test_by_screen_reader_labels_alone(phone):
    learner = start(phone, by_name=True)
    learner.make(Choice(Do.KEEP, "brest-venezia brest-marseille"))
    phone.sees("You hold 1 pink, 1 white, 1 yellow and 1 orange.")
    learner.follow_the_coach()
    learner.read_the_scores()
    phone.sees("Total. Red: 45. Blue: 42.")
