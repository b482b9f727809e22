"""A result as JSON, or as a table for a terminal."""

import unicodedata
from typing import Any

from companion.board import Track
from companion.scoring.result import PlayerScore, Result
from companion.scoring.standings import remarks, who_wins
from companion.scoring.tickets import TicketScore


def result_json(result: Result) -> dict[str, Any]:
    return {
        "players": [_player(score) for score in result.players],
        "winners": result.winners,
        "ties": [
            {"players": [tie.ahead.color, tie.behind.color], "decided_by": tie.decided_by}
            for tie in result.ties
        ],
        "waivers": [{"rule": waiver.rule, "text": waiver.summary} for waiver in result.waivers],
        "warnings": list(result.warnings),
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
        "cities": [score.ticket.a.name, score.ticket.b.name],
        "points": score.points,
        "completed": score.completed,
        "path": [city.name for city in score.path.cities],
        "borrowed": [_route(track) for track in score.borrowed],
        "gap": [_route(track) for track in score.gap],
    }


def _route(track: Track) -> list[str]:
    return [track.a.name, track.b.name, track.color_name]


def result_table(result: Result) -> str:
    rows = [("Player", "Rank", "Routes", "Tickets", "Stations", "Longest", "Express", "Total")]
    rows += [
        (
            score.name,
            str(score.rank),
            str(score.route_points),
            f"{score.ticket_points} ({score.tickets_completed} of {len(score.tickets)})",
            str(score.station_points),
            str(score.longest_path),
            str(score.bonus_points),
            str(score.total),
        )
        for score in result.standings
    ]
    first, *others = (max(map(_width, column)) for column in zip(*rows, strict=True))
    lines = [
        "  ".join([name + " " * (first - _width(name)), *map(str.rjust, cells, others)])
        for name, *cells in rows
    ]
    lines += (f"{who_wins(result)}.", *remarks(result))
    lines += (f"Warning: {warning}" for warning in result.warnings)
    return "\n".join(lines)


def _width(text: str) -> int:
    """The columns that a terminal gives the text."""
    return sum(
        2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
        if not unicodedata.combining(c)
    )
