"""Puzzles that the referee answers: what may be claimed or built, and who plays next."""

from companion.learn.puzzles.positions import Spec, city_named, picture_of, position, track_named
from companion.learn.puzzles.puzzle import Picture, Puzzle, is_it_allowed, pick_one, yes_or_no
from companion.rules import actions as act
from companion.rules.game import Game
from companion.rules.referee import play
from companion.rules.rule import Rule
from companion.words import count, listing

# In every position it is the first player listed who acts.


def may_claim(at: Spec, route: str, after_turning_back: bool = False) -> Puzzle:
    game = position(at)
    player, track = game.players[0], track_named(route, game)
    lead, why, rule = "", "Any open route can be claimed, connected or not.", Rule.CLAIM_ANYWHERE
    if after_turning_back:
        game = play(game, act.DeclineTunnel(player.id, track.id))
        lead, why, rule = (
            f"{player.name} failed at this tunnel last turn. ",
            "The route stayed open.",
            Rule.TUNNEL_FAILED,
        )
    elif game.twin_owner(track):
        lead, rule = f"There are {len(game.players)} players. ", Rule.CLOSED_TWIN
        why = f"With {game.board.players_for_doubles} or more, both tracks are used."
    question = f"{lead}May {player.name} claim {track.name}?"
    return is_it_allowed(
        question,
        lambda: play(game, act.Claim(player.id, track.id)),
        why,
        rule,
        picture_of(game, (track,)),
    )


def may_build(at: Spec, city: str) -> Puzzle:
    game = position(at)
    player, place = game.players[0], city_named(city)
    return is_it_allowed(
        f"May {player.name} build a station in {place.name}?",
        lambda: play(game, act.BuildStation(player.id, place.id)),
        "Any city without a station will do, reached or not.",
        Rule.STATION_CITY,
        picture_of(game, cities=(place,)),
    )


def _claiming(at: Spec, route: str) -> tuple[Game, str, Picture]:
    game = position(at)
    player, track = game.players[0], track_named(route, game)
    lead = (
        f"With {count(game.trains_left(player), 'train')} left, {player.name} claims {track.name}."
    )
    after = play(game, act.Claim(player.id, track.id))
    return after, lead, Picture(game=after, tracks=(track,))


def starts_last_round(at: Spec, route: str) -> Puzzle:
    game, lead, picture = _claiming(at, route)
    left = game.trains_left(game.players[0])
    why = f"That leaves {left}, and it starts at {game.board.last_round_trains} or fewer."
    return yes_or_no(
        f"{lead} Does the last round start?",
        bool(game.turns.waiting),
        why,
        Rule.LAST_ROUND,
        picture,
    )


def who_plays_last(at: Spec, route: str) -> Puzzle:
    game, lead, picture = _claiming(at, route)
    order = [game.player(player).name for player in game.turns.waiting]
    why = f"{order[-1]}. Everyone plays once more: {listing(order, 'then')}."
    names = [player.name for player in game.players]
    return pick_one(
        f"{lead} Who takes the very last turn?", names, order[-1], why, Rule.LAST_ROUND, picture
    )
