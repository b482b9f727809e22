"""Games played at a table, with no screens."""

from contextlib import suppress

from companion.board import Color
from companion.rules import actions as act
from companion.rules.options import Options
from companion.rules.refusals import Refusal
from companion.rules.rule import WAIVABLE
from companion.table.store import GameKind
from companion.table.view import Viewer
from tests.games.positions import BOARD, random_piece


async def finished(library, *players):
    """Play a game in which each player, given as (name, colour, route), claims one route."""
    table = await library.start(GameKind.FINISHED, BOARD)
    for seat, (name, color, route) in enumerate(players, start=1):
        await table.act(act.AddPlayer(seat, Color(color), name))
        await table.act(act.Claim(seat, route))
    await table.act(act.Finish())
    return table


async def sit(table, device, color):
    """Ask for a seat, and have the starting device agree."""
    await table.join(device, color)
    await table.answer_request(color, device, True, Viewer())


async def random_table(library, rng, moves=90):
    """Play a game with any options, waivers, undos and corrections. Hypothesis can supply `rng`."""
    table = await library.start(rng.choice([GameKind.FINISHED, GameKind.PLAY_ALONG]), BOARD)
    options = Options(
        BOARD.id,
        variant=rng.choice(list(BOARD.variants)),
        trains=rng.choice([None, 20, 60]),
        open_doubles=rng.random() < 0.5,
        european_express=rng.random() < 0.5,
        ticket_points=rng.choice([(), (("angora-paris", 13),)]),
    )
    await table.act(act.SetOptions(options))
    for seat, color in enumerate(rng.sample(BOARD.player_colors, rng.randint(2, 5)), start=1):
        await table.act(act.AddPlayer(seat, color, rng.choice(["", f"Équipe {seat}"])))
    for _ in range(moves):
        view, move = table.view(), random_piece(rng, table.view().game)
        action = rng.choice(
            [move] * 12 + [view.redo or move, act.Correct(rng.randint(7, 40), None)]
        )
        if isinstance(action, act.HoldTicket) and action.ticket in repr(table._log.game.players):
            continue
        with suppress(Refusal):
            await table.act(action, WAIVABLE if rng.random() < 0.2 else ())
            if rng.random() < 0.1 and not isinstance(action, act.HoldTicket):
                await table.act(table.view().undo)
    await table.act(act.EndGame())
    return table
