"""Games in SQLite, through sqlmodel."""
