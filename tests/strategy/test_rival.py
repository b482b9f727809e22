import json
import random
from dataclasses import replace
from itertools import islice

import pytest

from companion import read_game, score
from companion.board import Color, load_board
from companion.board.loading import board_ids
from companion.history.selection import Filter
from companion.learn.first_game import coach, playing
from companion.learn.first_game.script import script_of
from companion.learn.first_game.state import Choice, Do, Phase
from companion.rules import actions as act
from companion.rules import refusals
from companion.rules.options import Options, Strength
from companion.rules.turns import is_last_round, still_to_play
from companion.strategy.rival import choose
from companion.table.store import GameKind
from companion.table.view import Viewer
from companion.wording.advice import describe_rival_turn
from tests.games.players import advised, app, baseline, deal, positions
from tests.games.positions import BOARD
from tests.support.stores import backup_file, fresh_library, imported

pytestmark = pytest.mark.anyio

RED, BLACK = 1, 2
VARIANTS = [(board, variant) for board in board_ids() for variant in load_board(board).variants]


@pytest.mark.parametrize(("board", "variant"), VARIANTS)
def test_every_player_makes_only_legal_moves_to_the_end(board, variant):
    players = [app(Strength.BEST), app(Strength.GENTLE), advised, baseline]
    count = min(len(players), load_board(board).max_players)
    *_, end = positions(deal(Options(board, variant), count, seed=1), players)
    assert all(player.routes for player in end.game.players)


def test_the_best_beats_the_baseline_and_the_baseline_the_gentle():
    def lead(strength, seed):
        *_, end = positions(deal(Options("europe"), 2, seed), [app(strength), baseline])
        return score(end.game).players[0].total - score(end.game).players[1].total

    assert sum(lead(Strength.BEST, seed) for seed in range(5)) > 0
    assert sum(lead(Strength.GENTLE, seed) for seed in range(5)) < 0


def test_no_move_changes_when_hidden_cards_are_swapped():
    rng, best = random.Random(1), app(Strength.BEST)
    for match in islice(positions(deal(Options("europe"), 2, 3), [best, baseline]), 120):
        if match.player.id == RED:
            cards = rng.sample(
                [*match.pile, *match.hands[BLACK]], len(match.pile + match.hands[BLACK])
            )
            other, size = match.game.player(BLACK), len(match.hands[BLACK])
            tickets = tuple(rng.sample(match.ticket_pile, len(other.tickets)))
            swapped = replace(
                match,
                game=match.game.with_player(replace(other, tickets=tickets)),
                hands={**match.hands, BLACK: tuple(cards[:size])},
                pile=tuple(cards[size:]),
                ticket_pile=match.ticket_pile[::-1],
            )
            assert choose(swapped.view(RED), Strength.BEST) == choose(
                match.view(RED), Strength.BEST
            )


@pytest.fixture
async def table(library):
    table = await library.start(GameKind.PLAY_ALONG, BOARD)
    await table.act(act.AddPlayer(RED, Color.RED, "Fox"))
    await table.act(act.AddPlayer(BLACK, Color.BLACK))
    options = Options(BOARD.id, trains=20).with_rivals({Color.BLACK: Strength.BEST})
    await table.act(act.SetOptions(options))
    return table


async def play_out(table):
    while not is_last_round(game := table.view().game) or still_to_play(game):
        await table.act(act.DrawCards(RED))
        await table.act(table.rival_turn(BLACK))
    await table.act(act.EndGame())


async def test_undo_a_reload_and_a_backup_give_it_no_new_luck(library, table):
    for _ in range(6):
        await table.act(turn := table.rival_turn(BLACK))
    await table.act(table.view().undo)
    await table.act(act.HoldTicket(RED, "paris-wien"))
    assert table.rival_turn(BLACK) == turn
    await table.reload()
    assert table.rival_turn(BLACK) == turn
    with fresh_library() as elsewhere:
        await imported(elsewhere, await backup_file(library))
        assert (await elsewhere.open(table.id)).rival_turn(BLACK) == turn
    assert (await library.archive.back_up("host")).incomplete == 0


async def test_nobody_sees_its_cards_or_tickets_before_the_end(table):
    await table.act(turn := table.rival_turn(BLACK))
    for viewer in (Viewer(), Viewer(player=BLACK)):
        view = table.view(viewer)
        assert (view.game.player(BLACK).tickets, view.game.player(BLACK).piles) == ((), None)
        assert (view.rival_turn.kept, view.rival_turn.piles.hand) == ((), "")
    with pytest.raises(refusals.OthersTickets):
        await table.act(act.DropTicket(BLACK, turn.kept[0]))
    with pytest.raises(refusals.TicketsAlreadyPicked):
        await table.act(act.SetOptions(Options(BOARD.id, trains=20)))


async def test_its_game_is_scored_exported_and_kept_apart_in_statistics(library, table):
    await play_out(table)
    shared = next(t for t in table.view().game.player(BLACK).tickets if not t.long)
    for move in (act.HoldTicket(RED, shared.id), act.Finish()):
        await table.act(move)
    content, _export = await library.archive.export(table.id, "host")
    totals = [each.total for each in table.view().result.players]
    assert [each.total for each in score(read_game(content)).players] == totals
    games = await library.history.finished()
    found = await library.history.statistics()
    assert (found.games, found.careers, Filter().pick(games)) == (0, (), [])
    apart = await library.history.statistics(games=Filter(against_the_app=True).pick(games))
    assert [career.name for career in apart.careers] == ["Fox"]

    data = json.loads(content)
    next(e for e in data["log"] if "piles" in e["action"])["action"]["piles"]["hand"] += "8"
    with pytest.raises(ValueError, match="log entry"):
        await library.archive.import_file(json.dumps(data).encode())


async def test_a_claim_says_what_to_place(table):
    while (turn := table.rival_turn(BLACK)).did != act.RivalTurn.Did.CLAIM:
        await table.act(turn)
    track = BOARD.tracks[turn.spot]
    told = describe_rival_turn(table.view().game, turn)
    assert told.startswith(f"Black claims {track.name}. Place {track.length} black train")


def test_playing_the_guided_game_again_deals_anew():
    script, deals = script_of(BOARD), set()
    for seed in "12":
        state = playing.replay(script, [Choice(Do.DEAL, seed)])
        deals.add(state.offered)
        while state.phase is not Phase.SCORING:
            state = playing.choose(state, coach.advice(state).choice)
        assert playing.from_text(script, playing.to_text(state)).game == state.game
    assert len(deals) == 2
