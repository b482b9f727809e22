import json

import pytest

from companion import read_game
from companion.board import Color, TieBreak
from companion.files.export import read_export
from companion.history.library import Library
from companion.rules import actions as act
from companion.rules import refusals
from companion.rules.pad import Line
from companion.rules.referee import play
from companion.scoring.pad import add_up, tie_answers
from companion.storage.sql_store import SqlStore
from companion.table.store import GameKind
from tests.games.positions import position
from tests.support.stores import backup_file


def pad(totals_only=False, **figures):
    """Each line is given with Red's figure and Blue's."""
    game = play(play(position(red="", blue=""), act.StartPad()), act.TotalsOnly(totals_only))
    for line, values in figures.items():
        for player, value in enumerate(values, start=1):
            game = play(game, act.WriteFigure(player, Line[line.upper()], value))
    return game


def ranks(game):
    return [score.rank for score in add_up(game).players]


def test_it_adds_tickets_stations_and_the_express():
    game = pad(track=(61, 58), made=(30, 41), failed=(8, None), kept=(3, 1), longest=(25, 19))
    assert [score.total for score in add_up(game).players] == [105, 103]


def test_equal_longest_paths_share_the_express_and_none_earns_nothing():
    assert [s.bonus_points for s in add_up(pad(longest=(20, 20))).players] == [10, 10]
    assert [s.bonus_points for s in add_up(pad(track=(1, 2))).players] == [0, 0]


def test_a_blank_first_line_is_no_result():
    result = add_up(pad(track=(10, None)))
    assert ([p.color for p in result.missing], result.is_final) == ([Color.BLUE], False)


def test_a_tie_asks_only_for_what_the_pad_lacks():
    assert add_up(pad(track=(50, 49))).question is None
    level = {"track": (50, 54), "kept": (2, 1)}
    assert add_up(pad(**level)).question.line is Line.TIE_COMPLETED
    result = add_up(pad(**level, completed=(3, 3)))
    assert (result.question, result.ties[0][2]) == (None, TieBreak.STATIONS)
    assert result.standings[0].player.color is Color.RED


def test_level_totals_ask_one_fact_after_another():
    known = {"total": (-5, -5)}
    for line in (Line.TIE_COMPLETED, Line.TIE_KEPT, Line.HOLDS_BONUS):
        assert add_up(pad(True, **known)).question.line is line
        known[line.name] = (1, 1)
    assert ranks(pad(True, **known)) == [1, 1]
    assert ranks(pad(True, **known | {"HOLDS_BONUS": (0, 1)})) == [2, 1]


def test_an_answer_about_a_tie_changes_no_total_and_stays_in_sight():
    game = pad(track=(50, 50), tie_completed=(3, 3))
    for stations in (1, 2):
        question = add_up(game).question
        game = play(game, act.WriteFigure(question.player.id, question.line, stations))
    assert [(s.total, s.rank) for s in add_up(game).players] == [(50, 2), (50, 1)]
    assert [value for _player, _line, value in tie_answers(game)] == [3, 3, 1, 2]


@pytest.mark.anyio
async def test_going_to_the_pad_leaves_no_game_behind_and_totals_leave_blanks(library):
    seated = await library.start_like(GameKind.FINISHED, position(red="", blue=""))
    table = await library.start_instead(seated.id, GameKind.SCORE_PAD, pad(True))
    assert [game.id for game in await library.history.games(9)] == [table.id]
    for move in (act.WriteFigure(1, Line.TOTAL, 90), act.WriteFigure(2, Line.TOTAL, 101)):
        await table.act(move)
    for move in (act.Finish(), act.Rename(1, "Fox")):
        await table.act(move)
    red = dict(zip(*(await library.archive.results())[:2], strict=True))
    assert [red[key] for key in ("player", "total", "route_points", "tickets")] == [
        "Fox",
        90,
        "",
        "",
    ]
    assert [c.sources for c in (await library.history.statistics()).careers] == [{}]


@pytest.mark.parametrize("figure", [{"kept": [4]}, {"track": [1000]}, {"made": [-1]}])
def test_an_impossible_figure_is_refused(figure):
    with pytest.raises(refusals.FigureOutOfRange):
        pad(**figure)


@pytest.mark.anyio
async def test_it_counts_as_unchecked_and_survives_export_and_backup(library, tmp_path):
    table = await library.start_like(GameKind.SCORE_PAD, pad(True))
    for move in (act.WriteFigure(1, Line.TOTAL, 90), act.WriteFigure(2, Line.TOTAL, 101)):
        await table.act(move)
    await table.act(act.Finish())
    content, _ = await library.archive.export(table.id, "host")
    assert read_export(json.loads(content)).log.game == table.view().game
    with pytest.raises(ValueError, match="score pad"):
        read_game(content)

    (tmp_path / "other").mkdir()
    other = Library(SqlStore(tmp_path / "other"))
    await other.archive.import_file(await backup_file(library))
    for history in (library.history, other.history):
        [game], figures = await history.games(5), await history.statistics()
        assert [(seat.total, seat.rank) for seat in game.summary.seats] == [(90, 2), (101, 1)]
        assert (game.summary.checked, figures.games, figures.unchecked) == (False, 1, 1)
