"""The made-up board in `isle`, for which the app has no code."""

import json

import pytest

from companion import read_game, score
from companion.board import Category, Color, TieBreak
from companion.files.report import result_table
from companion.history.library import Library
from companion.rules import actions as act
from companion.rules import refusals
from companion.scoring.lines import score_lines
from companion.table.store import GameKind
from companion.wording.score_lines import describe_line
from tests.games.positions import BOARD
from tests.games.tables import finished
from tests.support.stores import backup_file, fresh_library

PINK, WHITE = 1, 2
# Pink has the longest path and fails a ticket. White completes two, and is down to 4 trains.
MOVES = [
    act.AddPlayer(PINK, Color.PINK, "Fox"),
    act.AddPlayer(WHITE, Color.WHITE),
    act.HoldTicket(PINK, "bay-ford"),
    act.HoldTicket(PINK, "cape-glen"),
    act.HoldTicket(WHITE, "bay-glen"),
    act.HoldTicket(WHITE, "dune-ford"),
    act.Claim(PINK, "bay-cape"),
    act.Claim(WHITE, "bay-dune"),
    act.Claim(PINK, "cape-ford"),
    act.Claim(WHITE, "dune-glen"),
    act.Claim(WHITE, "ford-glen"),
    act.EndGame(),
    act.Finish(),
]


@pytest.fixture
async def table(library, isle):
    table = await library.start(GameKind.PLAY_ALONG, isle)
    for move in MOVES:
        await table.act(move)
    return table


@pytest.mark.anyio
async def test_it_is_scored_by_its_own_points_and_bonuses(table):
    result = table.view().result
    assert [(s.route_points, s.ticket_points, s.bonus_points, s.total) for s in result.players] == [
        (14, 3, 5, 22),
        (8, 6, 7, 21),
    ]
    lines = [
        (describe_line(line).label, line.points) for line in score_lines(result, result.players[1])
    ]
    assert lines == [
        ("Routes", 8),
        ("Bay–Glen", 3),
        ("Dune–Ford", 3),
        ("Longest path", 0),
        ("Rover", 7),
    ]
    assert result_table(result).split()[:7] == [
        *("Player", "Rank", "Routes", "Tickets", "Longest", "Bonuses", "Total")
    ]


@pytest.mark.anyio
async def test_it_is_stored_exported_and_rematched_as_itself(table, store, isle):
    library = Library(store)
    game = (await library.open(table.id)).view().game
    assert game == table.view().game

    content, _ = await library.archive.export(table.id, "host")
    assert [mine.total for mine in score(read_game(content)).players] == [22, 21]
    with fresh_library() as elsewhere:
        await elsewhere.archive.import_file(await backup_file(library))
        assert (await elsewhere.open(table.id)).view().game == game

    rematch = await library.start_like(GameKind.FINISHED, game)
    again = (await Library(store).open(rematch.id)).view().game
    assert (again.board, [p.who for p in again.players]) == (isle, [p.who for p in game.players])


@pytest.mark.anyio
async def test_it_is_counted_in_statistics_alone_and_beside_europe(table, library, isle):
    alone = await library.history.statistics()
    assert alone.careers[0].sources == {
        Category.ROUTES: 14,
        Category.TICKETS: 3,
        Category.BONUSES: 5,
    }

    await finished(library, ("Fox", "red", "brest-paris"), ("Owl", "blue", "dieppe-paris"))
    both = await library.history.statistics()
    assert (both.games, both.careers[0].wins, both.careers[0].sources[Category.STATIONS]) == (
        2,
        2,
        6,
    )
    assert {board: len(routes) for board, routes in both.routes.items()} == {isle: 5, BOARD: 2}


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("move", "kind"),
    [
        (act.BuildStation(PINK, "bay"), refusals.NoStationLeft),
        (act.SetDepots(PINK, 1), refusals.FigureOutOfRange),
        (act.Claim(PINK, "brest-paris"), refusals.PieceGone),
        (act.Claim(PINK, "dune-ford"), refusals.WouldBreach),
    ],
)
async def test_what_it_lacks_is_refused(table, move, kind):
    await table.act(act.Amend())
    assert type(table.would_refuse(move)) is kind


def isle_game(pink, white, variant="base"):
    players = [{"color": "pink", **pink}, {"color": "white", **white}]
    return read_game(json.dumps({"board": "isle", "variant": variant, "players": players}))


@pytest.mark.usefixtures("isle")
def test_its_tie_breaks_apply_in_its_own_order():
    # White has completed more tickets, which would decide on Europe.
    pink = {"routes": [["Bay", "Cape"], ["Cape", "Ford"]], "tickets": [["Cape", "Glen"]]}
    white = {"routes": [["Bay", "Dune"], ["Dune", "Glen"]], "tickets": [["Bay", "Glen"]]}
    result = score(isle_game(pink, white))
    assert [(mine.total, mine.rank) for mine in result.players] == [(15, 1), (15, 2)]
    assert result.ties[0].decided_by is TieBreak.EXPRESS


@pytest.mark.usefixtures("isle")
def test_a_variant_states_only_what_differs():
    result = score(isle_game({"routes": [["Bay", "Cape"]]}, {}, "plain"))
    assert result.categories == (Category.ROUTES, Category.TICKETS)
    assert (result.players[0].total, result.game.variant.min_tickets) == (11, 1)
