import json
from dataclasses import replace

import pytest

from companion import read_game, score
from companion.cli import main
from companion.rules import actions as act
from companion.rules.referee import play
from companion.strategy.advice import advise
from companion.strategy.outlook import tickets_to_keep
from companion.strategy.plan import plan_for
from companion.strategy.review import review, worst_cut
from companion.wording.advice import (
    describe_cut,
    describe_finding,
    describe_next_steps,
    describe_suggestion,
)
from tests.games.positions import CASES, cases, playing, position, ticket


def advice(tickets, **parts):
    game = playing(**{"red": "", "blue": "", **parts}, tickets={"red": tickets})
    told = advise(plan_for(game, game.players[0]))
    return describe_suggestion(told.suggestion), describe_next_steps(told)


def test_it_names_the_route_that_would_be_missed_most_and_then_the_colours():
    first, then = advice(
        "Brest-Marseille, Brest-Venezia", red="Brest-Paris, Marseille-Zurich-Venezia"
    )
    assert first.startswith("Claim Paris–Zürich soon: 2 of your tickets need it.")
    assert then.startswith("Collect ")
    assert "no way round" in advice("Edinburgh-Paris")[0]


def test_then_a_station_then_more_tickets_and_at_last_a_long_route():
    line = "London-Dieppe-Paris-Frankfurt-Berlin-Wien"
    assert advice("Edinburgh-Paris", red=line, blue="Edinburgh-London")[0].startswith("Build a")
    assert advice("Paris-Wien", red=line)[0].startswith("Draw tickets")
    first, then = advice("Paris-Wien", red=line, options={"trains": 15})
    assert (first[:7], "not worth the risk" in then) == ("Go for ", True)


def test_it_keeps_tickets_that_go_together_and_not_one_that_is_out_of_reach():
    game = playing(red="", blue="", options={"trains": 20})
    dealt = [ticket(name) for name in ("Brest-Marseille", "Brest-Venezia", "Smolensk-Rostov")]
    assert tickets_to_keep(game, game.players[0], dealt, 2) == tuple(dealt[:2])


def test_it_uses_nobody_elses_tickets():
    game = playing(red="Brest-Paris", blue="Paris-Dieppe", tickets={"red": "Brest-Venezia"})
    other = game.with_player(replace(game.players[1], tickets=(ticket("Paris-Wien"),)))
    one, two = (advise(plan_for(each, game.players[0])).routes for each in (game, other))
    assert one == two


@pytest.mark.parametrize("name", ["games", "usa", "nordic", "switzerland"])
def test_the_best_route_is_exact(name):
    for case in cases(name)[:2]:
        game = read_game(json.dumps(case["game"]))
        result = score(game)
        for place, (player, now) in enumerate(zip(game.players, result.players, strict=True)):
            gains = {
                track: score(play(game, act.Claim(player.id, track.id))).players[place].total
                - now.total
                for track in game.board.tracks.values()
                if game.is_open_to(player, track) and track.length <= game.trains_left(player)
            }
            found = review(result, now)
            best = found.best_route
            assert (best and gains[best.track], best and best.points) == (
                max(gains.values(), default=None),
            ) * 2
            assert [f.points for f in found.findings] == sorted(
                (f.points for f in found.findings), reverse=True
            )
            assert len(found.findings) <= 3


def test_findings_are_true_by_the_scorer():
    game = position(
        red="Edinburgh-London, Dieppe-Paris",
        blue="Berlin-Warszawa-Wilno",
        stations={"red": "Wien, Sofia"},
        tickets={"red": "Edinburgh-Paris"},
        options={"trains": 8},
    )
    result = score(game)
    red, blue = (list(map(describe_finding, review(result, s).findings)) for s in result.players)
    assert red == [
        "One more route, Dieppe–London, was worth 26.",
        "3 more trains in your line would have taken the longest path.",
        "Your stations in Wien and Sofia helped no ticket, and cost 8.",
    ]
    assert "The bonus won it: you got 10 more there than Red." in blue


def test_the_claim_that_cut_a_way():
    games = [playing(red="Dieppe-Paris", blue="", tickets={"red": "Edinburgh-Paris"})]
    for track in (
        "berlin-wien",
        next(t.id for t in games[0].board.tracks.values() if t.name == "Dieppe–London"),
    ):
        games.append(play(games[-1], act.Claim(2, track)))
    assert describe_cut(worst_cut(games, games[-1])) == (
        "Blue took Dieppe–London, which made Red’s way for Edinburgh–Paris 3 trains longer."
    )


def test_the_command_prints_a_line_for_each_file(capsys):
    path = str(CASES / "four-players.json")
    assert main(["review", path, "missing.json", "--json"]) == 2
    line = json.loads(capsys.readouterr().out)
    assert (line["file"], [p["color"] for p in line["players"]]) == (
        path,
        ["red", "blue", "green", "yellow"],
    )
    assert {
        (len(p["best_route"]["route"]), p["best_route"]["gain"] > 0)
        for p in line["players"]
        if p["best_route"]
    } == {(3, True)}
    assert main(["review", path]) == 0
    assert "won it" in capsys.readouterr().out


def test_at_the_end_it_says_only_what_one_turn_can_do():
    def told(game):
        found = advise(plan_for(game, game.players[0]))
        return describe_suggestion(found.suggestion), describe_next_steps(found)

    def low(trains, tickets="Brest-Marseille"):
        pieces = {"red": "Brest-Paris", "blue": "Berlin-Wien-Zagrab-Sarajevo"}
        return playing(**pieces, tickets={"red": tickets}, options={"trains": trains})

    # As a photo shows it: Blue is down to one train, and nobody has said so.
    claim = "Claim Marseille–Paris on your final turn: it completes 1 ticket."
    assert told(low(9)) == (claim, "")
    assert told(low(9, "Berlin-Roma"))[0].startswith("Claim the longest route")
    last_round = play(low(9), act.StartLastRound(2))
    assert told(last_round) == (claim, "")
    assert told(play(last_round, act.DrawCards(1))) == ("You have had your final turn.", "")
    spent = playing(red="Brest-Paris", blue="", options={"trains": 3})
    assert told(spent)[0].startswith("Draw cards: no open route fits")
