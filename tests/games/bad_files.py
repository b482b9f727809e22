"""Files to refuse: mangled at random, and built to be as costly to read as the limits allow."""

import copy
import gzip
import json

from companion.files.json_text import MAX_BYTES
from companion.rules.log import MAX_ENTRIES

JUNK = [None, True, -1, 0, 2, 1.5, 1e308, float("nan"), 10**30, "", "Paris", "\n\x00\u2028"]
JUNK += ["\ud800", "x" * 9999, [], [[]], {}, ["Paris", 3], {"type": "undo", "entry": 1}]


def _places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from _places(value[key])


def with_wrong_values(rng, data):
    """Return the JSON with a few values spoiled, dropped, doubled or taken from elsewhere in it."""
    data = copy.deepcopy(data)
    for _ in range(rng.randint(1, 3)):
        places = list(_places(data))
        # Half the time near the top, where there are few places and each matters.
        holder, key = rng.choice(places if rng.random() < 0.5 else places[:40])
        elsewhere = [other[k] for other, k in places if k == key]
        roll = rng.random()
        if roll < 0.15:
            del holder[key]
        elif roll < 0.3 and isinstance(holder, list):
            holder.insert(rng.randrange(len(holder)), copy.deepcopy(holder[key]))
        else:
            holder[key] = copy.deepcopy(rng.choice(elsewhere if roll < 0.6 else JUNK))
    return json.dumps(data).encode()


def with_wrong_bytes(rng, content):
    at, raw = rng.randrange(len(content)), bytearray(content)
    cut = rng.choice([0, 1, 1, 20, len(content)])
    raw[at : at + cut] = rng.randbytes(rng.choice([0, 1, 1, 4]))
    return bytes(raw)


def backup_of(*lines, games=None, names=None):
    heading = {"ttr-companion-backup": 1, "games": games or len(lines), "names": names or {}}
    return b"".join(line + b"\n" for line in (json.dumps(heading).encode(), *lines))


def mangled(rng, export):
    """Return an exported game, or a backup of it, with something wrong."""
    data = {**json.loads(export), "id": f"{rng.getrandbits(128):032x}"}
    line = json.dumps(data).encode()
    heading = json.loads(backup_of(line, names={"fox": "Owl"}).splitlines()[0])
    return rng.choice(
        [
            lambda: with_wrong_values(rng, data),
            lambda: with_wrong_values(rng, {**data, "log": None}),
            lambda: with_wrong_values(rng, heading) + b"\n" + line,
            lambda: gzip.compress(backup_of(with_wrong_values(rng, data)), 1),
            lambda: with_wrong_bytes(rng, line),
            lambda: with_wrong_bytes(rng, backup_of(line)),
            lambda: with_wrong_bytes(rng, gzip.compress(backup_of(line), 1)),
        ]
    )()


def _game(**more):
    return json.dumps({"players": [{"color": "red"}, {"color": "blue"}], **more}).encode()


def _logged(*runs):
    """A game in Play along whose full log has runs of like actions, made from their numbers."""
    each = MAX_ENTRIES // len(runs)
    actions = [make(n) for make in runs for n in range(1, each + 1)]
    log = [{"time": "2026-01-01", "by": "host", "action": action} for action in actions]
    return _game(options={"play_along": True}, log=log)


def _join(n):
    return {"type": "add-player", "player": n, "color": "red"}


def _claim(n):
    return _join(1) if n == 1 else {"type": "claim", "player": 1, "track": "brest-paris"}


def _filled(item):
    return b"[" + b",".join([item] * (MAX_BYTES // (len(item) + 1) - 1)) + b"]"


COSTLY = {
    "empty objects": lambda: _filled(b"{}"),
    "empty lists": lambda: _filled(b"[]"),
    "deep nesting": lambda: b"[" * MAX_BYTES,
    "a huge number": lambda: b"9" * MAX_BYTES,
    "a huge city": lambda: _game(
        players=[{"color": c, "stations": ["\ufdfa" * 400_000]} for c in ("red", "blue")]
    ),
    "a huge name": lambda: _game(players=[{"color": "red", "name": "a " * 2_000_000}, {}]),
    "many keys": lambda: _game(**{f"k{n}": 0 for n in range(300_000)}),
    "many corrections": lambda: _game(
        options={"ticket_points": [["Paris", "Angora", 0]] * 200_000}
    ),
    "thousands of players": lambda: _logged(
        _join, lambda _: {"type": "set-options", "options": {}}
    ),
    "thousands of claims": lambda: _logged(_claim),
    "many names": lambda: backup_of(names={f"n{n}": "x" for n in range(250_000)}, games=1),
    "one endless line": lambda: gzip.compress(b" " * 10_000_000) * 100,
    "endless blank lines": lambda: (
        gzip.compress(backup_of(games=5)) + gzip.compress(b"\n" * 10_000_000) * 100
    ),
    "endless games": lambda: (
        gzip.compress(backup_of(games=20_000)) + gzip.compress((_game() + b"\n") * 100_000) * 100
    ),
}
