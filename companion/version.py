"""The release. `pyproject.toml` reads it from here, and `CHANGELOG.md` has an entry for it."""

VERSION = "0.2.0"
