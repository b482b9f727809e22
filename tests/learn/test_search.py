"""The questions are model-labelled. All but `unseen-questions.csv` were in view during tuning."""

import csv
from itertools import chain
from pathlib import Path

import pytest

from companion.board import load_board
from companion.board.names import fold
from companion.learn.rule_cards import rule_cards
from companion.learn.search import model_path, search
from companion.resources import DATA
from companion.wording.language import speaking
from tests.games.positions import BOARD, position

HERE = Path(__file__).parent


def found(question):
    return [getattr(answer, "rule", "board") for answer in search(BOARD, question)]


def test_9_in_10_fresh_questions_have_their_answer_first():
    rows = csv.DictReader((HERE / "fresh-questions.csv").read_text(encoding="utf-8").splitlines())
    asked = {row["question"]: row["cards"].split() for row in rows if row["cards"] != "none"}
    missed = [
        question for question, cards in asked.items() if not {*found(question)[:1]} & {*cards}
    ]
    assert len(missed) <= len(asked) / 10, missed


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def is_answered(row):
    with speaking(row["language"]):
        first = search(load_board(row["board"]), row["question"])[:1]
    return any(getattr(answer, "rule", "board") in row["cards"].split() for answer in first)


def test_questions_that_once_went_wrong_are_answered():
    assert [row for row in rows_of(HERE / "mended-questions.csv") if not is_answered(row)] == []


@pytest.mark.parametrize("board", ["europe", "usa", "nordic", "switzerland"])
def test_9_in_10_questions_on_each_board_have_their_answer_first(board):
    rows = [row for row in rows_of(HERE / "board-questions.csv") if row["board"] == board]
    assert sum(map(is_answered, rows)) >= 0.9 * len(rows) > 0


def test_no_test_question_is_in_the_training_set():
    files = (DATA / "search" / "questions").glob("*/*.toml")
    taught = {fold(line) for path in files for line in path.read_text("utf-8").splitlines()}
    assert taught.isdisjoint(
        fold(r["question"]) for path in HERE.glob("*.csv") for r in rows_of(path)
    )


def test_a_way_goes_through_every_city_that_is_named():
    for question in ("Paris to Wien via Berlin", "how far from Paris via Berlin to Wien"):
        assert search(BOARD, question)[0].title == "Paris–Berlin–Wien"


def test_each_card_is_found_by_its_title_and_the_model_is_small():
    cards = rule_cards(BOARD).values()
    assert [card.title for card in cards if found(card.title)[:1] != [card.rule]] == []
    assert model_path("en").stat().st_size < 100_000


def test_cities_are_answered_from_the_board_and_the_game():
    game = position(red="Paris-Zurich-Venezia", blue="", stations={"blue": "Wien"})

    def told(question, game=None):
        answer = search(BOARD, question, game)[0]
        assert answer.picture.cities
        return answer.text

    assert told("is Paris to Zurich a tunnel").startswith("Paris–Zürich is a tunnel.")
    assert told("is brest paris a ferry").startswith("Brest–Paris is not a ferry.")
    assert "Kyïv, Moskva and Rostov" in told("where is Kharkov")
    assert "takes 8 trains" in told("how do i get from Paris to Vienna")
    assert "Red has claimed it." in told("who has zurich paris", game)
    assert "Blue has a station here." in told("who has a station in wien", game)
    assert "Red’s routes join them." in told("has red connected paris and venice", game)


@pytest.mark.parametrize("name", ["questions.csv", "more-questions.csv"])
def test_55_of_60_questions_have_their_card_in_the_top_three(name):
    rows = list(csv.DictReader((HERE / name).read_text(encoding="utf-8").splitlines()))
    assert len(rows) == 60
    missed = [row["question"] for row in rows if row["card"] not in found(row["question"])]
    assert len(missed) <= 5, missed


@pytest.mark.parametrize(
    ("question", "card"),
    [
        ("can I use a wild on a ferry", "ferry"),
        ("2 player double track", "closed-twin"),
        ("staton longest", "station-longest"),
        ("TUNEL?", "tunnel"),
        ("what does a station do", "station-borrows"),
        ("how do i build a train station", "station-price"),
        ("i have 2 trains left can i claim a 3 route", "trains"),
        ("what does a tunnel look like", "markings"),
        ("simpler rules for kids", "children"),
        ("can we trade cards", "not-allowed"),
    ],
)
def test_the_right_card_comes_first(question, card):
    assert found(question)[0] == card


def test_unrelated_questions_find_nothing():
    lines = (path.read_text(encoding="utf-8").splitlines() for path in HERE.glob("*unrelated.txt"))
    questions = [*chain(*lines), "", "?", "駅", "weather in Paris"]
    assert [question for question in questions if found(question)] == []


def test_an_endless_question_is_refused():
    with pytest.raises(ValueError, match="300 characters"):
        search(BOARD, "tunnel " * 1000)
