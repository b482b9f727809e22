"""A result as JSON, or as a table for a terminal."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from companion.board import Category, Track
from companion.files.export import ticket_json
from companion.scoring.result import PlayerScore, Result
from companion.scoring.tickets import TicketScore
from companion.strategy.review import Review, review
from companion.wording.advice import describe_finding
from companion.wording.breaches import describe_breach
from companion.wording.language import _
from companion.wording.players import name_of
from companion.wording.results import category_label, describe_warning, remarks, who_wins


def result_json(result: Result) -> dict[str, Any]:
    return {
        "players": [_player(score) for score in result.players],
        "winners": result.winners,
        "ties": [
            {"players": [tie.ahead.color, tie.behind.color], "decided_by": tie.decided_by}
            for tie in result.ties
        ],
        "waivers": [
            {"rule": waiver.rule, "text": describe_breach(waiver)} for waiver in result.waivers
        ],
        "warnings": list(map(describe_warning, result.warnings)),
    }


def _player(score: PlayerScore) -> dict[str, Any]:
    return {
        "name": score.name,
        "color": score.color,
        "route_points": score.route_points,
        "ticket_points": score.ticket_points,
        "tickets_completed": score.tickets_completed,
        "station_points": score.station_points,
        "longest_path": score.longest_path,
        "bonus_points": score.bonus_points,
        **({"head_start": score.head_start} if score.head_start else {}),
        "total": score.total,
        "rank": score.rank,
        "tickets": [_ticket(ticket) for ticket in score.tickets],
        "stations": [
            {
                "city": station.city.name,
                "borrows": _route(station.borrows) if station.borrows else None,
                "from": station.lender.color if station.lender else None,
            }
            for station in score.stations
        ],
        "longest_path_cities": [city.name for city in score.path.cities],
    }


def _ticket(score: TicketScore) -> dict[str, Any]:
    return {
        "cities": ticket_json(score.ticket)[:2],
        "points": score.points,
        "completed": score.completed,
        "path": [city.name for city in score.path.cities],
        "borrowed": [_route(track) for track in score.borrowed],
        "gap": [_route(track) for track in score.gap],
    }


def _route(track: Track) -> list[str]:
    return [track.a.name, track.b.name, track.color_id]


def result_table(result: Result) -> str:
    columns = list(_columns(result))
    rows = [[heading for heading, _cell in columns]]
    rows += ([str(cell(score)) for _heading, cell in columns] for score in result.standings)
    first, *others = (max(map(_width, column)) for column in zip(*rows, strict=True))
    lines = [
        "  ".join([name + " " * (first - _width(name)), *map(str.rjust, cells, others)])
        for name, *cells in rows
    ]
    lines += (who_wins(result), *remarks(result))
    lines += (_("Warning: {text}", text=describe_warning(warning)) for warning in result.warnings)
    return "\n".join(lines)


def _columns(result: Result) -> Iterator[tuple[str, Callable[[PlayerScore], object]]]:
    """Yield each column's heading, and how to get a player's cell."""
    yield _("Player"), lambda score: name_of(score.player)
    yield _("Rank"), lambda score: score.rank
    for category in result.categories:
        if category is Category.BONUSES:
            yield _("Longest"), lambda score: score.longest_path
        yield category_label(category, result.game.variant.bonuses), partial(_points, category)
    yield _("Total"), lambda score: score.total


def _points(category: Category, score: PlayerScore) -> object:
    if category is not Category.TICKETS:
        return score.points(category)
    share = _("{part} of {whole}", part=score.tickets_completed, whole=len(score.tickets))
    return f"{score.ticket_points} ({share})"


def _width(text: str) -> int:
    """The columns that a terminal gives the text."""
    return sum(
        2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
        if not unicodedata.combining(c)
    )


def review_json(result: Result) -> dict[str, Any]:
    def player(found: Review) -> dict[str, Any]:
        best = found.best_route
        return {
            "color": found.player.color,
            "findings": list(map(describe_finding, found.findings)),
            "best_route": best and {"route": _route(best.track), "gain": best.points},
        }

    return {"players": [player(review(result, score)) for score in result.players]}


def review_text(result: Result) -> str:
    lines = []
    for score in result.standings:
        lines.append(f"{name_of(score.player)}: {score.total}")
        lines += (f"  {describe_finding(each)}" for each in review(result, score).findings)
    return "\n".join(lines)
