"""Whether a result depends on which printing of the game is on the table."""

from companion.rules.actions import SetOptions
from companion.rules.effects import apply
from companion.rules.game import Game
from companion.scoring.final import score_players
from companion.scoring.pad import add_up


def box_matters(game: Game) -> bool:
    """Tell whether the table must say which box it has before a winner is named."""
    options, boxes = game.options, game.board.boxes.values()
    if options.box or game.is_final or not options.stations_break_ties or not boxes:
        return False
    corrected = dict(options.ticket_points)
    if any(ticket in corrected for box in boxes for ticket in box.ticket_points):
        return False
    return len({_outcome(apply(game, SetOptions(options.with_box(box)))) for box in boxes}) > 1


def _outcome(game: Game) -> object:
    if game.pad:
        result = add_up(game)
        return result.question and result.question.line, *(s.rank for s in result.players)
    return tuple((score.total, score.rank) for score in score_players(game, with_paths=False))
