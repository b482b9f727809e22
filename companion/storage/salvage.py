"""Reading all the games, past any damage. Where one way to a row is broken, another is tried."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from sqlalchemy.exc import DBAPIError
from sqlmodel import Session

from companion.history.store import DamagedGame
from companion.storage import rows, summaries
from companion.table.store import GameKind, SavedGame

_BROKEN = (DBAPIError, *rows.DAMAGE)


def game_ids(session: Session, with_bin: bool) -> list[str]:
    def ids(query: str) -> Iterator[str]:
        with suppress(DBAPIError):
            yield from session.connection().exec_driver_sql(query).scalars()

    # A damaged database may be of any version, and so have an old kind.
    not_kept = ("try-out", *(kind.value for kind in GameKind if not kind.is_kept))
    wanted = f"players > 0 AND ({with_bin} OR deleted IS NULL) AND kind NOT IN {not_kept}"
    with suppress(DBAPIError):
        query = f"SELECT id FROM games NOT INDEXED WHERE {wanted} ORDER BY started"
        return list(session.connection().exec_driver_sql(query).scalars())
    # The table has a hole. Its index and the seats still know every game.
    known = dict.fromkeys([*ids("SELECT id FROM games"), *ids("SELECT game_id FROM seats")])
    unwanted = f"SELECT id FROM games WHERE id = ? AND NOT ({wanted})"
    for game_id in list(known):
        with suppress(DBAPIError):
            if session.connection().exec_driver_sql(unwanted, (game_id,)).first():
                del known[game_id]
    return list(known)


def read_games(session: Session, ids: Sequence[str]) -> list[SavedGame | DamagedGame]:
    with suppress(*_BROKEN):
        return [*rows.read_games(session, ids)]
    return [game for game_id in ids if (game := _read_game(session, game_id))]


def _read_game(session: Session, game_id: str) -> SavedGame | DamagedGame | None:
    row = started = None
    with suppress(*_BROKEN):
        try:
            row = rows.find_game(session, game_id)
        except DBAPIError:
            row = rows.find_game(session, game_id, indexed=False)
        if row is None:
            return None
        started = datetime.fromisoformat(row.started)
        game = rows.read_game(session, row)
        with suppress(DBAPIError):
            game = replace(game, people=rows.people_of(session, [game_id])[game_id])
        return game
    with suppress(*_BROKEN):
        return DamagedGame(game_id, started, summaries.read_seats(session, game_id))
    return DamagedGame(game_id, started, ())
