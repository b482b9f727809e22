"""Long work as a generator that yields between short pieces, so that it can be shown or stopped."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Steps = Generator[None, None, T]


def advance(steps: Steps[T]) -> list[T]:
    """Do one step, and return the result if that was the last."""
    try:
        next(steps)
    except StopIteration as end:
        return [end.value]
    return []


def finish(steps: Steps[T]) -> T:
    """Do all the work now, and return its result."""
    while not (ended := advance(steps)):
        pass
    return ended[0]
