"""Actions and options as plain JSON, read and written by pydantic from their declared types.

The names and the fields are a stored format: a change needs its conversion in `old_logs.py`.
"""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from companion.rules import actions as act
from companion.rules.game import Turns
from companion.rules.options import Options

if TYPE_CHECKING:
    from pydantic import TypeAdapter

TYPES: dict[str, type[act.Action]] = {
    "add-player": act.AddPlayer,
    "remove-player": act.RemovePlayer,
    "rename": act.Rename,
    "recolor": act.Recolor,
    "move-seat": act.MoveSeat,
    "start-with": act.StartWith,
    "set-options": act.SetOptions,
    "claim": act.Claim,
    "remove-route": act.RemoveRoute,
    "give-route": act.GiveRoute,
    "build-station": act.BuildStation,
    "remove-station": act.RemoveStation,
    "give-station": act.GiveStation,
    "set-pieces": act.SetPieces,
    "hold-ticket": act.HoldTicket,
    "drop-ticket": act.DropTicket,
    "set-depots": act.SetDepots,
    "draw-cards": act.DrawCards,
    "draw-tickets": act.DrawTickets,
    "decline-tunnel": act.DeclineTunnel,
    "rival-turn": act.RivalTurn,
    "start-pad": act.StartPad,
    "totals-only": act.TotalsOnly,
    "write-figure": act.WriteFigure,
    "follow-turns": act.FollowTurns,
    "turn-of": act.TurnOf,
    "start-last-round": act.StartLastRound,
    "final-turn": act.FinalTurn,
    "describe": act.Describe,
    "end-game": act.EndGame,
    "reopen": act.Reopen,
    "show-tickets": act.Reveal,
    "finish": act.Finish,
    "amend": act.Amend,
    "share": act.Share,
    "take-over": act.TakeOver,
    "sit": act.Sit,
    "leave-seat": act.LeaveSeat,
    "watch": act.Watch,
    "withheld": act.Withheld,
    "undo": act.Undo,
    "redo": act.Redo,
    "correct": act.Correct,
}
_NAMES = {kind: name for name, kind in TYPES.items()}

_REMEMBERED = 4096  # all games together hold few different actions, so each is converted once


@lru_cache(_REMEMBERED)
def to_text(action: act.Action) -> str:
    return json.dumps(encode(action))


@lru_cache(_REMEMBERED)
def encode(action: act.Action) -> Mapping[str, Any]:
    name = {"type": _NAMES[type(action)]}
    if isinstance(action, act.Correct):
        return name | {"entry": action.entry, "move": action.move and encode(action.move)}
    # Few pieces are out of turn, so only those say so.
    return name | _dump(action, isinstance(action, act.Claim | act.BuildStation | act.SetPieces))


def decode(data: Mapping[str, Any], board: str, strict: bool = True) -> act.Action:
    """Rebuild an action of a game on this board, or raise `KeyError`, `TypeError` or `ValueError`.

    Unless `strict`, a value of another type is converted where it can be.
    """
    values = dict(data)
    kind = TYPES[values.pop("type")]
    if kind is act.SetOptions:
        values["options"] = {"board": board, **values["options"]}
    if kind is not act.Correct:
        action: act.Action = _load(kind, values, strict)
        return action
    # The move inside is tagged with its own type; the rest has the fields of an undo.
    inner = values.pop("move")
    move = None if inner is None else decode(inner, board, strict)
    if isinstance(move, act.Revision):
        raise ValueError("a correction holds a move")
    return act.Correct(_load(act.Undo, values, strict).entry, move)


def encode_options(options: Options) -> dict[str, Any]:
    return _dump(options)


def decode_options(data: Mapping[str, Any]) -> Options:
    options: Options = _load(Options, data, strict=False)
    return options


@lru_cache(_REMEMBERED)
def encode_turns(turns: Turns) -> Mapping[str, Any]:
    return _dump(turns, brief=True)


def decode_turns(data: Mapping[str, Any]) -> Turns:
    turns: Turns = _load(Turns, data, strict=True)
    return turns


def _dump(value: object, brief: bool = False) -> dict[str, Any]:
    kind: type = type(value)
    fields: dict[str, Any] = adapter(kind).dump_python(value, mode="json", exclude_defaults=brief)
    return fields


def _load(kind: type, values: Mapping[str, Any], strict: bool) -> Any:
    if strict:  # only from JSON text does strict mode take an object for a dataclass
        return adapter(kind).validate_json(json.dumps(values), strict=True)
    return adapter(kind).validate_python(values)


def prepare() -> None:
    """Do now what the first use of each type would."""
    kinds: list[type] = [*TYPES.values(), Options, Turns]
    for kind in kinds:
        adapter(kind)


@cache
def adapter(kind: type) -> "TypeAdapter[Any]":
    """Built on first use, since Home must not wait for pydantic in a phone's browser."""
    from pydantic import TypeAdapter

    # A bare dataclass cannot be given settings, but takes those of a type around it.
    optional: Any = kind | None
    return TypeAdapter(optional, config={"extra": "forbid"})
