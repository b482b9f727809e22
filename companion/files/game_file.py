"""Reading a game file. Its pieces are put on the board one by one, past the referee."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from companion.board import Board, City, load_board
from companion.board.cards import color_word
from companion.board.loading import board_ids
from companion.board.names import find_city, nearest_city
from companion.files.json_text import (
    GameFileError,
    as_choice,
    as_list,
    as_object,
    as_text,
    as_whole_number,
    parse,
    quote,
)
from companion.rules import actions as act
from companion.rules.game import MAX_TRAINS, Color, Game
from companion.rules.options import Options
from companion.rules.referee import options_problem, play
from companion.rules.rule import WAIVABLE, Refusal, Rule
from companion.words import listing, tidy

FORMAT = 1

_MOST_CORRECTIONS = 1000
_GAME_KEYS = ("format", "board", "variant", "options", "players", "id", "date", "withheld", "log")
_SWITCHES = ("play_along", "open_doubles", "european_express")
_OPTION_KEYS = ("trains", "waivers", "ticket_points", *_SWITCHES)
_PLAYER_KEYS = ("name", "color", "routes", "stations", "tickets")


def read_game(text: str | bytes) -> Game:
    """Read a game file, or raise a `ValueError` whose message names the cause."""
    return game_from(parse(text))


def top_of(data: Any) -> tuple[dict[str, Any], Options]:
    """Return a parsed file's keys, and its options."""
    _check_format(data)
    top = as_object(data, "the game file", _GAME_KEYS)
    return top, _options(top, as_object(top.get("options", {}), "options", _OPTION_KEYS))


def game_from(data: Any) -> Game:
    """Return the position in a parsed file. An export's log plays no part in it."""
    top, options = top_of(data)
    reader = _Reader(Game(replace(options, play_along=False)), _waivers(top.get("options", {})))
    if "players" not in top:
        raise GameFileError('the game file has no "players"')
    return reader.read(as_list(top["players"], "players"))


def _check_format(data: Any) -> None:
    """Checked first, because a newer format explains any unknown key."""
    if isinstance(data, dict) and data.get("format") is not None:
        version = as_whole_number(data["format"], "format")
        if version > FORMAT:
            raise GameFileError(
                f"format {quote(version)} is newer than this app reads ({FORMAT}); update the app"
            )
        if version < 1:
            raise GameFileError(f"there is no format {quote(version)}; use {FORMAT}")


def _word(value: Any, what: str) -> str:
    return as_text(value, what).strip().casefold()


def _options(top: dict[str, Any], extras: dict[str, Any]) -> Options:
    board = as_choice(_word(top.get("board", Options.board), "board"), "board", board_ids())
    variant = _word(top.get("variant", Options.variant), "variant")
    trains = None
    if "trains" in extras:
        trains = as_whole_number(extras["trains"], "trains")
        if not 1 <= trains <= MAX_TRAINS:
            raise GameFileError(f"trains must be from 1 to {MAX_TRAINS}, not {quote(trains)}")
    switches = {name: extras[name] for name in _SWITCHES if name in extras}
    for name, value in switches.items():
        if not isinstance(value, bool):
            raise GameFileError(f"{name} must be true or false, not {quote(value)}")
    variant = as_choice(variant, "variant", load_board(board).variants)
    corrections = as_list(extras.get("ticket_points", []), "ticket_points")
    if len(corrections) > _MOST_CORRECTIONS:
        raise GameFileError(f"ticket_points takes {_MOST_CORRECTIONS} corrections at most")
    points = dict(_correction(load_board(board), item) for item in corrections)
    options = Options(board, variant, trains, ticket_points=tuple(points.items()), **switches)
    if problem := options_problem(Game(Options(board)), options):
        raise GameFileError(f"ticket_points: {' '.join(problem)}")
    return options


def _correction(board: Board, item: Any) -> tuple[str, int]:
    if not isinstance(item, list) or len(item) != 3:
        raise GameFileError(f"ticket_points takes two cities and a value, not {quote(item)}")
    ends = sorted(_city(board, name).id for name in item[:2])
    return "-".join(ends), as_whole_number(item[2], "a ticket’s value")


def _city(board: Board, value: Any) -> City:
    name = as_text(value, "a city")
    city = find_city(board, name)
    if city is None:
        nearest = nearest_city(board, name).name
        raise GameFileError(f"unknown city {quote(name)}; the nearest name is {nearest}")
    return city


def _waivers(extras: dict[str, Any]) -> set[Rule]:
    words = as_list(extras.get("waivers") or [], "waivers")
    return {Rule(as_choice(_word(word, "a waiver"), "waiver", WAIVABLE)) for word in words}


@contextmanager
def _reading(whose: str) -> Iterator[None]:
    """Put the player's name before any error."""
    try:
        yield
    except Refusal as refusal:
        waivers = listing(map(quote, refusal.waives))
        hint = f" To count it anyway, add {waivers} to options.waivers." if waivers else ""
        raise GameFileError(f"{whose}: {refusal.reason}{hint}") from None
    except GameFileError as error:
        raise GameFileError(f"{whose}: {error}") from None


class _Reader:
    def __init__(self, game: Game, waived: set[Rule]) -> None:
        self.game = game
        self.board: Board = game.board
        self.waived = waived

    def read(self, players: list[Any]) -> Game:
        low, high = self.board.min_players, self.board.max_players
        if not low <= len(players) <= high:
            raise GameFileError(f"a game has {low} to {high} players, not {len(players)}")
        hands = {seat: self._seat(seat, player) for seat, player in enumerate(players, start=1)}
        # Named tracks go first, so that an unnamed one never takes their place.
        for step in (self._named_routes, self._other_routes, self._stations, self._tickets):
            for seat, hand in hands.items():
                player = self.game.player(seat)
                named = player.name.casefold() != player.color
                with _reading(f"{player.name} ({player.color})" if named else player.name):
                    step(seat, hand)
        return self.game

    def _play(self, move: act.Move) -> None:
        self.game = play(self.game, move, self.waived)

    def _seat(self, seat: int, value: Any) -> dict[str, Any]:
        known_as = value.get("name") or value.get("color") if isinstance(value, dict) else None
        with _reading(f"player {seat} ({quote(known_as)})" if known_as else f"player {seat}"):
            hand = as_object(value, "a player", _PLAYER_KEYS)
            if "color" not in hand:
                raise GameFileError('"color" is missing')
            color = Color(as_choice(_word(hand["color"], "color"), "colour", list(Color)))
            name = tidy(as_text(hand.get("name", ""), "name"))
            self._play(act.AddPlayer(seat, color, "" if name == color.title() else name))
        return hand

    def _named_routes(self, seat: int, hand: dict[str, Any]) -> None:
        for item in as_list(hand.get("routes", []), "routes"):
            if not isinstance(item, list) or len(item) not in (2, 3):
                raise GameFileError(f"a route is two cities and maybe a colour, not {quote(item)}")
            if len(item) == 3 and item[2] is not None:
                self._route(seat, item, color_word(as_text(item[2], "a route's colour")))

    def _other_routes(self, seat: int, hand: dict[str, Any]) -> None:
        for item in hand.get("routes", []):
            if len(item) == 2 or item[2] is None:
                self._route(seat, item, None)

    def _route(self, seat: int, item: list[Any], color: str | None) -> None:
        a, b = self._city(item[0]), self._city(item[1])
        tracks = self.board.tracks_between(a, b)
        if not tracks:
            raise GameFileError(f"there is no route {a.name}–{b.name}")
        fitting = [track for track in tracks if color in (None, track.color_name)]
        if not fitting:
            colors = listing(dict.fromkeys(track.color_name for track in tracks))
            raise GameFileError(f"{a.name}–{b.name} has no {quote(color)} track, only {colors}")
        track = next((track for track in fitting if track not in self.game.owners), fitting[0])
        self._play(act.Claim(seat, track.id))

    def _stations(self, seat: int, hand: dict[str, Any]) -> None:
        for item in as_list(hand.get("stations", []), "stations"):
            self._play(act.BuildStation(seat, self._city(item).id))

    def _tickets(self, seat: int, hand: dict[str, Any]) -> None:
        variant = self.game.variant
        for item in as_list(hand.get("tickets", []), "tickets"):
            if not isinstance(item, list) or len(item) != 2:
                raise GameFileError(f"a ticket is two cities, not {quote(item)}")
            a, b = map(self._city, item)
            ticket = variant.ticket_between(a, b)
            if ticket is None:
                raise GameFileError(f"there is no ticket {a.name}–{b.name} in variant {variant.id}")
            self._play(act.HoldTicket(seat, ticket.id))

    def _city(self, value: Any) -> City:
        return _city(self.board, value)
