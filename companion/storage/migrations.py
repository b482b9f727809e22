"""Bringing an older database up to date: a copy first, then every step in one transaction."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection
from sqlmodel import Session, SQLModel, select

from companion.rules.game import Color
from companion.storage import rows, summaries
from companion.storage.schema import VERSION, GameRow
from companion.table.store import StoreError
from companion.table.summary import Seat, Summary


def migrate(connection: Connection, path: Path, version: int) -> None:
    """Call it inside a write transaction, which keeps others from changing the file meanwhile."""
    _keep_a_copy(path, path.with_name(f"{path.stem}.before-schema-{VERSION}{path.suffix}"))
    for step in range(version, VERSION):
        _STEPS[step](connection)
    connection.exec_driver_sql(f"PRAGMA user_version = {VERSION}")


def _keep_a_copy(path: Path, copy: Path) -> None:
    # SQLite's own copy is atomic; opening the file ourselves would also drop its locks.
    try:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
    except sqlite3.Error as error:
        raise StoreError(
            f"The database {path} needs an update, and the copy that comes first could not be "
            f"made: {error}. It was left as it is."
        ) from error


def _seats_and_names(connection: Connection) -> None:
    """1 to 2: summaries move from a JSON column to a table that statistics can read."""
    old = connection.exec_driver_sql("SELECT id, summary FROM games")
    before = {row.id: row.summary for row in old}
    for statement in (
        "ALTER TABLE games DROP COLUMN summary",
        "ALTER TABLE games ADD COLUMN deleted VARCHAR",
        "ALTER TABLE games ADD COLUMN routes VARCHAR NOT NULL DEFAULT ''",
        "CREATE INDEX ix_games_started ON games (started)",
    ):
        connection.exec_driver_sql(statement)
    SQLModel.metadata.create_all(connection)
    with Session(connection) as session:
        for row in session.exec(select(GameRow)).all():
            try:
                summary = Summary.of(rows.read_game(session, row).log.game)
            except rows.DAMAGE:  # it stays listed, and says what is wrong when opened
                seats = json.loads(before[row.id])["seats"]
                summary = Summary(tuple(Seat(s["name"], Color(s["color"])) for s in seats), ())
            summaries.write(session, row.id, summary)


def _sums(connection: Connection) -> None:
    """2 to 3: running sums, and indexes for the records."""
    SQLModel.metadata.create_all(connection)
    for index in SQLModel.metadata.tables["seats"].indexes:
        index.create(connection, checkfirst=True)
    with Session(connection) as session:
        summaries.recount(session)


_STEPS: dict[int, Callable[[Connection], None]] = {1: _seats_and_names, 2: _sums}
