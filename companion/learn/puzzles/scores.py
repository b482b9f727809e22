"""Puzzles that final scoring answers."""

from companion.board import Track
from companion.learn.puzzles.positions import Spec, picture_of, position, track_named
from companion.learn.puzzles.puzzle import (
    Answer,
    Option,
    Picture,
    Puzzle,
    Verdict,
    pick_one,
    yes_or_no,
)
from companion.rules.game import Game
from companion.rules.rule import Rule
from companion.scoring.final import score
from companion.scoring.longest import longest_path
from companion.scoring.standings import explain
from companion.scoring.stations import borrowable
from companion.scoring.tickets import judge_tickets
from companion.words import count, listing, number, signed

# Each question is about the first player listed.


def route_points(route: str) -> Puzzle:
    board, track = Game().board, track_named(route)
    why = f"A route of {count(track.length, 'train')} scores {board.points(track)}."
    near = sorted(board.route_points.values(), key=lambda points: abs(points - board.points(track)))
    question = f"How many points is {track.name} worth?"
    return pick_one(
        question,
        sorted(near[:4]),
        board.points(track),
        why,
        Rule.ROUTE_POINTS,
        picture_of(Game(), (track,)),
    )


def _with_tickets(game: Game) -> Picture:
    ends = (city for ticket in game.players[0].tickets for city in (ticket.a, ticket.b))
    return picture_of(game, cities=tuple(ends))


def _holding(game: Game) -> str:
    player = game.players[0]
    return f"{player.name} holds {listing(f'{t.name} ({t.points})' for t in player.tickets)}."


def ticket_done(at: Spec) -> Puzzle:
    game = position(at)
    mine = score(game).players[0]
    (judged,) = mine.tickets
    why, rule = f"{mine.name}’s own routes join the two cities.", Rule.TICKET_POINTS
    if judged.gap:
        why = f"{mine.name} lacks {listing(track.name for track in judged.gap)}."
    elif judged.borrowed:
        why = f"It borrows {listing(track.name for track in judged.borrowed)}."
    if mine.stations:
        rule = Rule.STATION_BORROWS
        why += " A station borrows one route, and only a claimed one." if judged.gap else ""
    question = f"Is {mine.name}’s ticket {judged.ticket.name} complete?"
    return yes_or_no(question, judged.completed, why, rule, _with_tickets(game))


def ticket_points(at: Spec) -> Puzzle:
    game = position(at)
    mine = score(game).players[0]
    whole = sum(judged.ticket.points for judged in mine.tickets)
    won = sum(judged.points for judged in mine.tickets if judged.completed)
    parts = (
        f"{j.ticket.name} {'is complete' if j.completed else 'fails'} ({signed(j.points)})"
        for j in mine.tickets
    )
    why = f"{signed(mine.ticket_points)}: {listing(parts)}."
    choices = map(signed, sorted({-whole, won, whole, 0, mine.ticket_points}))
    question = f"{_holding(game)} What does that score?"
    rule = Rule.STATION_BORROWS if mine.stations else Rule.TICKET_POINTS
    return pick_one(question, choices, signed(mine.ticket_points), why, rule, _with_tickets(game))


def station_points(at: Spec) -> Puzzle:
    game = position(at)
    mine, board = score(game).players[0], game.board
    question = (
        f"{mine.name} built {count(len(mine.stations), 'station')}. What do the unbuilt ones score?"
    )
    why = f"{mine.station_points}: each unbuilt station scores {board.unbuilt_station_points}."
    choices = (n * board.unbuilt_station_points for n in range(board.stations + 1))
    return pick_one(
        question, choices, mine.station_points, why, Rule.STATION_POINTS, picture_of(game)
    )


def borrow(at: Spec) -> Puzzle:
    game = position(at)
    player, best = game.players[0], score(game).players[0].ticket_points
    (city,) = player.stations
    others = [
        track
        for track in game.board.tracks_at(city)
        if not any(twin in player.routes for twin in game.board.tracks_between(track.a, track.b))
    ]
    tracks = list({t.name: t for t in sorted(others, key=lambda t: t in game.owners)}.values())

    def judge(answer: Answer) -> Verdict:
        track = tracks[answer[0]]
        if track not in borrowable(game, player, city):
            why = f"Nobody has claimed {track.name}, and an empty route cannot be borrowed."
            return Verdict(False, why, Rule.STATION_BORROWS)
        points = sum(judged.points for judged in judge_tickets(game, player, (track,)))
        why = f"With {track.name} the tickets score {signed(points)}"
        why += (
            ", the best there is."
            if points == best
            else ". One route serves them all, and another does better."
        )
        return Verdict(points == best, why, Rule.STATION_BORROWS)

    question = f"{_holding(game)} Which route should the station borrow?"
    return Puzzle(
        question, tuple(Option(t.name, track=t) for t in tracks), judge, _with_tickets(game)
    )


def trace(at: Spec) -> Puzzle:
    game = position(at)
    player = game.players[0]
    lent = [track for city in player.stations for track in borrowable(game, player, city)]
    tracks: list[Track] = [*player.routes, *lent]
    best = longest_path(player.routes)

    def judge(answer: Answer) -> Verdict:
        chosen = [tracks[n] for n in answer]
        if any(track not in player.routes for track in chosen):
            why = "A borrowed route never adds to the longest path, or joins two parts of it."
            return Verdict(False, why, Rule.STATION_LONGEST)
        path = longest_path(chosen)
        if len(path.tracks) < len(chosen):
            why = "Those do not make one line: it would have to jump, or use a route twice."
        elif path.length < best.length:
            why = f"That line has {count(path.length, 'train')}, and there is a longer one."
        else:
            way = " – ".join(city.name for city in path.cities)
            return Verdict(True, f"{way}: {count(path.length, 'train')}.", Rule.LONGEST_PATH)
        return Verdict(False, why, Rule.LONGEST_PATH)

    options = tuple(Option(track.name, track=track) for track in tracks)
    return Puzzle(
        f"Which routes make {player.name}’s longest path?",
        options,
        judge,
        picture_of(game),
        many=True,
    )


def winner(at: Spec) -> Puzzle:
    game = position(at)
    result = score(game)
    first = result.standings[0]
    parts = (
        f"{number(first.route_points)} for routes, {number(first.ticket_points)} for tickets, "
        f"{first.station_points} for stations and {first.bonus_points} for the longest path"
    )
    why = explain(result.ties[0]) if result.ties else f"{first.name}, with {first.total}: {parts}."
    lead = f"{_holding(game)} " if game.players[0].tickets else ""
    lead += f"Both total {first.total}. " if result.ties else ""
    rule = Rule.TIES if result.ties else Rule.FINAL_SCORING
    names = [player.name for player in game.players]
    return pick_one(f"{lead}Who wins?", names, first.name, why, rule, _with_tickets(game))
