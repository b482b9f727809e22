"""Making a choice. The referee judges it, and the rival answers."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from companion.board import Card, City, Track
from companion.learn.first_game import dealer, rival
from companion.learn.first_game.aims import rules_of
from companion.learn.first_game.script import LEARNER, RIVAL, Script, dealt_anew
from companion.learn.first_game.state import Choice, Do, FirstGame, Phase
from companion.rules import actions as act
from companion.rules import moves, refusals
from companion.rules.match import Match
from companion.rules.options import Strength
from companion.rules.referee import play
from companion.rules.rule import Rule
from companion.strategy.rival import take_turn


def choose(state: FirstGame, choice: Choice) -> FirstGame:
    """Return the game after the choice, or raise a `Refusal`."""
    if choice.do is Do.DEAL:
        script = dealt_anew(state.script, choice.what)
        return FirstGame(script, script.start, (choice,))
    if (choice.do is Do.GO_ON) != (state.phase in (Phase.WELCOME, Phase.SCORING)):
        raise refusals.StillDrawing if state.phase is Phase.DRAWING else refusals.Stale
    if choice.do is Do.GO_ON:
        after = replace(state, scored=state.scored + (state.phase is Phase.SCORING))
    else:
        after = _play(state, _move(state, choice))
    return replace(after, choices=(*state.choices, choice))


def check_spot(state: FirstGame, spot: Track | City) -> None:
    """Raise a `Refusal` if no cards could get the learner this route, or a station in this city."""
    state.match.check_moment(moves.Buy)
    if spot not in (*state.script.corner, *state.script.cities):
        raise refusals.OutsideTheCorner
    play(state.game, state.match.placing(spot))


def _move(state: FirstGame, choice: Choice) -> moves.Move:
    match choice.do:
        case Do.KEEP:
            return moves.KeepTickets(tuple(t for t in state.offered if t.id in choice.what.split()))
        case Do.DRAW_TICKETS:
            return moves.DrawTickets()
        case Do.TAKE:
            return moves.TakeCard(int(choice.what))
        case Do.CLAIM | Do.BUILD:
            check_spot(state, spot := state.game.board.spot(choice.what))
            return moves.Buy(spot, choice.cards)
        case Do.PAY_EXTRA:
            return moves.PayExtra(choice.cards)
        case Do.TURN_BACK:
            return moves.TurnBack()
        case Do.PASS:
            return moves.Pass()
    return moves.DrawBlind()


def _play(state: FirstGame, move: moves.Move) -> FirstGame:
    arranged = state.script.is_arranged
    match = (dealer.stacked_for(state, move) if arranged else state.match).play(move)
    state = replace(state, match=match, tried=state.tried | _rules_met(state, move, match))
    if match.is_over or match.player.id == RIVAL:
        state = replace(state, moves=_last_turn(match))
    if match.is_over or match.player.id == LEARNER:
        return state
    if arranged:
        blocked, match = rival.block(state) or state.blocked, rival.take_turn(state)
    else:
        blocked, match = None, take_turn(match, Strength.GENTLE)
    both = (*state.moves, *_last_turn(match))
    return replace(state, match=match, blocked=blocked, moves=both, turn=state.turn + 1)


def _last_turn(match: Match) -> tuple[act.PlainTurn, ...]:
    return (match.last_turn,) if match.last_turn else ()


def _rules_met(state: FirstGame, move: moves.Move, after: Match) -> set[Rule]:
    match move:
        case moves.Buy(spot):
            return rules_of(spot) if isinstance(spot, Track) else {Rule.STATION_PRICE}
        case moves.TakeCard(place) if state.match.row[place] is Card.LOCOMOTIVE:
            return {Rule.FACE_UP_LOCOMOTIVE}
        case moves.TakeCard() | moves.DrawBlind() if not after.picks:
            return {Rule.DRAW_CARDS}
    return set()


def replay(script: Script, choices: Iterable[Choice]) -> FirstGame:
    """Return the game after as many of the choices as can still be made."""
    state = FirstGame.start(script)
    with suppress(refusals.Refusal, LookupError, TypeError, ValueError):
        for choice in choices:
            state = choose(state, choice)
    return state


def to_text(state: FirstGame) -> str:
    return json.dumps(state.choices)


def from_text(script: Script, text: str) -> FirstGame:
    """A text that cannot be read gives a new game."""

    def choices() -> Iterable[Choice]:
        for do, what, cards in json.loads(text):
            yield Choice(Do(do), str(what), tuple(map(Card, cards)))

    return replay(script, choices())
