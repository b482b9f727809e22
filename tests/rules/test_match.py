import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from companion import score
from companion.board import Card, load_board
from companion.board.loading import board_ids
from companion.rules import moves, refusals
from companion.rules.breaches import breaches
from companion.rules.deck import full_deck
from companion.rules.game import Game, Player
from companion.rules.match import Match
from companion.rules.options import Options
from companion.rules.payment import check_payment, payments
from companion.rules.prices import route_price
from tests.games.positions import track

LOCO, RED, BLUE = Card.LOCOMOTIVE, Card.RED, Card.BLUE
VARIANTS = [(board, variant) for board in board_ids() for variant in load_board(board).variants]


def dealt(board="europe", variant="base", players=2, seed=1):
    colors = load_board(board).player_colors[:players]
    seated = tuple(Player(seat, color) for seat, color in enumerate(colors, start=1))
    return Match.deal(Game(Options(board, variant), seated), seed)


def begun(board="europe", **cards):
    match = dealt(board)
    while match.offered:
        match = match.play(match.legal_moves()[0])
    hand = cards.pop("hand", match.hand)
    return replace(match, hands={**match.hands, 1: hand}, **cards)


def played_out(match, rng):
    """Each kind of move is as likely as any other, or nobody would ever save up."""
    while not match.is_over:
        legal = match.legal_moves()
        kind = rng.choice(list(dict.fromkeys(map(type, legal))))
        yield (match := match.play(rng.choice([move for move in legal if type(move) is kind])))


@pytest.mark.parametrize(("board", "variant"), VARIANTS)
@pytest.mark.parametrize("full_table", [False, True])
def test_random_matches_keep_every_card_and_end(board, variant, full_table):
    start = dealt(board, variant, load_board(board).max_players if full_table else 2, seed=variant)
    for count, match in enumerate(played_out(start, random.Random(board))):
        assert count < 3000
        in_tunnel = (*match.tunnel.offer, *match.tunnel.due.turned) if match.tunnel else ()
        held = (card for hand in match.hands.values() for card in hand)
        cards = Counter((*match.pile, *match.discards, *match.row, *in_tunnel, *held))
        assert cards == full_deck(match.game.board)
        tickets = [*match.ticket_pile, *(t for p in match.game.players for t in p.tickets)]
        tickets += (ticket for some in match.offered.values() for ticket in some)
        assert len(tickets) == len(set(tickets))
    assert not list(breaches(match.game))
    assert score(match.game).winners


def test_a_seed_gives_one_match():
    def ending(seed):
        return list(played_out(dealt(seed=seed), random.Random(0)))[-1]

    assert ending(3) == ending(3) != ending(4)


def test_a_view_is_the_same_whatever_the_others_hold():
    match = begun().play(moves.DrawBlind())
    first, second = match.game.players
    swapped = replace(first, tickets=match.ticket_pile[: len(first.tickets)])
    other = replace(
        match,
        game=match.game.with_player(swapped),
        hands={**match.hands, 1: (LOCO,) * len(match.hand)},
        picks=(replace(match.picks[0], card=LOCO),),
        pile=match.pile[::-1],
        ticket_pile=match.ticket_pile[::-1],
        seed=99,
    )
    assert other.view(2) == match.view(2)
    assert other.view(1) != match.view(1)
    assert (match.view(2).player.tickets, match.view(2).hand) == (second.tickets, match.hands[2])


@pytest.mark.parametrize(("board", "returned"), [("europe", 0), ("usa", 1), ("nordic", 0)])
def test_refused_opening_tickets_go_where_the_board_says(board, returned):
    match = dealt(board)
    after = match.play(match.legal_moves()[0])
    assert len(after.ticket_pile) - len(match.ticket_pile) == returned


@pytest.mark.parametrize(("board", "goes_on"), [("europe", False), ("nordic", True)])
def test_a_face_up_locomotive_is_the_whole_turn_on_some_boards(board, goes_on):
    match = begun(board, row=(LOCO, RED, RED, RED, RED)).play(moves.TakeCard(0))
    assert (match.player.id == 1) == goes_on


@pytest.mark.parametrize(("board", "replaced"), [("europe", True), ("nordic", False)])
def test_a_third_locomotive_replaces_the_row(board, replaced):
    match = begun(board, row=(RED, LOCO, LOCO, RED, RED), pile=(LOCO, *[BLUE] * 9))
    assert (match.play(moves.TakeCard(0)).row == (BLUE,) * 5) == replaced


def test_a_row_stays_if_only_locomotives_could_replace_it():
    match = begun(row=(RED, LOCO, LOCO, RED, RED), pile=(LOCO,) * 4)
    assert match.play(moves.TakeCard(0)).row == (LOCO, LOCO, LOCO, RED, RED)


def test_a_tunnel_turns_cards_from_the_discards_when_the_pile_runs_out():
    match = begun(hand=(BLUE,) * 4, pile=(RED,), discards=(BLUE, RED))
    inside = match.play(moves.Buy(track("Paris-Zurich"), (BLUE,) * 3))
    assert inside.legal_moves() == [moves.PayExtra((BLUE,)), moves.TurnBack()]
    assert inside.play(moves.TurnBack()).hands[1] == (BLUE,) * 4
    assert inside.play(moves.PayExtra((BLUE,))).game.players[0].routes == (track("Paris-Zurich"),)


def test_a_player_passes_only_with_nothing_else_to_do_and_all_passing_ends_it():
    with pytest.raises(refusals.CannotPass):
        begun().play(moves.Pass())
    stuck = replace(begun(pile=(), ticket_pile=()), hands={1: (), 2: ()})
    with pytest.raises(refusals.NoCardsLeft):
        stuck.play(moves.TakeCard(0))
    assert stuck.play(moves.Pass()).play(moves.Pass()).is_over


def test_nobody_pays_with_cards_that_they_lack():
    with pytest.raises(refusals.CardsNotHeld):
        begun(hand=(RED,)).play(moves.Buy(track("Dieppe-Paris"), (LOCO,)))


@pytest.mark.parametrize("board", board_ids())
def test_a_way_to_pay_is_listed_whenever_the_referee_would_take_one(board):
    def is_taken(price, cards):
        try:
            check_payment(price, cards)
        except refusals.BadPayment:
            return False
        return True

    rng, prices = (
        random.Random(0),
        dict.fromkeys(map(route_price, load_board(board).tracks.values())),
    )
    for price in prices:
        hand = sorted(rng.choices([price.color or RED, RED, BLUE, LOCO], k=7))
        subsets = {cards for n in range(8) for cards in combinations(hand, n)}
        taken = {cards for cards in subsets if is_taken(price, cards)}
        listed = set(payments(price, Counter(hand)))
        assert listed <= taken
        assert bool(listed) == bool(taken)
        assert price.stand_in or listed == taken
