"""The app's turn at a real table, with a pile and tickets of its own."""

from dataclasses import replace

from companion.board import Ticket
from companion.rules import actions as act
from companion.rules import moves
from companion.rules.game import Game, Player
from companion.rules.match import Match
from companion.rules.piles import Piles
from companion.strategy.rival import choose


def rival_turn(game: Game, player: Player, seed: str) -> act.RivalTurn:
    """All its luck follows from the seed and the log, so taking a turn again changes nothing."""
    strength = game.strength_of(player)
    assert strength
    match, kept = _own_match(game, player, seed), list[Ticket]()
    while not (match.last_turn or match.passes):
        move = choose(match.view(player.id), strength)
        kept += move.tickets if isinstance(move, moves.KeepTickets) else ()
        match = match.play(move)
    cards = match.hands[player.id], match.row, match.pile, match.discards
    piles = Piles.of(game.board, cards, match.shuffles, _places(game, match.ticket_pile))
    turn = match.last_turn or act.DrawCards(player.id)
    return act.RivalTurn.of(turn, tuple(ticket.id for ticket in kept), piles)


def _own_match(game: Game, player: Player, seed: str) -> Match:
    """The people's tickets are taken out before the rival sees anything."""
    players = tuple(p if p is player else p.without_secrets() for p in game.players)
    game = replace(game, players=players, turns=replace(game.turns, to_play=player.id))
    if not (piles := player.piles):
        return replace(Match.deal(replace(game, players=(player,)), seed), game=game)
    hand, row, pile, discards = piles.cards(game.board)
    deck = list(game.variant.tickets.values())
    tickets = tuple(deck[place] for place in piles.tickets if place < len(deck))
    return Match(
        game, seed, pile, {player.id: hand}, row, discards, tickets, shuffles=piles.shuffles
    )


def _places(game: Game, tickets: tuple[Ticket, ...]) -> tuple[int, ...]:
    places = {ticket: place for place, ticket in enumerate(game.variant.tickets.values())}
    return tuple(places[ticket] for ticket in tickets)
