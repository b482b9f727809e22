"""Bringing an older database up to date: a copy first, then every step in one transaction.

A step is frozen. It spells out the SQL from one version to the next and uses none of the app's
models, so no later change can break it. It need not fill in the rows that are derived from the
logs, since those are rebuilt once, after the last step. That also converts the logs themselves.
"""

import sqlite3
from pathlib import Path

from sqlalchemy import Connection
from sqlmodel import Session

from companion.storage import rows
from companion.storage.copying import copy_database
from companion.storage.schema import VERSION
from companion.table.store import StoreError
from companion.wording.language import _

# Summaries move from a JSON column to a table, and games can be deleted and people renamed.
_1_TO_2 = (
    """CREATE TABLE seats (
        game_id VARCHAR NOT NULL, seat INTEGER NOT NULL, person VARCHAR NOT NULL,
        name VARCHAR NOT NULL, color VARCHAR NOT NULL, rank INTEGER NOT NULL,
        total INTEGER NOT NULL, route_points INTEGER NOT NULL, ticket_points INTEGER NOT NULL,
        station_points INTEGER NOT NULL, bonus_points INTEGER NOT NULL, tickets INTEGER NOT NULL,
        tickets_completed INTEGER NOT NULL, longest_path INTEGER NOT NULL,
        PRIMARY KEY (game_id, seat), FOREIGN KEY (game_id) REFERENCES games (id)
    ) WITHOUT ROWID""",
    # A game whose log is damaged cannot be rebuilt, and stays listed under these names.
    """INSERT INTO seats
        SELECT games.id, seat.key, lower(json_extract(seat.value, '$.name')),
            json_extract(seat.value, '$.name'), json_extract(seat.value, '$.color'),
            0, 0, 0, 0, 0, 0, 0, 0, 0
        FROM games, json_each(iif(json_valid(summary), summary, '{}'), '$.seats') AS seat""",
    "CREATE TABLE names (person VARCHAR NOT NULL, shown VARCHAR NOT NULL, PRIMARY KEY (person))",
    "ALTER TABLE games DROP COLUMN summary",
    "ALTER TABLE games ADD COLUMN deleted VARCHAR",
    "ALTER TABLE games ADD COLUMN routes VARCHAR NOT NULL DEFAULT ''",
    "CREATE INDEX ix_games_started ON games (started)",
)

# Running sums, and indexes that find the records.
_2_TO_3 = (
    """CREATE TABLE sums (
        kind VARCHAR NOT NULL, subject VARCHAR NOT NULL, detail VARCHAR NOT NULL,
        amount INTEGER NOT NULL, PRIMARY KEY (kind, subject, detail)
    ) WITHOUT ROWID""",
    "CREATE INDEX ix_seats_total ON seats (total)",
    "CREATE INDEX ix_seats_ticket_points ON seats (ticket_points)",
    "CREATE INDEX ix_seats_tickets_completed ON seats (tickets_completed)",
    "CREATE INDEX ix_seats_longest_path ON seats (longest_path)",
)

# The sums name their board, which the rebuild sees to. A database that began as version 1 has the
# columns of `games` in another order and with a default, so that table is made anew.
_3_TO_4 = (
    """CREATE TABLE new_games (
        id VARCHAR NOT NULL, kind VARCHAR NOT NULL, started VARCHAR NOT NULL,
        touched VARCHAR NOT NULL, options JSON NOT NULL, bookmark JSON NOT NULL, deleted VARCHAR,
        players INTEGER NOT NULL, routes VARCHAR NOT NULL, PRIMARY KEY (id)
    )""",
    """INSERT INTO new_games
        SELECT id, kind, started, touched, options, bookmark, deleted, players, routes
        FROM games ORDER BY rowid""",
    "DROP TABLE games",
    "ALTER TABLE new_games RENAME TO games",
    "CREATE INDEX ix_games_started ON games (started)",
    "CREATE INDEX ix_games_touched ON games (touched)",
)

# People get ids, from their names as typed. An unnamed colour is nobody, and a second seat of one
# name in a game is someone else. Names that were shown as one are merged, unless they have met.
_4_TO_5 = (
    """CREATE TABLE new_games (
        id VARCHAR NOT NULL, kind VARCHAR NOT NULL, started VARCHAR NOT NULL,
        touched VARCHAR NOT NULL, options JSON NOT NULL, bookmark JSON NOT NULL, deleted VARCHAR,
        players INTEGER NOT NULL, routes VARCHAR NOT NULL, rules VARCHAR NOT NULL, PRIMARY KEY (id)
    )""",
    "INSERT INTO new_games SELECT *, '' FROM games ORDER BY rowid",
    "DROP TABLE games",
    "ALTER TABLE new_games RENAME TO games",
    "CREATE INDEX ix_games_started ON games (started)",
    "CREATE INDEX ix_games_touched ON games (touched)",
    "CREATE TABLE backups (time VARCHAR NOT NULL, PRIMARY KEY (time))",
    """CREATE TABLE people (
        id VARCHAR NOT NULL, name VARCHAR NOT NULL, merged_into VARCHAR, PRIMARY KEY (id)
    )""",
    """UPDATE seats SET person = '', name = ''
        WHERE name = upper(substr(color, 1, 1)) || substr(color, 2)""",
    """CREATE TEMP TABLE typed AS
        SELECT game_id, seat, name, person AS name_key,
            row_number() OVER (PARTITION BY game_id, person ORDER BY seat) || ':' || person AS id
        FROM seats WHERE person != ''""",
    """UPDATE seats SET person = typed.id FROM typed
        WHERE (typed.game_id, typed.seat) = (seats.game_id, seats.seat)""",
    # Each takes their commonest spelling; "Fox" wins a draw with "FOX".
    """INSERT OR IGNORE INTO people
        SELECT id, name, NULL FROM typed GROUP BY id, name ORDER BY count(*) DESC, name DESC""",
    """CREATE TEMP TABLE renamed AS
        SELECT id, shown, row_number() OVER alike AS place, first_value(id) OVER alike AS head
        FROM people JOIN names ON id = '1:' || person
        WINDOW alike AS (PARTITION BY shown ORDER BY lower(name) != lower(shown), id)""",
    "UPDATE people SET name = shown FROM renamed WHERE renamed.id = people.id AND place = 1",
    """CREATE TEMP TABLE met AS
        SELECT DISTINCT a.person AS one, b.person AS other
        FROM seats AS a JOIN seats AS b USING (game_id)""",
    """UPDATE people SET merged_into = head FROM renamed AS me
        WHERE me.id = people.id AND place > 1 AND NOT EXISTS (
            SELECT 1 FROM renamed AS earlier JOIN met ON (one, other) = (me.id, earlier.id)
            WHERE earlier.shown = me.shown AND earlier.place < me.place
        )""",
    *(f"DROP TABLE {name}" for name in ("typed", "renamed", "met", "names")),
)

_5_TO_6 = (
    "ALTER TABLE games ADD COLUMN place VARCHAR DEFAULT '' NOT NULL",
    "ALTER TABLE games ADD COLUMN note VARCHAR DEFAULT '' NOT NULL",
)

# One bookmark for everything becomes a row for each thing that a device remembers. Entries get a
# place for the turn, which the rebuild fills. The two kinds of example become one. A rename or
# a merge gets a time, which for the old ones is long ago.
_6_TO_7 = (
    """CREATE TABLE bookmarks (
        game_id VARCHAR NOT NULL, author VARCHAR NOT NULL, name VARCHAR NOT NULL,
        value VARCHAR NOT NULL, PRIMARY KEY (game_id, author, name),
        FOREIGN KEY (game_id) REFERENCES games (id)
    )""",
    """CREATE TEMP TABLE old AS
        SELECT id, 'host' AS author, bookmark AS mark FROM games WHERE json_valid(bookmark)""",
    "INSERT INTO old SELECT old.id, key, value FROM old, json_each(mark, '$.guests')",
    """INSERT INTO bookmarks SELECT old.id, author, key, json_quote(value)
        FROM old, json_each(mark) WHERE key = 'screen'""",
    """INSERT INTO bookmarks
        SELECT old.id, author, key, json_remove(value, '$.locomotives', '$.color_only')
        FROM old, json_each(mark) WHERE key IN ('attempt', 'draft', 'audit') AND type = 'object'""",
    """INSERT INTO bookmarks SELECT old.id, author, 'map-turns', value
        FROM old, json_each(mark) WHERE key = 'map_turns' AND value""",
    """INSERT INTO bookmarks SELECT id, author, 'scores-hidden', 'true'
        FROM old WHERE author = 'host' AND json_extract(mark, '$.hide_scores')""",
    *(
        f"""INSERT INTO bookmarks
            SELECT old.id, author, '{name}', json_group_object(key, CASE type
                WHEN 'true' THEN json('true') WHEN 'false' THEN json('false') ELSE value END)
            FROM old, json_each(mark) WHERE key IN {keys} GROUP BY old.id, author"""
        for name, keys in {
            "recording": ("player", "stations", "catching_up"),
            "map": ("solo", "by_list", "line_city"),
        }.items()
    ),
    """INSERT INTO bookmarks SELECT id, author, 'finale', json_object(
            'stage', min(json_extract(mark, '$.reveal_step'), 4),
            'beat', ifnull(json_extract(mark, '$.beat'), 0)
        ) FROM old WHERE author = 'host' AND json_extract(mark, '$.reveal_step')""",
    """INSERT INTO bookmarks SELECT id, author, 'coach', json_object(
            'on', json(iif(json_extract(mark, '$.coach'), 'true', 'false')),
            'tips_given', json(iif(
                tips = '', '[]', '[' || replace(json_quote(tips), ' ', '","') || ']'
            ))
        ) FROM (SELECT *, ifnull(json_extract(mark, '$.tips_given'), '') AS tips FROM old)
        WHERE tips != '' OR json_extract(mark, '$.coach')""",
    "DROP TABLE old",
    "ALTER TABLE games DROP COLUMN bookmark",
    "ALTER TABLE games ADD COLUMN temporary BOOLEAN DEFAULT 0 NOT NULL",
    "UPDATE games SET kind = 'example', temporary = 1 WHERE kind = 'try-out'",
    "ALTER TABLE entries ADD COLUMN turn VARCHAR",
    "ALTER TABLE games ADD COLUMN in_backup BOOLEAN DEFAULT 0 NOT NULL",
    "ALTER TABLE people ADD COLUMN named_at VARCHAR",
    "ALTER TABLE people ADD COLUMN merged_at VARCHAR",
    """UPDATE people SET
        named_at = iif(name IN (SELECT name FROM seats WHERE person = people.id), '1971', '1972')
            || '-01-01T00:00:00+00:00',
        merged_at = iif(merged_into IS NULL, '1971', '1972') || '-01-01T00:00:00+00:00'""",
)

_STEPS = {1: _1_TO_2, 2: _2_TO_3, 3: _3_TO_4, 4: _4_TO_5, 5: _5_TO_6, 6: _6_TO_7}


def migrate(connection: Connection, path: Path, version: int) -> None:
    """Call it inside a write transaction, which keeps others from changing the file meanwhile."""
    _keep_a_copy(path, path.with_name(f"{path.stem}.before-schema-{VERSION}{path.suffix}"))
    for step in range(version, VERSION):
        for statement in _STEPS[step]:
            connection.exec_driver_sql(statement)
    with Session(connection) as session:
        rows.rebuild_derived(session)
    connection.exec_driver_sql(f"PRAGMA user_version = {VERSION}")


def _keep_a_copy(path: Path, copy: Path) -> None:
    try:
        copy_database(path, copy)
    except (OSError, sqlite3.Error) as error:
        message = _(
            "The database {path} needs an update, and the copy that comes first could not be "
            "made: {error}. It was left as it is.",
            path=path,
            error=error,
        )
        raise StoreError(message) from error
