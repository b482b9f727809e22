"""Lists, numbers, dates and the counts that stand by themselves in many places."""

from collections.abc import Iterable
from datetime import datetime

from companion.wording.language import _, ngettext


def join_and(items: Iterable[object]) -> str:
    """Return "a", "a and b" or "a, b and c"."""
    first, last = _split(items)
    return _("{first} and {last}", first=first, last=last) if first else last


def join_or(items: Iterable[object]) -> str:
    first, last = _split(items)
    return _("{first} or {last}", first=first, last=last) if first else last


def join_then(items: Iterable[object]) -> str:
    first, last = _split(items)
    return _("{first} then {last}", first=first, last=last) if first else last


def _split(items: Iterable[object]) -> tuple[str, str]:
    words = list(map(str, items))
    return ", ".join(words[:-1]), "".join(words[-1:])


def sentences(*parts: str) -> str:
    """Put whole sentences one after the other, leaving out the empty ones."""
    return " ".join(filter(None, parts))


def signed(points: int) -> str:
    """Return "+7", "0" or "−7"."""
    return f"+{points}" if points > 0 else number(points)


def number(points: int) -> str:
    """Return a number with a true minus sign."""
    return str(points).replace("-", "−")


def percent(share: float) -> str:
    return _("{percent}%", percent=round(100 * share))


def day(time: datetime) -> str:
    local = time.astimezone()
    # Translators: the twelve months as dates abbreviate them, with a space between each.
    months = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
    return _("{day} {month} {year}", day=local.day, month=months[local.month - 1], year=local.year)


def n_trains(n: int) -> str:
    return ngettext("{n} train", "{n} trains", n)


def n_trains_left(n: int) -> str:
    return ngettext("{n} train left", "{n} trains left", n)


def n_routes(n: int) -> str:
    return ngettext("{n} route", "{n} routes", n)


def n_tickets(n: int) -> str:
    return ngettext("{n} ticket", "{n} tickets", n)


def n_points(n: int) -> str:
    return ngettext("{n} point", "{n} points", n)
