"""Help at the table: the set-up checklist, and the coach's tips."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from companion.board import City, Track, load_board
from companion.learn.content import ENGLISH, fill, read_toml, reading
from companion.rules.game import Game
from companion.rules.rule import Rule


@dataclass(frozen=True)
class Chore:
    title: str
    text: str
    picture: str


@dataclass(frozen=True)
class Tip:
    rule: Rule
    text: str


def checklist(players: int, variant: str = "base") -> list[Chore]:
    board = load_board()
    doubles_open = players >= board.players_for_doubles
    with reading("set-up.toml"):
        return [
            Chore(
                fill(step["title"]), fill(step["text"], variant, players=players), step["picture"]
            )
            for step in read_toml(ENGLISH / "set-up.toml")["step"]
            if step.get("doubles_open", doubles_open) == doubles_open
            and variant in step.get("variants", [variant])
        ]


@cache
def _coach() -> tuple[list[str], dict[Rule, Tip]]:
    data = read_toml(ENGLISH / "coach.toml")
    with reading("coach.toml"):
        tips = {Rule(name): Tip(Rule(name), fill(text)) for name, text in data["tips"].items()}
        return [fill(action) for action in data["actions"]], tips


def turn_actions() -> list[str]:
    return _coach()[0]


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
    return [_coach()[1][rule] for rule, now in matters.items() if now and rule not in given]


def last_round_tip(game: Game) -> Tip | None:
    """Return the tip from the start of the last round until someone has played in it."""
    just_begun = len(game.turns.waiting) == len(game.players) and not game.turns.catching_up
    return _coach()[1][Rule.LAST_ROUND] if just_begun else None
