"""A game's log in a file, and the checks that one from outside must pass."""

from dataclasses import fields
from datetime import UTC, datetime
from typing import Any

from companion.files.json_text import GameFileError, as_list, as_object, as_text, quote
from companion.rules import actions as act
from companion.rules.codec import decode, encode
from companion.rules.game import MAX_TRAINS, Game
from companion.rules.log import MAX_ENTRIES, Entry, Log
from companion.rules.options import Options
from companion.rules.referee import has_unprintable, name_problem, options_problem
from companion.rules.rule import Rule

_ENTRY_KEYS = ("time", "by", "action", "waived")
_KINDS: dict[str, type] = {
    "on": bool,
    "name": str,
    "color": str,
    "track": str,
    "city": str,
    "ticket": str,
}
_KINDS |= dict.fromkeys(("player", "to", "seat", "entry"), int)


def log_json(log: Log) -> list[dict[str, Any]]:
    return [
        {"time": entry.time.isoformat(), "by": entry.author, "action": encode(entry.action)}
        | ({"waived": list(entry.waived)} if entry.waived else {})
        for entry in log.entries
    ]


def read_time(value: Any, what: str) -> datetime:
    try:
        time = datetime.fromisoformat(as_text(value, what))
        time = time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        time = datetime.min
    if not 1971 <= time.year <= 2999:  # outside these, some systems cannot show a local date
        raise GameFileError(f'{what} must be a date such as "2026-05-31", not {quote(value)}')
    return time


def read_log(value: Any, options: Options) -> Log:
    items = as_list(value, "log")
    if len(items) > MAX_ENTRIES:
        raise GameFileError(f"a log has {MAX_ENTRIES} entries at most, not {len(items)}")
    entries, joined = [], set[int]()
    for number, item in enumerate(items, start=1):
        data = as_object(item, f"log entry {number}", _ENTRY_KEYS)
        time = read_time(data.get("time"), f"the time of log entry {number}")
        try:
            action = decode(data["action"])
            _check(action, number, joined, Game(options))
            waived = tuple(map(Rule, data.get("waived", ())))
            if has_unprintable(author := as_text(data["by"], "by")[:40]):
                raise ValueError(author)
            entries.append(Entry(number, time, author, action, waived))
        except (KeyError, TypeError, ValueError, RecursionError):
            raise GameFileError(f"log entry {number} is not an action of this app") from None
    log = Log(options, tuple(entries))
    try:
        check_log(log)
    except (KeyError, ValueError):
        raise GameFileError("the log does not add up to a possible game") from None
    return log


def _check(action: act.Action, number: int, joined: set[int], game: Game) -> None:
    """Raise unless the action is well formed, even one that is undone and so never replayed."""
    values = {field.name: getattr(action, field.name) for field in fields(action)}
    sound = all(isinstance(value, _KINDS.get(name, object)) for name, value in values.items())
    if isinstance(action, act.AddPlayer):
        sound = sound and 0 < action.player <= MAX_ENTRIES
        joined.add(action.player)
    known = {"player": joined, "to": joined, "track": game.board.tracks, "city": game.board.cities}
    sound = sound and all(values[name] in among for name, among in known.items() if name in values)
    if isinstance(action, act.HoldTicket | act.DropTicket):
        sound = sound and any(action.ticket in v.tickets for v in game.board.variants.values())
    elif isinstance(action, act.AddPlayer | act.Rename):
        sound = sound and not name_problem(action.name)
    elif isinstance(action, act.SetOptions):
        new = action.options
        switches = (new.play_along, new.open_doubles, new.european_express)
        sound = new.board == game.options.board and all(type(on) is bool for on in switches)
        sound = sound and not options_problem(game, new)
    elif isinstance(action, act.Revision):
        sound = sound and 0 < action.entry < number
        if isinstance(action, act.Correct) and action.move is not None:
            sound = sound and not isinstance(action.move, act.Revision)
            _check(action.move, number, joined, game)
    if not sound or isinstance(action, act.Sharing):
        raise ValueError(action)


def check_log(log: Log) -> None:
    """Raise `KeyError` or `ValueError` unless the log adds up to what a real table could show."""
    _check_position(log.verify(_check_size))


def _check_size(game: Game) -> None:
    """Checked after every move, since a position without bounds makes each further one slow."""
    most = len(game.board.tracks) + len(game.variant.tickets)
    if len(game.players) > game.board.max_players or any(
        len(p.routes) + len(p.stations) + len(p.tickets) > most for p in game.players
    ):
        raise ValueError("too many players or pieces")


def _check_position(game: Game) -> None:
    players = game.players
    distinct: list[list[object]] = [
        [player.id for player in players],
        [player.color for player in players],
        [track for player in players for track in player.routes],
        *([*player.stations, *player.tickets] for player in players),
    ]
    if any(len(set(items)) != len(items) for items in distinct) or any(
        player.trains_used > MAX_TRAINS or game.stations_left(player) < 0 for player in players
    ):
        raise ValueError("impossible position")
