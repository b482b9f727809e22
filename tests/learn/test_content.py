import random
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from companion.board import Card
from companion.learn.guidance import checklist, tip_between_moves, tips_for
from companion.learn.lessons import lessons
from companion.learn.puzzles.tunnels import deal_attempt
from companion.learn.rule_cards import rule_cards
from companion.learn.texts import ContentError, fill
from companion.rules import actions as act
from companion.rules.referee import play
from companion.rules.rule import Rule
from companion.ui.art.set_up import picture
from companion.ui.theme import LIGHT
from tests.games.positions import BOARD, city, playing, track

EXERCISES = [puzzle for lesson in lessons(BOARD).values() for puzzle in lesson.exercises]
EXAMPLES = [
    page.example for lesson in lessons(BOARD).values() for page in lesson.pages if page.example
]
EXAMPLES += [card.puzzle for card in rule_cards(BOARD).values() if card.puzzle]


@pytest.mark.parametrize("puzzle", EXERCISES + EXAMPLES, ids=lambda p: ascii(p.question[:40]))
def test_the_engine_accepts_a_right_answer_and_explains_a_wrong_one(puzzle):
    verdicts = [puzzle.judge(answer) for answer in puzzle.answers()]
    assert {verdict.right for verdict in verdicts} == {True, False}
    assert all(verdict.why and verdict.rule in rule_cards(BOARD) for verdict in verdicts)
    # Each follows "Right." or "Not quite.", so none starts with a bare answer.
    assert not [v.why for v in verdicts if re.match(r"(Yes|No|[+−]?\d+)[.:]", v.why)]


@pytest.mark.parametrize(
    ("question", "belief", "correction"),
    [
        ("Budapest–Kyïv worth", ["21"], "6 trains scores 15"),
        ("How many cards do you lose", ["2"], "only the turn"),
        ("failed at this tunnel", ["No"], "stayed open"),
        ("Venezia–Zürich you offer 2 locomotives", ["3"], "only locomotives match"),
        ("The pile has 1 card", ["1"], "reshuffled"),
        ("very last turn", ["Green"], "Green then Red"),
        ("Berlin–London (7). Which route", ["Essen–København"], "One route serves them all"),
        ("Berlin–London (7). Which route", ["Amsterdam–Essen"], "empty route cannot be borrowed"),
        (
            "station in Essen. Blue has Essen–København. Which routes",
            ["København–Stockholm", "Essen–København"],
            "never adds",
        ),
        ("4 yellow pay for Dieppe–London", ["Yes"], "needs 1 locomotive"),
    ],
)
def test_each_mistake_in_circulation_has_an_exercise_that_corrects_it(question, belief, correction):
    (puzzle,) = [p for p in EXERCISES if question in f"{p.picture.described} {p.question}"]
    labels = [option.label for option in puzzle.options]
    verdict = puzzle.judge(tuple(map(labels.index, belief)))
    assert not verdict.right
    assert correction in verdict.why


def test_the_docs_state_the_length_of_the_tracks():
    main = sum(lesson.words for lesson in lessons(BOARD).values() if lesson.main_track)
    figures = (Path(__file__).parents[2] / "docs/figures.md").read_text(encoding="utf-8")
    assert re.findall(r"(\d+) words \|", figures) == [str(main), str(lessons(BOARD)["usa"].words)]
    assert main <= 10 * 200
    assert lessons(BOARD)["usa"].words <= 3 * 200


def test_rulings_are_marked_and_cards_are_short():
    marked = {rule for rule, card in rule_cards(BOARD).items() if "Ruling" in str(card)}
    assert marked == {
        Rule.EMPTY_PILE,
        Rule.STATION_BORROWS,
        Rule.STATION_CHAINS,
        Rule.LONGEST_PATH,
        Rule.TIES,
        Rule.EXPANSION,
        Rule.DEPOTS,
    }
    elsewhere = {Rule.GLOBETROTTER, Rule.COUNTRY_TICKETS, Rule.ROUTES_ABROAD, Rule.STAND_INS}
    assert set(rule_cards(BOARD)) == set(Rule) - elsewhere
    assert max(len(str(card)) for card in rule_cards(BOARD).values()) < 900


def test_numbers_come_from_the_board():
    assert fill(BOARD, "{trains} trains; {points[6]} points") == "45 trains; 15 points"


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("rules.toml", "{trains} trains", "45 trains", "card set-up: take 45 from the board"),
        ("rules.toml", "{trains}", "{trams}", "'trams' is missing or unknown"),
        ("rules.toml", "[ties]", "[draws]", "card draws"),
        ("rules.toml", "Score the most", "word " * 200, "under 900 characters"),
        ("lessons/06-ferries.toml", "blue locomotive pink", "blue pink", "no answer is right"),
        ("lessons/06-ferries.toml", "Athina-Smyrna", "Athina-Paris", "there is no route"),
        ("lessons/07-tunnels.toml", "Barcelona-Pamplona", "Barcelona-Madrid", "not a tunnel"),
        ("lessons/01-goal.toml", 'kind = "ticket-points"', 'kind = "quiz"', "01-goal.toml: 'quiz'"),
    ],
)
def test_faulty_content_is_refused_on_loading(tmp_path, file, old, new, message):
    folder = shutil.copytree(BOARD.learn_folder, tmp_path / "learn")
    text = (folder / file).read_text(encoding="utf-8")
    (folder / file).write_text(text.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(ContentError, match=message):
        (rule_cards if file == "rules.toml" else lessons)(replace(BOARD, folder=tmp_path))


def test_practice_deals_short_piles_and_all_locomotive_offers():
    rng = random.Random(1)
    attempts = [deal_attempt(BOARD, rng) for _ in range(300)]
    assert all(puzzle.solution() for attempt in attempts for puzzle in attempt)
    rows = [dict(attempt[-1].picture.rows) for attempt in attempts]
    assert {len(row.get("Turned", ())) for row in rows} == {0, 1, 2, 3}
    assert any(set(row["Offered"]) == {Card.LOCOMOTIVE} for row in rows)
    assert len({attempt[-1].picture.tracks for attempt in attempts}) == 18


@pytest.mark.parametrize(("players", "doubles"), [(2, "only one"), (3, "only one"), (5, "both")])
def test_the_checklist_fits_the_number_of_players(players, doubles):
    chores = checklist(BOARD, players)
    (note,) = [chore.text for chore in chores if chore.picture == "double"]
    assert doubles in note
    assert "45" in chores[0].text
    assert all(
        list(picture(c.picture, BOARD, BOARD.variants["base"], players, LIGHT)) for c in chores
    )


def test_the_coach_explains_each_rule_once():
    game = playing(red="", blue="", options={"trains": 4})

    def tips(target, *given):
        return [tip.rule for tip in tips_for(game, target, given)]

    assert tips(track("London-Dieppe")) == [Rule.FERRY, Rule.CLOSED_TWIN]
    assert tips(track("London-Dieppe"), "ferry") == [Rule.CLOSED_TWIN]
    assert tips(track("Paris-Zurich")) == [Rule.TUNNEL]
    assert tips(track("Brest-Paris")) == []
    assert tips(city("Wien")) == [Rule.STATION_BORROWS]
    assert len(re.split(", | or ", tip_between_moves(game).text)) == 4
    assert tip_between_moves(game).rule is Rule.TURN
    game = play(game, act.Claim(1, "brest-paris"))
    assert tip_between_moves(game).rule is Rule.LAST_ROUND
    assert tip_between_moves(play(game, act.DrawCards(2))).rule is Rule.TURN
