"""Reading a board's `learn` folder: its texts, with the board's numbers, and its puzzles."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

from companion.board import Board, Measure
from companion.learn.puzzles import cards, moves, planning, scores, tunnels
from companion.learn.puzzles.puzzle import Puzzle
from companion.rules.deck import full_deck
from companion.rules.game import MAX_NAME, MAX_TRAINS, Game
from companion.rules.options import Options
from companion.rules.prices import station_price
from companion.wording.language import cache_by_language, translate
from companion.wording.options import bonus_points, tie_break_order
from companion.wording.phrases import join_and, join_or, join_then

_KINDS: dict[str, Callable[..., Puzzle]] = {
    "draw": cards.draw,
    "row": cards.row,
    "keep": cards.keep,
    "pay": cards.pay,
    "can-pay": cards.can_pay,
    "surcharge": tunnels.surcharge,
    "spent": tunnels.spent,
    "short-pile": tunnels.short_pile,
    "may-claim": moves.may_claim,
    "may-build": moves.may_build,
    "starts-last-round": moves.starts_last_round,
    "who-plays-last": moves.who_plays_last,
    "route-points": scores.route_points,
    "ticket-done": scores.ticket_done,
    "ticket-points": scores.ticket_points,
    "station-points": scores.station_points,
    "borrow": scores.borrow,
    "trace": scores.trace,
    "winner": scores.winner,
    "spot": planning.spot,
    "goes-with": planning.goes_with,
    "scores-more": planning.scores_more,
}


class ContentError(ValueError):
    """A lesson or a rule card is faulty."""


@contextmanager
def reading(where: str) -> Iterator[None]:
    """Name the file, or the part of it, in any error."""
    try:
        yield
    except KeyError as error:
        raise ContentError(f"{where}: {error} is missing or unknown") from error
    except (OSError, TypeError, ValueError, IndexError) as error:
        raise ContentError(f"{where}: {error}") from error


def read_toml(path: Path) -> dict[str, Any]:
    with reading(path.name):
        return tomllib.loads(path.read_text(encoding="utf-8"))


def learn_file(board: Board, name: str) -> Path:
    if board.learn_folder is None:
        raise ContentError(f"the board {board.id} has no learn folder")
    return board.learn_folder / name


def puzzle_from(board: Board, spec: Mapping[str, Any]) -> Puzzle:
    """Set the puzzle that a file describes, and check that it has a right answer."""
    arguments = {key: value for key, value in spec.items() if key != "kind"}
    puzzle = _KINDS[spec["kind"]](board, **arguments)
    puzzle.solution()
    return puzzle


def fill(board: Board, text: str, options: Options | None = None, **more: int) -> str:
    """Translate a text and put in the numbers of the board, or of a game with these options.

    A number written out in digits is refused, unless it is a year such as an expansion is named by.
    """
    if digits := re.search(r"\d+", re.sub(r"\{.*?\}|\b\d{4}\b", "", text)):
        raise ValueError(f"take {digits[0]} from the board, with a name in braces")
    holes = _numbers(board, options or Options(board.id))
    return translate(" ".join(text.split())).format(**holes, **more)


@cache_by_language
def _numbers(board: Board, options: Options) -> dict[str, Any]:
    game = Game(options)
    variant, tracks = game.variant, board.tracks.values()
    plain = {
        field.name: value
        for part in (board, variant)
        for field in fields(part)
        if isinstance(value := getattr(part, field.name), int)
    }
    for bonus in board.bonuses.values():
        if bonus.won_by is Measure.LONGEST_PATH:
            plain["longest_path_points"] = bonus.points
    return {
        **plain,
        "trains": game.trains,
        "box_trains": board.trains,
        "bonus_points": bonus_points(game.bonuses),
        "tie_breaks": tie_break_order(game),
        "points": board.route_points,
        "lengths": join_and(board.route_points),
        "lengths_score": join_and(board.route_points.values()),
        "longest_route": max(board.route_points),
        "station_prices": join_then(station_price(built).cards for built in range(board.stations)),
        "players_without_doubles": join_or(range(board.min_players, board.players_for_doubles)),
        "deck": full_deck(board).total(),
        "long_tickets": sum(ticket.long for ticket in variant.tickets.values()),
        "max_trains": MAX_TRAINS,
        "variants": _for_format(board.variants),
        "tickets": len(variant.tickets),
        "tickets_in": _for_format({name: len(v.tickets) for name, v in board.variants.items()}),
        "max_name": MAX_NAME,
        "bonuses": board.bonuses,
        "stand_in": {track.length: track.stand_in for track in tracks if not track.locomotives},
        "ferry_stand_in": max(track.stand_in if track.locomotives else 0 for track in tracks),
    }


def _for_format(by_variant: Mapping[str, Any]) -> dict[str | int, Any]:
    """`str.format` takes a key such as 2025 for a number."""
    return {int(name) if name.isdecimal() else name: value for name, value in by_variant.items()}
