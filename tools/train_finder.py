"""Train the ticket finder: `python -m tools.train_finder FONTS PHOTOS`. It needs `.[train]`.

FONTS is a folder of typefaces for the drawn cards, and PHOTOS one of boards for them to lie on.
No real ticket is part of the training. It takes about half an hour on one core.
"""

import argparse
import hashlib
import resource
from pathlib import Path

import onnx
import torch

from companion.photo.tickets.models import FINDER, halve
from tools.reader import finder

SEED, RATE = 0, 4e-3
STEPS, BATCH, FRESH = 8000, 16, 5  # scenes in a step; the others come again in a new light
KEPT = 3000  # scenes
MEMORY = 6 * 2**30

CARD = """# The ticket finder's weights

`python -m tools.train_finder FONTS PHOTOS` wrote this card and `finder.onnx`.

| Item | Value |
|---|---|
| SHA-256 | `{sha256}` |
| Seed | {seed} |
| Weights | {weights:,} |
| Training | {steps:,} steps of {batch}, on {scenes:,} scenes |

Every card in a scene is drawn at random by `tests/photos/cards.py`, in one of {fonts} typefaces.
The cards lie on drawn tables, or on parts of {photos} of the photos that
[the board's reader](../photo/MODEL_CARD.md) credits. No real ticket was part of the training.
[Figures](../../docs/figures.md#tickets-from-a-photo) has how it does on real ones.
"""


def train(scenes):
    """Yield the network as it stands after each thousand steps."""
    torch.manual_seed(SEED)
    network = finder.Finder().to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    kept = []
    for step, fresh in zip(range(STEPS), torch.utils.data.DataLoader(scenes, FRESH), strict=False):
        kept = kept or [torch.empty(KEPT, *part.shape[1:], dtype=part.dtype) for part in fresh]
        for store, part in zip(kept, fresh, strict=True):
            store[step * FRESH % KEPT :][:FRESH] = part
        picks = torch.randint(min((step + 1) * FRESH, KEPT), (BATCH,))
        x = finder.photographed(kept[0][picks]).contiguous(memory_format=torch.channels_last)
        with torch.autocast("cpu", torch.bfloat16):
            said = network.train()(x)
        losses = finder.loss(said.float(), kept[1][picks].float())
        optimizer.param_groups[0]["lr"] = RATE * min(step / 100, 1, 1.7 * (1 - step / STEPS))
        optimizer.zero_grad()
        losses.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 3)
        optimizer.step()
        if step % 100 == 0:
            print(step, losses.detach().numpy().round(3), flush=True)
        if (step + 1) % 1000 == 0:
            yield network.eval(), step + 1


def save(network, folder, **facts):
    path, sides = folder / FINDER.name, {"x": {2: "height", 3: "width"}}
    example = torch.zeros(1, 3, finder.SIDE, finder.SIDE)
    torch.onnx.export(network, example, path, input_names=["x"], dynamic_axes=sides, dynamo=False)
    halve(model := onnx.load(path))
    onnx.save(model, path)
    card = CARD.format(
        sha256=hashlib.sha256(path.read_bytes()).hexdigest(),
        weights=sum(each.numel() for each in network.parameters()),
        seed=SEED,
        batch=BATCH,
        **facts,
    )
    (folder / "MODEL_CARD.md").write_text(card, "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--out", type=Path, default=FINDER.parent)
    options = parser.parse_args()
    fonts, photos = sorted(options.fonts.glob("*.?tf")), sorted(options.photos.glob("*.jpg"))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    torch.set_num_threads(1)
    for network, steps in train(finder.Scenes(fonts, photos, SEED)):
        facts = {"scenes": steps * FRESH, "fonts": len(fonts), "photos": len(photos)}
        save(network, options.out, steps=steps, **facts)


if __name__ == "__main__":
    main()
