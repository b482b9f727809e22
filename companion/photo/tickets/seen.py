"""What the ticket reader reports. It needs no numpy, and can be stored."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SeenCard:
    choices: tuple[str, ...]  # the likeliest tickets of any of the board's variants, the best first
    sure: bool = False
    dial: int | None = None  # its points, if they are plain to read
