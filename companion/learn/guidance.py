"""Help at the table: the set-up checklist, and the coach's tips."""

from collections.abc import Collection
from dataclasses import dataclass

from companion.board import BASE_VARIANT, Board, City, Track
from companion.learn.texts import fill, learn_file, read_toml, reading
from companion.rules.game import Game
from companion.rules.options import Options
from companion.rules.rule import Rule
from companion.rules.turns import still_to_play
from companion.wording.language import cache_by_language


@dataclass(frozen=True)
class SetUpStep:
    title: str
    text: str
    picture: str


@dataclass(frozen=True)
class Tip:
    rule: Rule
    text: str


def checklist(board: Board, players: int, variant: str = BASE_VARIANT) -> list[SetUpStep]:
    doubles_open = players >= board.players_for_doubles
    with reading("set-up.toml"):
        return [
            SetUpStep(
                fill(board, step["title"]),
                fill(board, step["text"], Options(board.id, variant), players=players),
                step["picture"],
            )
            for step in read_toml(learn_file(board, "set-up.toml"))["step"]
            if step.get("doubles_open", doubles_open) == doubles_open
            and variant in step.get("variants", [variant])
        ]


@cache_by_language
def _tips(board: Board) -> dict[Rule, Tip]:
    data = read_toml(learn_file(board, "coach.toml"))
    with reading("coach.toml"):
        return {
            Rule(name): Tip(Rule(name), fill(board, text)) for name, text in data["tips"].items()
        }


def tips_for(game: Game, target: Track | City, given: Collection[str]) -> list[Tip]:
    """Return the tips that a route or a station calls for and that have not been given yet."""
    if isinstance(target, City):
        matters = {Rule.STATION_BORROWS: True}
    else:
        double = Rule.BOTH_TRACKS if game.doubles_open else Rule.CLOSED_TWIN
        matters = {
            Rule.FERRY: target.locomotives > 0,
            Rule.TUNNEL: target.tunnel,
            double: game.board.twin(target) is not None,
        }
    return [_tips(game.board)[rule] for rule, now in matters.items() if now and rule not in given]


def tip_between_moves(game: Game) -> Tip:
    """Return what a turn can be spent on or, until someone has played in it, the last round."""
    just_begun = len(still_to_play(game)) == len(game.players)
    return _tips(game.board)[Rule.LAST_ROUND if just_begun else Rule.TURN]
