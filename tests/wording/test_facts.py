"""Every kind of fact has a whole sentence, in which nothing is left in English."""

import json
from dataclasses import fields, is_dataclass
from datetime import UTC, datetime
from typing import get_args

import pytest

from companion import read_game, score
from companion.board import Card, Color
from companion.files import action_json
from companion.files.json_text import GameFileError
from companion.files.report import result_table
from companion.files.spreadsheet import csv_file
from companion.learn.guidance import checklist
from companion.learn.lessons import lessons
from companion.learn.rule_cards import rule_cards
from companion.rules import actions as act
from companion.rules import breaches, refusals
from companion.rules.details import Details
from companion.rules.events import Event
from companion.rules.game import Who
from companion.rules.log import Log
from companion.rules.options import Options
from companion.rules.pad import Line
from companion.rules.prices import route_price
from companion.rules.refusals import Refusal
from companion.scoring.lines import score_lines
from companion.strategy.plan import plan_for
from companion.strategy.progress import ticket_progress
from companion.wording.breaches import describe_breach
from companion.wording.events import narrate
from companion.wording.language import ENGLISH, speaking
from companion.wording.plans import describe_progress
from companion.wording.refusals import explain
from companion.wording.score_lines import describe_line
from tests.games.positions import BOARD, cases, city, position, ticket, track
from tests.support.pseudo import unmarked
from tests.support.results import headline

pytestmark = pytest.mark.usefixtures("in_pseudo")

RED, TRACK, CITY, TICKET = Who(Color.RED), track("Brest-Paris"), city("Wien"), ticket("Paris-Wien")
BREACHES = (
    breaches.BothTracks(1, 1, TRACK, RED),
    breaches.ClosedTwin(1, 1, TRACK, (RED, RED), 2),
    breaches.TooManyTrains(1, 1, RED, 46, 45),
    breaches.TooManyLongTickets(1, 1, RED, (TICKET, TICKET)),
    breaches.SharedCity(1, 1, CITY, (RED, RED)),
)
FACTS = {
    **dict.fromkeys(("most", "least", "number", "stations", "extra"), 2),
    "pay_with": (Card.RED, Card.LOCOMOTIVE),
    **dict.fromkeys(("player", "owner", "holder", "other"), RED),
    "track": TRACK,
    "city": CITY,
    "ticket": TICKET,
    "opening": True,
    "allowed": range(4),
    "price": route_price(TRACK),
    "cards": (Card.RED, Card.BLUE),
    "event": Event(BOARD, act.EndGame()),
    "cause": refusals.PieceGone(),
    "move": act.HoldTicket(1, TICKET.id),
    "breaches": BREACHES,
}
FAMILIES = (Refusal, refusals.Full, refusals.Forbidden, refusals.BadPayment)
KINDS = [
    kind
    for kind in vars(refusals).values()
    if isinstance(kind, type) and issubclass(kind, Refusal) and kind not in FAMILIES
]


def assert_translated(*texts):
    assert all(texts)
    assert [text for text in texts if unmarked(text)] == []


@pytest.mark.parametrize("kind", KINDS)
def test_a_refusal(kind):
    facts = {field.name: FACTS[field.name] for field in fields(kind)} if is_dataclass(kind) else {}
    assert_translated(explain(kind(**facts)).text)


def test_every_breach():
    assert set(map(type, BREACHES)) == set(get_args(breaches.Breach))
    assert_translated(*map(describe_breach, BREACHES))
    assert_translated(explain(refusals.WouldBreach(act.RemovePlayer(1), BREACHES)).text)


@pytest.mark.parametrize("kind", action_json.TYPES.values())
def test_an_entry_of_the_log(kind):
    options = Options(BOARD.id, "1912-mega", 30, False, True, False, (("angora-paris", 13),))
    values = {"track": TRACK.id, "city": CITY.id, "ticket": TICKET.id, "options": options}
    values |= {"color": Color.RED, "name": "", "move": None, "line": Line.MADE}
    values |= {"details": Details(datetime.now(UTC))}
    values |= {"did": act.RivalTurn.Did.CLAIM, "spot": TRACK.id}
    action = kind(**{field.name: values.get(field.name, 1) for field in fields(kind)})
    log = Log(Options(BOARD.id)).record(act.AddPlayer(1, Color.RED), datetime.now(UTC), "host")
    assert_translated(narrate(log.event(action)))


def test_results_score_lines_and_the_progress_of_tickets():
    games = [read_game(json.dumps(case["game"])) for case in cases("rules") + cases("games")[:20]]
    for game in (*games, position(red="", blue="")):
        result = score(game)
        names = [player.given_name for player in game.players if player.given_name]
        texts = [result_table(result), headline(result)]
        for mine in result.players:
            texts += (text for line in score_lines(result, mine) for text in describe_line(line))
            texts += map(describe_progress, ticket_progress(plan_for(game, mine.player)))
        assert [text for text in texts if unmarked(text, names)] == []


def test_lessons_rule_cards_and_the_set_up_guide():
    assert_translated(*map(str, rule_cards(BOARD).values()))
    for lesson in lessons(BOARD).values():
        assert_translated(lesson.title, *(page.text for page in lesson.pages))
        assert_translated(*(name for step in lesson.steps for name, _ in step.picture.rows))
        for puzzle in (*lesson.exercises, *filter(None, (page.example for page in lesson.pages))):
            assert_translated(f"{puzzle.picture.described} {puzzle.question}")
            assert_translated(*(option.label for option in puzzle.options))
            assert_translated(*(puzzle.judge(answer).why for answer in puzzle.answers()))
    for variant in BOARD.variants:
        for players in (2, 5):
            assert_translated(*(s.title + s.text for s in checklist(BOARD, players, variant)))


@pytest.mark.anyio
async def test_files_are_the_same_in_every_language(library):
    table = await library.start_example(BOARD)
    await table.act(act.Finish())

    async def files():
        return (await library.archive.export(table.id, "host"))[0], csv_file(
            await library.archive.results()
        )

    with speaking(ENGLISH):
        english = await files()
    with speaking("eo"):
        assert await files() == english
        with pytest.raises(GameFileError) as caught:
            await library.archive.import_file(b" ")
    assert_translated(str(caught.value))
