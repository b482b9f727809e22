"""A game as rows, and back. Entries are many, so they go past sqlmodel's conversions."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any

from sqlmodel import Session, col, delete, insert, or_, select, update

from companion.files.action_json import (
    decode_options,
    decode_turns,
    encode_options,
    encode_turns,
    to_text,
)
from companion.files.old_logs import decode_any, upgrade
from companion.history.store import KEEP_DELETED
from companion.history.summary import Summary
from companion.history.tally import SumKey, tally
from companion.rules.actions import Action
from companion.rules.log import Entry, Log
from companion.rules.options import Options
from companion.rules.rule import Rule
from companion.storage import people, summaries
from companion.storage.schema import BookmarkRow, EntryRow, GameRow, SeatRow, SumRow, stamp
from companion.table.store import GameKind, SavedGame

DAMAGE = (AttributeError, KeyError, TypeError, ValueError)
"""What reading a game raises when its rows make no sense."""

_COLUMNS = "id, kind, started, options, deleted"
_KEEP_EXAMPLE = timedelta(days=1)


def change_game(session: Session, game_id: str, **values: Any) -> None:
    session.exec(update(GameRow).where(col(GameRow.id) == game_id).values(**values))


def add_games(session: Session, games: Sequence[SavedGame]) -> None:
    rows, seats, sums = [], {}, Counter[SumKey]()
    for saved in games:
        summary = Summary.of(game := saved.log.game)
        seats[saved.id] = people.seated(session, summary.seats, saved.people)
        if saved.kind.is_kept and not saved.deleted:
            sums.update(tally(replace(summary, seats=seats[saved.id])))
        times = {"started": stamp(saved.started), "touched": stamp(saved.started)}
        start = {
            "options": encode_options(saved.log.options),
            "deleted": saved.deleted and stamp(saved.deleted),
            "in_backup": saved.in_backup,
        }
        place = {"id": saved.id, "kind": saved.kind, "temporary": not saved.kind.is_kept}
        rows.append(
            place | times | start | {"place": "", "note": ""} | summaries.columns(game, summary)
        )
    if rows:
        session.connection().execute(insert(GameRow), rows)
    for saved in games:
        add_entries(session, saved.id, saved.log.entries)
    summaries.add_seats(session, seats)
    summaries.adjust(session, {}, sums)


def remove_game(session: Session, game_id: str) -> None:
    """Its bookmarks stay, for a copy that takes its place."""
    summaries.adjust(session, summaries.contribution(session, game_id), {})
    session.exec(delete(EntryRow).where(col(EntryRow.game_id) == game_id))
    session.exec(delete(SeatRow).where(col(SeatRow.game_id) == game_id))
    session.exec(delete(GameRow).where(col(GameRow.id) == game_id))


def remove_expired(session: Session) -> None:
    now = datetime.now(UTC)
    binned = col(GameRow.deleted) < stamp(now - KEEP_DELETED)
    left = col(GameRow.temporary) & (col(GameRow.touched) < stamp(now - _KEEP_EXAMPLE))
    for game_id in session.exec(select(GameRow.id).where(or_(binned, left))).all():
        erase_game(session, game_id)


def erase_game(session: Session, game_id: str) -> None:
    session.exec(delete(BookmarkRow).where(col(BookmarkRow.game_id) == game_id))
    remove_game(session, game_id)


def add_entries(session: Session, game_id: str, entries: Sequence[Entry]) -> None:
    rows = [
        (
            *(game_id, number, stamp(time), author, to_text(action), _waived_text(waived)),
            turns and json.dumps(encode_turns(turns)),
        )
        for number, time, author, action, waived, turns in entries
    ]
    if rows:
        statement = "INSERT INTO entries (game_id, number, time, author, action, waived, turn) "
        session.connection().exec_driver_sql(statement + "VALUES (?, ?, ?, ?, ?, ?, ?)", rows)


@lru_cache(4096)  # all games together hold few different actions
def _action(text: str, board: str) -> Action:
    return decode_any(json.loads(text), board, strict=False)


@lru_cache
def _waived_text(waived: tuple[Rule, ...]) -> str:
    return json.dumps(waived)


@lru_cache
def _waived(text: str) -> tuple[Rule, ...]:
    return tuple(map(Rule, json.loads(text)))


def set_deleted(session: Session, game_id: str, deleted: bool) -> None:
    before = summaries.contribution(session, game_id)
    change_game(session, game_id, deleted=stamp() if deleted else None)
    summaries.adjust(session, before, summaries.contribution(session, game_id))


def find_game(session: Session, game_id: str, indexed: bool = True) -> Any:
    """Return a game's own row, with its JSON as text, or None."""
    table = "games" if indexed else "games NOT INDEXED"
    query = f"SELECT {_COLUMNS} FROM {table} WHERE id = ? LIMIT 1"
    return session.connection().exec_driver_sql(query, (game_id,)).first()


def read_game(session: Session, row: Any) -> SavedGame:
    """Replay a game, without its people. Raises one of `DAMAGE` if its rows are broken."""
    options = options_from(row.options)
    # A damaged database stays at its version, and so may have no column for the turn.
    query = "SELECT * FROM entries WHERE game_id = ? ORDER BY number"
    found = session.connection().exec_driver_sql(query, (row.id,)).all()
    entries = [
        Entry(
            number,
            datetime.fromisoformat(time),
            author,
            _action(action, options.board),
            _waived(waived),
            decode_turns(json.loads(turn[0])) if any(turn) else None,
        )
        for _game, number, time, author, action, waived, *turn in found
    ]
    log = Log(options, tuple(entries))
    log.verify()
    started, deleted = datetime.fromisoformat(row.started), row.deleted
    saved = SavedGame(row.id, GameKind(row.kind), started, upgrade(log))
    return replace(saved, deleted=datetime.fromisoformat(deleted)) if deleted else saved


@lru_cache
def options_from(text: str) -> Options:
    return decode_options(json.loads(text))


def read_games(session: Session, ids: Sequence[str]) -> list[SavedGame]:
    query = f"SELECT {_COLUMNS} FROM games WHERE id IN ({_marks(ids)}) ORDER BY started"
    found, seated = session.connection().exec_driver_sql(query, (*ids,)), people_of(session, ids)
    return [replace(read_game(session, row), people=seated[row.id]) for row in found.all()]


def people_of(session: Session, ids: Sequence[str]) -> dict[str, tuple[str | None, ...]]:
    query = f"SELECT game_id, person FROM seats WHERE game_id IN ({_marks(ids)}) ORDER BY 1, seat"
    seated = dict.fromkeys(ids, tuple[str | None, ...]())
    for game_id, person in session.connection().exec_driver_sql(query, (*ids,)):
        seated[game_id] += (person or None,)
    return seated


def _marks(values: Sequence[str]) -> str:
    return ",".join("?" * len(values))


def rebuild_derived(session: Session) -> None:
    """Write every log in today's form, and work out its summary and the sums.

    A damaged game keeps the summary that it has. It stays listed, and says so when it is opened.
    """
    sums = Counter[SumKey]()
    for game_id in session.exec(select(GameRow.id)).all():
        with suppress(*DAMAGE):
            log = read_game(session, find_game(session, game_id)).log
            session.exec(delete(EntryRow).where(col(EntryRow.game_id) == game_id))
            add_entries(session, game_id, log.entries)
            summaries.replace_rows(session, game_id, log.game)
        with suppress(*DAMAGE):
            sums.update(summaries.contribution(session, game_id))
    session.exec(delete(SumRow))
    summaries.adjust(session, {}, sums)
