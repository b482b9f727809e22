from tests.walks.flows import key_in


def start(phone, *colors):
    phone.tap("Score a finished game…")
    phone.tap("Score pad…", then="Who is playing?")
    for color in colors:
        phone.tap(color, then=f"{color} joins")
    phone.tap("Score pad step", then="Totals only")


def test_figures_are_summed_survive_a_reload_and_are_marked_in_history(phone):
    start(phone, "Red", "Blue")
    key_in(phone, 61, 58, 30, 41, 8)
    phone.page.reload()
    phone.tap("Red. Stations kept: blank")
    phone.tap("7", then="from 0 to 3")
    phone.tap("OK")
    key_in(phone, 3, 1, 25, 19)
    phone.tap("See who won", then="Red wins with 105")
    phone.sees("Blue, 103 points, place 2")
    phone.tap("Home", then="Not checked by the app · Red won with 105")


def test_level_totals_ask_for_the_fact_that_breaks_the_tie(phone):
    start(phone, "Red", "Blue")
    phone.tap("Totals only")
    key_in(phone, 90, 90)
    phone.tap("See who won", then="How many tickets did Red complete?")
    phone.tap("3", then="How many tickets did Blue complete?")
    phone.tap("4", then="Blue wins with 90")
    phone.sees("Most completed tickets decides")
