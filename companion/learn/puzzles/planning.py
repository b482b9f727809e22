"""Puzzles about reading the board, and about playing well."""

from companion.board import Board, Ticket, Track
from companion.learn.puzzles.positions import (
    items,
    picture_of,
    tickets_named,
    track_named,
    with_tickets,
)
from companion.learn.puzzles.puzzle import Answer, Feedback, Option, Puzzle, pick_one
from companion.rules.game import Game, Player
from companion.rules.options import Options
from companion.rules.rule import Rule
from companion.strategy.plan import plan_for
from companion.wording.language import _, ngettext
from companion.wording.phrases import join_and


def spot(board: Board, wanted: str, routes: str) -> Puzzle:
    """`wanted` is "tunnel", "ferry" or "double"."""
    tracks = tuple(track_named(board, name) for name in items(routes))
    question, fits, sign = {
        "tunnel": (
            _("Which of these is a tunnel?"),
            [track.tunnel for track in tracks],
            _("A tunnel has a notched outline."),
        ),
        "ferry": (
            _("Which of these is a ferry?"),
            [track.locomotives > 0 for track in tracks],
            _("A ferry has a locomotive on a space."),
        ),
        "double": (
            _("Which of these is a double route?"),
            [board.twin(track) is not None for track in tracks],
            _("A double route has two tracks between the same cities."),
        ),
    }[wanted]

    def judge(answer: Answer) -> Feedback:
        return Feedback(fits[answer[0]], sign, Rule.MARKINGS)

    shown = tuple(twin for track in tracks for twin in board.tracks_between(track.a, track.b))
    options = tuple(Option(track.name, track=track) for track in tracks)
    return Puzzle(question, options, judge, picture_of(Game(Options(board.id)), shown))


def goes_with(board: Board, held: str, offered: str) -> Puzzle:
    player = Player(1, board.player_colors[0])
    game = Game(Options(board.id), (player,))
    (first,), others = tickets_named(board, held), tickets_named(board, offered)
    alone = plan_for(game, player, [first]).trains
    more = {other: plan_for(game, player, [first, other]).trains - alone for other in others}
    best = min(others, key=more.__getitem__)
    why = ngettext(
        "{ticket} shares the way, and adds only {n} train.",
        "{ticket} shares the way, and adds only {n} trains.",
        more[best],
        ticket=best.name,
    )
    question = _("You keep {ticket}. Which ticket goes best with it?", ticket=first.name)
    picture = with_tickets(picture_of(game), (first, *others))

    def name(ticket: Ticket) -> str:
        return ticket.name

    return pick_one(question, others, best, why, Rule.PLAYING_WELL, picture, name)


def scores_more(board: Board, ways: list[str]) -> Puzzle:
    """Each way is some routes, and all have as many trains."""
    choices = [tuple(track_named(board, name) for name in items(way)) for way in ways]
    (trains,) = {sum(track.length for track in way) for way in choices}

    def points(way: tuple[Track, ...]) -> int:
        return sum(map(board.points, way))

    def name(way: tuple[Track, ...]) -> str:
        return join_and(track.name for track in way)

    worst, *_others, best = sorted(choices, key=points)
    why = _(
        "{routes} scores {most}, and the short routes only {least}.",
        routes=name(best),
        most=points(best),
        least=points(worst),
    )
    question = ngettext(
        "Each takes {n} train. Which scores more?",
        "Each takes {n} trains. Which scores more?",
        trains,
    )
    picture = picture_of(Game(Options(board.id)), tuple(t for way in choices for t in way))
    return pick_one(question, choices, best, why, Rule.PLAYING_WELL, picture, name)
