"""The model card: what the weights learned from, and how they do on what they did not."""

import hashlib
from collections import Counter

from companion.photo.network import WEIGHTS, trained_weights
from tests.photos.labelled import FOLDS, read_labels
from tests.photos.measuring import measure, tables

CARD = WEIGHTS.with_name("MODEL_CARD.md")

_TEXT = """\
# The photo reader's weights

`python -m tools.train_reader FOLDER` wrote this card and `weights.npz`.

| Item | Value |
|---|---|
| SHA-256 of the weights | `{digest}` |
| Seed | {seed} |
| The network for trains | {trains:,} weights; {steps[trains][0]:,} steps on rendered pieces, then \
{steps[trains][1]:,} with real ones mixed in |
| The network for stations | {stations:,} weights; {steps[stations][0]:,} steps, then \
{steps[stations][1]:,} |

The weights are the mean of those before and after the real pieces, rounded to about five bits.

## Data

{rendered:,} scenes have rendered, solid pieces, seen from overhead down to 33 degrees above the
table. They stand on drawn boards, or on {empty} photos of real empty ones.
Each of {played} photos with real pieces gives {copies} more, half with rendered pieces added.
Rendered glare, hands, cards and blur hide parts of both kinds.
Only red, blue, green, yellow and black pieces are real.
A real station's label gives its city; the network that knew no real piece placed it there.

No photo is part of this project. They come from these public repositories:

| Repository | Photos | Labelled by |
|---|---|---|
{sources}

## Held-out figures

Each real photo is read by networks that were trained in the same way, but without its fold:
{folds}.
The shipped weights learned from all four. The empty boards are in every training, so they are not
measured. The method and the rules for doubting and refusing were chosen
with these photos in view.

The rendered rows use the shipped weights and **the training's own renderer**, with shapes and
colours of pieces that training did not have. So do the glare, hand, shake and slant on real photos.
Both are easier than a real table.

{figures}
"""


def write(folder, seed, rendered, copies, steps):
    photos = [photo for photo in read_labels(folder) if photo.board]
    sizes = Counter()
    for name, array in trained_weights().items():
        sizes[name.partition(".")[0]] += array.size
    sources = Counter((photo.repo, photo.labelled_by) for photo in photos)
    text = _TEXT.format(
        digest=hashlib.sha256(WEIGHTS.read_bytes()).hexdigest(),
        seed=seed,
        steps=steps,
        rendered=rendered,
        copies=copies,
        empty=sum(not photo.routes for photo in photos),
        played=sum(bool(photo.routes) for photo in photos),
        sources="\n".join(
            f"| {repo} | {n} | {who} |" for (repo, who), n in sorted(sources.items())
        ),
        folds="; ".join(", ".join(f"`{layout}`" for layout in fold) for fold in FOLDS),
        figures=tables(measure(folder)),
        **sizes,
    )
    CARD.write_text(text, "utf-8", newline="\n")
