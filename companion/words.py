"""Small helpers for English sentences."""

from collections.abc import Iterable


def count(number: int, noun: str) -> str:
    """Return "1 train" or "3 trains"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listing(items: Iterable[str], joiner: str = "and") -> str:
    """Return "a", "a and b" or "a, b and c"."""
    words = list(items)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def signed(points: int) -> str:
    """Return "+7", "0" or "−7"."""
    return f"+{points}" if points > 0 else number(points)


def number(points: int) -> str:
    """Return a number with a true minus sign."""
    return str(points).replace("-", "−")


def tidy(name: str) -> str:
    """Return a name without stray spaces."""
    return " ".join(name.split())
