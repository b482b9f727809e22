"""What the open pages of a game show each other. It lasts only while one of them is open."""

import time
from dataclasses import dataclass, field

from companion.board import Color
from companion.table.attempt import TunnelAttempt

TUNNEL_SECONDS = 120
"""How long others watch a tunnel in which nothing happens. Its phone may have died."""


@dataclass(frozen=True)
class WatchedTunnel:
    author: str
    attempt: TunnelAttempt
    until: float


@dataclass
class Presence:
    markers: tuple[int, ...] = ()  # the players whose route points the last move changed
    tunnel: WatchedTunnel | None = None
    requests: dict[Color, str] = field(default_factory=dict)  # the device that asks for each
    refused: set[str] = field(default_factory=set)  # devices

    @property
    def attempt(self) -> TunnelAttempt | None:
        """The tunnel that someone is walking through, for the others to watch."""
        return self.tunnel.attempt if self.tunnel and time.time() < self.tunnel.until else None

    def show_tunnel(self, author: str, attempt: TunnelAttempt | None) -> None:
        if attempt:
            self.tunnel = WatchedTunnel(author, attempt, time.time() + TUNNEL_SECONDS)
        elif self.tunnel and self.tunnel.author == author:
            self.tunnel = None

    def withdraw(self, device: str) -> None:
        """Forget what a device has asked for."""
        self.requests = {color: d for color, d in self.requests.items() if d != device}
        self.refused.discard(device)
