from functools import partial

from tests.walks.rough import handle_roughly


def test_a_short_run_of_random_taps_backs_reloads_and_rotations(server, pick_up):
    """`python -m tools.rough_handling` does the full run."""
    monkey, games = handle_roughly(server, partial(pick_up, painted=True), seed=3, actions=100)
    assert monkey.done.total() == 100
    assert monkey.unconfirmed <= 1
    assert len(monkey.screens) > 3
    assert games > 0
