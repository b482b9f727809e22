import random
from dataclasses import replace
from itertools import combinations, product

import pytest
from hypothesis import given, settings

from companion import score
from companion.board import load_board
from companion.learn.search import search
from companion.rules.game import Game, Player
from companion.rules.options import Options
from companion.strategy.cards import cards_needed
from companion.strategy.network import by_trains
from companion.strategy.plan import Limits, plan_for
from companion.strategy.progress import TicketStatus, ticket_progress
from companion.wording.plans import describe_cards, describe_plan, describe_progress
from tests.games.positions import BOARD, playing, position, track
from tests.support.strategies import games


def planned(tickets, **parts):
    game = position(**{"red": "", "blue": "", **parts}, tickets={"red": tickets})
    return plan_for(game, game.players[0])


def standing(**parts):
    return describe_progress(ticket_progress(planned("Edinburgh-Paris", **parts))[0])


def test_tickets_share_a_way_that_is_longer_for_one_of_them():
    assert describe_plan(planned("Brest-Marseille")) == "These ways take 7 trains of your 45."
    assert describe_plan(planned("Brest-Marseille, Brest-Venezia")) == (
        "These ways take 10 trains of your 45. They share Brest–Paris and Paris–Zürich."
    )


def test_it_says_which_to_give_up():
    plan = planned("Edinburgh-Paris, Rostov-Erzurum, Athina-Angora", options={"trains": 12})
    assert (plan.trains, len(plan.given_up)) == (12, 1)
    assert "Give up" in describe_plan(plan)
    assert [item.status for item in ticket_progress(plan)].count(TicketStatus.GIVEN_UP) == 1


def test_past_five_open_tickets_it_says_about():
    five = "Brest-Marseille, Paris-Wien, Berlin-Roma, Sofia-Smyrna, Kyiv-Sochi"
    assert "about" not in describe_plan(planned(five))
    assert "about" in describe_plan(planned(f"{five}, Madrid-Zurich"))


def test_how_a_ticket_can_stand():
    assert standing(red="Edinburgh-London-Dieppe-Paris") == "Done"
    helped = {"blue": "Edinburgh-London", "stations": {"red": "London"}}
    assert standing(red="London-Dieppe-Paris", **helped) == "Done through a station"
    assert standing(red="London-Dieppe", **helped) == "Needs 1 more train, with a station’s help"
    assert standing(red="Dieppe-Paris", blue="Edinburgh-London", stations={"blue": "London"}) == (
        "Needs 2 more trains, and a station in Edinburgh"
    )
    assert standing(options={"trains": 5}) == "Blocked: it needs 7 trains and you have 5."
    spent = {"red": "Roma, Riga, Sofia"}
    assert standing(blue="Edinburgh-London", stations=spent) == "Blocked: every way is taken."
    walled_in = {"red": "Dieppe-Paris", "blue": "Edinburgh-London-Dieppe, London-Amsterdam"}
    assert standing(**walled_in).startswith("Needs stations in ")


def test_one_station_is_promised_to_one_route():
    plan = planned(
        "Brest-Venezia, Amsterdam-Pamplona",
        red="Brest-Paris",
        blue="Zurich-Paris-Pamplona",
        stations={"red": "Paris"},
    )
    assert [city.name for city, _track in plan.loans].count("Paris") == 1
    assert len(plan.borrowed) == len(dict(plan.loans))


def test_a_typed_question_gets_the_same_answer():
    game = playing(red="Dieppe-Paris", blue="Edinburgh-London", stations={"blue": "London"})
    told = search(BOARD, "can I still make it from Edinburgh to Paris", game)
    assert "Red: Needs 2 more trains, and a station in Edinburgh." in "".join(map(str, told))


def test_the_cards_to_collect():
    tracks = map(track, ("Brest-Dieppe", "London-Dieppe", "Paris-Zurich", "Athina-Smyrna"))
    assert describe_cards(cards_needed(list(tracks))) == (
        "Collect 2 orange and 2 locomotives. The gray routes take sets of 3, 1 and 1, each in one "
        "colour. Keep spare cards for 1 tunnel."
    )
    one_gray = cards_needed([track("Brest-Dieppe"), track("Marseille-Paris")])
    assert describe_cards(one_gray) == "Collect 2 orange and 4 of any one colour."


@settings(max_examples=20)
@given(games(attempts=(0, 120), variants=["base"]))
def test_carrying_a_plan_out_scores_what_it_promises(game):
    player = replace(game.players[0], tickets=game.players[0].tickets[:7])
    plan = plan_for(game := game.with_player(player), player)
    assert plan.trains <= max(game.trains_left(player), 0)
    assert all(game.is_open_to(player, each) for each in plan.missing)
    assert not any(map(game.builders, plan.stations))
    done = replace(player.gaining(plan.missing, []), stations=player.stations + plan.stations)
    assert game.stations_left(done) >= 0
    scored = score(game.with_player(done)).players[0].ticket_points
    assert scored - 4 * len(plan.stations) >= plan.points


def small_board(rng, board):
    """Return a position on ten tracks that hang together, and those of them that are open."""
    cities, tracks = [rng.choice(list(board.cities.values()))], []
    while len(tracks) < 10:
        near = [t for city in cities for t in board.tracks_at(city) if t not in tracks]
        closing = [
            t for t in near if t.a in cities and t.b in cities and board.twin(t) not in tracks
        ]
        tracks.append(rng.choice(closing or [t for t in near if board.twin(t) not in tracks]))
        cities += {tracks[-1].a, tracks[-1].b} - {*cities}
    cities.sort(key=lambda city: city.id)
    rng.shuffle(tracks)
    own, taken = rng.randint(0, 1), rng.randint(2, 5)
    inland = [city for city in cities if not city.country]
    kind = type(next(iter(BOARD.variants["base"].tickets.values())))
    tickets = [kind(str(n), *rng.sample(inland, 2), rng.randint(1, 9), False) for n in range(5)]
    abroad = [
        t for t in board.variants["base"].tickets.values() if len(t.goals) > 1 and t.a in cities
    ]
    built = rng.sample(cities, 3) if board.stations else []
    red, blue = board.player_colors[:2]
    players = (
        Player(
            1,
            red,
            "",
            tuple(tracks[:own]),
            tuple(built[: rng.randint(0, 2)]),
            (*abroad[:1], *tickets)[:5],
        ),
        Player(2, blue, "", tuple(tracks[own:taken]), tuple(built[2:])),
    )
    return Game(Options(board.id, trains=rng.randint(8, 22)), players), tracks[taken:]


def brute_force(game, free):
    """Try every set of open tracks with every use of the stations. Return points and cost."""
    (player, other), found = game.players, {}
    choices = []
    for each in other.routes:
        ends = [c for c in (each.a, each.b) if c not in other.stations and game.board.stations]
        choices.append([None, *((city, each) for city in ends)])
    loans = [[loan for loan in some if loan] for some in product(*choices)]
    for size in range(len(free) + 1):
        for claimed, lent in product(combinations(free, size), loans):
            new = sum(city not in player.stations for city, _track in lent)
            trains = sum(each.length for each in claimed)
            if (
                len(dict(lent)) < len(lent)
                or new > game.stations_left(player)
                or trains > game.trains_left(player)
            ):
                continue
            group = {city: {city} for city in game.board.cities.values()}
            for each in (*player.routes, *claimed, *dict(lent).values()):
                both = group[each.a] | group[each.b]
                group.update(dict.fromkeys(both, both))
            made = frozenset(t for t in player.tickets if group[t.a] & {*t.cities[1:]})
            found.setdefault(made, []).append((new, trains))
    return max(
        (
            2 * sum(t.points for t in made) - 4 * min(new for new, _trains in ways),
            -min(trains + 4 * new for new, trains in ways),
        )
        for made, ways in found.items()
    )


@pytest.mark.parametrize("seed", range(40))
def test_it_is_exact_on_small_boards(seed):
    game, free = small_board(
        random.Random(seed), load_board("europe" if seed % 4 else "switzerland")
    )
    plan = plan_for(game, game.players[0], limits=Limits(by_trains(free)))
    points, cost = brute_force(game, free)
    made = 2 * sum(t.points for t in plan.tickets if t not in plan.given_up)
    # It may build a station that saves more trains than it costs points.
    assert made - 4 * len(plan.stations) <= points <= made
    assert (plan.exact, plan.trains + 4 * len(plan.stations)) == (True, -cost)
