"""A refusal in words: the reason, and the way out."""

from typing import NamedTuple

from companion.board import Card
from companion.board.unlisted import MAX_TICKET
from companion.rules import refusals
from companion.rules.details import MAX_NOTE, MAX_PLACE, YEARS
from companion.rules.game import MAX_NAME, MAX_TRAINS
from companion.rules.options import MAX_HEAD_START
from companion.rules.refusals import Refusal
from companion.wording.breaches import another_way_round, explain_breach
from companion.wording.events import narrate
from companion.wording.language import _, ngettext
from companion.wording.phrases import join_and, join_or, number, sentences
from companion.wording.pieces import color_name, price_text, ways_to_pay
from companion.wording.players import name_of

_Words = tuple[str, str] | None


class Explanation(NamedTuple):
    reason: str
    way_out: str

    @property
    def text(self) -> str:
        return sentences(*self)


def explain(refusal: Refusal) -> Explanation:
    for topic in (_board, _log, _devices, _set_up, _payment, _drawing):
        if words := topic(refusal):
            return Explanation(*words)
    raise TypeError(f"{type(refusal).__name__} has no wording")


def _board(refusal: Refusal) -> _Words:
    match refusal:
        case refusals.WouldBreach(breaches=breaches):
            explained = [explain_breach(refusal, breach) for breach in breaches]
            return sentences(*(reason for reason, _way_out in explained)), explained[0][1]
        case refusals.RouteTaken(track, owner):
            return _(
                "{route} is taken: {name} has that track.", route=track.name, name=name_of(owner)
            ), another_way_round()
        case refusals.PastTrainLimit(track, player):
            return _(
                "{route} would take {name} past {most} trains.",
                route=track.name,
                name=name_of(player),
                most=MAX_TRAINS,
            ), _("No game is counted beyond that. Remove a route first.")
        case refusals.OwnStationThere(city, player):
            return _(
                "{name} already has a station in {city}.", name=name_of(player), city=city.name
            ), _("Pick another city.")
        case refusals.NoStationLeft(city, player, stations):
            return _(
                "{name} has no station left for {city}: each player has {stations}.",
                name=name_of(player),
                city=city.name,
                stations=stations,
            ), _("Claim a route instead, or remove one marked by mistake.")
        case refusals.FigureOutOfRange(allowed):
            reason = _(
                "That figure can be from {least} to {most}.",
                least=number(allowed[0]),
                most=number(allowed[-1]),
            )
            return reason, _("Type it again.")
        case refusals.TicketTaken(ticket, holder):
            return _(
                "There is one {ticket} ticket, and {name} holds it.",
                ticket=ticket.name,
                name=name_of(holder),
            ), _("If that is wrong, unpick it there first.")
    return None


def _log(refusal: Refusal) -> _Words:
    match refusal:
        case refusals.PieceGone():
            return _("That player or piece is no longer there."), _(
                "Look again at what is recorded."
            )
        case refusals.SeatJustTaken():
            return _("That seat has just been taken."), _("Try again.")
        case refusals.NoSuchEntry():
            return _("There is no such entry."), _("Try again.")
        case refusals.Stale():
            return _("The game has changed since then."), _("Try again.")
        case refusals.WrongKindOfMove():
            way_out = _("Remove the entry, then record the right move.")
            return _("That entry cannot become a move of this kind."), way_out
        case refusals.UnknownMove():
            return _("That is not a move that the app knows."), _("Try again.")
        case refusals.Deleted():
            return _("This game has been deleted."), _("Bring it back from History’s bin first.")
        case refusals.NothingToFinish():
            return _("This game has no result yet."), _("Enter it first.")
        case refusals.LogFull(most):
            return ngettext(
                "A game holds {n} entry at most.", "A game holds {n} entries at most.", most
            ), _("It can still be ended and scored.")
        case refusals.BreaksEntry(number, event, cause):
            reason = _(
                "That would break a later entry, number {number}: “{entry}”.",
                number=number,
                entry=narrate(event),
            )
            way_out = _("Correct or remove that entry first.")
            return sentences(reason, explain(cause).reason), way_out
        case refusals.BreaksSecretEntry():
            return _("That player has picked tickets since."), _("They can unpick them first.")
    return None


def _devices(refusal: Refusal) -> _Words:
    match refusal:
        case refusals.NoSeat():
            return _("This device has no seat at the table."), _("Record it on a player’s phone.")
        case refusals.OthersEntry():
            return _("That was entered on another device."), _("Correct it in the log instead.")
        case refusals.OthersTickets():
            return _("Those tickets belong to another device."), _("Pick them on that one.")
        case refusals.OthersFinalTurn():
            return _("That is another player’s final turn."), _("Record it on their own device.")
        case refusals.HostCannotSit():
            reason = _("The starting device cannot take over a seat.")
            return reason, _("Move it to another phone.")
        case refusals.HostOnly():
            reason = _("Only the device that started the game can change that.")
            return reason, _("Ask whoever has it.")
        case refusals.TooManyDisplays(most):
            return ngettext(
                "A game has {n} shared display at most.",
                "A game has {n} shared displays at most.",
                most,
            ), _("Use one of those.")
    return None


def _set_up(refusal: Refusal) -> _Words:
    match refusal:
        case refusals.ColorTaken(player):
            name, color = name_of(player), color_name(player.color)
            reason = _("{name} already plays {color}.", name=name, color=color)
            return reason, _("Pick another colour.")
        case refusals.NoDepots():
            return _("This board is not played with depots."), _("Leave them out.")
        case refusals.TooManyUnlisted(most):
            return ngettext(
                "A player can add {n} ticket at most.",
                "A player can add {n} tickets at most.",
                most,
            ), _("Unpick one first.")
        case refusals.TooManyPlayers(most):
            return ngettext(
                "A game has {n} player at most.", "A game has {n} players at most.", most
            ), _("Remove one first.")
        case refusals.NameEmpty():
            return _("The name is empty."), _("Type one.")
        case refusals.NameInUse():
            return _("Someone else has that name."), _("If they are the same person, merge them.")
        case refusals.PlayedTogether():
            reason = _("These two have played in one game, so they are not the same person.")
            return reason, _("If that game has a wrong name, change it there.")
        case refusals.NameTooLong():
            return _("A name can have {most} characters at most.", most=MAX_NAME), _("Shorten it.")
        case refusals.NameUnprintable():
            return _("That name has a character that cannot be shown."), _("Type it again.")
        case refusals.BadDetails():
            reason = _(
                "A place takes {place} characters and a note {note}, all printable. "
                "A date is from {year} on.",
                place=MAX_PLACE,
                note=MAX_NOTE,
                year=YEARS[0],
            )
            return reason, _("Type it again.")
        case refusals.UnknownVariant():
            return _("There is no such variant."), _("Pick one from the list.")
        case refusals.TrainsOutOfRange():
            reason = _("A player has from 1 to {most} trains.", most=MAX_TRAINS)
            return reason, _("Pick a number between.")
        case refusals.HeadStartOutOfRange():
            reason = _("A head start is from 0 to {most} points.", most=MAX_HEAD_START)
            return reason, _("Pick a number between.")
        case refusals.BadTicketValue():
            reason = _("Only one of this board’s tickets between two cities can be corrected.")
            return reason, _("It can be worth up to {most}.", most=MAX_TICKET)
        case refusals.TicketsAlreadyPicked():
            return _("Tickets of the present variant have been picked."), _("Unpick them first.")
    return None


def _payment(refusal: Refusal) -> _Words:
    match refusal:
        case refusals.WrongColor(price) if price.color:
            return _(
                "This route takes {color} cards, not {others}.",
                color=color_name(price.color),
                others=join_or(color_name(c) for c in refusal.colors if c is not price.color),
            ), ways_to_pay(price) or _("Locomotives can stand in for any of them.")
        case refusals.LocomotivesNotWild(price):
            reason = _("On this board, locomotives cannot pay for a route like this.")
            return reason, _("The price is {price}.", price=price_text(price))
        case refusals.BadStandIns(price):
            reason = _("Those cards do not make up {price}.", price=price_text(price))
            return reason, ways_to_pay(price)
        case refusals.MixedColors(price):
            return _(
                "The cards must be of one colour, and these are {colors}.",
                colors=join_and(map(color_name, refusal.colors)),
            ), ways_to_pay(price) or _("Only locomotives can be mixed in.")
        case refusals.TooFewLocomotives(price, cards):
            reason = _too_few_locomotives(price.locomotives, cards.count(Card.LOCOMOTIVE))
            usual = _("No other cards can replace a ferry’s locomotive.")
            return reason, ways_to_pay(price) or usual
        case refusals.WrongExtraCards(0):
            return _("This tunnel costs nothing more."), _("Take those cards back.")
        case refusals.WrongExtraCards(extra, pay_with):
            reason = ngettext("You owe {n} more card.", "You owe {n} more cards.", extra)
            return reason, _("Pay with {colors}.", colors=join_or(map(color_name, pay_with)))
        case refusals.WrongNumberOfCards(price, cards):
            over = len(cards) - price.cards
            reason = (
                ngettext("That is {n} card too many.", "That is {n} cards too many.", over)
                if over > 0
                else ngettext("That is {n} card too few.", "That is {n} cards too few.", -over)
            )
            return reason, _("The price is {price}.", price=price_text(price))
    return None


def _too_few_locomotives(needed: int, offered: int) -> str:
    if offered:
        return ngettext(
            "This ferry needs {n} locomotive, and you offer {offered}.",
            "This ferry needs {n} locomotives, and you offer {offered}.",
            needed,
            offered=offered,
        )
    return ngettext(
        "This ferry needs {n} locomotive, and you offer none.",
        "This ferry needs {n} locomotives, and you offer none.",
        needed,
    )


def _drawing(refusal: Refusal) -> _Words:
    match refusal:
        case refusals.LocomotiveEndedTurn():
            return _("A face-up locomotive ends the turn."), ""
        case refusals.LocomotiveNotFirst():
            return _("A face-up locomotive can only be the first pick."), ""
        case refusals.StillDrawing():
            return _("A turn is one thing, and you are drawing cards."), _("Take a second card.")
        case refusals.NoCardsLeft():
            return _("No train cards are left to draw."), _("Do something else this turn.")
        case refusals.CardsNotHeld():
            return _("You do not hold those cards."), ""
        case refusals.CannotPass():
            return _("You may pass only if you can do nothing else."), ""
        case refusals.NoTicketsLeft():
            return _("The ticket pile is empty."), _("Do something else this turn.")
        case refusals.OutsideTheCorner():
            reason = _("This short game stays in one corner of the board.")
            return reason, _("Route and Station list what is in play.")
        case refusals.TooManyCardsDrawn(most):
            return ngettext(
                "A turn draws {n} card, no more.", "A turn draws {n} cards, no more.", most
            ), ""
        case refusals.TooFewTicketsKept(least):
            return ngettext(
                "You must keep at least {n} ticket.", "You must keep at least {n} tickets.", least
            ), ""
    return None
