"""Phrases that several screens use."""

from datetime import datetime

from companion.board import Track
from companion.rules.game import Player
from companion.words import count, listing

_BRIEF = 14


def track_facts(track: Track, *twins: Track) -> str:
    """Return "3 trains, gray tunnel"."""
    kind = " tunnel" if track.tunnel else " ferry" if track.locomotives else ""
    colors = listing(dict.fromkeys(t.color_name for t in (track, *twins)), "or")
    return f"{count(track.length, 'train')}, {colors}{kind}"


def day(time: datetime) -> str:
    local = time.astimezone()
    return f"{local.day} {local:%b %Y}"


def brief(name: str) -> str:
    """Cut a name short enough to share a row with others."""
    return name if len(name) <= _BRIEF else f"{name[: _BRIEF - 1].rstrip()}…"


def called(player: Player) -> str:
    """Return a player's name for a sentence or a button: their colour, if the name is long."""
    return player.name if len(player.name) <= _BRIEF else player.color.title()
