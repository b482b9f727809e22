"""How a game differs from the one in the box."""

from collections.abc import Iterator, Sequence

from companion.board import BASE_VARIANT, Bonus, Measure, TieBreak, load_board
from companion.rules.game import Game
from companion.rules.options import Options, is_for_a_family, variant_of
from companion.wording.language import N_, _, ngettext, translate
from companion.wording.phrases import join_then, sentences
from companion.wording.pieces import color_label, color_name


def describe_options(options: Options) -> Iterator[str]:
    """Yield a sentence for the variant, each house rule and each corrected ticket."""
    board, variant = load_board(options.board), variant_of(options)
    if options.variant != BASE_VARIANT:
        yield _("Variant: {name}.", name=translate(variant.name))
    for color, _strength in options.rivals:
        yield _("The app plays {name}.", name=color_label(color))
    if not options.advice:
        yield _("House rule: no advice.")
    if options.depots:
        yield _("With Warehouses & Depots.")
    if not options.stations_break_ties and TieBreak.STATIONS in board.tie_breaks:
        yield _("Stations do not break ties.")
    if is_for_a_family(options):
        yield _("Family game.")
    if options.trains and options.trains != board.trains:
        yield ngettext(
            "House rule: {n} train each.", "House rule: {n} trains each.", options.trains
        )
    if options.open_doubles:
        yield _("House rule: both tracks of a double route are always open.")
    if not options.european_express and (bonus := variant.bonus_for(Measure.LONGEST_PATH)):
        yield _("House rule: no {bonus}.", bonus=translate(bonus.name))
    for color, points in options.head_starts:
        yield ngettext(
            "House rule: the {color} player starts with {n} point.",
            "House rule: the {color} player starts with {n} points.",
            points,
            color=color_name(color),
        )
    box = board.boxes.get(options.box)
    reprints = box.ticket_points.items() if box else ()
    if box and reprints:
        yield _("Tickets: {name}.", name=translate(box.name))
    for ticket, points in options.ticket_points:
        if ticket in variant.tickets and (ticket, points) not in reprints:
            name = variant.tickets[ticket].name
            yield _("In this copy {ticket} is worth {points}.", ticket=name, points=points)


_BONUSES = {
    Measure.LONGEST_PATH: N_("The longest path adds {points}."),
    Measure.COMPLETED_TICKETS: N_("The most completed tickets adds {points}."),
    Measure.UNUSED_DEPOTS: N_("The most unused depots adds {points}."),
}
_TIE_BREAKS = {
    TieBreak.TICKETS: N_("the most completed tickets"),
    TieBreak.STATIONS: N_("the fewest stations built"),
    TieBreak.EXPRESS: N_("the bonus for the longest path"),
    TieBreak.LONGEST_PATH: N_("the longer path"),
}


def bonus_points(bonuses: Sequence[Bonus]) -> str:
    told = [_(_BONUSES[bonus.won_by], points=bonus.points) for bonus in bonuses]
    return sentences(*told, _("There is no other bonus.")) if told else _("There is no bonus.")


def tie_break_order(game: Game) -> str:
    return join_then(
        translate(_TIE_BREAKS[step]) for step in game.tie_breaks if step in _TIE_BREAKS
    )
