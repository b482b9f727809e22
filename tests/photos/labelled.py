"""A folder of photos with a `labels.jsonl`. No such photo is part of the project."""

import json
from dataclasses import dataclass
from pathlib import Path

from companion.board import Board, load_board
from companion.photo.codecs import decode
from companion.resources import PACKAGE

TRAINING = PACKAGE.parent / "build" / "photo-training"
FOLDS = (
    ("europe-peztech", "usa-c"),
    ("europe-2", "usa-a", "usa-b"),
    ("europe-5", "europe-1", "usa-d"),
    ("europe-training", "usa-frisch"),
)
"""Layouts that are left out of training together. Those that are nearly alike share a fold."""


def fold_weights(layout):
    """Return the file of the networks that were trained without this layout."""
    return TRAINING / f"without-{layout}.npz"


@dataclass(frozen=True)
class Labelled:
    path: Path
    board: Board | None  # None for a photo that should be refused
    layout: str
    routes: dict  # the owners' colours, by the set of a route's two cities
    stations: dict  # the owner's colour, by city
    unsure: frozenset
    repo: str = ""
    labelled_by: str = ""

    def pixels(self):
        return decode(self.path.read_bytes())


def read_labels(folder):
    photos = []
    for line in (folder / "labels.jsonl").read_text("utf-8").splitlines():
        label = json.loads(line)
        board, routes = label["board"] and load_board(label["board"]), {}
        for color, pairs in (label.get("routes") or {}).items():
            for pair in pairs:
                routes.setdefault(frozenset(pair), []).append(color)
        built = (label.get("stations") or {}).items()
        stations = {city: color for color, cities in built for city in cities}
        unsure = frozenset(map(frozenset, label.get("unsure") or ()))
        credit = label.get("repo") or "", label.get("labelled_by") or ""
        path = folder / label["file"]
        photos.append(Labelled(path, board, label["layout"], routes, stations, unsure, *credit))
    return photos
