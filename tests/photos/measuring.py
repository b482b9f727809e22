"""The reader's figures, for its benchmark and its model card."""

import json
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import mean

import numpy as np
from PIL import Image

from companion import read_game
from companion.board.loading import board_ids, load_board
from companion.photo.codecs import decode
from companion.photo.findings import MANY_DOUBTS, Unreadable
from companion.photo.network import WEIGHTS
from companion.photo.reading import Reader
from companion.steps import finish
from tests.games.positions import cases
from tests.photos import spoiling
from tests.photos.labelled import Labelled, fold_weights, read_labels
from tests.photos.marking import mark
from tests.photos.rendering import photograph_game
from tests.photos.solids import Mould
from tests.photos.widening import widened

SPOILS = ("glare", "a hand", "shake", "slant")
RENDERS = {"europe": 20, "nordic": 8, "switzerland": 8}

# No training scene has pieces of these shapes or colours.
_OTHER_MOULD = Mould(
    train=((5, 19, 7, 22, 7), (16, 22, 8, 22, 8), (20, 22, 8, 21, 3)),
    station=((24, 15, 12, 15, 12), (29, 16, 13, 9, 7), (44, 7, 7, 3, 3)),
)
_OTHER_PLASTICS = {
    "red": (175, 28, 20),
    "blue": (8, 78, 185),
    "green": (35, 125, 70),
    "yellow": (245, 190, 25),
    "black": (48, 46, 44),
    "purple": (120, 40, 120),
    "white": (246, 240, 228),
}


def attempt(picture, board, weights):
    """Read it without being told the board. Return None if it is refused."""
    try:
        reading = finish(Reader(weights=weights).read(picture, [*map(load_board, board_ids())]))
    except Unreadable:
        return None
    assert not board or reading.findings.board == board.id, "it was taken for another board"
    return reading


def spoiled(picture, board, homography, how, rng):
    if how == "slant":
        return widened(picture, board, homography, rng, tilt=rng.uniform(35, 60))[0]
    image = Image.fromarray(picture)
    if how == "shake":
        image = spoiling.shaken(image, rng.uniform(6, 18) * image.width / 1600, rng.uniform(0, 4))
    else:
        (spoiling.glare if how == "glare" else spoiling.hand)(image, rng)
    return np.asarray(image)


def _real(folder, shipped, seed, number):
    photo, rng = read_labels(folder)[number], np.random.default_rng([seed, number])
    if not photo.board:
        return [("unreadable", photo.path.name, attempt(photo.pixels(), None, WEIGHTS))]
    weights, picture = WEIGHTS if shipped else fold_weights(photo.layout), photo.pixels()

    def marked(picture):
        seen = attempt(picture, photo.board, weights)
        return seen and mark(photo, seen.findings)

    seen = attempt(picture, photo.board, weights)
    results = [("real", photo.path.name, seen and mark(photo, seen.findings))]
    for how in SPOILS if seen else ():
        copy = spoiled(picture, photo.board, seen.homography, how, rng)
        results.append((how, photo.path.name, marked(copy)))
    for path in sorted((folder / "hard").glob(f"{photo.path.stem}-*")):
        results.append(("hard", path.name, marked(decode(path.read_bytes()))))
    return results


def _rendered(folder, seed, board_id, number):
    """Europe is seen from a seat, on a real empty board if there is one. The others are drawn."""
    case = cases("games" if board_id == "europe" else board_id)[number]
    game, rng = read_game(json.dumps(case["game"])), np.random.default_rng([seed, number])
    options = {"mould": _OTHER_MOULD, "colors": _OTHER_PLASTICS, "untidy": 1, "way": None}
    options |= {"faded": None, "least_shadow": 5}  # as hard as in training
    if board_id == "europe":
        turn = 90 * number + rng.normal(0, 8)
        options |= {"tilt": rng.uniform(40, 55), "turn": turn}
        for photo in read_labels(folder):
            if photo.board is game.board and not photo.routes:
                empty = attempt(photo.pixels(), game.board, WEIGHTS)
                options["ground"] = Image.fromarray(empty.straight)
    seen = attempt(photograph_game(game, [seed, number], **options), game.board, WEIGHTS)
    routes = defaultdict(list)
    for track, player in game.owners.items():
        routes[frozenset((track.a.id, track.b.id))].append(player.color.value)
    built = {city.id: player.color.value for player in game.players for city in player.stations}
    labels = Labelled(Path(), game.board, "rendered", routes, built, frozenset())
    return [(board_id, str(number), seen and mark(labels, seen.findings))]


def measure(folder, shipped=False, seed=1):
    """Return each kind of photo's names and marks. A refused photo has None for its marks.

    Empty boards are left out, since all the networks learn on them.
    """
    photos = [n for n, photo in enumerate(read_labels(folder)) if photo.routes or not photo.board]
    jobs = [partial(_real, folder, shipped, seed, number) for number in photos]
    jobs += (partial(_rendered, folder, seed, b, n) for b in RENDERS for n in range(RENDERS[b]))
    results = defaultdict(list)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for job in [pool.submit(job) for job in jobs]:
            for kind, name, marks in job.result():
                results[kind].append((name, marks))
    return results


def tables(results):
    """Return the figures as Markdown: against their targets, and by kind of photo."""

    def read(*kinds):
        return [marks for kind in kinds for _, marks in results[kind] if marks]

    def each(figure, *kinds):
        return f"{mean([*map(figure, read(*kinds))] or [0]):.2f}"

    def silent(*kinds):
        return f"{sum(bool(marks.missed) for marks in read(*kinds))} of {len(read(*kinds))}"

    def wrong(marks):
        return len(marks.wrong)

    def doubts(marks):
        return marks.doubts

    real, with_stations = read("real"), [name for name, m in results["real"] if m and m.stations]
    found, built = sum(m.stations_found for m in real), sum(m.stations for m in real)
    false = sum(marks.false_stations for marks in real)
    refused = sum(seen is None for _, seen in results["unreadable"])
    lines = [
        "| Measure | Result | Target |\n|---|---|---|",
        f"| Real photos: stations found; false ones | {found} of {built}, in {len(with_stations)} "
        f"photos; {false} | 9 in 10; at most 1 in 5 photos |",
        f"| Real photos: routes and stations wrong; doubts | {each(wrong, 'real')}; "
        f"{each(doubts, 'real')} a photo | at most 1; at most 5 |",
        "| Photos with an error that is not doubted: real; with glare, a hand, shake or slant "
        f"| {silent('real')}; {silent(*SPOILS, 'hard')} | at most 1 in 10; 1 in 4 |",
        f"| Solid renders from a seat: wrong | {each(wrong, 'europe')} a photo | at most 2 |",
        f"| Unreadable photos refused | {refused} of {len(results['unreadable'])} | all |",
        "",
        "| Photos | Read | Wrong, a photo | Most wrong | Doubts, a photo "
        f"| Over {MANY_DOUBTS} doubts | With an error not doubted |\n|---|---|---|---|---|---|---|",
    ]
    names = {"real": "Real"} | {how: f"Real, with {how}" for how in SPOILS}
    names |= {"hard": "Real, spoiled elsewhere (`hard`)", "europe": "Rendered Europe, from a seat"}
    names |= {board: f"Rendered {load_board(board).name}" for board in RENDERS if board != "europe"}
    for kind, name in names.items():
        many = sum(marks.doubts > MANY_DOUBTS for marks in read(kind))
        cells = f"{len(read(kind))} of {len(results[kind])}", each(wrong, kind)
        cells += max(map(wrong, read(kind)), default=0), each(doubts, kind), many, silent(kind)
        lines.append(f"| {name} | {' | '.join(map(str, cells))} |")
    return "\n".join(lines)
