"""USA, Nordic Countries and Switzerland, and the other printings of Europe."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from itertools import combinations
from uuid import uuid4

import pytest

from companion import read_game, score
from companion.board import Card, Color, load_board
from companion.board.loading import board_ids
from companion.board.names import find_city
from companion.board.scenery import load_scenery
from companion.cli import main
from companion.files.export import Export, export_line, log_to, read_export
from companion.files.report import result_json
from companion.learn.guidance import checklist, tips_for
from companion.learn.lessons import lessons
from companion.learn.puzzles.positions import players_in
from companion.learn.rule_cards import card_for, rule_cards
from companion.learn.search import search
from companion.rules import actions as act
from companion.rules.game import Game
from companion.rules.options import Options
from companion.rules.payment import check_payment
from companion.rules.prices import route_price
from companion.rules.referee import play
from companion.rules.refusals import Refusal
from companion.rules.rule import Rule
from companion.scoring.final import score_players
from companion.scoring.lines import score_lines
from companion.strategy.plan import plan_for
from companion.strategy.progress import ticket_progress
from companion.wording.plans import describe_progress
from companion.wording.refusals import explain
from companion.wording.results import explain_tie
from companion.wording.score_lines import describe_line
from tests.games.positions import BOARD, cases
from tools.place_labels import label_box

OTHERS = "usa", "nordic", "switzerland"


def on(board, variant="base", options=None, **spec):
    top = {"board": board, "variant": variant, "options": options}
    return read_game(json.dumps({**top, "players": players_in(spec)}))


def europe(options=None, variant="base", **red):
    players = [{"color": "red", **red}, {"color": "blue", **red.pop("blue", {})}]
    players[0].pop("blue", None)
    return read_game(json.dumps({"variant": variant, "options": options, "players": players}))


@pytest.mark.parametrize(
    ("name", "sums"),
    [
        ("usa", (36, 100, 309, 0, 0, 30)),
        ("nordic", (39, 81, 207, 10, 30, 46)),
        ("switzerland", (51, 88, 205, 42, 0, 46)),
    ],
)
def test_checksums(name, sums):
    board = load_board(name)
    tracks = board.tracks.values()
    spaces, symbols = sum(t.length for t in tracks), sum(t.locomotives for t in tracks)
    tickets = len(board.variants["base"].tickets)
    assert (len(board.cities), len(tracks), spaces, len(board.tunnels), symbols, tickets) == sums


@pytest.mark.parametrize("name", board_ids())
def test_no_label_covers_another(name):
    scenery = load_scenery(load_board(name))
    for sideways, labels in enumerate((scenery.labels, scenery.sideways_labels)):
        boxes = {city: label_box(city.name, at, sideways) for city, at in labels.items()}
        assert [
            pair for pair in combinations(boxes, 2) if boxes[pair[0]].overlaps(boxes[pair[1]])
        ] == []


@pytest.mark.parametrize("name", OTHERS)
def test_its_games_are_explained_summed_up_exported_and_read_back(name):
    for case in cases(name):
        game, now = read_game(json.dumps(case["game"])), datetime.now(UTC)
        result = score(game)
        for mine, quick in zip(result.players, score_players(game, with_paths=False), strict=True):
            lines = list(score_lines(result, mine))
            assert sum(line.points or 0 for line in lines) == mine.total == quick.total
            assert all(all(describe_line(line)) for line in lines)
        text = export_line(Export(str(uuid4()), now, log_to(game, now)))
        for again in (read_game(text), read_export(json.loads(text)).log.game):
            assert [mine.total for mine in score(again).players] == [
                s.total for s in result.players
            ]
            assert set(again.owners) == set(game.owners)


@pytest.mark.parametrize(
    ("board", "track", "cards", "told"),
    [
        ("nordic", "alborg-arhus", "locomotive", "locomotives cannot pay"),
        ("switzerland", "baden-olten", "pink locomotive", "locomotives cannot pay"),
        ("switzerland", "baden-basel", "locomotive locomotive red", ""),
        ("nordic", "alborg-kristiansand", "red locomotive", ""),
        ("nordic", "alborg-kristiansand", "red red", "Any 3 cards can stand in"),
        ("nordic", "alborg-kristiansand", "red blue green white", ""),
        ("nordic", "alborg-kristiansand", "locomotive blue green white", ""),
        ("nordic", "alborg-kristiansand", "pink blue green white", "do not make up"),
        ("nordic", "alborg-kristiansand", "red red blue green white", "do not make up"),
        ("nordic", "alborg-kristiansand", "pink pink blue blue green white", ""),
        ("nordic", "kristiansand-stavanger-green", "green red red red", "not red"),
        ("nordic", "lieksa-murmansk", "green " * 8 + "locomotive", "locomotives cannot pay"),
        ("nordic", "lieksa-murmansk", "green " * 8 + "locomotive " * 4, ""),
        ("nordic", "lieksa-murmansk", "green " * 7 + "locomotive " * 5, "do not make up"),
    ],
)
def test_what_pays(board, track, cards, told):
    try:
        check_payment(route_price(load_board(board).tracks[track]), [*map(Card, cards.split())])
    except Refusal as refusal:
        text = explain(refusal).text
    else:
        text = ""
    assert told in text
    assert bool(told) == bool(text)


def test_an_unequal_double_needs_its_colour_and_still_closes():
    with pytest.raises(ValueError, match="differ in length; add the colour"):
        on("nordic", black="Mo I Rana-Trondheim", white="")
    game = play(on("nordic", black="", white=""), act.Claim(1, "mo-i-rana-trondheim-red"))
    with pytest.raises(Refusal):
        play(game, act.Claim(2, "mo-i-rana-trondheim-green"))


def test_the_longer_path_breaks_a_nordic_tie():
    result = score(on("nordic", black="Alborg-Arhus, Helsinki-Lahti", white="Alborg-Goteborg"))
    assert explain_tie(result.ties[0]).endswith("White has 2 against 1.")


def test_a_country_ticket_scores_its_best_country_or_loses_its_least():
    def points(routes, tickets="Bern-country"):
        return score(on("switzerland", red=routes, blue="", tickets={"red": tickets})).players[0]

    france = "Bern-Solothurn-Delemont-France"
    assert points("").ticket_points == -5
    assert points(france).ticket_points == 5
    both = points(f"{france}, Delemont-Basel-Deutschland")
    assert (both.ticket_points, both.tickets_completed) == (6, 1)
    twice = "France-country, France-country"
    assert points(f"{france}, Delemont-Basel-Deutschland", twice).ticket_points == 10
    # Two ways into France do not join there.
    assert points("Geneve-France, Basel-Deutschland, Delemont-France", twice).ticket_points == -10
    with pytest.raises(ValueError, match="holds it"):
        points("", f"{twice}, France-country")


def test_two_secret_copies_of_a_country_ticket_are_no_dispute_but_three_are():
    game = on("switzerland", red="", blue="", green="")
    game = replace(game, options=replace(game.options, play_along=True))
    for player in (1, 2, 3):
        assert not game.disputed_tickets
        game = play(game, act.HoldTicket(player, "france-country-1"))
    assert game.disputed_tickets
    assert "Needs" in describe_progress(ticket_progress(plan_for(game, game.players[0]))[0])


@pytest.mark.parametrize("name", OTHERS)
def test_it_has_a_guide_a_lesson_tips_and_a_card_for_every_rule(name):
    board = load_board(name)
    assert str(board.trains) in checklist(board, 2)[0].text
    assert len(lessons(board)) == 1
    assert all(card_for(board, rule).text for rule in Rule)
    assert all(
        tip.text for t in board.tracks.values() for tip in tips_for(Game(Options(name)), t, ())
    )
    about_this_board = (
        card for card in rule_cards(board).values() if card.rule != Rule.DIFFERENCES
    )
    assert not [c.rule for c in about_this_board if "station" in c.text or "Express" in c.text]


@pytest.mark.parametrize(
    ("board", "question", "told"),
    [
        ("europe", "do unused depots score points", "most unused depots scores 10"),
        ("europe", "can 3 cards replace a locomotive", "No other cards can replace"),
        ("usa", "what does a station do", "has no stations"),
        ("usa", "what is the globetrotter worth", "15 points"),
        ("usa", "is new york to boston a double route", "is a double route"),
        ("nordic", "can i use a wild on a normal route", "only on a tunnel or a ferry"),
        ("nordic", "can i take two face up locomotives", "one ordinary pick"),
        ("switzerland", "how do country tickets score", "highest of those values"),
        ("switzerland", "how do i get from bern to france", "shortest way"),
    ],
)
def test_cards_answer_for_their_board(board, question, told):
    assert told in search(load_board(board), question)[0].text


def test_the_command_takes_a_board(capsys):
    assert main(["rules", "--board", "nordic", "how many trains do i get"]) == 0
    assert "40" in capsys.readouterr().out
    assert main(["rules", "--board", "mars", "tunnel"]) == 2
    assert "nordic" in capsys.readouterr().err


def test_any_colour_plays_on_any_board_and_purple_is_not_pink():
    result = score(on("europe", purple="Brest-Paris", pink="", orange="", white=""))
    assert result.winners == ["purple"]
    assert load_board("nordic").all_colors[:4] == (
        Color.BLACK,
        Color.WHITE,
        Color.PURPLE,
        Color.RED,
    )


@pytest.mark.parametrize(
    ("red", "blue", "bonuses"), [(3, 1, [10, 0]), (2, 2, [10, 10]), (0, 0, [0, 0])]
)
def test_the_most_unused_depots_score(red, blue, bonuses):
    game = europe({"depots": True}, depots=red, blue={"depots": blue})
    assert [mine["bonus_points"] for mine in result_json(score(game))["players"]] == bonuses
    now = datetime.now(UTC)
    again = read_export(json.loads(export_line(Export(str(uuid4()), now, log_to(game, now)))))
    assert [player.depots for player in again.log.game.players] == [red, blue]


@pytest.mark.parametrize(
    ("options", "red", "cause"),
    [
        ({"depots": True}, {"depots": 6}, "from 0 to 5"),
        (None, {"depots": 2}, '"depots": true'),
        (None, {"tickets": [["Paris", "Roma", 31]]}, "worth 1 to 30"),
        (None, {"tickets": [["Paris", "Paris", 3]]}, "joins two cities"),
        (None, {"tickets": [["Paris", "country"]]}, "no ticket Paris–country"),
        (None, {"stations": ["Warzawa"]}, "nearest name is Warszawa"),
    ],
)
def test_bad_files_of_other_printings(options, red, cause):
    with pytest.raises(ValueError, match=cause):
        europe(options, **red)


def test_stations_need_not_break_ties():
    def ranks(options):
        built = {"routes": [["Berlin", "Wien"]], "stations": ["Roma"]}
        options = {"european_express": False, **options}
        return [mine.rank for mine in score(europe(options, **built)).players]

    assert ranks({}) == [2, 1]
    assert ranks({"stations_break_ties": False}) == [1, 1]


def test_only_the_added_tickets_and_one_that_is_not_listed():
    assert len(BOARD.variants["1912-only"].tickets) == 55
    tickets = [["Paris", "Dieppe", 12], ["Wien", "Paris", 8]]
    game = europe(routes=[["Paris", "Dieppe"]], tickets=tickets)
    assert [ticket.is_listed for ticket in game.players[0].tickets] == [False, True]
    now = datetime.now(UTC)
    text = export_line(Export(str(uuid4()), now, log_to(game, now)))
    for same in (game, read_game(text), read_export(json.loads(text)).log.game):
        assert score(same).players[0].ticket_points == 12 - 8


def test_names_as_people_type_them():
    assert [find_city(BOARD, name).id for name in ("Danzic", "Ky\u0457v")] == ["danzig", "kyiv"]
    assert europe(routes=[["Paris", "Dieppe", "violet"]]).owners
