"""The rival and the advice against the baseline, in seeded matches with the seats rotated."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from companion.rules.options import Options, Strength
from companion.scoring.final import score_players
from tests.games.players import advised, app, baseline, deal, positions

PLAYERS = {"best": app(Strength.BEST), "gentle": app(Strength.GENTLE), "advised": advised}
MATCHES = [
    ("best", "europe", 2),
    ("best", "usa", 2),
    ("best", "nordic", 2),
    ("best", "switzerland", 2),
    ("best", "europe", 4),
    ("advised", "europe", 2),
    ("gentle", "europe", 2),
]


def play(name, board, count, seed):
    """Return its share of the win, its score, the baselines', and its tickets kept and made."""
    seat = seed % count
    players = [PLAYERS[name] if place == seat else baseline for place in range(count)]
    *_, end = positions(deal(Options(board), count, seed), players)
    scores = list(score_players(end.game, with_paths=False))
    winners, mine = sum(score.rank == 1 for score in scores), scores.pop(seat)
    theirs = fmean(score.total for score in scores)
    return (mine.rank == 1) / winners, mine.total, theirs, len(mine.tickets), mine.tickets_completed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--first-seed", type=int, default=10_000, help="tuning used lower ones")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.games)
    print("| Player | Board | Baselines | Wins | Mean score; the baselines' | Tickets made |")
    print("|---|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for name, board, count in MATCHES:
            results = pool.map(partial(play, name, board, count), seeds, chunksize=10)
            wins, mine, theirs, kept, made = map(fmean, zip(*results, strict=True))
            figures = f"{wins:.0%} | {mine:.0f}; {theirs:.0f} | {made / kept:.0%} of {kept:.1f}"
            print(f"| {name} | {board} | {count - 1} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
