"""Positions as lessons write them: `{red = "London-Dieppe-Paris", blue = ""}`."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from companion.board import City, Track, load_board
from companion.board.names import find_city
from companion.files.game_file import read_game
from companion.learn.puzzles.puzzle import Picture, card_rows, cards_in
from companion.rules.game import Color, Game
from companion.words import listing

Spec = Mapping[str, Any]
"""Routes under each colour, and maybe `stations`, `tickets` and `trains`."""


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def players_in(spec: Spec) -> list[dict[str, Any]]:
    """Return the players as a game file lists them."""
    return [
        {
            "color": color,
            "routes": [pair for line in _items(spec[color]) for pair in pairwise(line.split("-"))],
            "stations": _items(spec.get("stations", {}).get(color, "")),
            "tickets": [pair.split("-") for pair in _items(spec.get("tickets", {}).get(color, ""))],
        }
        for color in spec
        if color in list(Color)
    ]


def position(spec: Spec) -> Game:
    """Build the position through the game file's reader, so that it is refereed like any other."""
    if unknown := set(spec) - {*Color, "stations", "tickets", "trains"}:
        raise ValueError(f"unknown key {unknown.pop()!r} in a position")
    options = {"trains": spec.get("trains")}
    game = read_game(json.dumps({"players": players_in(spec), "options": options}))
    return replace(game, options=replace(game.options, play_along=True))


def city_named(name: str) -> City:
    if city := find_city(load_board(), name):
        return city
    raise ValueError(f"unknown city {name!r}")


def track_named(name: str, game: Game | None = None) -> Track:
    """Return the track of a route: of a double, the free one if there is one."""
    tracks = load_board().tracks_between(*map(city_named, name.split("-")))
    if not tracks:
        raise ValueError(f"there is no route {name}")
    return next((t for t in tracks if not game or t not in game.owners), tracks[0])


def picture_of(
    game: Game, tracks: tuple[Track, ...] = (), cities: tuple[City, ...] = ()
) -> Picture:
    return Picture(game=game, tracks=tracks, cities=cities, described=" ".join(_describe(game)))


def _describe(game: Game) -> Iterator[str]:
    for player in game.players:
        things = [track.name for track in player.routes]
        things += (f"a station in {city.name}" for city in player.stations)
        if things:
            yield f"{player.name} has {listing(things)}."


def illustration(
    at: Spec | None = None,
    routes: str = "",
    cities: str = "",
    cards: Mapping[str, str] | None = None,
) -> Picture:
    """A picture with no question: a position, routes or cities pointed out, or rows of cards."""
    rows = card_rows(*((caption, cards_in(text)) for caption, text in (cards or {}).items()))
    if not (at or routes or cities):
        return Picture(rows)
    game = position(at) if at else Game()
    ends = (tuple(map(city_named, name.split("-"))) for name in _items(routes))
    tracks = tuple(track for pair in ends for track in game.board.tracks_between(*pair))
    return replace(picture_of(game, tracks, tuple(map(city_named, _items(cities)))), rows=rows)
