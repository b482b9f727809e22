"""Reading a language's folder under `data/learn`: its files, its numbers and its puzzles."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

from companion.board import load_board
from companion.learn.puzzles import cards, moves, scores, tunnels
from companion.learn.puzzles.puzzle import Puzzle
from companion.resources import DATA
from companion.rules.deck import full_deck
from companion.rules.game import MAX_NAME, MAX_TRAINS
from companion.rules.payment import station_price
from companion.words import listing

ENGLISH = DATA / "learn" / "en"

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


def puzzle_from(spec: Mapping[str, Any]) -> Puzzle:
    """Have the engine pose a puzzle, and check that it can be solved."""
    puzzle = _KINDS[spec["kind"]](**{key: value for key, value in spec.items() if key != "kind"})
    puzzle.solution()
    return puzzle


def fill(text: str, variant: str = "base", **more: int) -> str:
    """Put the board's numbers into a text. A number written out in digits is refused."""
    if digits := re.search(r"\d+", re.sub(r"\{.*?\}|Europa 1912", "", text)):
        raise ValueError(f"take {digits[0]} from the board, with a name in braces")
    return " ".join(text.format(**_numbers(variant), **more).split())


@cache
def _numbers(variant_id: str) -> dict[str, Any]:
    board = load_board()
    variant = board.variants[variant_id]
    plain = {
        field.name: value
        for part in (board, variant)
        for field in fields(part)
        if isinstance(value := getattr(part, field.name), int)
    }
    prices = (str(station_price(built).cards) for built in range(board.stations))
    return {
        **plain,
        "points": board.route_points,
        "lengths": listing(map(str, board.route_points)),
        "lengths_score": listing(map(str, board.route_points.values())),
        "longest_route": max(board.route_points),
        "station_prices": listing(prices, "then"),
        "players_without_doubles": listing(
            map(str, range(board.min_players, board.players_for_doubles)), "or"
        ),
        "deck": full_deck(board).total(),
        "long_tickets": sum(ticket.long for ticket in variant.tickets.values()),
        "max_trains": MAX_TRAINS,
        "variants": board.variants,
        "tickets": len(variant.tickets),
        "tickets_in": {name: len(other.tickets) for name, other in board.variants.items()},
        "max_name": MAX_NAME,
    }
