"""One short card for each rule."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from companion.learn.content import ENGLISH, fill, puzzle_from, read_toml, reading
from companion.learn.puzzles.puzzle import Puzzle
from companion.rules.rule import Rule

MAX_LENGTH = 900


@dataclass(frozen=True)
class RuleCard:
    rule: Rule
    title: str
    text: str
    example: str
    ruling: str = ""
    words: str = ""  # what players might type to find it
    puzzle: Puzzle | None = None  # the example, where the engine worked it out

    def __str__(self) -> str:
        ruling = [f"Ruling (the rulebook is silent): {self.ruling}"] if self.ruling else []
        return "\n".join([self.title, self.text, *ruling, f"Example: {self.example}"])


@cache
def rule_cards(folder: Path = ENGLISH) -> dict[Rule, RuleCard]:
    data, cards = read_toml(folder / "rules.toml"), {}
    for name in dict.fromkeys([*data, *Rule]):
        with reading(f"rules.toml, card {name}"):
            spec = dict(data[name])
            example, puzzle = spec.pop("example"), None
            if isinstance(example, dict):
                puzzle = puzzle_from(example)
                example = f"{puzzle.picture.described} {puzzle.question} {puzzle.solved()}".strip()
            else:
                example = fill(example)
            texts = {key: fill(text) for key, text in spec.items()}
            card = cards[Rule(name)] = RuleCard(Rule(name), example=example, puzzle=puzzle, **texts)
            if len(str(card)) >= MAX_LENGTH:
                raise ValueError(f"it must be under {MAX_LENGTH} characters")
    return cards
