"""The network that finds the names and the dials of tickets, and the scenes that it learns from."""

import itertools
import random
from collections import deque

import numpy as np
import torch
from PIL import Image
from torch import nn
from torch.nn import functional

from companion.board.loading import board_ids, load_board
from companion.photo.pixels import grid
from companion.photo.tickets.finding import CELL
from companion.photo.tickets.lines import OTHER_CARDS
from tests.photos import cards, hands

SIDE = 256
WIDTHS = 16, 32, 48, 72, 96
OUTPUTS = 7  # as `finding.marks_in` reads them


def layer(before, after, stride=1):
    return nn.Sequential(
        nn.Conv2d(before, after, 3, stride, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU()
    )


class Finder(nn.Module):
    def __init__(self):
        super().__init__()
        self.first = layer(3, WIDTHS[0], 2)
        self.down = nn.ModuleList(
            nn.Sequential(layer(a, b, 2), *(layer(b, b) for _ in range(1 + (b > WIDTHS[1]))))
            for a, b in itertools.pairwise(WIDTHS)
        )
        rising = list(itertools.pairwise(WIDTHS[:0:-1]))
        self.narrow = nn.ModuleList(nn.Conv2d(a, b, 1) for a, b in rising)
        self.up = nn.ModuleList(layer(b, b) for _a, b in rising)
        self.last = nn.Sequential(layer(WIDTHS[1], WIDTHS[1]), nn.Conv2d(WIDTHS[1], OUTPUTS, 1))
        self.last[1].bias.data[:2] = -5  # few cells are marked

    def forward(self, x):
        levels = [self.first(x)]
        for down in self.down:
            levels.append(down(levels[-1]))
        x = levels.pop()
        for narrow, up in zip(self.narrow, self.up, strict=True):
            x = up(functional.interpolate(narrow(x), scale_factor=2) + levels.pop())
        return self.last(x)


class Scenes(torch.utils.data.IterableDataset):
    def __init__(self, fonts, photos, seed):
        self.fonts, self.photos, self.seed = fonts, photos, seed

    def __iter__(self):
        rng = random.Random(self.seed)
        pictures = [Image.open(path).convert("RGB") for path in self.photos]
        pictures += [picture.reduce(2) for picture in pictures]
        names = [city.name for b in map(load_board, board_ids()) for city in b.cities.values()]
        pool = deque(maxlen=150)
        for number in itertools.count():
            while len(pool) < 12:
                pool.append(self.card(rng, names, pictures, pool))
            if number % 2:
                pool.append(self.card(rng, names, pictures, pool))
            width = 70 * 9 ** rng.random() ** 1.7
            held = rng.sample(pool, rng.randint(1, 9 if width < 160 else 4))
            laid = hands.arrange(rng, held, (SIDE, SIDE), width, names_show=False)
            laid = laid if rng.random() < 0.95 else []
            scene = hands.paint(hands.table(rng, (SIDE, SIDE), pictures), laid)
            yield np.array(scene).transpose(2, 0, 1), answers(laid)

    def card(self, rng, names, pictures, pool):
        kind = rng.random()
        if kind < 0.08:
            return cards.draw_other(rng, self.fonts, pictures)
        words = [rng.choice(OTHER_CARDS)] if kind < 0.14 else rng.sample(names, 2)
        pictured = rng.sample(pool, min(3, len(pool))) if kind < 0.11 else ()
        return cards.draw_card(rng, words, rng.randint(2, 22), self.fonts, pictures, pictured)


def answers(laid):
    """Return what the finder should say of each cell."""
    cells = (grid(SIDE, SIDE, CELL)).ravel()
    wanted = np.zeros((OUTPUTS, len(cells)), np.float16)
    for number, each in enumerate(laid):
        dial = each.box(each.card.dial) if each.card.dial else None
        for kind, box in enumerate((each.card.banner and each.box(each.card.banner), dial)):
            if not box:
                continue
            way = box.right - box.left
            share = ((cells - box.left) / way).real.clip(0, 1) if kind == 0 else 0.5
            offsets = box.left + share * way - cells
            near = np.flatnonzero(abs(offsets) < max((0.4, 0.22)[kind] * box.height, 0.8 * CELL))
            for later in laid[number + 1 :] if len(near) else ():
                near = near[~later.covers(cells[near] + offsets[near])]
            wanted[:, near] = 0
            wanted[kind, near] = 1
            wanted[2:4, near] = offsets[near].real / CELL, offsets[near].imag / CELL
            wanted[4, near] = np.log(box.height / CELL)
            wanted[5:7, near] = [[way.real / abs(way)], [way.imag / abs(way)]]
    return wanted.reshape(-1, SIDE // CELL, SIDE // CELL)


def photographed(scenes):
    """Blur, light and tint a batch, add noise, and stretch it as `finding.for_network` does."""
    count = len(scenes)

    def between(low, high, channels=1):
        return low + (high - low) * torch.rand(count, channels, 1, 1)

    def clouds(cells):
        noise = torch.rand(count, 1, cells, cells)
        return functional.interpolate(noise, SIDE, mode="bilinear")

    x = scenes.float() / 255
    soft = functional.avg_pool2d(x, 3, 1, 1, count_include_pad=False)
    x = torch.lerp(x, soft, between(-0.4, 1))
    x = torch.lerp(x.mean(1, keepdim=True), x, between(0.3, 1.3)).clamp(1e-3, 1) ** between(
        0.6, 1.6
    )
    x = x + (1 - x) * clouds(3) ** 4 * between(0, 0.8)
    x = x * (1 - between(0, 0.75) * clouds(2)) * between(0.6, 1, 3)
    x = x + torch.randn_like(x) * between(0, 0.17) ** 2
    some = x[..., ::8, ::8].flatten(2).sort().values
    low, high = (some[..., round(s * some.shape[-1]), None, None] for s in (0.01, 0.99))
    low, high = low * between(0, 1) ** 0.5, high + between(0, 0.8) ** 2
    return ((x - low) * 2 / (high - low).clamp(min=0.03) - 1).clamp(-1, 1).flip(1)


def loss(said, wanted):
    marked, sizes = wanted[:, :2].amax(1, keepdim=True), wanted[:, 4:5].exp()
    # A large mark has many cells, and should count for little more than a small one.
    weights = marked / sizes.clamp(min=1)
    found = functional.binary_cross_entropy_with_logits(
        said[:, :2], wanted[:, :2], reduction="none"
    )
    errors = functional.smooth_l1_loss(said[:, 2:], wanted[:, 2:], reduction="none", beta=0.05)
    parts = (
        (found * (1 - marked + 2 * weights)).sum(),
        (errors[:, :2] / sizes.clamp(min=1) * weights).sum(),
        (errors[:, 2:3] * 2 * weights).sum() + (errors[:, 3:5] * weights).sum(),
    )
    return torch.stack(parts) / weights.sum().clamp(min=1)
