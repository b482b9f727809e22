"""Hypothesis strategies for moves and positions."""

from contextlib import suppress

from hypothesis import strategies as st

from companion.rules import actions as act
from companion.rules.game import Game
from companion.rules.options import Options
from companion.rules.referee import play
from companion.rules.refusals import Refusal
from tests.games.positions import BOARD, piece

# One draw for each move, since a draw costs more than refereeing it. It shrinks towards a claim.
_MOVES = st.integers(0, 2**24 - 1)


def move_from(number, game, player=None):
    """Decode a drawn number. It is scrambled first, as Hypothesis favours small and round ones."""
    number = number * 0x9E3779B97F4A7C15 % 2**64 >> 16
    number, seat = divmod(number, len(game.players))
    number, kind = divmod(number, 100)
    place, option = divmod(number % 10**6, 1000)
    return piece(game, player or game.players[seat], kind, place, option)


def pieces(game, player=None):
    """A claim, a station or a ticket, which the referee may still refuse."""
    return _MOVES.map(lambda number: move_from(number, game, player))


@st.composite
def games(draw, board=BOARD, attempts=(0, 260), variants=None):
    """A legal position with any number of players."""
    game = Game(Options(board.id, draw(st.sampled_from(variants or list(board.variants)))))
    colors = draw(st.permutations(board.player_colors))
    players = draw(st.integers(board.min_players, board.max_players))
    for seat, color in enumerate(colors[:players], start=1):
        game = play(game, act.AddPlayer(seat, color))
    count = draw(st.integers(*attempts))
    for number in draw(st.lists(_MOVES, min_size=count, max_size=count)):
        with suppress(Refusal):
            game = play(game, move_from(number, game))
    return game


randoms = st.randoms(use_true_random=True)
"""For the generators that benchmarks share. A failure is replayed from its seed, but not shrunk."""
