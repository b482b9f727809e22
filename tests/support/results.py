"""What the podium says of a result."""

from companion.wording.players import name_of
from companion.wording.results import won_with


def headline(result):
    winners = [name_of(score.player) for score in result.players if score.rank == 1]
    return won_with(winners, result.standings[0].total)
