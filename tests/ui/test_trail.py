from companion.ui.shell.places import HOME, Place
from companion.ui.shell.screen_id import ScreenId
from companion.ui.shell.trail import Trail

LEARN = Place(ScreenId.LEARN)
FIRST, SECOND = (Place(ScreenId.LESSON, topic=topic) for topic in "ab")


def test_back_passes_over_a_replaced_screen_and_over_a_loop():
    trail = Trail("/", lambda address: None)
    for place, replacing in ((LEARN, False), (FIRST, False), (SECOND, True)):
        trail.arrive(place, replacing)
    assert trail.previous == LEARN
    trail.arrive(LEARN, False)
    assert trail.previous == HOME


def test_our_own_addresses_are_not_taken_for_back():
    pushed = []
    trail = Trail("/", pushed.append)
    trail.show(LEARN, sheet=False)
    trail.show(LEARN, sheet=True)
    assert pushed == ["/learn", "/learn?sheet"]
    steps = [trail.is_users_move(address) for address in (*pushed, "/learn", "/learn")]
    assert steps == [False, False, True, False]
