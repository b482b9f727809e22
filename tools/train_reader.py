"""Train the photo reader: `python -m tools.train_reader FOLDER`. It needs `.[train]`.

FOLDER holds photos and their `labels.jsonl`. The networks first learn from rendered pieces alone.
They then go on with real ones mixed in: once without each fold's layouts, to be measured, and once
with all. Finished steps are kept in `build/photo-training`, so delete that to start afresh.
"""

import argparse
import resource
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from companion.board.loading import board_ids, load_board
from companion.photo import network as in_the_app
from companion.photo import patches
from companion.photo.locating import locate
from companion.photo.network import CELL, OWNERS, REACH, WEIGHTS
from companion.photo.pixels import grid
from companion.steps import finish
from tests.photos.labelled import FOLDS, TRAINING, fold_weights, read_labels
from tools.reader import model_card
from tools.reader.networks import Stations, Trains
from tools.reader.scenes import Ground, scene

SEED = 0
RENDERED, FROM_EACH_PHOTO = 3400, 24  # scenes
STEPS = {"trains": (52_000, 3_000), "stations": (48_000, 2_500)}  # rendered alone; then mixed
RATES = 5e-3, 1e-3
ROUND, REAL_SHARE = 500, 0.35
LEVELS = 6, 24  # steps to a standard deviation: in a large layer, and in a small one
MEMORY = 9 * 2**30  # for each of the two processes


def limit():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    torch.set_num_threads(1)


@cache
def straightened(folder, name):
    """Return a photo's labels, its board from above, and that as the station network takes it."""
    photo = next(photo for photo in read_labels(folder) if photo.path.stem == name)
    picture = photo.pixels()
    homography = finish(locate(picture, photo.board)).homography
    straight = patches.straightened(picture, photo.board, homography)
    paper = patches.paper_colors(picture, photo.board, homography)
    return photo, Image.fromarray(straight), patches.whole(straight, paper)


def scene_path(name, number):
    return TRAINING / "scenes" / f"{name}.{number}.npz"


def make_rendered(folder, number):
    """Most stand on a real empty board, and most of those on one that has stations."""
    if (path := scene_path("rendered", number)).exists():
        return
    rng = np.random.default_rng([SEED, number])
    empty = [photo for photo in read_labels(folder) if photo.board and not photo.routes]
    kind = rng.choice(["stations", "none", "drawn"], p=(0.6, 0.16, 0.24))
    empty = [p for p in empty if kind != "drawn" and bool(p.board.stations) == (kind == "stations")]
    if empty:
        photo, image, _ = straightened(folder, empty[rng.integers(len(empty))].path.stem)
        ground = Ground(photo.board, image)
    else:
        ground = Ground(load_board(rng.choice(board_ids())))
    np.savez(path, **scene(ground, rng))


def make_real(folder, name):
    if scene_path(name, FROM_EACH_PHOTO - 1).exists():
        return
    photo, image, whole = straightened(folder, name)
    ground = Ground(photo.board, image, photo.routes, stations_in(photo, whole), photo.unsure)
    for number in range(FROM_EACH_PHOTO):
        rng = np.random.default_rng([SEED, number, *name.encode()])
        np.savez(scene_path(name, number), **scene(ground, rng))


@torch.no_grad()
def stations_in(photo, whole):
    """A label gives a station's city. The network that knows no real piece says where it stands."""
    network, fine = restored(Stations, "rendered").eval(), CELL // 2
    padded = torch.tensor(np.pad(whole, ((REACH // 2, REACH), (REACH // 2, REACH), (0, 0)), "edge"))
    points = grid(*photo.board.size, fine * patches.SCALE) - fine * (1 + 1j)
    odds = np.zeros((*points.shape, len(OWNERS) + 1))
    for y, x in np.ndindex(2, 2):
        cells = odds[y::2, x::2]
        scores = network(padded[None, y * fine :, x * fine :])[0]
        cells[:] = (scores - scores[..., :1])[: cells.shape[0], : cells.shape[1]]
    found = {}
    for city, color in photo.stations.items():
        distance = np.abs(points - complex(*photo.board.cities[city].at))
        scores = np.where(distance < 75, odds[..., OWNERS.index(color)] - distance / 20, -np.inf)
        near = np.abs(points - points.flat[scores.argmax()]) < 18
        weights = np.exp((scores[near] - scores.max()) / 3)
        found[city] = color, np.average(points[near], weights=weights)
    return found


def restored(kind, stage):
    network = kind()
    network.load_state_dict(torch.load(TRAINING / f"{kind.name}.{stage}.pt"))
    return network


def train(kind, stages):
    """`stages` maps each one's name to the real photos that it learns from, by layout."""

    @cache
    def scenes(name, count):
        return [{k: np.load(scene_path(name, n))[k] for k in kind.arrays} for n in range(count)]

    for stage, layouts in stages.items():
        if (path := TRAINING / f"{kind.name}.{stage}.pt").exists():
            continue
        torch.manual_seed(SEED)
        mixed = bool(layouts)
        network = restored(kind, "rendered") if mixed else kind()
        pool, shares = [*scenes("rendered", RENDERED)], []
        for photos in layouts.values():
            for photo in photos:
                # A layout that was photographed often should not count for that much more.
                share = len(photos) ** -0.5 * (3 if photo.stations and kind is Stations else 1)
                pool += scenes(photo.path.stem, FROM_EACH_PHOTO)
                shares += [share] * FROM_EACH_PHOTO
        real = np.array(shares) * REAL_SHARE / max(sum(shares), 1)
        shares = np.append(np.full(RENDERED, (1 - REAL_SHARE) / RENDERED), real)
        steps = STEPS[kind.name][mixed]
        for step, loss in learn(network, pool, shares, steps, RATES[mixed]):
            print(f"{kind.name}, {stage}: step {step} of {steps}, loss {loss:.4f}", flush=True)
        torch.save(network.state_dict(), path)


def learn(network, scenes, shares, steps, rate):
    """Most examples are easy, so each is drawn as often as its last loss deserves."""
    rng, counts = np.random.default_rng(SEED), [len(s[network.arrays[0]]) for s in scenes]
    examples = [(s, row) for s, count in zip(scenes, counts, strict=True) for row in range(count)]
    shares, hardness = np.repeat(shares, counts), np.full(len(examples), 0.25)
    network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
    for step in range(ROUND, steps + 1, ROUND):
        appeal, total = shares * (hardness.clip(max=0.6) + 0.04), 0
        for chosen in rng.choice(len(examples), (ROUND, network.BATCH), p=appeal / appeal.sum()):
            inputs, truth = network.batch([examples[n] for n in chosen], rng)
            with torch.autocast("cpu", torch.bfloat16):
                scores = network(*inputs)
            losses = network.loss(scores.float(), *truth)
            optimiser.zero_grad()
            losses.mean().backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
            optimiser.step()
            schedule.step()
            hardness[chosen] = 0.3 * hardness[chosen] + 0.7 * losses.detach().numpy()
            total += losses.mean().item()
        yield step, total / ROUND


def blended(kind, stage):
    """Go half way back to the rendered stage, since a few real boards are soon known too well."""
    network, before = restored(kind, stage), restored(kind, "rendered").state_dict()
    mean = {name: (value + before[name]) / 2 for name, value in network.state_dict().items()}
    network.load_state_dict(mean)
    return network.eval()


def rounded(weights):
    """Yield the arrays to store. Rounding makes the file a third of the size, for the phone."""
    for name, array in weights.items():
        if array.ndim == 1:
            yield name, array
            continue
        axes, levels = tuple(range(1, array.ndim)), LEVELS[array.size < 20_000]
        step = np.maximum(array.std(axes, keepdims=True) / levels, 1e-12)
        step = np.maximum(step, np.abs(array).max(axes, keepdims=True) / 127)
        yield from ((name, np.rint(array / step).astype(np.int8)), (f"{name}.step", step))


@torch.no_grad()
def export(stage, path):
    """Write the weights, having checked that the app's networks compute the same with them."""
    trains, stations = blended(Trains, stage), blended(Stations, stage)
    weights = trains.weights() | stations.weights()
    cut, facts = torch.rand(4, patches.WIDTH, patches.LENGTH, 3), torch.rand(4, patches.FACTS)
    pictures = torch.rand(1, 2 * REACH, 2 * REACH, 3)
    for ours, theirs in (
        (trains(cut, facts), in_the_app.trains(weights, cut.numpy(), facts.numpy())),
        (stations(pictures), finish(in_the_app.stations(weights, pictures.numpy()))),
    ):
        np.testing.assert_allclose(ours, theirs, atol=0.01)
    np.savez_compressed(path, **dict(rounded(weights)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--folds", action="store_true", help="leave the app's weights as they are")
    options = parser.parse_args()
    folder = options.folder
    played = [photo for photo in read_labels(folder) if photo.routes]
    layouts = {p.layout: [q for q in played if q.layout == p.layout] for p in played}
    stages = {
        f"fold-{number}": {name: photos for name, photos in layouts.items() if name not in fold}
        for number, fold in enumerate(FOLDS)
    } | ({} if options.folds else {"all": layouts})

    (TRAINING / "scenes").mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(2, get_context("spawn"), limit) as pool:
        list(pool.map(partial(make_rendered, folder), range(RENDERED), chunksize=20))
        list(pool.map(partial(train, stages={"rendered": {}}), (Trains, Stations)))
        list(pool.map(partial(make_real, folder), [photo.path.stem for photo in played]))
        list(pool.map(partial(train, stages=stages), (Trains, Stations)))
    for number, fold in enumerate(FOLDS):
        for layout in fold:
            export(f"fold-{number}", fold_weights(layout))
    if not options.folds:
        export("all", WEIGHTS)
        model_card.write(folder, SEED, RENDERED, FROM_EACH_PHOTO, STEPS)


if __name__ == "__main__":
    main()
