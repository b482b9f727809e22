"""Comparing a stored game with a copy of it from a file."""

from collections.abc import Collection
from dataclasses import replace

from companion.board import Color
from companion.files.export import moves_to, pad_moves
from companion.files.log_file import check_log
from companion.rules import actions as act
from companion.rules.details import Details
from companion.rules.events import Event
from companion.rules.game import Who
from companion.rules.log import Entry, Log
from companion.rules.options import Options
from companion.table.store import SavedGame


def merge_logs(stored: Log, incoming: Log) -> Log | None:
    """Return the stored log with what a file adds to it; None if nothing, or if they diverge."""
    pairs = list(zip(stored.entries, incoming.entries, strict=False))
    if stored.entries == incoming.entries or not all(_agree(*pair) for pair in pairs):
        return None
    # The longer log has the turn as it now stands.
    later = len(incoming.entries) > len(stored.entries)
    known = (
        (theirs if isinstance(mine.action, act.Withheld) else mine)._replace(
            turns=(theirs if later else mine).turns
        )
        for mine, theirs in pairs
    )
    rest = stored.entries[len(pairs) :] or incoming.entries[len(pairs) :]
    log = Log(stored.options, (*known, *rest))
    try:
        check_log(log)
    except (KeyError, ValueError):
        return None
    return None if log == stored else log


def _agree(mine: Entry, theirs: Entry) -> bool:
    withheld = act.Withheld() in (mine.action, theirs.action)
    return mine.time == theirs.time and (withheld or mine.action == theirs.action)


def is_older(log: Log, than: Log) -> bool:
    """Tell whether a log is the start of another, or the same."""
    pairs = zip(log.entries, than.entries, strict=False)
    return len(log.entries) <= len(than.entries) and all(_agree(*pair) for pair in pairs)


def differences(
    stored_copy: SavedGame, incoming_copy: SavedGame, withheld: Collection[Color]
) -> tuple[list[Event], list[Event]]:
    """Return what only the stored game has, and what only the other has.

    A secret ticket is an event with no action. Those that the file withholds are no difference.
    """
    stored, incoming = stored_copy.log.game, incoming_copy.log.game
    secret = stored.keeps_secrets or incoming.keeps_secrets
    mine, theirs = _facts(stored_copy, withheld), _facts(incoming_copy, withheld)

    def only(some: dict[object, Event], others: dict[object, Event]) -> list[Event]:
        events = [event for fact, event in some.items() if fact not in others]
        told = [e for e in events if not (secret and isinstance(e.action, act.HoldTicket))]
        return told if told == events else [*told, Event(stored.board, None)]

    return only(mine, theirs), only(theirs, mine)


def _facts(saved: SavedGame, withheld: Collection[Color]) -> dict[object, Event]:
    """Players go by their colours, since two copies may number them differently."""
    game = saved.log.game
    seated = {player.id: player for player in game.players}
    facts: dict[object, Event] = {}
    for move in (*moves_to(game), *pad_moves(game)):
        if isinstance(move, act.SetOptions):
            facts[replace(move.options, play_along=False, box="")] = Event(game.board, move)
        elif isinstance(move, act.OfPlayer):
            who: Who = seated[move.player].who
            if not (isinstance(move, act.HoldTicket) and who.color in withheld):
                facts[who.color, replace(move, player=0)] = Event(game.board, move, who)
    details = game.details or Details(saved.started)
    facts[details] = Event(game.board, act.Describe(details))
    if game.is_final:
        facts[act.Finish()] = Event(game.board, act.Finish())
    facts.pop(Options(game.options.board), None)
    return facts
