"""How fast final scoring is, against plain backtracking and on the worst position found."""

import json
import random
import timeit
from contextlib import suppress
from statistics import mean

from companion import read_game, score
from companion.board.loading import board_ids, load_board
from companion.rules import actions as act
from companion.rules.game import Game
from companion.rules.options import Options
from companion.rules.referee import play
from companion.rules.refusals import Refusal
from tests.games.naive import backtrack_longest, naive_score
from tests.games.positions import BOARD, cases, random_piece

FRESH_CLIMBS, HUBS = 3, 6
STEPS = {40: 2500, 45: 2500, 60: 600}  # by the number of trains; with more, a step takes longer


def millis(work, game, repeat=5):
    return min(timeit.repeat(lambda: work(game), number=1, repeat=repeat)) * 1000


def longest_only(game):
    return [backtrack_longest(player.routes) for player in game.players]


def games(name):
    return [read_game(json.dumps(case["game"])) for case in cases(name)]


def mutate(rng, game, focus):
    """Take a few pieces off the board and try some others, always legally."""
    player = game.player(focus) if focus else rng.choice(game.players)
    for track in rng.sample(player.routes, min(rng.randint(0, 2), len(player.routes))):
        game = play(game, act.RemoveRoute(player.id, track.id))
    if player.stations and rng.random() < 0.15:
        game = play(game, act.RemoveStation(player.id, rng.choice(player.stations).id))
    for _ in range(8):
        with suppress(Refusal):
            game = play(game, random_piece(rng, game, player))
    return game


def worst_position(board, trains):
    """Hill-climb on scoring time: first one player's network alone, then the whole table."""
    # From an empty board a climb seldom reaches the networks with many loops.
    starts = [[track.id for track in game.players[0].routes] for game in games("dense")]
    starts += (knot["routes"] for knot in cases("knots") if knot["trains"] == trains)
    if board is not BOARD:
        starts = [dense_network(board, city, trains) for city in hubs(board)]
    found, variant = [], max(board.variants.values(), key=lambda variant: len(variant.tickets))
    options = Options(board.id, "base" if board is BOARD else variant.id, trains)
    for seed, start in enumerate(starts + [[]] * FRESH_CLIMBS):
        rng, game, slowest = random.Random(seed), Game(options), 0
        for seat, color in enumerate(board.player_colors[: board.max_players], start=1):
            game = play(game, act.AddPlayer(seat, color))
        for track in start:
            game = play(game, act.Claim(1, track))
        found.append(game)  # on a noisy clock a climb can end lower than it began
        for step in range(STEPS[trains]):
            other = mutate(rng, game, focus=1 if step < STEPS[trains] // 2 else None)
            if millis(score, other, 1) > slowest * 0.97:
                time = millis(score, other, 2)
                if time > slowest * 0.97:
                    game, slowest = other, time
        found.append(game)
    return max(found, key=lambda game: millis(score, game, 9))


def hubs(board):
    return sorted(board.cities.values(), key=lambda city: -len(board.tracks_at(city)))[:HUBS]


def dense_network(board, hub, trains):
    """Grow a network of short routes from a city, closing a loop wherever one can be."""
    cities, routes = {hub}, []
    while True:
        left = trains - sum(track.length for track in routes)
        near = (track for city in cities for track in board.tracks_at(city))
        free = [t for t in near if t.length <= left and not {t, board.twin(t)} & {*routes}]
        if not free:
            return [track.id for track in routes]
        routes.append(min(free, key=lambda t: (t.length - 2 * ({t.a, t.b} <= cities), t.id)))
        cities |= {routes[-1].a, routes[-1].b}


def main():
    dense = [(millis(longest_only, game, 2), millis(score, game)) for game in games("dense")]
    plain, ours = map(sum, zip(*dense, strict=True))
    least = min(slow / fast for slow, fast in dense)
    print(f"dense.jsonl: {ours:.1f} ms against {plain:.0f} ms, {plain / ours:.0f} times faster")
    print(f"  on its least favourable game: {least:.0f} times")

    usual = games("games")
    ours, whole, part = (
        mean(millis(work, game) for game in usual) for work in (score, naive_score, longest_only)
    )
    print(f"games.jsonl: {ours:.2f} ms a game, with evidence")
    print(f"  plain scorer (backtracking, every borrowing): {whole:.2f} ms; {ours / whole:.1f}x")
    print(f"  backtracking for the longest path alone: {part:.2f} ms; {ours / part:.1f}x")
    others = (board for board in map(load_board, board_ids()) if board is not BOARD)
    climbs = [(BOARD, BOARD.trains), (BOARD, 60), *((board, board.trains) for board in others)]
    found = [worst_position(*climb) for climb in climbs]
    for worst in found:  # timed one after another, so that they can be compared
        time = millis(score, worst, 25)
        print(f"worst position found, {worst.board.id}, {worst.trains} trains: {time:.1f} ms")
        print("  its first network:", json.dumps([t.id for t in worst.players[0].routes]))


if __name__ == "__main__":
    main()
