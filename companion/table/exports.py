"""A game leaving the app without its seats and other devices' secrets, and coming back."""

from dataclasses import replace

from companion.files.log_file import check_log
from companion.files.record import Record
from companion.rules import actions as act
from companion.rules.log import Entry, Log
from companion.table.store import SavedGame
from companion.table.view import keeper


def record_for(saved: SavedGame, device: str) -> Record:
    log, game = saved.log, saved.log.game
    author = game.devices.author(device)
    others = [p for p in game.players if game.keeps_secrets and game.devices.keeper(p.id) != author]
    own = {player.id for player in game.players if player not in others}

    def shown(entry: Entry) -> Entry:
        secret = keeper(log, entry.action) not in (None, *own) and game.devices.shared
        # An undo says nothing by itself, and later entries may count on it.
        if isinstance(entry.action, act.Sharing) or (
            secret and not isinstance(entry.action, act.Undo | act.Redo)
        ):
            return replace(entry, action=act.Withheld(), waived=())
        return entry

    colors = tuple(player.color for player in others)
    return Record(saved.id, saved.started, Log(log.options, tuple(map(shown, log.entries))), colors)


def fuller(stored: Log, incoming: Log) -> Log | None:
    """Return the stored log with what a file adds to it; None if nothing, or if they diverge."""
    pairs = list(zip(stored.entries, incoming.entries, strict=False))
    if any(mine.time != theirs.time for mine, theirs in pairs):
        return None
    known = (theirs if isinstance(mine.action, act.Withheld) else mine for mine, theirs in pairs)
    rest = stored.entries[len(pairs) :] or incoming.entries[len(pairs) :]
    log = Log(stored.options, (*known, *rest))
    try:
        check_log(log)
    except (KeyError, ValueError):
        return None
    return None if log == stored else log
