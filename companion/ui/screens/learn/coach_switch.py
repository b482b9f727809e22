"""Whether a device has the coach on in a game, and what it has explained."""

from dataclasses import dataclass

from companion.rules.rule import Rule
from companion.ui.shell.bookmarks import Bookmark


@dataclass(frozen=True)
class Coach:
    on: bool = False
    tips_given: frozenset[Rule] = frozenset()


COACH = Bookmark("coach", Coach, Coach())
