import random
import re
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import score
from companion.board import Card
from companion.learn.first_game import coach, playing, scoring
from companion.learn.first_game.aims import payment
from companion.learn.first_game.script import script_of
from companion.learn.first_game.state import Choice, Do, FirstGame, Phase
from companion.rules.actions import DrawTickets
from companion.rules.breaches import breaches
from companion.rules.deck import row_is_replaced
from companion.rules.refusals import Refusal
from companion.rules.rule import Rule
from companion.wording.refusals import explain
from tests.games.positions import BOARD

SCRIPT = script_of(BOARD)
REGULAR = [ticket.id for ticket in SCRIPT.start.offered[1] if not ticket.long]


def opened(*tickets):
    keep = Choice(Do.KEEP, " ".join(tickets or REGULAR[:2]))
    return playing.replay(SCRIPT, [Choice(Do.GO_ON), keep])


def coached(state, until=lambda _state: False):
    while state.phase is not Phase.SCORING and not until(state):
        state = playing.choose(state, coach.advice(state).choice)
    return state


def is_short(text):
    sentences = re.split(r"(?<=[.?!]) ", text)
    return len(sentences) <= 2 and max(len(sentence.split()) for sentence in sentences) <= 17


@pytest.mark.parametrize("tickets", [*combinations(REGULAR, 2), REGULAR], ids=" ".join)
def test_following_the_coach_meets_every_rule_and_wins(tickets):
    state = coached(opened(*tickets))
    assert state.tried == {
        *(Rule.DRAW_CARDS, Rule.FACE_UP_LOCOMOTIVE, Rule.ROUTE_PRICE),
        *(Rule.FERRY, Rule.TUNNEL, Rule.STATION_PRICE),
    }
    assert {Do.TAKE, Do.DRAW_BLIND, Do.PAY_EXTRA} <= {choice.do for choice in state.choices}
    assert state.blocked in state.rival.routes
    result = score(state.game)
    assert result.winners == ["red"]
    assert result.players[0].tickets_completed == len(tickets)
    assert 12 <= state.turn <= 15


@pytest.mark.parametrize(
    ("choices", "told"),
    [
        ([Choice(Do.CLAIM, "dieppe-paris", (Card.ORANGE,))], "takes pink cards, not orange"),
        ([Choice(Do.CLAIM, "dieppe-london-west", (Card.PINK,))], "needs 1 locomotive"),
        ([Choice(Do.CLAIM, "berlin-wien")], "stays in one corner"),
        ([Choice(Do.DRAW_BLIND), Choice(Do.TAKE, "2")], "only be the first pick"),
        ([Choice(Do.DRAW_BLIND), Choice(Do.CLAIM, "dieppe-paris", (Card.PINK,))], "one thing"),
        ([Choice(Do.DRAW_TICKETS), Choice(Do.KEEP)], "keep at least 1 ticket"),
        ([Choice(Do.BUILD, "paris")], "1 card too few"),
    ],
)
def test_an_illegal_move_is_explained(choices, told):
    state = playing.replay(SCRIPT, [*opened().choices, *choices[:-1]])
    with pytest.raises(Refusal) as refused:
        playing.choose(state, choices[-1])
    assert told in explain(refused.value).text
    assert is_short(explain(refused.value).text)


def test_a_poor_ticket_is_allowed_and_costs_its_points():
    state = coached(opened("athina-edinburgh", "brest-venezia"))
    texts = [step.text for step in scoring.steps(state)[1]]
    assert "You did not join Athína–Edinburgh. That ticket costs you 21." in texts
    assert texts[-1].startswith("Blue wins")


def test_turning_back_from_a_tunnel_keeps_the_cards():
    before = coached(opened(), lambda s: coach.advice(s).choice.what == "venezia-zurich")
    inside = playing.choose(before, coach.advice(before).choice)
    assert inside.match.tunnel.due.extra == 1
    with pytest.raises(Refusal):
        playing.choose(inside, Choice(Do.PAY_EXTRA))
    after = playing.choose(inside, Choice(Do.TURN_BACK))
    assert sorted(after.hand) == sorted(before.hand)
    assert (after.learner.routes, after.turn) == (before.learner.routes, before.turn + 1)


def any_choice(state, rng):
    """Return something that a learner might try, legal or not."""
    do = rng.choice([Do.CLAIM, Do.CLAIM, *(do for do in Do if do is not Do.DEAL)])
    if do is Do.KEEP:
        return Choice(do, " ".join(t.id for t in state.offered if rng.random() < 0.6))
    if do is Do.TAKE:
        return Choice(do, str(rng.randrange(len(state.match.row))))
    if do is Do.PAY_EXTRA and state.match.tunnel:
        return Choice(do, cards=rng.choice(state.match.tunnel.due.ways))
    if do in (Do.CLAIM, Do.BUILD):
        spot = rng.choice(SCRIPT.corner if do is Do.CLAIM else SCRIPT.cities)
        return Choice(do, spot.id, tuple(payment(state, state.match.price_of(spot), state.hand)))
    return Choice(do)


@settings(max_examples=40)
@given(st.integers(), st.sampled_from([0, 0.5, 0.8]))
def test_no_legal_choice_leads_to_a_dead_end(seed, obedience):
    rng, state = random.Random(seed), FirstGame.start(SCRIPT)
    while state.phase is not Phase.SCORING:
        assert state.turn <= 22
        advice = coach.advice(state)
        assert is_short(advice.text), advice.text
        advised = playing.choose(state, advice.choice)  # so there is always a way on
        try:
            state = (
                advised
                if rng.random() < obedience
                else playing.choose(state, any_choice(state, rng))
            )
        except Refusal as refusal:
            assert explain(refusal).reason  # noqa: PT017 (most tries are legal)
        assert len(state.match.row) == BOARD.face_up_cards
        assert not row_is_replaced(BOARD, state.match.row)
    assert not list(breaches(state.game))
    result, steps = scoring.steps(state)
    assert all(is_short(step.text) for step in steps)
    assert str(abs(result.players[0].total)) in steps[-1].text
    assert playing.from_text(SCRIPT, playing.to_text(state)) == state


@pytest.mark.parametrize(
    "text", ["", "{", "7", '[["fly", "", []]]', '[["take", "x", []]]', '[["claim"]]']
)
def test_a_stored_game_that_cannot_be_read_starts_again(text):
    assert playing.from_text(SCRIPT, text) == FirstGame.start(SCRIPT)


def test_the_coach_sees_a_block_after_an_early_station():
    state = coached(playing.choose(opened(), Choice(Do.BUILD, "wien", (Card.WHITE,))))
    assert {state.blocked.a, state.blocked.b} & {*state.game.players[0].stations}


def test_drawing_tickets_is_told_as_that():
    state = playing.choose(opened(), Choice(Do.DRAW_TICKETS))
    state = playing.choose(state, Choice(Do.KEEP, state.offered[0].id))
    assert isinstance(state.moves[0], DrawTickets)
