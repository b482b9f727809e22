"""Games in SQLite, through sqlmodel."""

FILE_NAME = "games.sqlite3"
