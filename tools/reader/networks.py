"""The reader's two networks in PyTorch, with their batches and their losses."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from companion.photo import patches
from companion.photo.network import (
    BRIGHTEST,
    CELL,
    FACT_GAIN,
    HIDDEN,
    OWNERS,
    REACH,
    STATION_STRIDES,
    TRAIN_STRIDES,
)
from tools.reader.scenes import IGNORED, SEEN, SPARE, UNSEEN

_COLORS, _PRINTED = len(OWNERS) - 1, len(patches.PRINTED)


class Convolutions(nn.Module):
    def __init__(self, channels, strides):
        super().__init__()
        sizes = zip((3, *channels), channels, (4, *[3] * len(strides)), strides, strict=False)
        self.layers = nn.ModuleList(nn.Conv2d(*size, bias=False) for size in sizes)
        self.norms = nn.ModuleList(map(nn.BatchNorm2d, channels))

    def forward(self, values):
        """Pictures come and go with their channels last, as in the app."""
        values = (values.clamp(max=BRIGHTEST) * 2 - 1.3).permute(0, 3, 1, 2)
        for layer, norm in zip(self.layers, self.norms, strict=True):
            values = norm(layer(values)).relu_()
        return values.permute(0, 2, 3, 1)


class Network(nn.Module):
    """Its examples are the rows of the first of its `arrays`, in each scene."""

    def weights(self):
        """Return them as `companion.photo.network` takes them, with the norms folded in."""
        found = {}
        for number, (layer, norm) in enumerate(zip(self.body.layers, self.body.norms, strict=True)):
            gain = norm.weight / (norm.running_var + norm.eps).sqrt()
            found[number] = layer.weight.permute(0, 2, 3, 1) * gain[:, None, None, None]
            found[f"{number}.bias"] = norm.bias - norm.running_mean * gain
        for name, layer in self.named_children():
            if isinstance(layer, nn.Linear):
                found |= {name: layer.weight, f"{name}.bias": layer.bias}
        return {f"{self.name}.{k}": v.detach().contiguous().numpy() for k, v in found.items()}


class Trains(Network):
    name, arrays, BATCH = "trains", ("truth", "patches", "facts"), 128

    def __init__(self):
        super().__init__()
        self.body = Convolutions((16, 32, 48, 48), TRAIN_STRIDES)
        self.first = nn.Linear(5 * 3 * 48 + patches.FACTS, 160)
        self.second, self.out = nn.Linear(160, 96), nn.Linear(96, 2 + 2 * _COLORS)

    def forward(self, cut, facts):
        values = torch.cat([self.body(cut).flatten(1), FACT_GAIN * facts], 1)
        return self.out(self.second(self.first(values).relu()).relu())

    @staticmethod
    def batch(examples, rng):
        shifts = rng.integers(2 * SPARE + 1, size=(len(examples), 2)).tolist()
        cut = np.stack(
            [
                scene["patches"][row, y : y + patches.WIDTH, x : x + patches.LENGTH]
                for (scene, row), (y, x) in zip(examples, shifts, strict=True)
            ]
        )
        facts, truth = (np.stack([s[k][row] for s, row in examples]) for k in ("facts", "truth"))
        double = facts[:, _PRINTED : 2 * _PRINTED].any(axis=1)
        for axis, lean in ((2, patches.LEAN_ALONG), (1, patches.LEAN_ACROSS)):
            flipped = rng.random(len(cut)) < 0.5
            cut[flipped], facts[flipped, lean] = np.flip(cut[flipped], axis), -facts[flipped, lean]
        swapped = flipped & double
        facts[swapped, : 2 * _PRINTED] = np.roll(facts[swapped, : 2 * _PRINTED], _PRINTED, axis=1)
        truth[swapped, :2] = truth[swapped, 1::-1]
        cut, facts, truth, double = map(torch.from_numpy, (cut, facts, truth, double))
        return (relit(cut), facts), (truth, double)

    @staticmethod
    def loss(scores, truth, double):
        """Score every pair of owners that the lane could have, as `photo/evidence.py` does."""
        first, second, ordered, view = truth.T
        there, side = (functional.pad(part, (1, 0)) for part in scores[:, 2:].chunk(2, 1))
        side = side * double[:, None]
        pairs = (there + side)[:, :, None] + (there - side)[:, None]
        owner = torch.arange(len(OWNERS))
        twice = (owner[:, None] == owner) & (owner > 0)
        pairs = torch.where(twice, (there + scores[:, 1:2])[:, None], pairs)
        pairs = pairs.masked_fill(~double[:, None, None] & (owner > 0), -1e4)
        pairs, rows = pairs.flatten(1).log_softmax(1).view_as(pairs), torch.arange(len(truth))
        right = pairs[rows, first, second]
        either_way = (ordered == 0) & (first != second)
        right = torch.where(either_way, right.logaddexp(pairs[rows, second, first]), right)
        seen, hidden = (
            right + functional.logsigmoid(-scores[:, 0]),
            functional.logsigmoid(scores[:, 0]),
        )
        partly = seen.logaddexp(hidden)
        return -torch.where(view == SEEN, seen, torch.where(view == UNSEEN, hidden, partly))


class Stations(Network):
    name, arrays, BATCH = "stations", ("places", "whole", "stations"), 32
    SIDE = REACH + 5 * CELL

    def __init__(self):
        super().__init__()
        self.body = Convolutions((16, 32, 32, 48, 48, 64), STATION_STRIDES)
        self.out = nn.Linear(64, HIDDEN + 1)
        self.out.bias.data[0] = 5

    def forward(self, pictures):
        return self.out(self.body(pictures))

    @classmethod
    def batch(cls, examples, rng):
        parts, cells = [], slice(REACH // 2, cls.SIDE - REACH // 2 + 1, CELL)
        for scene, row in examples:
            corner = scene["places"][row] - cls.SIDE // 2 + rng.integers(-12, 13, 2)
            y, x = corner.clip(0, np.subtract(scene["stations"].shape, cls.SIDE))
            window = slice(y, y + cls.SIDE), slice(x, x + cls.SIDE)
            pair, turns = (scene["whole"][window], scene["stations"][window]), rng.integers(4)
            mirror = slice(None, None, 1 if rng.random() < 0.5 else -1)
            picture, classes = (np.rot90(part, turns)[mirror] for part in pair)
            parts.append((picture, classes[cells, cells]))
        pictures, classes = (torch.from_numpy(np.stack(p)) for p in zip(*parts, strict=True))
        return (relit(pictures.contiguous()),), (classes.long(),)

    @staticmethod
    def loss(scores, classes):
        weight = torch.tensor([1, *[2] * _COLORS, 0.2])
        flat = scores.flatten(0, 2), classes.flatten()
        losses = functional.cross_entropy(*flat, weight, ignore_index=IGNORED, reduction="none")
        return losses.view(len(scores), -1).sum(1) / 4


def relit(pictures):
    """Change a batch's colours, as other cameras and lamps would."""
    count = len(pictures)

    def spread(deviation, *shape):
        return torch.randn(count, *(shape or (1, 1))) * deviation

    values = pictures.reshape(count, -1, 3).float() * (BRIGHTEST / 255)
    values = values * (1 + spread(0.17).clamp(-0.35, 0.5) * (values - 1))  # contrast
    vivid = spread(0.2).exp()
    mixing = vivid * torch.eye(3) + (1 - vivid) / 3 + spread(0.03, 3, 3)
    veil = (spread(0.13) - 0.08).clamp(0, 0.35)
    gain = (spread(0.08) + spread(0.025, 1, 3)).exp()
    return torch.baddbmm(veil * gain, values, mixing * (1 - veil) * gain).view(pictures.shape)
