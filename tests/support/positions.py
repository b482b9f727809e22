"""Positions for tests: written in a line, read from the cases, or dealt at random."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from companion import read_game, score
from companion.board import load_board
from companion.board.names import find_city
from companion.learn.puzzles.positions import players_in
from companion.rules import actions as act
from companion.rules.game import Color, Game
from companion.rules.options import Options
from companion.rules.referee import play
from companion.rules.rule import Refusal

BOARD = load_board()
CASES = Path(__file__).parent.parent / "cases"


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


def random_game(rng, attempts=120, options=Options()):  # noqa: B008
    """Deal a legal position in which networks mostly grow from what is already claimed."""
    game = Game(options)
    for seat, color in enumerate(rng.sample(list(Color), rng.randint(2, 5)), start=1):
        game = play(game, act.AddPlayer(seat, color))
    for _ in range(attempts):
        with suppress(Refusal):
            game = play(game, random_piece(rng, game))
    return game


def random_piece(rng, game, player=None):
    player = game.player(player.id) if player else rng.choice(game.players)
    reached = [end for route in player.routes for end in (route.a, route.b)]
    near = rng.choice(reached if reached and rng.random() < 0.85 else list(BOARD.cities.values()))
    roll = rng.random()
    if roll < 0.08:
        return act.BuildStation(player.id, near.id)
    if roll < 0.3:
        return act.HoldTicket(player.id, rng.choice(list(game.variant.tickets)))
    return act.Claim(player.id, rng.choice(BOARD.tracks_at(near)).id)
