import json

import pytest

from companion import read_game, score
from companion.files.report import result_json
from companion.scoring.longest import longest_path
from tests.games.positions import BOARD, cases

SETS = "rules", "games", "dense", "europa-1912", "usa", "nordic", "switzerland"
ALL = [case for name in SETS for case in cases(name)]


@pytest.mark.parametrize("case", ALL, ids=lambda case: case["name"])
def test_the_expected_result(case):
    result = result_json(score(read_game(json.dumps(case["game"]))))
    assert result["winners"] == case["expected"]["winners"]
    for found, expected in zip(result["players"], case["expected"]["players"], strict=True):
        assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize("knot", cases("knots"))
def test_the_longest_path_of_networks_that_are_hard_to_search(knot):
    routes = [BOARD.tracks[name] for name in knot["routes"]]
    assert longest_path(routes).length == knot["longest_path"]
