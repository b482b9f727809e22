"""The database's tables. A change here needs a new `VERSION` and a migration."""

from typing import Any

from sqlmodel import JSON, Field, SQLModel

VERSION = 1
APPLICATION_ID = int.from_bytes(b"TTRE")


class GameRow(SQLModel, table=True):
    __tablename__ = "games"

    id: str = Field(primary_key=True)
    kind: str
    started: str  # ISO 8601 in UTC, like every time here
    touched: str = Field(index=True)
    options: dict[str, Any] = Field(sa_type=JSON)
    bookmark: dict[str, Any] = Field(sa_type=JSON)
    # These two are derived from the entries, so that lists need not replay them.
    players: int
    summary: dict[str, Any] = Field(sa_type=JSON)


class EntryRow(SQLModel, table=True):
    __tablename__ = "entries"
    __table_args__ = ({"sqlite_with_rowid": False},)

    game_id: str = Field(primary_key=True, foreign_key="games.id")
    number: int = Field(primary_key=True)
    time: str
    author: str
    action: dict[str, Any] = Field(sa_type=JSON)
    waived: list[str] = Field(sa_type=JSON)
