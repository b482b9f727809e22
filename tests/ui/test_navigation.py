from companion.ui.navigation import Navigation
from companion.ui.places import HOME, Place

LEARN, FIRST, SECOND = Place("learn"), Place("lesson", topic="a"), Place("lesson", topic="b")


def test_back_passes_over_a_replaced_screen_and_over_a_loop():
    navigation = Navigation("/", lambda address: None)
    for place, replacing in ((LEARN, False), (FIRST, False), (SECOND, True)):
        navigation.arrive(place, replacing)
    assert navigation.previous == LEARN
    navigation.arrive(LEARN, False)
    assert navigation.previous == HOME


def test_our_own_addresses_are_not_taken_for_back():
    pushed = []
    navigation = Navigation("/", pushed.append)
    navigation.show(LEARN, sheet=False)
    navigation.show(LEARN, sheet=True)
    assert pushed == ["/learn", "/learn?sheet"]
    steps = [navigation.is_a_step(address) for address in (*pushed, "/learn", "/learn")]
    assert steps == [False, False, True, False]
