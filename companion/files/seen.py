"""What a photo shows, as the command prints it."""

from collections.abc import Iterable, Sequence
from typing import Any

from companion.board import Board, Color, CountryTicket, load_board
from companion.board.unlisted import ticket_of_any_variant
from companion.files.export import route_json
from companion.files.game_file import FORMAT
from companion.photo.findings import MANY_DOUBTS, Findings
from companion.photo.tickets.seen import SeenCard
from companion.wording.photos import explain_flaw


def seen_json(found: Findings) -> dict[str, Any]:
    """A position that plainly breaks a rule is given as it was seen."""
    board, owners = load_board(found.board), found.owners

    def player(color: Color) -> dict[str, Any]:
        return {
            "color": color,
            "routes": [
                route_json(board, t) for n, t in board.tracks.items() if owners.get(n) is color
            ],
            "stations": [city.name for n, city in board.cities.items() if owners.get(n) is color],
        }

    players = [player(color) for color in board.all_colors if color in owners.values()]
    places = dict.fromkeys(place for doubt in found.doubts for place in doubt.places(board))
    return {
        "game": {"format": FORMAT, "board": board.id, "players": players},
        "doubts": [[city.name for city in place] for place in places],
        **({"advice": explain_flaw(found.flaw).text} if len(places) > MANY_DOUBTS else {}),
    }


def hand_json(board: Board, cards: Sequence[SeenCard]) -> dict[str, Any]:
    def names(ticket_id: str) -> list[str]:
        ticket = ticket_of_any_variant(board, ticket_id)
        return [ticket.a.name, "country" if isinstance(ticket, CountryTicket) else ticket.b.name]

    def likeliest(card: SeenCard) -> Iterable[str]:
        tickets = (t for variant in board.variants.values() for t in variant.tickets.values())
        return card.choices or dict.fromkeys(t.id for t in tickets if t.points == card.dial)

    return {
        "tickets": [names(card.choices[0]) for card in cards if card.sure],
        "doubts": [list(map(names, likeliest(card))) for card in cards if not card.sure],
    }
