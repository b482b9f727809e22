"""Phrases that several screens use."""

from datetime import datetime

from companion.board import Track
from companion.words import count, listing


def track_facts(track: Track, *twins: Track) -> str:
    """Return "3 trains, gray tunnel"."""
    kind = " tunnel" if track.tunnel else " ferry" if track.locomotives else ""
    colors = listing(dict.fromkeys(t.color_name for t in (track, *twins)), "or")
    return f"{count(track.length, 'train')}, {colors}{kind}"


def day(time: datetime) -> str:
    local = time.astimezone()
    return f"{local.day} {local:%b %Y}"
