"""Finding the answer to a question: rule cards and, if it names cities, facts from the board.

A linear classifier, trained by `tools/train_search.py`, scores each card by the question's terms
and their pairs. It has two more classes: questions about the board, and unrelated ones.
"""

import gzip
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from companion.board import Board
from companion.board.names import fold
from companion.learn.places import BoardAnswer, answer_about
from companion.learn.questions import COUNTRY, Language, Question
from companion.learn.rule_cards import RuleCard, card_for, rule_cards
from companion.learn.texts import reading
from companion.resources import DATA
from companion.rules.game import Game
from companion.rules.rule import Rule
from companion.wording.language import ENGLISH, _, current_language

MAX_QUESTION = 300
BOARD, UNRELATED = "board", "unrelated"
SCALE = 10  # weights are stored as whole numbers of tenths

_KINDS_OF_ROUTE = {"tunnel": Rule.TUNNEL, "ferry": Rule.FERRY, "double": Rule.CLOSED_TWIN}
_MOST_ANSWERS = 3
_LEAST_SCORE = -0.9  # for any card but the first
_LACKED = 0.8  # taken from the score of a rule that the board lacks, unless it is asked by name
_NAMES = "station", "tunnel", "ferry", "globetrotter", "country", "long", "1912"


@dataclass(frozen=True)
class Classifier:
    language: Language
    classes: Sequence[str]
    biases: Sequence[int]
    weights: Mapping[str, Sequence[int]]  # for each feature: a class, its weight, a class…
    words: Sequence[str]  # what a typo may have meant

    @cached_property
    def _known(self) -> dict[str, str]:
        return {self.language.stem(word): word for word in self.words}

    def read(self, board: Board, text: str) -> Question:
        return self.language.read(board, text, self._known)

    def ranked(self, question: Question) -> list[tuple[str, float]]:
        """Return every class with its score, the best first."""
        features = self.language.features(question.terms, self.weights.keys())
        sums = [0] * len(self.classes)
        for feature in features:
            pairs = iter(self.weights.get(feature, ()))
            for place, weight in zip(pairs, pairs, strict=True):
                sums[place] += weight
        norm = math.sqrt(len(features)) or 1
        scores = ((sums[n] / norm + bias) / SCALE for n, bias in enumerate(self.biases))
        return sorted(zip(self.classes, scores, strict=True), key=lambda pair: -pair[1])


def model_path(language: str) -> Path:
    return DATA / "search" / f"{language}.json.gz"


@cache
def _classifier(language: str) -> Classifier:
    """A language with no search of its own takes questions in English."""
    code = language if model_path(language).exists() else ENGLISH
    with reading(model_path(code).name):
        return Classifier(
            Language(code), **json.loads(gzip.decompress(model_path(code).read_bytes()))
        )


def search(board: Board, text: str, game: Game | None = None) -> list[RuleCard | BoardAnswer]:
    """Return the best answers to a question; none if it is not about the game."""
    if len(text) > MAX_QUESTION:
        raise ValueError(_("a question can have {most} characters at most", most=MAX_QUESTION))
    classifier = _classifier(current_language())
    question = classifier.read(board, text)
    classes = best_classes(classifier, question, board)
    options = game.options if game else None
    classes[:0] = (rule for rule, c in rule_cards(board).items() if fold(c.title) == fold(text))
    asked = [word for word in _KINDS_OF_ROUTE if classifier.language.stem(word) in question.terms]
    if classes[:1] == [BOARD]:
        classes[1:1] = (_KINDS_OF_ROUTE[word] for word in asked)
    elif classes and question.cities:
        classes.insert(1, BOARD)

    def answer(name: str) -> RuleCard | BoardAnswer:
        if name != BOARD:
            return card_for(board, Rule(name), options)
        return answer_about(board, list(question.cities), game, asked)

    # Only the best class may stand for a rule that the board lacks.
    names = dict.fromkeys([*classes[:1], *(c for c in classes if c in (BOARD, *rule_cards(board)))])
    return list({each.title: each for each in map(answer, names)}.values())[:_MOST_ANSWERS]


def best_classes(classifier: Classifier, question: Question, board: Board) -> list[str]:
    named = {word for word in _NAMES if classifier.language.stem(word) in question.terms}
    named |= {"country", "abroad"} if COUNTRY in question.terms else set()
    at_home = {BOARD, UNRELATED, *rule_cards(board)}
    scores = {
        name: score if name in at_home or named & {*name.split("-")} else score - _LACKED
        for name, score in classifier.ranked(question)
        if question.cities or name != BOARD
    }
    first, *others = sorted(scores, key=lambda name: -scores[name])
    if first == UNRELATED or not any(term in classifier.weights for term in question.terms):
        return []
    return [first, *(name for name in others if name != UNRELATED and scores[name] > _LEAST_SCORE)]
