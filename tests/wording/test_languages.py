"""The shipped translations. They and the questions here were written by a model."""

import csv
import gettext
import io
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from companion import read_game
from companion.board.loading import board_ids, load_board
from companion.board.names import find_city, fold
from companion.cli import main
from companion.learn.guidance import checklist
from companion.learn.lessons import lessons
from companion.learn.rule_cards import rule_cards
from companion.learn.search import model_path, search
from companion.resources import BROWSER, WEB
from companion.wording.language import DOMAIN, ENGLISH, LOCALES, language_names, speaking
from companion.wording.pages import PAGE_TEXTS
from companion.wording.phrases import n_points
from tests.games.positions import BOARD, game_file
from tools.messages import PAGES, TEMPLATE, page_texts

OTHERS = [code for code in language_names() if code != ENGLISH]
QUESTIONS = Path(__file__).parents[1] / "learn"


def messages(path):
    catalogue = read_po(io.BytesIO(path.read_bytes()))
    return catalogue, {
        (message.context, message.id): message for message in catalogue if message.id
    }


def holes(*texts):
    return {hole for text in texts for _, hole, _, _ in Formatter().parse(text) if hole}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize("code", OTHERS)
def test_no_message_is_missing_or_stale_and_the_holes_agree(code):
    folder = LOCALES / code / "LC_MESSAGES"
    (catalogue, ours), english = messages(folder / f"{DOMAIN}.po"), messages(TEMPLATE)[1]
    assert ours.keys() == english.keys(), "run python -m tools.messages"
    assert [m.id for m in ours.values() if m.fuzzy or not all(forms(m.string))] == []
    differing = (
        m for m in ours.values() for f in forms(m.string) if holes(f) != holes(*forms(m.id))
    )
    assert [message.id for message in differing] == []

    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    fresh, shipped = (
        {key: text for key, text in gettext.GNUTranslations(io.BytesIO(mo))._catalog.items() if key}
        for mo in (compiled.getvalue(), (folder / f"{DOMAIN}.mo").read_bytes())
    )
    assert fresh == shipped, "run python -m tools.messages"


def test_the_browser_s_pages_have_their_texts():
    assert PAGES.read_text("utf-8") == page_texts(), "run python -m tools.messages"
    everything = {*BROWSER.rglob("*"), *WEB.iterdir()} - {PAGES}
    files = (path for path in everything if path.suffix in (".html", ".js"))
    pattern = r'(?:data-say[^>]*>|aria-label="|\bsay\("|\bstop\(")([^<"]+)'
    used = {text for path in files for text in re.findall(pattern, path.read_text("utf-8"))}
    assert {text for text in used if text[0].isupper()} == set(PAGE_TEXTS)


def test_polish_has_three_plurals():
    with speaking("pl"):
        assert [n_points(n) for n in (1, 3, 5, 22)] == [
            "1 punkt",
            "3 punkty",
            "5 punktów",
            "22 punkty",
        ]


@pytest.mark.parametrize("code", OTHERS)
def test_every_board_teaches_in_it(code):
    with speaking(code):
        taught = [
            (rule_cards(b), lessons(b), checklist(b, 2)) for b in map(load_board, board_ids())
        ]
    assert all(all(parts) for parts in taught)
    assert taught[0][0]["goal"].text != rule_cards(BOARD)["goal"].text


@pytest.mark.parametrize("code", OTHERS)
def test_9_in_10_fresh_questions_have_their_answer_first_even_with_no_accents(code):
    text = (QUESTIONS / f"fresh-questions-{code}.csv").read_text("utf-8")
    asked = {row["question"]: row["cards"].split() for row in csv.DictReader(text.splitlines())}
    related = [
        question for question, cards in asked.items() if cards not in (["none"], ["unrelated"])
    ]

    def first(question):
        with speaking(code):
            return {getattr(answer, "rule", "board") for answer in search(BOARD, question)[:1]}

    missed = [question for question in related if first(question).isdisjoint(asked[question])]
    assert len(missed) <= len(related) / 10, missed
    assert [question for question in related if first(fold(question)) != first(question)] == []
    assert model_path(code).stat().st_size < 100_000


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("jak dojechać do Berlina", "Berlin"),
        ("co jest obok Wiednia", "Wien"),
        ("ile kosztuje trasa z Warszawy do Kijowa", "Kyïv–Warszawa"),
    ],
)
def test_a_declined_city_is_found(question, title):
    with speaking("pl"):
        assert search(BOARD, question)[0].title == title


def test_the_command_line_is_english_unless_asked(capsys):
    assert main(["rules", "--language", "de", "Fähre"]) == 0
    assert "Lokomotive" in capsys.readouterr().out
    assert main(["rules", "ferry"]) == 0
    assert capsys.readouterr().out.startswith("Ferries")
    assert main(["rules", "--language", "tlh", "ferry"]) == 2


@pytest.mark.parametrize(
    ("name", "city"),
    [
        ("Edimbourg", "edinburgh"),
        ("Varsovie", "warszawa"),
        ("Konstantinopel", "constantinople"),
        ("Stambul", "constantinople"),
        ("Paryz", "paris"),
        ("Moscú", "moskva"),
    ],
)
def test_a_city_answers_to_its_name_in_each_language(name, city):
    assert find_city(BOARD, name).id == city
    assert read_game(game_file(red="", blue="", stations={"red": name})).builders(
        BOARD.cities[city]
    )
