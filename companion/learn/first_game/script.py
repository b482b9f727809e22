"""What a board's `learn/first-game.toml` arranges."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from companion.board import Board, City, Track
from companion.learn.puzzles.positions import city_named, items, tickets_named, track_named
from companion.learn.puzzles.puzzle import cards_in
from companion.learn.texts import learn_file, read_toml, reading
from companion.rules.deck import full_deck
from companion.rules.game import Game, Player
from companion.rules.match import Match
from companion.rules.options import Options

LEARNER, RIVAL = 1, 2
_TRAINS_WHEN_DEALT = 30
_FILE = "first-game.toml"


@dataclass(frozen=True, eq=False)
class Script:
    start: Match
    cities: tuple[City, ...]
    corner: tuple[Track, ...]
    ferry: Track
    tunnel: Track
    rival_routes: Mapping[int, Track]  # by turn
    blocks_on: int
    blocks: tuple[Track, ...]
    ends_from: int
    last_route: Track
    is_arranged: bool = True  # false once the cards are really shuffled


@cache
def script_of(board: Board) -> Script:
    data = read_toml(learn_file(board, _FILE))
    with reading(_FILE):
        rival, (first, second, *_others) = data["rival"], board.player_colors
        players = (
            Player(LEARNER, first),
            Player(RIVAL, second, tickets=tickets_named(board, rival["tickets"])),
        )
        cities = tuple(city_named(board, name) for name in items(data["cities"]))
        hand, row = cards_in(data["hand"]), cards_in(data["row"])
        start = Match(
            Game(Options(board.id, trains=data["trains"], play_along=True), players),
            seed=0,
            pile=tuple((full_deck(board) - Counter((*hand, *row))).elements()),
            hands={LEARNER: hand, RIVAL: ()},
            row=row,
            ticket_pile=tickets_named(board, data["ticket_pile"]),
            offered={LEARNER: tickets_named(board, data["dealt"])},
        )
        return Script(
            start,
            cities,
            tuple(t for t in board.tracks.values() if t.a in cities and t.b in cities),
            track_named(board, data["ferry"]),
            track_named(board, data["tunnel"]),
            {int(turn): track_named(board, name) for turn, name in rival["routes"].items()},
            rival["blocks_on"],
            tuple(track_named(board, name) for name in items(rival["blocks"])),
            rival["ends_from"],
            track_named(board, rival["last_route"]),
        )


def dealt_anew(script: Script, seed: str) -> Script:
    """Return a short game on the whole board, with nothing arranged."""
    game, board = script.start.game, script.start.game.board
    players = tuple(Player(player.id, player.color) for player in game.players)
    start = Match.deal(Game(replace(game.options, trains=_TRAINS_WHEN_DEALT), players), seed)
    cities, tracks = tuple(board.cities.values()), tuple(board.tracks.values())
    return replace(script, start=start, cities=cities, corner=tracks, is_arranged=False)
