"""The database's tables. A change here needs a new `VERSION` and a step in `migrations`."""

from datetime import UTC, datetime
from typing import Any

from sqlmodel import JSON, Field, SQLModel, text

VERSION = 7
APPLICATION_ID = int.from_bytes(b"TTRE")


def stamp(time: datetime | None = None) -> str:
    """Return a time, by default the present, as it is stored."""
    return (time or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="microseconds")


class GameRow(SQLModel, table=True):
    __tablename__ = "games"

    id: str = Field(primary_key=True)
    kind: str
    started: str = Field(index=True)  # ISO 8601 in UTC, like every time here
    touched: str = Field(index=True)
    options: dict[str, Any] = Field(sa_type=JSON)  # as they were before the first entry
    deleted: str | None = None
    # These, and the seats, are derived from the entries, so that lists need not replay them.
    players: int = 0
    routes: str = ""
    rules: str = ""  # the options as they are now, in JSON; empty if they cannot be read
    place: str = Field("", sa_column_kwargs={"server_default": ""})
    note: str = Field("", sa_column_kwargs={"server_default": ""})
    # An example that is being tried is in no list, and is erased after a day.
    temporary: bool = Field(False, sa_column_kwargs={"server_default": text("0")})
    in_backup: bool = Field(
        False, sa_column_kwargs={"server_default": text("0")}
    )  # it came from one


class EntryRow(SQLModel, table=True):
    __tablename__ = "entries"
    __table_args__ = ({"sqlite_with_rowid": False},)

    game_id: str = Field(primary_key=True, foreign_key="games.id")
    number: int = Field(primary_key=True)
    time: str
    author: str
    action: dict[str, Any] = Field(sa_type=JSON)
    waived: list[str] = Field(sa_type=JSON)
    turn: str | None = None  # in JSON, if the entry changed it


class BookmarkRow(SQLModel, table=True):
    __tablename__ = "bookmarks"

    game_id: str = Field(primary_key=True, foreign_key="games.id")
    author: str = Field(primary_key=True)
    name: str = Field(primary_key=True)
    value: str  # JSON


class SeatRow(SQLModel, table=True):
    __tablename__ = "seats"
    __table_args__ = ({"sqlite_with_rowid": False},)

    game_id: str = Field(primary_key=True, foreign_key="games.id")
    seat: int = Field(primary_key=True)
    person: str  # a `PersonRow`'s id, or empty. Unlike the rest, it is not in the log
    name: str  # as it was typed
    color: str
    rank: int
    total: int = Field(index=True)  # the indexes find the records
    route_points: int
    ticket_points: int = Field(index=True)
    station_points: int
    bonus_points: int
    tickets: int
    tickets_completed: int = Field(index=True)
    longest_path: int = Field(index=True)


class SumRow(SQLModel, table=True):
    """See `history/tally.py`. Derived from the games that are neither examples nor deleted."""

    __tablename__ = "sums"
    __table_args__ = ({"sqlite_with_rowid": False},)

    kind: str = Field(primary_key=True)
    subject: str = Field(primary_key=True)
    detail: str = Field(primary_key=True)
    amount: int


class PersonRow(SQLModel, table=True):
    __tablename__ = "people"

    id: str = Field(primary_key=True)
    name: str
    merged_into: str | None = None
    named_at: str | None = None
    merged_at: str | None = None


class BackupRow(SQLModel, table=True):
    __tablename__ = "backups"

    time: str = Field(primary_key=True)
