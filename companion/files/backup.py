"""Everything in one file: gzipped lines of JSON, a heading and then a game file on each."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator, Mapping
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
from companion.rules.referee import name_problem

BACKUP_FORMAT = 1
MAX_BACKUP_BYTES = 30_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_GAMES = 20_000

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
        self.names: dict[str, str] = {}
        # Some browsers unpack a download by themselves.
        self._is_backup = content.startswith(_GZIP) or _MARK.encode() in content[:40]
        if self._is_backup:
            self._read_heading(parse(next(self._lines(), b"")))

    def records(self) -> Iterator[Record]:
        if not self._is_backup:
            yield read_record(parse(self._content))
            return
        lines, found = self._lines(), 0
        next(lines)
        for found, line in enumerate(lines, start=1):
            if found > self._games:
                break
            try:
                yield read_record(parse(line))
            except GameFileError as error:
                raise GameFileError(f"game {found} of the backup: {error}") from None
        if found != self._games:
            raise GameFileError(f"the backup should hold {self._games} games, and does not")

    def _read_heading(self, data: Any) -> None:
        if not isinstance(data, dict) or _MARK not in data:
            raise GameFileError("not a backup of this app")
        if (version := as_whole_number(data[_MARK], "the format")) != BACKUP_FORMAT:
            raise GameFileError(
                f"backup format {quote(version)} is not one this app reads; update the app"
            )
        heading = as_object(data, "the backup’s heading", (_MARK, "games", "names"))
        self._games = as_whole_number(heading.get("games"), "games")
        if self._games > MAX_GAMES:
            raise GameFileError(f"a backup holds {MAX_GAMES} games at most")
        names = heading.get("names", {})
        for typed, name in as_object(names, "names", names).items():
            if name_problem(as_text(name, "a name")) or not typed.isprintable():
                raise GameFileError(f"{quote(name)} cannot be a name")
            self.names[typed] = name

    def _lines(self) -> Iterator[bytes]:
        stream: IO[bytes] | gzip.GzipFile = io.BytesIO(self._content)
        if self._content.startswith(_GZIP):
            stream = gzip.GzipFile(fileobj=stream)
        try:
            while line := stream.readline(MAX_BYTES + 1):
                if stream.tell() > MAX_UNPACKED_BYTES:
                    raise GameFileError(
                        f"the backup unpacks to over {MAX_UNPACKED_BYTES // 1_000_000} MB"
                    )
                yield line
        except (OSError, EOFError, zlib.error):
            raise GameFileError("the backup is damaged or cut short") from None
