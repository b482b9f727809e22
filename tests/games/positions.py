"""Positions for tests: written in a line, read from the cases, or dealt at random."""

import json
from dataclasses import replace
from pathlib import Path

from companion import read_game, score
from companion.board import load_board
from companion.board.names import find_city
from companion.learn.puzzles.positions import players_in
from companion.rules import actions as act

BOARD = load_board("europe")
CASES = Path(__file__).parents[1] / "cases"


def cases(name):
    lines = (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def game_file(options=None, **spec):
    """Write a game file; routes are lines such as "London-Amsterdam-Essen, Roma-Palermo"."""
    return json.dumps({"players": players_in(spec), "options": options})


def position(**parts):
    return read_game(game_file(**parts))


def playing(**parts):
    """The same position, in Play along."""
    game = position(**parts)
    return replace(game, options=replace(game.options, play_along=True))


def city(name):
    return find_city(BOARD, name)


def track(name, index=0):
    return BOARD.tracks_between(*map(city, name.split("-")))[index]


def ticket(name):
    return BOARD.variants["base"].ticket_between(*map(city, name.split("-")))


def scored(game, color):
    return next(player for player in score(game).players if player.color == color)


def completed(game, color):
    return [t.ticket for t in scored(game, color).tickets if t.completed]


def random_piece(rng, game, player=None):
    """Pick a move for a benchmark. Tests draw theirs from `tests/support/strategies.py`."""
    player = game.player(player.id) if player else rng.choice(game.players)
    return piece(game, player, rng.randrange(100), rng.randrange(1000), rng.randrange(1000))


def piece(game, player, kind, place, option):
    """Turn three numbers into a claim, a station or a ticket. Networks mostly grow from themselves.

    `kind` is a percentile, and the other two are indexes that wrap around.
    """
    reached = [end for route in player.routes for end in (route.a, route.b)]
    cities = reached if reached and place % 7 else list(game.board.cities.values())
    near = cities[place // 7 % len(cities)]
    if kind >= 92:
        return act.BuildStation(player.id, near.id)
    if kind >= 70:
        tickets = list(game.variant.tickets)
        return act.HoldTicket(player.id, tickets[option % len(tickets)])
    tracks = game.board.tracks_at(near)
    return act.Claim(player.id, tracks[option % len(tracks)].id)
