"""Telling people apart by name, across games."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from companion.rules.game import Color


def name_key(name: str) -> str:
    """Reduce a name so that case and stray spaces do not make a second person."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


@dataclass(frozen=True)
class Names:
    """Renames and merges. A game keeps the names it was played under; this gives today's."""

    shown: Mapping[str, str]  # by the key of a name as it was typed

    def of(self, typed: str) -> str:
        return self.shown.get(name_key(typed), typed)

    def keys_of(self, name: str) -> set[str]:
        """Return the keys of every name that now stands for this person."""
        person = name_key(name)
        return {person} | {key for key, shown in self.shown.items() if name_key(shown) == person}

    def renaming(self, old: str, new: str) -> dict[str, str]:
        """Return the entries that give a person a new name, merging with whoever has it."""
        return dict.fromkeys(self.keys_of(old) | self.keys_of(new), new)


@dataclass(frozen=True)
class Person:
    name: str
    color: Color  # the one that they play most
    games: int

    @property
    def is_named(self) -> bool:
        return name_key(self.name) not in list(Color)
