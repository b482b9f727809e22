"""A game's log in a file, and the checks that one from outside must pass."""

import marshal
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from companion.board.unlisted import ticket_of_any_variant
from companion.files.action_json import decode_turns, encode, encode_turns
from companion.files.json_text import GameFileError, as_list, as_object, quote
from companion.files.old_logs import decode_any, upgrade
from companion.rules import actions as act
from companion.rules.details import YEARS
from companion.rules.game import MAX_TRAINS, Game
from companion.rules.log import MAX_ENTRIES, MAX_READ, Entry, Log
from companion.rules.options import Options
from companion.rules.pad import allowed
from companion.rules.referee import check_details, check_name, check_options, has_unprintable
from companion.rules.refusals import Refusal
from companion.rules.rule import Rule
from companion.wording.language import _
from companion.wording.refusals import explain

_ENTRY_KEYS = dict.fromkeys(("time", "by", "action", "waived", "turn"))
_PAST_THE_LIMIT = act.ForScoring | act.EndGame | act.Reveal | act.Finish | act.Withheld
_SHORT = 200  # entries; so few cannot make a replay slow


def log_json(log: Log) -> list[dict[str, Any]]:
    return [
        {"time": entry.time.isoformat(), "action": encode(entry.action), "by": entry.author}
        | ({"waived": entry.waived} if entry.waived else {})
        | ({"turn": encode_turns(entry.turns)} if entry.turns else {})
        for entry in log.entries
    ]


def _time_in(value: Any) -> datetime | None:
    try:
        time = datetime.fromisoformat(value)
        time = time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (TypeError, ValueError, OverflowError):
        return None
    return time if time.year in YEARS else None


def read_time(value: Any, what: str) -> datetime:
    if not (time := _time_in(value)):
        raise GameFileError(
            _(
                '{what} must be a date such as "2026-05-31", not {value}',
                what=what,
                value=quote(value),
            )
        )
    return time


def read_log(value: Any, options: Options) -> Log:
    """`options` are the file's. They held from the start, unless an entry in effect sets them."""
    items = as_list(value, "log")
    if len(items) > MAX_READ:
        raise _too_long(items)
    entries, joined = [], set[int]()
    for number, item in enumerate(items, start=1):
        try:
            entries.append(entry := _entry(number, item, options.board))
            _check_order(entry.action, number, joined)
        except Refusal as refusal:
            where = _("log entry {number}", number=number)
            raise GameFileError(f"{where}: {explain(refusal).reason}") from None
        except (KeyError, TypeError, ValueError, RecursionError):
            # Worded only now, since most entries are sound.
            data = as_object(item, _("log entry {number}", number=number), _ENTRY_KEYS)
            read_time(data.get("time"), _("the time of log entry {number}", number=number))
            raise GameFileError(
                _("log entry {number} is not an action of this app", number=number)
            ) from None
    if not all(isinstance(entry.action, _PAST_THE_LIMIT) for entry in entries[MAX_ENTRIES:]):
        raise _too_long(items)
    log = Log(options, tuple(entries))
    try:
        if act.SetOptions in map(type, log.moves.values()):
            log = Log(Options(options.board, play_along=options.play_along), log.entries)
        check_log(log)
        return upgrade(log)
    except (KeyError, ValueError):
        raise GameFileError(_("the log does not add up to a possible game")) from None


def _too_long(items: list[Any]) -> GameFileError:
    message = _("a log has {most} entries at most, not {found}", most=MAX_ENTRIES, found=len(items))
    return GameFileError(message)


def _entry(number: int, item: Any, board: str) -> Entry:
    time = _time_in(item["time"])
    if not (time and item.keys() <= _ENTRY_KEYS.keys() and isinstance(item["by"], str)):
        raise ValueError(number)
    action = _action(marshal.dumps(item["action"], 2), board)
    waived = () if item.get("waived") is None else tuple(map(Rule, item["waived"]))
    turns = None if item.get("turn") is None else decode_turns(item["turn"])
    return Entry(number, time, _author(item["by"][:40]), action, waived, turns)


@lru_cache
def _author(author: str) -> str:
    if has_unprintable(author):
        raise ValueError(author)
    return author


@lru_cache(4096)
def _action(frozen: bytes, board: str) -> act.Action:
    """Most actions recur in game after game. `marshal` makes a key that tells 1 from true."""
    action = decode_any(marshal.loads(frozen), board)
    _check_names(action, Game(Options(board)))
    return action


def _parts(action: act.Action) -> tuple[act.Move, ...]:
    if isinstance(action, act.SetPieces):
        return (*action.newcomers, *action.routes, *action.stations)
    if isinstance(action, act.RivalTurn):
        return (action.turn, *(act.HoldTicket(action.player, ticket) for ticket in action.kept))
    return (action.move,) if isinstance(action, act.Correct) and action.move else ()


def _check_names(action: act.Action, game: Game) -> None:
    """Raise `ValueError` or `KeyError` unless all that the action names is in the box.

    This covers an action that is undone too, which a replay would never reach.
    """
    board, parts = game.board, _parts(action)
    sound = not isinstance(action, act.Sharing)
    sound &= len(parts) <= board.max_players + len(board.tracks) + len(board.cities)
    if isinstance(action, act.AddPlayer | act.Rename):
        check_name(action.name)
    match action:
        case act.AddPlayer() | act.Recolor():
            sound &= 0 < action.player <= MAX_READ
        case act.Claim() | act.RemoveRoute() | act.GiveRoute() | act.DeclineTunnel():
            sound &= action.track in board.tracks
        case act.BuildStation() | act.RemoveStation() | act.GiveStation():
            sound &= action.city in board.cities
        case act.HoldTicket() | act.DropTicket():
            ticket_of_any_variant(board, action.ticket)
        case act.RivalTurn(piles=piles):
            sound &= piles.are_whole(board)
        case act.SetDepots(unused=unused):
            sound &= 0 <= unused <= board.depots
        case act.SetOptions(options):
            sound &= options.board == board.id
            check_options(game, options)
        case act.Describe(details):
            check_details(details)
        case act.WriteFigure(line=line, value=value):
            sound &= value is None or value in allowed(board, line)
    if not sound:
        raise ValueError(action)
    for part in parts:
        _check_names(part, game)


def _check_order(action: act.Action, number: int, joined: set[int]) -> None:
    """Raise `ValueError` unless the players and entries that the action names came before it."""
    if isinstance(action, act.Claim | act.HoldTicket) and action.player in joined:
        return
    if isinstance(action, act.AddPlayer):
        joined.add(action.player)
    if (
        (isinstance(action, act.OfPlayer) and action.player not in joined)
        or (isinstance(action, act.GiveRoute | act.GiveStation) and action.to not in joined)
        or (isinstance(action, act.Revision) and not 0 < action.entry < number)
    ):
        raise ValueError(action)
    for part in _parts(action):
        _check_order(part, number, joined)


def check_log(log: Log) -> None:
    """Raise `KeyError` or `ValueError` unless the log adds up to what a real table could show."""
    _check_position(log.verify(_check_size if len(log.entries) > _SHORT else None))


def _check_size(game: Game) -> None:
    """Checked after every move, since a position without bounds makes each further one slow."""
    most = len(game.board.tracks) + len(game.variant.tickets)
    if len(game.players) > game.board.max_players or any(
        len(p.routes) + len(p.stations) + len(p.tickets) > most for p in game.players
    ):
        raise ValueError(game.options)


def _check_position(game: Game) -> None:
    _check_size(game)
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
        raise ValueError(game.options)
