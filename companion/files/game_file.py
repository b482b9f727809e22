"""Reading a game file. Its pieces are put on the board one by one, and the referee judges each."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import product
from typing import Any

from companion.board import (
    BASE_VARIANT,
    Board,
    City,
    Color,
    CountryTicket,
    Ticket,
    Track,
    load_board,
)
from companion.board.colors import color_word
from companion.board.loading import board_ids
from companion.board.names import closest_spelling, collapse_spaces, find_city
from companion.board.unlisted import MAX_TICKET, id_for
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
from companion.rules.game import MAX_TRAINS, Game, Who
from companion.rules.options import Options, Strength
from companion.rules.referee import check_options, play
from companion.rules.refusals import Refusal
from companion.rules.rule import WAIVABLE, Rule
from companion.wording.language import N_, _
from companion.wording.phrases import join_and, join_or, sentences
from companion.wording.refusals import explain

FORMAT = 1
_UNNAMED_BOARD = "europe"  # what a file with no "board" means, as docs/interface.md promises

_MOST_CORRECTIONS = 1000
_GAME_KEYS = ("format", "board", "variant", "options", "players", "id", "date", "withheld", "log")
PAD_KEY, PEOPLE_KEY = "score_pad", "people"
SWITCHES = (
    "play_along",
    "open_doubles",
    "european_express",
    "depots",
    "stations_break_ties",
    "advice",
)
ANY_COUNTRY = "country"  # in the place of a ticket's second city
_OPTION_KEYS = ("trains", "waivers", "ticket_points", "head_starts", "rivals", *SWITCHES)
_PLAYER_KEYS = ("name", "color", "routes", "stations", "tickets", "depots")


def read_game(text: str | bytes) -> Game:
    """Read a game file, or raise a `ValueError` whose message names the cause."""
    return game_from(parse(text))


def read_heading(data: Any) -> tuple[dict[str, Any], Options]:
    """Check a parsed file's format and its top-level keys. Return those, and its options."""
    _check_format(data)
    top = as_object(data, _("the game file"), (*_GAME_KEYS, PAD_KEY, PEOPLE_KEY))
    return top, _options(top, as_object(top.get("options", {}), "options", _OPTION_KEYS))


def game_from(data: Any, play_along: bool = False) -> Game:
    """Return the position in a parsed file. An export's log plays no part in it.

    With `play_along`, a ticket may be in two hands, as it can be while they are secret.
    """
    top, options = read_heading(data)
    start = Game(replace(options, play_along=play_along))
    reader = _Reader(start, _waivers(top.get("options", {})))
    if PAD_KEY in top:
        raise GameFileError(
            _("this game was kept on the score pad: it can be imported unchanged, but not scored")
        )
    if "players" not in top:
        raise GameFileError(_('the game file has no "players"'))
    return reader.read(as_list(top["players"], "players"))


def _check_format(data: Any) -> None:
    """Checked first, because a newer format explains any unknown key."""
    if isinstance(data, dict) and data.get("format") is not None:
        version = as_whole_number(data["format"], "format")
        if version > FORMAT:
            raise GameFileError(
                _(
                    "format {version} is newer than this app reads ({newest}); update the app",
                    version=quote(version),
                    newest=FORMAT,
                )
            )
        if version < 1:
            raise GameFileError(
                _(
                    "there is no format {version}; use {newest}",
                    version=quote(version),
                    newest=FORMAT,
                )
            )


def _word(value: Any, what: str) -> str:
    return as_text(value, what).strip().casefold()


def _options(top: dict[str, Any], extras: dict[str, Any]) -> Options:
    board = _word(top.get("board", _UNNAMED_BOARD), "board")
    as_choice(board, board_ids(), N_("unknown board {word}; use {choices}"))
    variant = _word(top.get("variant", BASE_VARIANT), "variant")
    trains = None
    if "trains" in extras:
        trains = as_whole_number(extras["trains"], "trains")
        if not 1 <= trains <= MAX_TRAINS:
            raise GameFileError(
                _(
                    "trains must be from 1 to {most}, not {value}",
                    most=MAX_TRAINS,
                    value=quote(trains),
                )
            )
    switches = {name: extras[name] for name in SWITCHES if name in extras}
    for name, value in switches.items():
        if not isinstance(value, bool):
            raise GameFileError(
                _("{what} must be true or false, not {value}", what=name, value=quote(value))
            )
    as_choice(variant, load_board(board).variants, N_("unknown variant {word}; use {choices}"))
    corrections = as_list(extras.get("ticket_points", []), "ticket_points")
    if len(corrections) > _MOST_CORRECTIONS:
        raise GameFileError(
            _("ticket_points takes {most} corrections at most", most=_MOST_CORRECTIONS)
        )
    points = dict(_correction(load_board(board), item) for item in corrections)
    options = Options(board, variant, trains, **switches)
    with _reading("options"):
        check_options(Game(Options(board)), options)
    with _reading("ticket_points"):
        options = replace(options, ticket_points=tuple(points.items()))
        check_options(Game(Options(board)), options)
    with _reading("head_starts"):
        options = options.with_head_starts(_head_starts(load_board(board), extras))
        check_options(Game(Options(board)), options)
    with _reading("rivals"):
        return options.with_rivals(_rivals(load_board(board), extras))


def _rivals(board: Board, extras: dict[str, Any]) -> dict[Color, Strength]:
    given = as_object(extras.get("rivals", {}), _("the value"), board.all_colors)
    complaint = N_("unknown strength {word}; use {choices}")
    return {
        Color(color): Strength(as_choice(_word(word, color), list(Strength), complaint))
        for color, word in given.items()
    }


def _head_starts(board: Board, extras: dict[str, Any]) -> dict[Color, int]:
    given = as_object(extras.get("head_starts", {}), _("the value"), board.all_colors)
    return {Color(color): as_whole_number(points, color) for color, points in given.items()}


def _correction(board: Board, item: Any) -> tuple[str, int]:
    if not isinstance(item, list) or len(item) != 3:
        raise GameFileError(
            _("ticket_points takes two cities and a value, not {value}", value=quote(item))
        )
    ends = sorted(_city(board, name).id for name in item[:2])
    return "-".join(ends), as_whole_number(item[2], _("a ticket’s value"))


def _city(board: Board, value: Any) -> City:
    name = as_text(value, _("a city"))
    city = find_city(board, name)
    if city is None:
        nearest = closest_spelling(board, name).name
        raise GameFileError(
            _(
                "unknown city {name}; the nearest name is {nearest}",
                name=quote(name),
                nearest=nearest,
            )
        )
    return city


def tracks_named_alike(board: Board, a: City, b: City) -> list[Track]:
    """Return the tracks that two names can mean. A country stands for all its border points."""
    pairs = product(board.namesakes(a), board.namesakes(b))
    return [track for pair in pairs for track in board.tracks_between(*pair)]


def _waivers(extras: dict[str, Any]) -> set[Rule]:
    words = as_list(extras.get("waivers") or [], "waivers")
    complaint = N_("unknown waiver {word}; use {choices}")
    return {Rule(as_choice(_word(word, _("a waiver")), WAIVABLE, complaint)) for word in words}


@contextmanager
def _reading(whose: str) -> Iterator[None]:
    """Put the player's name before any error."""
    try:
        yield
    except Refusal as refusal:
        waivers = join_and(map(quote, refusal.waives))
        hint = _("To count it anyway, add {waivers} to options.waivers.", waivers=waivers)
        reason = sentences(explain(refusal).reason, hint if waivers else "")
        raise GameFileError(f"{whose}: {reason}") from None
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
            raise GameFileError(
                _(
                    "a game has {least} to {most} players, not {found}",
                    least=low,
                    most=high,
                    found=len(players),
                )
            )
        hands = {seat: self._seat(seat, player) for seat, player in enumerate(players, start=1)}
        # Named tracks go first, so that an unnamed one never takes their place.
        pieces = self._named_routes, self._other_routes, self._stations
        for step in (*pieces, self._tickets, self._depots):
            for seat, hand in hands.items():
                player = self.game.player(seat)
                name = player.who.stored_name
                with _reading(
                    name if name.casefold() == player.color else f"{name} ({player.color})"
                ):
                    step(seat, hand)
        return self.game

    def _play(self, move: act.Move) -> None:
        self.game = play(self.game, move, self.waived)

    def _seat(self, seat: int, value: Any) -> dict[str, Any]:
        known_as = value.get("name") or value.get("color") if isinstance(value, dict) else None
        whose = _("player {seat}", seat=seat)
        with _reading(f"{whose} ({quote(known_as)})" if known_as else whose):
            hand = as_object(value, _("a player"), _PLAYER_KEYS)
            if "color" not in hand:
                raise GameFileError(_('"color" is missing'))
            word, complaint = (
                _word(hand["color"], "color"),
                N_("unknown colour {word}; use {choices}"),
            )
            color = Color(as_choice(word, self.board.all_colors, complaint))
            name = collapse_spaces(as_text(hand.get("name", ""), "name"))
            self._play(act.AddPlayer(seat, *Who.from_stored(color, name)))
        return hand

    def _named_routes(self, seat: int, hand: dict[str, Any]) -> None:
        for item in as_list(hand.get("routes", []), "routes"):
            if not isinstance(item, list) or len(item) not in (2, 3):
                raise GameFileError(
                    _("a route is two cities and maybe a colour, not {value}", value=quote(item))
                )
            if len(item) == 3 and item[2] is not None:
                self._route(seat, item, color_word(as_text(item[2], _("a route's colour"))))

    def _other_routes(self, seat: int, hand: dict[str, Any]) -> None:
        for item in hand.get("routes", []):
            if len(item) == 2 or item[2] is None:
                self._route(seat, item, None)

    def _route(self, seat: int, item: list[Any], color: str | None) -> None:
        a, b = self._city(item[0]), self._city(item[1])
        tracks = tracks_named_alike(self.board, a, b)
        if not tracks:
            raise GameFileError(_("there is no route {a}–{b}", a=a.name, b=b.name))
        fitting = [track for track in tracks if color in (None, track.color_id)]
        if not fitting:
            colors = join_and(dict.fromkeys(track.color_id for track in tracks))
            raise GameFileError(
                _(
                    "{a}–{b} has no {color} track, only {colors}",
                    a=a.name,
                    b=b.name,
                    color=quote(color),
                    colors=colors,
                )
            )
        if len({track.length for track in fitting}) > 1:
            raise GameFileError(
                _(
                    "the tracks of {a}–{b} differ in length; add the colour, {colors}",
                    a=a.name,
                    b=b.name,
                    colors=join_or(track.color_id for track in fitting),
                )
            )
        track = next((track for track in fitting if track not in self.game.owners), fitting[0])
        self._play(act.Claim(seat, track.id))

    def _stations(self, seat: int, hand: dict[str, Any]) -> None:
        for item in as_list(hand.get("stations", []), "stations"):
            self._play(act.BuildStation(seat, self._city(item).id))

    def _tickets(self, seat: int, hand: dict[str, Any]) -> None:
        for item in as_list(hand.get("tickets", []), "tickets"):
            if not isinstance(item, list) or len(item) not in (2, 3):
                raise GameFileError(_("a ticket is two cities, not {value}", value=quote(item)))
            ids = [self._valued_ticket(*item)] if len(item) == 3 else self._copies(*item)
            held = {ticket.id for player in self.game.people for ticket in player.tickets}
            self._play(act.HoldTicket(seat, next((id for id in ids if id not in held), ids[-1])))

    def _copies(self, first: Any, second: Any) -> list[str]:
        variant, words = self.game.variant, [_word(end, _("a city")) for end in (first, second)]
        if ANY_COUNTRY in words:
            a, other = self._city(second if words[0] == ANY_COUNTRY else first), ANY_COUNTRY
            abroad = (t for t in variant.tickets.values() if isinstance(t, CountryTicket))
            found: list[Ticket | None] = [ticket for ticket in abroad if ticket.a is a]
        else:
            a, b = self._city(first), self._city(second)
            other, found = b.name, [variant.ticket_between(a, b)]
        if ids := [ticket.id for ticket in found if ticket]:
            return ids
        raise GameFileError(
            _(
                "there is no ticket {a}–{b} in variant {variant}",
                a=a.name,
                b=other,
                variant=variant.id,
            )
        )

    def _valued_ticket(self, first: Any, second: Any, value: Any) -> str:
        a, b = self._city(first), self._city(second)
        points = as_whole_number(value, _("a ticket’s value"))
        if a is b or a.country or b.country or not 0 < points <= MAX_TICKET:
            raise GameFileError(
                _("a ticket joins two cities, and is worth 1 to {most}", most=MAX_TICKET)
            )
        return id_for(self.game.variant, a, b, points)

    def _depots(self, seat: int, hand: dict[str, Any]) -> None:
        if unused := as_whole_number(hand.get("depots", 0), "depots"):
            if not self.game.options.depots:
                raise GameFileError(_('depots count only with "depots": true under "options"'))
            with _reading("depots"):
                self._play(act.SetDepots(seat, unused))

    def _city(self, value: Any) -> City:
        return _city(self.board, value)
