from companion.wording.language import _, speaking
from tests.drivers.static_host import StaticHost
from tests.games.positions import track
from tests.walks.flows import invite, seat_players


def in_(code, text, **holes):
    with speaking(code):
        return _(text, **holes)


def test_the_app_follows_the_device_and_home_switches_it_for_good(pick_up, server):
    phone = pick_up(locale="fr-CH")
    phone.tap(in_("fr", "Language"))
    phone.tap("Polski", then=in_("pl", "Score a finished game"))
    phone.page.wait_for_function("document.documentElement.lang === 'pl'")
    phone.reload(at="/")
    phone.tap(in_("pl", "Ask about a rule"))
    assert phone.page.evaluate("document.documentElement.lang") == "pl"
    phone.type(in_("pl", "Ask a question"), "jak dziala dworzec")
    phone.sees(in_("pl", "What a station does"))
    server.kill()
    phone.page.get_by_text(in_("pl", "Reconnecting…")).wait_for()


def test_two_phones_at_one_table_differ(pick_up):
    host = pick_up()
    seat_players(host, "Play along", "Red")
    guest = pick_up(link=invite(host), locale="de-AT")
    guest.tap(in_("de", "Play as {name}.", name=in_("de", "Blue")) + "…")
    host.tap("Play", then="Catch up")
    host.map().tap_track(track("Brest-Paris"), then="Red claims Brest–Paris")
    guest.sees(in_("de", "{name} claims {route}", name=in_("de", "Red"), route="Brest–Paris"))


def test_a_phone_fetches_only_its_own_language_and_keeps_it_offline(site, handset):
    def fetched():
        return {name.rpartition("/")[2] for name, _size in host.sent if "language-" in name}

    with StaticHost(site) as host:
        phone = handset.open(host.link)
        phone.is_ready_offline()
        assert fetched() == set()
        phone.tap("Language")
        phone.tap(
            "Español. Needs a connection the first time", then=in_("es", "Score a finished game")
        )
        assert fetched() == {"language-es.zip"}
    handset.close()

    phone = handset.open(host.link)
    phone.tap(in_("es", "Language"))
    assert in_("es", "Starting…") in phone.page.evaluate("seen.splash")
    not_here = "That language has not reached this phone yet. Try again while online."
    phone.sees("Español. " + in_("es", "Works offline"))
    phone.tap("Deutsch…", then=in_("es", not_here))
    phone.tap(in_("es", "OK"))
    phone.tap(in_("es", "Close"))
    phone.tap(in_("es", "Ask about a rule"))
    phone.type(in_("es", "Ask a question"), "para que sirve una estacion")
    phone.sees(in_("es", "What a station does"))
