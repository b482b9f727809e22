import json

import pytest
from hypothesis import given, settings

from companion import read_game, score
from tests.games.bad_files import with_wrong_bytes, with_wrong_values
from tests.games.positions import CASES, game_file
from tests.support.strategies import randoms

FOUR = (CASES / "four-players.json").read_text(encoding="utf-8")


def two(red=None, blue=None, **top):
    players = [{"color": "red", **(red or {})}, {"color": "blue", **(blue or {})}]
    return json.dumps({"players": players, **top})


@pytest.mark.parametrize(
    "saved",
    [
        FOUR.encode(),
        "\ufeff" + FOUR,
        FOUR.encode("utf-8-sig"),
        FOUR.encode("utf-16"),
        FOUR.encode("utf-16-be"),
        FOUR.replace("\n", "\r\n").encode(),
        FOUR.replace("København", " COPENHAGEN ").replace("Zürich", "zurich"),
        FOUR.replace('"pink"', '"Purple"').replace('"red"', '" RED"'),
    ],
    ids=range(8),
)
def test_files_as_people_save_them_read_like_the_clean_one(saved):
    assert read_game(saved) == read_game(FOUR)


def test_a_windows_code_page_is_refused_since_its_letters_would_be_guesses():
    with pytest.raises(ValueError, match="save it as UTF-8"):
        read_game('{"players": [{"color": "red", "name": "Michał"}]}'.encode("cp1250"))


def test_named_tracks_are_placed_before_the_others():
    players = [
        {"color": "red", "routes": [["Paris", "Frankfurt"], ["London", "Dieppe", "Grey"]]},
        {
            "color": "blue",
            "routes": [["Frankfurt", "Paris", "orange"], ["Dieppe", "London", "gray"]],
        },
        {"color": "green"},
        {"color": "black"},
    ]
    red, blue, *_ = read_game(json.dumps({"players": players})).players
    assert {track.id for track in red.routes} == {"frankfurt-paris-white", "dieppe-london-west"}
    assert {track.id for track in blue.routes} == {"frankfurt-paris-orange", "dieppe-london-east"}


FORTY_SIX = (
    "Stockholm-Petrograd-Moskva-Kharkov-Kyiv-Budapest-Bucuresti-Sevastopol-Erzurum,"
    "Palermo-Smyrna-Athina"
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            game_file(red="Pariss-Dieppe", blue=""),
            'Red: unknown city "Pariss"; the nearest name is Paris',
        ),
        (game_file(red="", blue="Paris-Roma"), "Blue: there is no route Paris–Roma"),
        (
            two({"routes": [["Paris", "Dieppe", "red"]]}),
            'Red: Paris–Dieppe has no "red" track, only pink',
        ),
        (
            game_file(red="", blue="", tickets={"red": "Paris-Roma"}),
            "Red: there is no ticket Paris–Roma",
        ),
        (game_file(red="Paris-Dieppe", blue="Dieppe-Paris"), "Blue: Dieppe–Paris is taken: Red"),
        (game_file(red="London-Dieppe", blue="London-Dieppe"), "Blue: Dieppe–London is closed"),
        (game_file(red="London-Dieppe-London", blue=""), "Red already has the other track"),
        (two({"stations": ["Wien"]}, {"stations": ["Vienna"]}), "Blue: Red has a station in Wien"),
        (two({"stations": ["Wien", "Roma", "Riga", "Sofia"]}), "Red has no station left for Sofia"),
        (two(*[{"tickets": [["Paris", "Wien"]]}] * 2), "Blue: There is one Paris–Wien ticket"),
        (
            game_file(red=FORTY_SIX, blue=""),
            "Red: Athína–Smyrna needs 2 trains, and Red has 1 of 45",
        ),
        (game_file(red="", blue="", tickets={"red": "Brest-Petrograd, Cadiz-Stockholm"}), "2 long"),
        (two(None, {"color": "Red"}), "player 2 .* already plays red"),
        (two({"color": "brown"}), 'player 1 .*unknown colour "brown"'),
        (two({"color": None}), 'player 1: "color" is missing'),
        (two({"name": "Team", "route": []}), 'player 1 ."Team".: unknown key "route".*"routes"'),
        (two({"routes": ["Paris-Dieppe"]}), "Red: a route is two cities"),
        (two({"stations": "Wien"}), "Red: stations must be a list"),
        (two({"name": "\ud800"}), "cannot be shown"),
        ('{"players": [{"color": "red"}]}', "2 to 5 players, not 1"),
        (json.dumps({"players": [{}] * 6}), "2 to 5 players, not 6"),
        (two(extra=1), 'unknown key "extra"'),
        (two(format=2, extra=1), "format 2 is newer"),
        (two(format=True), "format must be a whole number"),
        (two(board="../europe"), "unknown board"),
        (two(variant="1910"), "unknown variant"),
        (two(options={"trains": 61}), "trains must be from 1 to 60"),
        (two(options={"waivers": ["route-taken"]}), "unknown waiver"),
        ('{"players": [], "players": []}', "appears twice"),
        ("{}", 'no "players"'),
        ("[]", "must be an object"),
        (" ", "empty"),
        ('{"players": [,]}', "line 1, column 14"),
        ('{"players": [{},\n]}', "remove the comma"),
        ("{“players”: []}", "straight double quotes"),
        (r"{\rtf1\ansi", "save it as plain text"),
        ("[" * 200_000, "nested too deeply|not valid JSON"),
        ("9" * 10_000, "too many digits"),
        (b"\x81\xff\x8d", "save it as UTF-8"),
        (two() + " " * 5_000_000, "over the limit of 5 MB"),
        (None, "text or bytes"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_file_is_refused_with_its_cause(text, message):
    with pytest.raises(ValueError, match=message):
        read_game(text)


@pytest.mark.parametrize("options", [{"trains": 46}, {"waivers": ["trains"]}])
def test_options_lift_a_limit(options):
    result = score(read_game(game_file(red=FORTY_SIX, blue="", options=options)))
    assert result.players[0].route_points == 95
    assert len(result.waivers) == ("waivers" in options)


def outcome(text):
    try:
        return score(read_game(text))
    except ValueError as error:
        return error


@settings(max_examples=10)
@given(randoms)
def test_a_mangled_file_is_scored_or_refused_in_one_short_line(rng):
    for _ in range(20):
        for text in (
            with_wrong_values(rng, json.loads(FOUR)),
            with_wrong_bytes(rng, FOUR.encode()),
        ):
            if isinstance(error := outcome(text), ValueError):
                assert type(error).__name__ == "GameFileError"
                assert str(error).isprintable()
                assert len(str(error)) < 400
