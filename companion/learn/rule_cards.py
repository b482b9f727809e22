"""One short card for each rule that a board has."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from companion.board import Board, load_board
from companion.board.names import fold, spellings
from companion.learn.puzzles.puzzle import Puzzle
from companion.learn.texts import fill, learn_file, puzzle_from, read_toml, reading
from companion.rules.game import Game
from companion.rules.options import Options
from companion.rules.rule import Rule
from companion.wording.language import ENGLISH, _, cache_by_language, current_language
from companion.wording.phrases import sentences

MAX_LENGTH = 900  # in English; a translation may need more
_ABOUT = "this-board"  # the one table of `rules.toml` that is no card


@dataclass(frozen=True)
class RuleCard:
    rule: Rule
    title: str
    text: str
    example: str
    ruling: str = ""
    puzzle: Puzzle | None = None  # the example, where the engine worked it out

    def __str__(self) -> str:
        ruling = _("Ruling (the rulebook is silent): {ruling}", ruling=self.ruling)
        example = _("Example: {example}", example=self.example)
        parts = self.title, self.text, self.ruling and ruling, self.example and example
        return "\n".join(filter(None, parts))


@cache
def _written(board: Board) -> dict[str, dict[str, Any]]:
    """Return the board's tables over those of the board that it is `like`."""
    own = read_toml(learn_file(board, "rules.toml"))
    if "like" not in own[_ABOUT]:
        return own
    model = load_board(own[_ABOUT]["like"])
    tables = {name: dict(table) for name, table in _written(model).items() if name != _ABOUT}
    for table in tables.values():
        example = f" {fold(str(table.get('example')))} "
        if any(f" {city} " in example for city in spellings(model)):
            del table["example"]
    for name in own.keys() & tables.keys():
        if "text" in own[name]:
            tables[name].pop("if", None)
    return {name: tables.get(name, {}) | own.get(name, {}) for name in {**tables, **own}}


def _conditions(game: Game) -> dict[str, bool]:
    """What a card's `if` can ask about a game."""
    return {
        "no-long-tickets": game.variant.dealt_long_tickets == 0,
        "several-long-tickets": game.variant.dealt_long_tickets > 1,
        "open-doubles": game.options.open_doubles,
        "no-longest-path": not game.awards_longest_path,
        "other-tie-breaks": game.tie_breaks != game.board.tie_breaks,
    }


def _example_holds(kind: str, game: Game) -> bool:
    """The engine works an example out under the rules in the box."""
    usual = Game(Options(game.options.board))
    if kind == "keep":
        return game.variant.min_tickets == usual.variant.min_tickets
    return kind != "winner" or (game.bonuses, game.tie_breaks) == (usual.bonuses, usual.tie_breaks)


@cache_by_language
def rule_cards(board: Board, options: Options | None = None) -> dict[Rule, RuleCard]:
    """Return the cards as the box has them or, given its options, for one game."""
    game = Game(options or Options(board.id))
    with reading("rules.toml"):
        data, cards = _written(board), {}
        left_out = {_ABOUT, *data[_ABOUT]["lacks"]}
    for name in (name for name in dict.fromkeys([*data, *Rule]) if name not in left_out):
        with reading(f"rules.toml, card {name}"):
            spec = dict(data[name])
            for condition, changes in spec.pop("if", {}).items():
                spec |= changes if _conditions(game)[condition] else {}
            example, puzzle = spec.pop("example", ""), None
            if isinstance(example, dict) and not _example_holds(example["kind"], game):
                example = ""
            elif isinstance(example, dict):
                puzzle = puzzle_from(board, example)
                example = sentences(puzzle.picture.described, puzzle.question, puzzle.solved())
            else:
                example = fill(board, example, options)
            texts = {key: fill(board, text, options) for key, text in spec.items()}
            card = cards[Rule(name)] = RuleCard(Rule(name), example=example, puzzle=puzzle, **texts)
            if current_language() == ENGLISH and len(str(card)) >= MAX_LENGTH:
                raise ValueError(f"it must be under {MAX_LENGTH} characters")
    return {rule: cards[rule] for rule in Rule if rule in cards}


def card_for(board: Board, rule: Rule, options: Options | None = None) -> RuleCard:
    """Return the rule's card or, if the board lacks the rule, the card that says so."""
    cards, about = rule_cards(board, options), _written(board)[_ABOUT]
    return cards.get(rule) or cards[Rule(about.get("see", {}).get(rule, about["instead"]))]
