"""Killing the server in mid-play, and comparing every screen with what was stored."""

import asyncio
import subprocess
import sys
import tempfile
from contextlib import aclosing, closing, suppress
from pathlib import Path
from typing import NamedTuple

from websockets.exceptions import ConnectionClosed

from companion.board.geometry import cars
from companion.history.library import Library
from companion.storage.sql_store import SqlStore
from tests.drivers.wire import Wire
from tests.games.positions import BOARD

COLORS = ("red", "blue")
KILLS_A_GAME = 5
_SINGLES = [t for t in BOARD.tracks.values() if not BOARD.twin(t) and t.length <= 2]
_TICKETS = [t for t in BOARD.variants["base"].tickets.values() if not t.long]
_TOLD = {"route": "claims {}", "station": "station in {}", "ticket": "holds {}"}


class Piece(NamedTuple):
    color: str
    kind: str
    name: str


class Tally(NamedTuple):
    moves: int  # that a screen showed
    losses: list


def on_the_map(device):
    """Read the routes and stations off the shapes that a device was sent."""
    found = set()
    for canvas in device.all("Canvas"):
        kind, color, *_ = canvas["key"].split()
        # A route is three shapes, and a station four, of which the third is its house.
        for shape in canvas["shapes"][::3] if kind == "Trains" else ():
            start, end = (complex(*point) for point in shape["points"][:2])
            track = min(BOARD.tracks.values(), key=lambda t: _off(cars(t)[0].middle, start, end))
            found.add(Piece(color, "route", track.name))
        for shape in canvas["shapes"][2::4] if kind == "Station" else ():
            corners = [complex(corner["x"], corner["y"]) for corner in shape["elements"]]
            city = min(BOARD.cities.values(), key=lambda city: _off(city.at, *corners))
            found.add(Piece(color, "station", city.name))
    return found


def _off(point, *others):
    return abs(complex(*point) - sum(others) / len(others))


def in_hand(device, color):
    labels = (c["label"] for c in device.all("Semantics") if c.get("selected") and "label" in c)
    return {Piece(color, "ticket", label.partition(",")[0]) for label in labels if "–" in label}


async def stored(server, game_id):
    with closing(SqlStore(server.data_dir)) as store:
        players = (await store.load(game_id)).log.game.players
    return {
        Piece(player.color.value, kind, piece.name)
        for player in players
        for kind, pieces in zip(
            _TOLD, (player.routes, player.stations, player.tickets), strict=True
        )
        for piece in pieces
    }


class SharedGame:
    """Two phones, each of which enters its own player's pieces."""

    def __init__(self, server, rng):
        self.server, self.rng, self.shown = server, rng, set()

    async def start(self):
        host = await Wire(self.server).visit(self.server.link)
        for button in ("Score a finished game", "Mark the map", "Red"):
            await host.tap(button)
        guest = await Wire(self.server).visit(await host.invitation())
        await guest.tap("Play as Blue", then="Pick tickets")
        self.id, self.devices = (
            host.route.split("/")[2],
            dict(zip(COLORS, (host, guest), strict=True)),
        )
        return self

    async def open(self, color, screen):
        device = self.devices[color]
        await device.close()
        await device.connect(f"/game/{self.id}/{screen}")
        if screen == "tickets" and color == COLORS[0]:
            await device.tap("I am Red")
        await device.sees("Pick tickets" if screen == "map" else "Search by city")
        return device

    async def moves(self):
        while True:
            async for move in self._one_piece():
                yield move

    async def _one_piece(self):
        """Tap a piece, and at times undo it. Yield each tap's device, its news and the position."""
        color, kind = self.rng.choice(COLORS), self.rng.choice(list(_TOLD))
        mine = [piece for piece in self.shown if piece[:2] == (color, "station")]
        kind = "route" if kind == "station" and len(mine) == BOARD.stations else kind
        things = {"route": _SINGLES, "station": BOARD.cities.values(), "ticket": _TICKETS}[kind]
        thing = self.rng.choice([t for t in things if all(p.name != t.name for p in self.shown)])
        device = await self.open(color, "tickets" if kind == "ticket" else "map")
        if kind == "ticket":
            await device.tap(f"{thing.name},")
        else:
            if device.shows("Tap each city") != (kind == "station"):
                await device.tap("Stations")
            await device.tap_map(thing.at if kind == "station" else cars(thing)[0].middle)
        before, told = self.shown, _TOLD[kind].format(thing.name)
        yield device, told, before | {Piece(color, kind, thing.name)}
        if self.rng.random() < 0.4:
            await device.tap("Undo")
            yield device, f"Undone: {color.title()}", before

    async def play_and_kill(self):
        """Return how many moves were shown, and each difference that was found."""
        count = self.rng.randint(2, 4)
        async with aclosing(self.moves()) as moves:
            for _ in range(count):
                device, told, position = await anext(moves)
                await device.sees(told)
                self.shown = position
            _, told, position = await anext(moves)
        await asyncio.sleep(self.rng.uniform(0, 0.03))
        self.server.kill()
        for each in self.devices.values():
            with suppress(ConnectionError, ConnectionClosed):
                await each.close()
        # The last move may be stored and not yet shown, but never the other way round.
        seen = any(each.shows(told) for each in self.devices.values())
        kept = await stored(self.server, self.id)
        losses = (
            [] if kept in ([position] if seen else [position, self.shown]) else [kept ^ position]
        )
        self.server.start()
        for color in COLORS:
            screen = in_hand(await self.open(color, "tickets"), color)
            screen |= on_the_map(await self.open(color, "map"))
            if wrong := screen ^ {p for p in kept if p.kind != "ticket" or p.color == color}:
                losses.append(wrong)
        self.shown = kept
        return Tally(count + seen, losses)


async def under_kills(server, rng, kills):
    moves, losses, game = 0, [], None
    for number in range(kills):
        if number % KILLS_A_GAME == 0:
            game = await SharedGame(server, rng).start()
        tally = await game.play_and_kill()
        moves, losses = moves + tally.moves, losses + tally.losses
        if losses:
            break
    await asyncio.gather(*(device.close() for device in game.devices.values()))
    return Tally(moves, losses)


_DIES_AS_IT_TELLS = """
import asyncio, os, pathlib, signal, sys
from companion.board import Color, load_board
from companion.history.library import Library
from companion.rules.actions import AddPlayer
from companion.storage.sql_store import SqlStore
from companion.table.store import GameKind
async def main():
    library = Library(SqlStore(pathlib.Path(sys.argv[1])))
    table = await library.start(GameKind.FINISHED, load_board("europe"))
    table.listeners.add(die := lambda news: os.kill(os.getpid(), signal.SIGKILL))
    await table.act(AddPlayer(1, Color.RED))
asyncio.run(main())
"""


async def is_saved_before_it_is_told(fault=""):
    """A kill from outside is too slow to fall between the two, so this process kills itself."""
    with tempfile.TemporaryDirectory() as folder:
        command = sys.executable, "-c", fault + _DIES_AS_IT_TELLS, folder
        assert (await asyncio.to_thread(subprocess.run, command)).returncode < 0
        with closing(SqlStore(Path(folder))) as store:
            return bool(await Library(store).history.games(1))
