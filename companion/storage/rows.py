"""A game as rows, and back."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from sqlmodel import Session, col, delete, insert, select, update

from companion.rules.codec import decode, decode_options, encode
from companion.rules.log import Entry, Log
from companion.rules.rule import Rule
from companion.storage import summaries
from companion.storage.schema import EntryRow, GameRow, SeatRow
from companion.table.bookmark import Bookmark
from companion.table.store import Kind, SavedGame
from companion.table.summary import Summary

DAMAGE = (KeyError, TypeError, ValueError)
"""What reading a game raises when its rows make no sense."""


def stamp(time: datetime | None = None) -> str:
    return (time or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="microseconds")


def change_game(session: Session, game_id: str, **values: Any) -> None:
    session.exec(update(GameRow).where(col(GameRow.id) == game_id).values(**values))


def add_game(session: Session, game: SavedGame, summary: Summary, touched: str) -> None:
    row = GameRow(
        id=game.id,
        kind=game.kind,
        started=stamp(game.started),
        touched=touched,
        options=asdict(game.log.options),
        bookmark=asdict(game.bookmark),
    )
    session.exec(insert(GameRow), params=row.model_dump())
    add_entries(session, game.id, game.log.entries)
    summaries.write(session, game.id, summary)


def remove_game(session: Session, game_id: str) -> None:
    summaries.adjust(session, summaries.share(session, game_id), {})
    session.exec(delete(EntryRow).where(col(EntryRow.game_id) == game_id))
    session.exec(delete(SeatRow).where(col(SeatRow.game_id) == game_id))
    session.exec(delete(GameRow).where(col(GameRow.id) == game_id))


def add_entries(session: Session, game_id: str, entries: Sequence[Entry]) -> None:
    rows = [
        {
            "game_id": game_id,
            "number": entry.number,
            "time": stamp(entry.time),
            "author": entry.author,
            "action": encode(entry.action),
            "waived": list(entry.waived),
        }
        for entry in entries
    ]
    if rows:
        session.connection().execute(insert(EntryRow), rows)


def set_deleted(session: Session, game_id: str, deleted: bool) -> None:
    before = summaries.share(session, game_id)
    change_game(session, game_id, deleted=stamp() if deleted else None)
    summaries.adjust(session, before, summaries.share(session, game_id))


def read_game(session: Session, row: GameRow) -> SavedGame:
    """Replay a game's rows; one of `DAMAGE` if they are broken."""
    query = select(EntryRow).where(EntryRow.game_id == row.id).order_by(col(EntryRow.number))
    entries = tuple(
        Entry(
            e.number,
            datetime.fromisoformat(e.time),
            e.author,
            decode(e.action),
            tuple(map(Rule, e.waived)),
        )
        for e in session.connection().execute(query)
    )
    log = Log(decode_options(row.options), entries)
    log.verify()
    started = datetime.fromisoformat(row.started)
    return SavedGame(row.id, Kind(row.kind), started, log, Bookmark.from_json(row.bookmark))
