"""Actions as plain JSON objects. Names and fields are a stored format: add, never change."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

from companion.rules import actions as act
from companion.rules.game import Color
from companion.rules.options import Options

_TYPES: dict[str, type[act.Action]] = {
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
    "hold-ticket": act.HoldTicket,
    "drop-ticket": act.DropTicket,
    "draw-cards": act.DrawCards,
    "decline-tunnel": act.DeclineTunnel,
    "catch-up": act.CatchUp,
    "end-game": act.EndGame,
    "reopen": act.Reopen,
    "reveal": act.Reveal,
    "share": act.Share,
    "sit": act.Sit,
    "watch": act.Watch,
    "withheld": act.Withheld,
    "undo": act.Undo,
    "redo": act.Redo,
    "correct": act.Correct,
}
_NAMES = {kind: name for name, kind in _TYPES.items()}


def encode(action: act.Action) -> dict[str, Any]:
    values = {field.name: getattr(action, field.name) for field in fields(action)}
    if values.get("move"):
        values["move"] = encode(values["move"])
    if "options" in values:
        values["options"] = asdict(values["options"])
    return {"type": _NAMES[type(action)], **values}


def decode(data: Mapping[str, Any]) -> act.Action:
    """Rebuild an action; raises `KeyError`, `TypeError` or `ValueError` for anything else."""
    values = dict(data)
    kind = _TYPES[values.pop("type")]
    if "color" in values:
        values["color"] = Color(values["color"])
    if values.get("move"):
        values["move"] = decode(values["move"])
    if "options" in values:
        values["options"] = decode_options(values["options"])
    return kind(**values)


def decode_options(data: Mapping[str, Any]) -> Options:
    values = dict(data)
    points = tuple((ticket, value) for ticket, value in values.pop("ticket_points", ()))
    return Options(**values, ticket_points=points)
