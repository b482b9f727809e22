"""Colours, cards, prices and tracks in words.

Each colour has messages of its own wherever a language may have to inflect it.
"""

from collections.abc import Callable, Sequence

from companion.board import Card, Color, CountryTicket, Ticket, Track
from companion.board.colors import GRAY
from companion.rules.prices import Price
from companion.rules.tunnel import Surcharge
from companion.wording.language import N_, _, ngettext, pgettext, translate
from companion.wording.phrases import join_and, join_or, n_points, sentences

# As a label, and within a sentence.
_COLORS: dict[str, tuple[str, str]] = {
    Card.PINK: (N_("Pink"), N_("pink")),
    Card.WHITE: (N_("White"), N_("white")),
    Card.BLUE: (N_("Blue"), N_("blue")),
    Card.YELLOW: (N_("Yellow"), N_("yellow")),
    Card.ORANGE: (N_("Orange"), N_("orange")),
    Card.BLACK: (N_("Black"), N_("black")),
    Card.RED: (N_("Red"), N_("red")),
    Card.GREEN: (N_("Green"), N_("green")),
    Card.LOCOMOTIVE: (N_("Locomotive"), N_("locomotive")),
    Color.PURPLE: (N_("Purple"), N_("purple")),
    GRAY: (N_("Gray"), N_("gray")),
}
_CARDS: dict[Card, Callable[[int], str]] = {
    Card.PINK: lambda n: ngettext("{n} pink card", "{n} pink cards", n),
    Card.WHITE: lambda n: ngettext("{n} white card", "{n} white cards", n),
    Card.BLUE: lambda n: ngettext("{n} blue card", "{n} blue cards", n),
    Card.YELLOW: lambda n: ngettext("{n} yellow card", "{n} yellow cards", n),
    Card.ORANGE: lambda n: ngettext("{n} orange card", "{n} orange cards", n),
    Card.BLACK: lambda n: ngettext("{n} black card", "{n} black cards", n),
    Card.RED: lambda n: ngettext("{n} red card", "{n} red cards", n),
    Card.GREEN: lambda n: ngettext("{n} green card", "{n} green cards", n),
    Card.LOCOMOTIVE: lambda n: ngettext("{n} locomotive", "{n} locomotives", n),
}


def color_label(color: Color | Card) -> str:
    """Return "Red"."""
    return translate(_COLORS[color][0])


def short_label(card: Card) -> str:
    """Return a card's name for a narrow cell."""
    return {
        Card.PINK: pgettext("seven letters", "Pink"),
        Card.WHITE: pgettext("seven letters", "White"),
        Card.BLUE: pgettext("seven letters", "Blue"),
        Card.YELLOW: pgettext("seven letters", "Yellow"),
        Card.ORANGE: pgettext("seven letters", "Orange"),
        Card.BLACK: pgettext("seven letters", "Black"),
        Card.RED: pgettext("seven letters", "Red"),
        Card.GREEN: pgettext("seven letters", "Green"),
        Card.LOCOMOTIVE: pgettext("seven letters", "Loco"),
    }[card]


def color_name(color: str) -> str:
    """Return "red", for a player's, a card's or a track's colour."""
    return translate(_COLORS[color][1])


def n_locomotives(n: int) -> str:
    return _CARDS[Card.LOCOMOTIVE](n)


def cards_text(cards: Sequence[Card]) -> str:
    """Return "2 blue and 1 locomotive"."""

    def counted(card: Card) -> str:
        if card is Card.LOCOMOTIVE:
            return n_locomotives(cards.count(card))
        return _("{n} {color}", n=cards.count(card), color=color_name(card))

    return join_and(map(counted, dict.fromkeys(cards)))


def price_text(price: Price) -> str:
    """Return "1 locomotive and 2 cards of one colour"."""
    rest = price.cards - price.locomotives
    parts = [n_locomotives(price.locomotives)] if price.locomotives else []
    if price.color and rest:
        parts.append(_CARDS[price.color](rest))
    elif rest:
        parts.append(ngettext("{n} card of any colour", "{n} cards of one colour", rest))
    return join_and(parts)


def track_text(track: Track, *twins: Track) -> str:
    """Return "3 trains, gray tunnel"."""
    n, colors = (
        track.length,
        join_or(dict.fromkeys(color_name(t.color_id) for t in (track, *twins))),
    )
    if track.tunnel:
        return ngettext("{n} train, {color} tunnel", "{n} trains, {color} tunnel", n, color=colors)
    if track.locomotives:
        return ngettext("{n} train, {color} ferry", "{n} trains, {color} ferry", n, color=colors)
    return ngettext("{n} train, {color}", "{n} trains, {color}", n, color=colors)


def ticket_text(ticket: Ticket) -> str:
    """Return "Paris–Wien, 8 points"."""
    if not isinstance(ticket, CountryTicket):
        return f"{ticket.name}, {n_points(ticket.points)}"
    goals = (f"{goal.cities[0].name} {goal.points}" for goal in ticket.goals)
    return _("{start} to a country, {goals}", start=ticket.a.name, goals=join_or(goals))


def ticket_value(ticket: Ticket) -> str:
    """Return "8" or, for a country ticket, "5–11"."""
    return "–".join(dict.fromkeys(str(ticket.goals[place].points) for place in (0, -1)))


def ways_to_pay(price: Price) -> str:
    """Say what differs from the usual ways of paying, if anything."""
    stand_in = ngettext(
        "Any {n} card can stand in for one.", "Any {n} cards can stand in for one.", price.stand_in
    )
    not_wild = _("Locomotives are not wild here.")
    return sentences("" if price.wild else not_wild, stand_in if price.stand_in else "")


def why_it_matches(due: Surcharge, card: Card) -> str:
    """Say why a card that was turned for a tunnel raises the price, or does not."""
    if card is Card.LOCOMOTIVE:
        return _("A locomotive always matches.")
    if due.matches(card):
        return _("It is {color}, the colour paid.", color=color_name(card))
    if due.all_locomotives:
        return _("Only locomotives match an offer of all locomotives.")
    return _("It is not {color}, the colour paid.", color=color_name(due.pay_with[0]))
