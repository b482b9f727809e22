import json

import pytest

from companion import read_game, score
from companion.files.report import result_json
from tests.support.positions import cases

ALL = [case for name in ("rules", "games", "dense", "europa-1912") for case in cases(name)]


@pytest.mark.parametrize("case", ALL, ids=lambda case: case["name"])
def test_the_expected_result(case):
    result = result_json(score(read_game(json.dumps(case["game"]))))
    assert result["winners"] == case["expected"]["winners"]
    for found, expected in zip(result["players"], case["expected"]["players"], strict=True):
        assert {key: found[key] for key in expected} == expected
