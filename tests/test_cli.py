import json

from companion.cli import main
from tests.games.positions import CASES

FOUR = str(CASES / "four-players.json")


def test_score_prints_a_table(capsys):
    assert main(["score", FOUR]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].split() == [
        "Player",
        "Rank",
        "Routes",
        "Tickets",
        "Stations",
        "Longest",
        "Express",
        "Total",
    ]
    assert " ".join(lines[1].split()) == "Blue 1 60 57 (6 of 6) 12 38 10 139"
    assert lines[-1] == "Blue wins."


def test_json_is_one_line_for_each_file_with_the_evidence(capsys):
    assert main(["score", FOUR, FOUR, "--json"]) == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == second
    red = first["players"][0]
    assert red["stations"] == [
        {"city": "København", "borrows": ["Essen", "København", "gray"], "from": "blue"}
    ]
    assert red["tickets"][1]["path"] == ["Dieppe", "Paris", "Pamplona", "Madrid"]
    assert [gap[:2] for gap in red["tickets"][4]["gap"]] == [["Bruxelles", "Paris"]]


def test_a_bad_file_gets_one_line_and_the_rest_are_still_scored(tmp_path, capsys):
    bad, missing = tmp_path / "bad.json", tmp_path / "missing.json"
    bad.write_text("{}")
    assert main(["score", "--json", str(bad), FOUR, str(missing)]) == 2
    printed = capsys.readouterr()
    assert json.loads(printed.out)["winners"] == ["blue"]
    assert printed.err.splitlines() == [
        f'ttr-companion: {bad}: the game file has no "players"',
        f"ttr-companion: {missing}: No such file or directory",
    ]


def test_rules_prints_the_best_cards_or_fails(capsys):
    assert main(["rules", "can I use a wild on a ferry"]) == 0
    cards = capsys.readouterr().out.strip().split("\n\n")
    assert len(cards) == 3
    assert cards[0].startswith("Ferries\n")
    assert all("Example: " in card for card in cards)
    assert main(["rules", "how", "to", "boil", "an", "egg"]) == 1
    assert "Nothing found" in capsys.readouterr().out
    assert main(["rules", "x" * 301]) == 2
