"""What Back leads to: the screens behind the present one, and the browser's address."""

from collections import deque
from collections.abc import Callable

from companion.ui.shell.places import HOME, Place


class Trail:
    def __init__(self, address: str, navigate: Callable[[str], None]) -> None:
        self._address = address
        self._navigate = navigate
        self._trail = [HOME]
        self._unconfirmed: deque[str] = deque()

    @property
    def previous(self) -> Place:
        return self._trail[-2] if len(self._trail) > 1 else HOME

    @property
    def origin(self) -> Place:
        """The last screen that was not a game's."""
        return next((place for place in reversed(self._trail) if not place.game), HOME)

    def arrive(self, place: Place, replacing: bool) -> None:
        """Returning to a screen forgets those after it. `replacing` forgets the present one."""
        if place in self._trail:
            del self._trail[self._trail.index(place) :]
        elif replacing and len(self._trail) > 1:
            self._trail.pop()
            self._push(self._trail[-1].address)
        self._trail.append(place)

    def show(self, place: Place, sheet: bool) -> None:
        # A sheet has an address of its own, so that Back closes it instead of leaving the screen.
        self._push(place.address + ("?sheet" if sheet else ""))

    def is_users_move(self, address: str) -> bool:
        """Take note of a new address. Return False if it only confirms one that we pushed."""
        if address in self._unconfirmed:
            while self._unconfirmed.popleft() != address:
                pass
            return False
        stepped, self._address = address != self._address, address
        return stepped

    def _push(self, address: str) -> None:
        if address != self._address:
            self._address = address
            self._unconfirmed.append(address)
            self._navigate(address)
