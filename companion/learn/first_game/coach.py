"""What the coach says: one idea, in two short sentences at most."""

from dataclasses import dataclass, replace
from typing import assert_never

from companion.board import Card, City, Ticket, Track
from companion.learn.first_game.aims import Spot, aims, lacking, payment, wish_list
from companion.learn.first_game.state import Choice, Do, FirstGame, Phase
from companion.rules import moves
from companion.rules.options import Strength
from companion.rules.prices import Price
from companion.rules.rule import Rule
from companion.rules.tunnel import OpenTunnel
from companion.rules.turns import is_last_round
from companion.strategy.advice import DrawTickets
from companion.strategy.rival import choose
from companion.wording.advice import describe_suggestion
from companion.wording.language import _, ngettext
from companion.wording.phrases import join_and
from companion.wording.pieces import cards_text, color_name, price_text
from companion.wording.players import name_of


@dataclass(frozen=True)
class Advice:
    text: str
    choice: Choice  # what it comes to, though the learner may do anything
    spot: Spot | None = None  # what to point out on the map


def advice(state: FirstGame) -> Advice:
    """Return the advice for any phase but the scoring."""
    if state.phase is Phase.WELCOME:
        text = _(
            "You are {you}, playing a short game against {rival}. "
            "Build railways between cities to score the most points.",
            you=name_of(state.learner),
            rival=name_of(state.rival),
        )
        return Advice(text, Choice(Do.GO_ON))
    if not state.script.is_arranged:
        return _as_the_app_would(state)
    if state.offered:
        return _on_tickets(state)
    if state.match.tunnel:
        return _in_a_tunnel(state, state.match.tunnel)
    wishes = wish_list(state)
    if state.phase is Phase.DRAWING:
        second = _second_card(state, [card for _spot, cards in wishes for card in cards])
        return replace(second, spot=wishes[0][0] if wishes else None)
    if is_last_round(state.game):
        return _last_turn(state, [spot for spot, _cards in wishes])
    if not wishes:
        text = _("Your tickets need no more routes. Draw cards, or claim any route for its points.")
        return Advice(text, Choice(Do.DRAW_BLIND))
    spot, cards = wishes[0]
    return _collect(state, spot, cards) if cards else _go_for(state, spot)


def _as_the_app_would(state: FirstGame) -> Advice:
    match move := choose(state.match.view(state.learner.id), Strength.BEST):
        case moves.KeepTickets(tickets):
            text = _("Advice: keep {tickets}.", tickets=join_and(ticket.name for ticket in tickets))
            return Advice(text, Choice(Do.KEEP, " ".join(ticket.id for ticket in tickets)))
        case moves.Buy(City() as city, cards):
            text = _("Your way is blocked. Tap {city} to build a station.", city=city.name)
            return Advice(text, Choice(Do.BUILD, city.id, cards), city)
        case moves.Buy(track, cards):
            text = _("You have the cards for {route}. Tap it.", route=track.name)
            return Advice(text, Choice(Do.CLAIM, track.id, cards), track)
        case moves.TakeCard(place):
            text = _("Take {cards} from the row.", cards=cards_text([state.match.row[place]]))
            return Advice(text, Choice(Do.TAKE, str(place)), next(iter(aims(state)), None))
        case moves.DrawBlind():
            text = _("The row has nothing that you need, so try the pile.")
            return Advice(text, Choice(Do.DRAW_BLIND), next(iter(aims(state)), None))
        case moves.DrawTickets():
            return Advice(describe_suggestion(DrawTickets()), Choice(Do.DRAW_TICKETS))
        case moves.PayExtra(()):
            text = _("No turned card matches yours. The tunnel costs nothing more.")
            return Advice(text, Choice(Do.PAY_EXTRA))
        case moves.PayExtra(cards):
            text = _("The turned cards raise the price. Pay {cards} more.", cards=cards_text(cards))
            return Advice(text, Choice(Do.PAY_EXTRA, cards=cards))
        case moves.TurnBack():
            text = _("You cannot pay the extra cards. Turn back: you keep your cards.")
            return Advice(text, Choice(Do.TURN_BACK))
        case moves.Pass():
            return Advice(_("There is nothing that you can do, so you pass."), Choice(Do.PASS))
    assert_never(move)


def _buying(state: FirstGame, spot: Spot) -> Choice:
    cards = tuple(payment(state, state.match.price_of(spot), state.hand))
    return Choice(Do.CLAIM if isinstance(spot, Track) else Do.BUILD, spot.id, cards)


def _on_tickets(state: FirstGame) -> Advice:
    variant = state.game.variant
    if state.learner.tickets:
        least = variant.drawn_tickets_kept
        text = ngettext(
            "Keep at least {n} of these. A kept ticket is yours for good.",
            "Keep at least {n} of these. Kept tickets are yours for good.",
            least,
        )
    else:
        least = variant.min_tickets
        text = ngettext(
            "A ticket pays its points if you join its cities, and costs them if you fail. "
            "Pick at least {n}.",
            "A ticket pays its points if you join its cities, and costs them if you fail. "
            "Pick at least {n}.",
            least,
        )
    return Advice(text, Choice(Do.KEEP, " ".join(t.id for t in state.offered[:least])))


def on_picked(state: FirstGame, picked: tuple[Ticket, ...]) -> str:
    """Say what keeping these tickets would take."""
    plan = state.plan_for((*state.learner.tickets, *picked))
    if far := [ticket.name for ticket in plan.given_up if ticket in picked]:
        return _(
            "{tickets} cannot be joined in this short game. You may keep it, and lose its points.",
            tickets=far[0],
        )
    return ngettext(
        "The way on the map takes {n} train. You have {left}.",
        "The way on the map takes {n} trains. You have {left}.",
        plan.trains,
        left=state.game.trains_left(state.learner),
    )


def _go_for(state: FirstGame, spot: Spot) -> Advice:
    if isinstance(spot, City):
        assert state.blocked
        text = _(
            "{rival} has blocked your way by taking {route}. "
            "Tap {city} to build a station, which borrows that route.",
            rival=name_of(state.rival),
            route=state.blocked.name,
            city=spot.name,
        )
    elif Rule.ROUTE_PRICE not in state.tried:
        text = _("On a turn you do one thing. Tap {route} to claim that route.", route=spot.name)
    elif spot.tunnel and Rule.TUNNEL not in state.tried:
        text = _("You have a card to spare. Tap the tunnel {route} to risk it.", route=spot.name)
    elif spot.locomotives:
        text = _("Now you can pay for the ferry. Tap {route}.", route=spot.name)
    else:
        text = _("You have the cards for {route}. Tap it.", route=spot.name)
    return Advice(text, _buying(state, spot), spot)


def _collect(state: FirstGame, spot: Spot, cards: list[Card]) -> Advice:
    card, name = cards[0], color_name(cards[0])
    choice = _drawing(state, card)
    if isinstance(spot, City):
        text = _("A station costs a card, and you have none. Draw from the row or the pile.")
    elif card is Card.LOCOMOTIVE and spot.locomotives:
        text = _(
            "{route} is a ferry, so it needs a locomotive card. "
            "Take the one in the row, which is your whole turn.",
            route=spot.name,
        )
    elif Rule.DRAW_CARDS not in state.tried and choice.do is Do.TAKE:
        text = _(
            "{route} needs more {color} cards, so spend this turn drawing. "
            "Tap the {color} card in the row.",
            route=spot.name,
            color=name,
        )
    elif spot.tunnel and Rule.TUNNEL not in state.tried:
        text = _(
            "{route} is a tunnel, which may cost extra. Draw {cards}, to have one to spare.",
            route=spot.name,
            cards=cards_text(cards),
        )
    elif choice.do is Do.TAKE:
        text = _("For {route}, collect {cards}.", route=spot.name, cards=cards_text(cards))
    else:
        text = _(
            "For {route}, collect {cards}. The row has none, so try the pile.",
            route=spot.name,
            cards=cards_text(cards),
        )
    return Advice(text, choice, spot)


def _drawing(state: FirstGame, card: Card) -> Choice:
    if card in state.match.row:
        return Choice(Do.TAKE, str(state.match.row.index(card)))
    return Choice(Do.DRAW_BLIND)


def _second_card(state: FirstGame, wanted: list[Card]) -> Advice:
    card = next((card for card in wanted if card is not Card.LOCOMOTIVE), None)
    if Rule.DRAW_CARDS not in state.tried:
        text = _("Drawing gives you a second card. Try your luck with the pile.")
    elif card in state.match.row and card:
        text = _("Take a second card. The {color} one would help.", color=color_name(card))
        return Advice(text, _drawing(state, card))
    else:
        text = _("Take a second card, from the row or the pile.")
    return Advice(text, Choice(Do.DRAW_BLIND))


def _last_turn(state: FirstGame, spots: list[Spot]) -> Advice:
    low = state.game.player(state.game.turns.trigger or 0)
    left = state.game.trains_left(low)
    within_reach = [s for s in spots if not lacking(_buying(state, s).cards, state.hand)]
    if low is state.learner:
        text = _("You are nearly out of trains, so the game is ending. This is your last turn.")
    else:
        text = ngettext(
            "{name} has {n} train left, which starts the last round. This is your last turn.",
            "{name} has {n} trains left, which starts the last round. This is your last turn.",
            left,
            name=name_of(low),
        )
    if within_reach:
        return Advice(text, _buying(state, within_reach[0]), within_reach[0])
    return Advice(text, Choice(Do.DRAW_BLIND))


def _in_a_tunnel(state: FirstGame, attempt: OpenTunnel) -> Advice:
    cards, due = tuple(payment(state, attempt.price, state.hand)), attempt.due
    matches = join_and(color_name(card) for card in due.turned if due.matches(card))
    if not due.extra:
        text = _("No turned card matches yours. The tunnel costs nothing more.")
    elif lacking(cards, state.hand):
        text = _(
            "The {color} card matches yours, and you have no more to pay with. "
            "Turn back: you keep your cards.",
            color=matches,
        )
        return Advice(text, Choice(Do.TURN_BACK), attempt.track)
    else:
        text = _(
            "The {color} card matches yours, so you owe one more. Pay it, or turn back.",
            color=matches,
        )
    return Advice(text, Choice(Do.PAY_EXTRA, cards=cards), attempt.track)


def can_pay(state: FirstGame, track: Track) -> bool:
    return not lacking(_buying(state, track).cards, state.hand)


def on_paying(state: FirstGame, spot: Spot) -> str:
    price: Price = state.match.price_of(spot)
    holes = {"what": spot.name, "price": price_text(price)}
    if isinstance(spot, City):
        return _("A station in {what} costs {price}. Tap your cards to pay.", **holes)
    if not can_pay(state, spot):
        return _("{what} costs {price}. You cannot pay that yet.", **holes)
    if spot.tunnel:
        return _("Lay down {price} for {what}. Then cards are turned from the pile.", **holes)
    if Rule.ROUTE_PRICE not in state.tried:
        return _("A route costs one card for each space. Tap {price} in your hand.", **holes)
    return _("{what} costs {price}. Tap them in your hand.", **holes)
