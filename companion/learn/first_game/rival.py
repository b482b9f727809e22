"""The scripted player's turns."""

from collections import Counter
from dataclasses import replace

from companion.board import Track
from companion.learn.first_game import dealer
from companion.learn.first_game.aims import aims
from companion.learn.first_game.script import RIVAL
from companion.learn.first_game.state import FirstGame
from companion.rules import moves
from companion.rules.match import Match
from companion.rules.payment import payments
from companion.rules.prices import route_price
from companion.rules.tunnel import matching_cards
from companion.rules.turns import is_last_round

_NO_EXTRA = moves.PayExtra(())


def take_turn(state: FirstGame) -> Match:
    """The rival's hand goes back each turn, and it is dealt whatever its route costs."""
    match = state.match
    hands, discards = {**match.hands, RIVAL: ()}, (*match.discards, *match.hands[RIVAL])
    match = dealer.stacked(replace(match, hands=hands, discards=discards), ())
    for track in filter(None, (block(state), *_wanted(state))):
        ways = payments(route_price(track), Counter(match.pile))
        if ways and _can_claim(state, track):
            pile = dealer.stacked(match, ways[0]).pile[len(ways[0]) :]
            match = replace(match, pile=pile, hands={**hands, RIVAL: ways[0]})
            if not track.tunnel:
                return match.play(moves.Buy(track, ways[0]))
            misses = [card for card in pile if card not in matching_cards(ways[0])]
            return dealer.stacked(match, misses).play(moves.Buy(track, ways[0])).play(_NO_EXTRA)
    return match.play(moves.DrawBlind()).play(moves.DrawBlind())


def block(state: FirstGame) -> Track | None:
    """Return the route to take from the learner's way, if this is the turn for it."""
    if state.turn != state.script.blocks_on:
        return None
    needed = {track.name for track in state.plan.missing}
    free = [track for track in state.script.blocks if _can_claim(state, track)]
    return next((track for track in free if track.name in needed), None)


def _wanted(state: FirstGame) -> list[Track]:
    script = state.script
    if state.turn in script.rival_routes:
        return [script.rival_routes[state.turn]]
    nothing_to_do = state.turn > max(script.rival_routes) and not aims(state)
    if is_last_round(state.game) or not (nothing_to_do or state.turn >= script.ends_from):
        return []
    return [script.last_route, *sorted(script.corner, key=lambda track: -track.length)]


def _can_claim(state: FirstGame, track: Track) -> bool:
    game, rival = state.game, state.rival
    return game.is_open_to(rival, track) and track.length <= game.trains_left(rival)
