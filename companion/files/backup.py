"""Everything in one file: gzipped lines of JSON, a heading and then a game file on each."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import IO, Any

from companion.files.json_text import (
    MAX_BYTES,
    GameFileError,
    as_object,
    as_text,
    as_whole_number,
    parse,
    quote,
)
from companion.files.record import Record, read_record, record_json
from companion.rules.referee import has_unprintable, name_problem

BACKUP_FORMAT = 1
MAX_BACKUP_BYTES = 30_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_GAMES = 20_000

_MAX_LINES = 3 * MAX_GAMES
_TOO_MUCH = (
    f"the backup is over the limit of {MAX_BYTES // 1_000_000} MB a game, "
    f"{MAX_UNPACKED_BYTES // 1_000_000} MB unpacked or {_MAX_LINES} lines"
)
_GZIP = b"\x1f\x8b"
_MARK = "ttr-companion-backup"


class BackupWriter:
    """Takes the games one at a time, so that years of them are never in memory together."""

    def __init__(self) -> None:
        self._packed = io.BytesIO()
        self._games = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=6)
        self.games = self.incomplete = 0

    def add(self, record: Record) -> None:
        self._games.write(_line(record_json(record)))
        self.games += 1
        self.incomplete += bool(record.withheld)

    def finish(self, names: Mapping[str, str]) -> bytes:
        self._games.close()
        heading = {_MARK: BACKUP_FORMAT, "games": self.games, "names": dict(names)}
        # The heading must come first but is known last; two gzip members read as one.
        return gzip.compress(_line(heading)) + self._packed.getvalue()


def _line(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


class Upload:
    """A backup or a single game file. Reading either may raise `GameFileError`."""

    def __init__(self, content: bytes) -> None:
        if len(content) > MAX_BACKUP_BYTES:
            raise GameFileError(f"the file is over the limit of {MAX_BACKUP_BYTES // 1_000_000} MB")
        self._content = content
        self._games: int | None = None  # None for a game file
        self.names: dict[str, str] = {}
        # Some browsers unpack a download by themselves, and an editor may then save it as UTF-16.
        encoding = json.detect_encoding(content)
        if _MARK in content[:200].decode(encoding, "replace"):
            wide = not encoding.startswith("utf-8")
            self._content = content.decode(encoding, "replace").encode() if wide else content
        elif not content.startswith(_GZIP):
            return
        self._games = self._read_heading(parse(next(self._lines(), b"")))
        # Counted first, so that a file cut short is refused before any game is replayed.
        if sum(1 for _ in islice(self._lines(), 1, self._games + 2)) != self._games:
            raise GameFileError(f"the backup should hold {self._games} games, and does not")

    def records(self) -> Iterator[Record]:
        if self._games is None:
            yield read_record(parse(self._content))
            return
        for number, line in enumerate(islice(self._lines(), 1, None), start=1):
            try:
                yield read_record(parse(line))
            except GameFileError as error:
                raise GameFileError(f"game {number} of the backup: {error}") from None

    def _read_heading(self, data: Any) -> int:
        """Take the names, and return the number of games."""
        if not isinstance(data, dict) or _MARK not in data:
            raise GameFileError("not a backup of this app")
        if (version := as_whole_number(data[_MARK], "the format")) != BACKUP_FORMAT:
            raise GameFileError(
                f"backup format {quote(version)} is not one this app reads; update the app"
            )
        heading = as_object(data, "the backup’s heading", (_MARK, "games", "names"))
        games, names = as_whole_number(heading.get("games"), "games"), heading.get("names", {})
        if not 0 <= games <= MAX_GAMES:
            raise GameFileError(f"a backup holds from 0 to {MAX_GAMES} games, not {quote(games)}")
        if len(names := as_object(names, "names", names)) > MAX_GAMES:
            raise GameFileError(f"a backup holds {MAX_GAMES} changes of name at most")
        for typed, name in names.items():
            if name_problem(as_text(name, "a name")) or has_unprintable(typed):
                raise GameFileError(f"{quote(typed)} cannot be renamed to {quote(name)}")
            if name.strip():
                self.names[typed] = name
        return games

    def _lines(self) -> Iterator[bytes]:
        """Yield the lines that are not blank."""
        stream: IO[bytes] | gzip.GzipFile = io.BytesIO(self._content)
        if self._content.startswith(_GZIP):
            stream = gzip.GzipFile(fileobj=stream)
        unpacked = 0
        try:
            for number, line in enumerate(iter(lambda: stream.readline(MAX_BYTES + 1), b"")):
                unpacked += len(line)
                if len(line) > MAX_BYTES or number > _MAX_LINES or unpacked > MAX_UNPACKED_BYTES:
                    raise GameFileError(_TOO_MUCH)
                if not line.isspace():
                    yield line
        except (OSError, EOFError, zlib.error):
            raise GameFileError("the backup is damaged or cut short") from None
