"""Reading a question as a player would type it: its cities, its terms, and their pairs."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from importlib import import_module
from itertools import pairwise

from companion.board import Board, City
from companion.board.names import fold, spellings
from companion.learn.texts import read_toml, reading
from companion.resources import DATA

CITY, COUNTRY, GAME, UNKNOWN = "@city", "@country", "@game", "@unknown"
_TYPO_LIKENESS = 0.82
_LONGEST_STEM = 9


def _english_stem(word: str) -> str:
    """English needs so little that its phones are spared a library."""
    word = re.sub(r"(?<=...)(ies|ied)$", "y", word)
    word = re.sub(r"(?<=...)(ing|ed|(?<!s)s)$", "", word)
    return re.sub(r"(?<=...)e$", "", re.sub(r"([^ls])\1$", r"\1", word))


def _snowball(name: str) -> Callable[[str], str]:
    module = import_module(f"snowballstemmer.{name}_stemmer")
    stemmer = getattr(module, f"{name.title()}Stemmer")()
    # Words come with no accents, which hides some endings from it. Cutting takes those off too.
    return lambda word: str(stemmer.stemWord(word))[:_LONGEST_STEM]


@dataclass(frozen=True)
class Question:
    terms: tuple[str, ...]
    cities: tuple[City, ...]


class Language:
    """What a file in `data/search` knows about a language's words."""

    def __init__(self, code: str) -> None:
        self.code, path = code, DATA / "search" / f"{code}.toml"
        data = read_toml(path)
        with reading(path.name):
            name, self._apostrophe = data.get("stemmer"), data.get("apostrophe", "")
            stem = self.stem = lru_cache(8192)(_snowball(name) if name else _english_stem)
            groups = [(stem(head), others) for head, others in data["synonyms"].items()]
            self._phrases = {
                tuple(map(stem, self.words(other))): head
                for head, others in [*groups, (GAME, data["names"])]
                for other in others.split(",")
            }
            self._minor = set(map(stem, self.words(data["ignored"])))
            self._everyday = set(self.words(data.get("everyday", "")))
            self._before_places = set(self.words(data.get("before_places", "")))
            self._topics = set(map(stem, data["topics"].split()))
        self._longest = max(map(len, self._phrases))

    def words(self, text: str) -> list[str]:
        return fold(re.sub("['’]", self._apostrophe, text)).split()

    def read(self, board: Board, text: str, known: Mapping[str, str] | None = None) -> Question:
        """With `known` words by their stems, a typo is read as the nearest one, or as a city."""
        capitals = set() if text.isupper() else set(map(fold, re.findall(r"\b[A-Z]+\b", text)))
        names, text = spellings(board), " ".join(self.words(text))
        for name in sorted(names, key=len, reverse=True):
            text = text.replace(name, name.replace(" ", ""))  # "new york" becomes one word
        names = {name.replace(" ", ""): city for name, city in names.items()}
        words = text.split()
        if known:
            known = {stem: word for stem, word in known.items() if word not in names}
            strange = [word for word in words if self.stem(word) not in known and word not in names]
            sure = names.keys() - self._everyday
            declined = {self.stem(name): name for name in sure}  # as in "do Paryża"
            likely = {*known.values(), *sure}
            meant = {w: declined.get(self.stem(w)) or _nearest(w, likely) for w in strange}
            # Any word is close to one of ours, so among other strange words it is no typo.
            if all(meant.values()) or 3 * len(strange) <= len(words):
                words = [meant.get(word) or word for word in words]
        places = {
            n: names[word]
            for n, word in enumerate(words)
            if word in names and (word in capitals or self._names_a_place(words, n, names))
        }
        tokens = {n: COUNTRY if city.country else CITY for n, city in places.items()}
        stems = [tokens.get(n) or self.stem(word) for n, word in enumerate(words)]
        return Question(tuple(self._folded(stems)), tuple(places.values()))

    def _names_a_place(self, words: Sequence[str], n: int, names: Collection[str]) -> bool:
        """French "la" and German "Zug" are cities only where the words beside them say so."""
        before, after = ["", *words][n], [*words, ""][n + 1]
        return (
            words[n] not in self._everyday
            or before in self._before_places
            or any(word in names and word not in self._everyday for word in (before, after))
        )

    def _folded(self, stems: Sequence[str]) -> Iterator[str]:
        """Put its head word in the place of each synonym, the longest first."""
        start = 0
        while start < len(stems):
            phrases = (tuple(stems[start : start + n]) for n in range(self._longest, 0, -1))
            phrase = next((phrase for phrase in phrases if phrase in self._phrases), ())
            yield self._phrases.get(phrase, stems[start])
            start += len(phrase) or 1

    def features(self, terms: Sequence[str], vocabulary: Collection[str]) -> set[str]:
        """Return what the classifier weighs. A term outside its `vocabulary` is only counted."""
        strange = sum(term not in vocabulary for term in terms)
        terms = [term for term in terms if term in vocabulary]
        keys = [term for term in terms if term not in self._minor and term != GAME]
        return {
            *terms,
            *(f"{UNKNOWN}{n}" for n in range(min(strange, 3))),
            *(f"!{key}" for key in keys),  # a key word counts twice
            *([f"={keys[0]}"] if len(keys) == 1 and not strange else []),
            *map(" ".join, pairwise(terms)),
            *("+".join(sorted(pair)) for pair in pairwise(keys)),
            *(f"{t}&{other}" for t in self._topics & {*keys} for other in terms if other != t),
        }


def _nearest(word: str, known: Collection[str]) -> str | None:
    if len(word) < 4:
        return None
    swaps = (word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(len(word) - 1))
    if swapped := [swap for swap in swaps if swap in known]:
        return swapped[0]
    alike = sorted(
        other for other in known if other[0] == word[0] and abs(len(other) - len(word)) < 3
    )
    return next(iter(get_close_matches(word, alike, 1, _TYPO_LIKENESS)), None)
