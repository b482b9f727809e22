"""Who is on the other end of a connection, and the invitations that let guests in."""

import hashlib
import hmac
from base64 import urlsafe_b64encode
from contextvars import ContextVar
from dataclasses import dataclass

from companion.ui.shell.device import Device, Invitation, InvitationId


@dataclass(frozen=True)
class Visitor:
    token: str
    has_key: bool
    invited: InvitationId | None
    address: str  # as the browser knows this server
    languages: tuple[str, ...]
    on_ios_home_screen: bool = False


visitor: ContextVar[Visitor] = ContextVar("visitor")
"""Set by the gate for the tasks of one websocket, since Flet passes no cookies on."""


def sign(key: str, invited: InvitationId) -> str:
    payload = f"{invited.game}_{invited.number}"
    seal = hmac.digest(key.encode(), payload.encode(), "sha256")[:15]
    return f"{payload}_{urlsafe_b64encode(seal).decode()}"


def verify(key: str, text: str | None) -> InvitationId | None:
    game, _, rest = (text or "").partition("_")
    number = rest.partition("_")[0]
    if not (text and text.isascii() and number.isdecimal() and len(number) < 9):
        return None
    invited = InvitationId(game, int(number))
    return invited if hmac.compare_digest(sign(key, invited), text) else None


class ServedDevice(Device):
    """A browser on the served app."""

    in_browser = True

    def __init__(self, who: Visitor, key: str, network_address: str) -> None:
        super().__init__()
        # The log holds a digest, so a copy of a game gives nobody a seat.
        self.id = hashlib.sha256(who.token.encode()).hexdigest()[:20]
        self.is_guest = not who.has_key
        self.invited = who.invited
        self.languages = who.languages
        self.can_share = True
        self.can_download = not who.on_ios_home_screen
        self._key = key
        # "localhost" would lead another phone nowhere.
        is_local = who.address.startswith(("localhost", "127.", "[::1]"))
        stays_local = is_local and network_address.startswith(("127.", "[::1]"))
        self._address = network_address if is_local and not stays_local else who.address
        self._stays_local = stays_local

    def invitation(self, invited: InvitationId) -> Invitation:
        link = f"http://{self._address}/?invite={sign(self._key, invited)}"
        return Invitation(link, self._stays_local)
