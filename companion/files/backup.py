"""Everything in one file: gzipped lines of JSON, a heading and then a game file on each."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import islice
from typing import Any, NamedTuple

from companion.files.export import Export, export_line, read_export, read_person_id
from companion.files.json_text import (
    MAX_BYTES,
    GameFileError,
    as_list,
    as_object,
    as_text,
    as_whole_number,
    not_unicode,
    parse,
    quote,
    too_large,
)
from companion.files.log_file import read_time
from companion.files.other_files import refuse_other_kinds
from companion.rules.game import MAX_NAME
from companion.rules.referee import has_unprintable
from companion.wording.language import _, ngettext

BACKUP_FORMAT = 1
MAX_BACKUP_BYTES = 30_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_GAMES = 20_000

_MAX_LINES = 3 * MAX_GAMES
_MOST_LESSONS = 1000
_GZIP = b"\x1f\x8b"
_MOST_PARTS, _LONG_GAP = 100, bytes(4096)
_BROKEN = (OSError, EOFError, zlib.error)
_MARK = "ttr-companion-backup"


NEVER = datetime(1971, 1, 1, tzinfo=UTC)
LONG_AGO = datetime(1972, 1, 1, tzinfo=UTC)  # for a change whose time was not kept


class Identity(NamedTuple):
    """A person as they are stored. One who is merged keeps their name, for when they are split."""

    id: str
    name: str
    merged_into: str | None = None
    named_at: datetime = NEVER  # when each last changed, so that the later of two changes holds
    merged_at: datetime = NEVER


@dataclass(frozen=True)
class Extras:
    """What a backup holds besides games."""

    people: Sequence[Identity] | None = None  # None in a backup from before people had ids
    names: Mapping[str, str] = field(default_factory=dict)  # today's, by the key of a typed one
    lessons: Mapping[str, int] = field(default_factory=dict)
    deleted: Mapping[str, datetime] = field(default_factory=dict)  # the games in the Bin, by id


@dataclass(frozen=True)
class BadGame:
    """A game that cannot be read, with whatever is known of it."""

    label: str
    cause: str


class BackupWriter:
    """Takes the games one at a time, so that years of them are never in memory together."""

    def __init__(self) -> None:
        self._packed = io.BytesIO()
        self._games = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=2)
        self._count = 0

    @property
    def is_full(self) -> bool:
        """Whether one more game and the heading might take the file past what `Upload` reads."""
        return (
            self._count >= MAX_GAMES
            or self._packed.tell() > 0.9 * MAX_BACKUP_BYTES
            or self._games.tell() > 0.9 * MAX_UNPACKED_BYTES
        )

    def add(self, game: Export) -> None:
        self._games.write(f"{export_line(game)}\n".encode())
        self._count += 1

    def finish(self, extras: Extras) -> bytes:
        self._games.close()
        heading = {_MARK: BACKUP_FORMAT, "games": self._count, "names": extras.names}
        heading |= {"people": extras.people, "lessons": extras.lessons, "deleted": extras.deleted}
        line = json.dumps(heading, separators=(",", ":"), default=datetime.isoformat)
        # The heading must come first but is known last; two gzip members read as one.
        return gzip.compress(f"{line}\n".encode()) + self._packed.getvalue()


class DamagedBackup(GameFileError):
    """Its checksum fails or it is cut short. What can still be read of it may be wrong."""

    def __init__(self) -> None:
        super().__init__(_("the backup is damaged or cut short"))


class Upload:
    """A backup or a single game file. Nothing may be taken from it before `check` has run."""

    def __init__(self, content: bytes, despite_damage: bool = False) -> None:
        if len(content) > MAX_BACKUP_BYTES:
            raise too_large(MAX_BACKUP_BYTES)
        refuse_other_kinds(content)
        self._content, self._despite_damage = content, despite_damage
        self._packed = content.startswith(_GZIP)
        self._single: Export | None = None
        self.count, self.missing, self.extras = 1, 0, Extras()

    @property
    def is_backup(self) -> bool:
        return self._single is None

    def check(self) -> Iterator[None]:
        """Read it through, in short steps. Raises `GameFileError` unless it can be imported."""
        if self._packed:
            yield from self._check_packing()
        # Some browsers unpack a download by themselves.
        elif _MARK.encode() not in self._content[:400].replace(b"\0", b""):
            self._single = read_export(parse(self._content))
            return
        lines = self._lines()
        promised, self.extras = _read_heading(parse(next(lines, "")))
        self.count = 0
        for _line in islice(lines, promised + 1):
            self.count += 1
            yield
        self.missing = promised - self.count
        if self.missing < 0 or (self.missing and not self.count):
            raise GameFileError(
                ngettext(
                    "the backup should hold {n} game, and does not",
                    "the backup should hold {n} games, and does not",
                    promised,
                )
            )
        if self.missing and not self._despite_damage:
            raise DamagedBackup

    def games(self) -> Iterator[Export | BadGame]:
        if self._single:
            yield self._single
            return
        for number, line in enumerate(islice(self._lines(), 1, None), start=1):
            data = None
            try:
                yield read_export(data := parse(line))
            except GameFileError as error:
                yield BadGame(_label(number, data), str(error))

    def _check_packing(self) -> Iterator[None]:
        # gzip steps over padding and empty parts a byte at a time, and nothing can interrupt that.
        self._content = content = self._content.rstrip(b"\0") + bytes(16)
        if content.count(_GZIP + b"\x08") > _MOST_PARTS or _LONG_GAP in content:
            raise _too_much()
        try:
            with gzip.GzipFile(fileobj=io.BytesIO(content)) as stream:
                while stream.read(1_000_000):
                    if stream.tell() > MAX_UNPACKED_BYTES:
                        raise _too_much()
                    yield
        except _BROKEN:
            if not self._despite_damage:
                raise DamagedBackup from None

    def _lines(self) -> Iterator[str]:
        """Yield the lines that are not blank, up to any damage in the packing."""
        raw = io.BytesIO(self._content)
        stream = gzip.GzipFile(fileobj=raw) if self._packed else io.BufferedReader(raw)
        errors = "replace" if self._despite_damage else "strict"
        try:
            text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), errors)
            for number, line in enumerate(iter(lambda: text.readline(MAX_BYTES + 1), "")):
                if len(line) > MAX_BYTES or number > _MAX_LINES:
                    raise _too_much()
                if not line.isspace():
                    yield line
        except UnicodeError:
            raise not_unicode() from None
        except _BROKEN:
            return


def _label(number: int, data: Any) -> str:
    with suppress(KeyError, TypeError):
        names = ", ".join(quote(player["name"]) for player in data["players"][:5])
        date = quote(data["date"][:10]).strip('"')
        return _("Game {number}, {date}, {names}", number=number, date=date, names=names)
    return _("Game {number}", number=number)


def _read_heading(data: Any) -> tuple[int, Extras]:
    """Return the number of games, and the rest."""
    if not isinstance(data, dict) or _MARK not in data:
        raise GameFileError(_("not a backup of this app"))
    if (version := as_whole_number(data[_MARK], _("the format"))) != BACKUP_FORMAT:
        raise GameFileError(
            _(
                "backup format {version} is not one this app reads; update the app",
                version=quote(version),
            )
        )
    keys = (_MARK, "games", "names", "people", "lessons", "deleted")
    heading = as_object(data, _("the backup’s heading"), keys)
    if not 0 <= (games := as_whole_number(heading.get("games"), "games")) <= MAX_GAMES:
        raise GameFileError(
            _(
                "a backup holds from 0 to {most} games, not {value}",
                most=MAX_GAMES,
                value=quote(games),
            )
        )
    names, lessons, deleted = (heading.get(key, {}) for key in ("names", "lessons", "deleted"))
    binned = islice(as_object(deleted, "deleted", deleted).items(), MAX_GAMES)
    renames = _names(as_object(names, "names", names))
    new_names = set(renames.values())
    steps = islice(as_object(lessons, "lessons", lessons).items(), _MOST_LESSONS)
    people = as_list(heading.get("people", []), "people")
    return games, Extras(
        [_identity(item, new_names) for item in people] if "people" in heading else None,
        renames,
        {
            ascii(lesson)[1:-1][:80]: as_whole_number(step, "lessons") % 1000
            for lesson, step in steps
        },
        {ascii(game)[1:-1][:80]: read_time(time, "deleted") for game, time in binned},
    )


def _names(names: Mapping[str, Any]) -> dict[str, str]:
    if len(names) > MAX_GAMES:
        raise GameFileError(_("a backup holds {most} changes of name at most", most=MAX_GAMES))
    for typed, name in names.items():
        if len(as_text(name, _("a name"))) > MAX_NAME or has_unprintable(name + typed):
            raise GameFileError(
                _("{old} cannot be renamed to {new}", old=quote(typed), new=quote(name))
            )
    return {typed: name for typed, name in names.items() if name.strip()}


def _identity(item: Any, new_names: set[str]) -> Identity:
    match item:
        case [person, str(name), merged, *times] if len(times) in (0, 2):
            if 0 < len(name) <= MAX_NAME and not has_unprintable(name):
                into = None if merged is None else read_person_id(merged)
                known = [read_time(time, "people") for time in times]
                guessed = [LONG_AGO if changed else NEVER for changed in (name in new_names, into)]
                return Identity(read_person_id(person), name, into, *(known or guessed))
    raise GameFileError(_("{value} is not a person", value=quote(item)))


def _too_much() -> GameFileError:
    message = _(
        "the backup is over the limit of {game} MB a game, {unpacked} MB unpacked or {lines} lines",
        game=MAX_BYTES // 1_000_000,
        unpacked=MAX_UNPACKED_BYTES // 1_000_000,
        lines=_MAX_LINES,
    )
    return GameFileError(message)
