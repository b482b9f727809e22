"""The last questions about a photo, which the tickets raise before the winner is shown."""

from functools import partial

import flet as ft

from companion.board import City, Color
from companion.rules.effects import changes
from companion.rules.game import Player
from companion.table.audit import Missing, NearMiss, Uncertain
from companion.table.pieces import answer, changed, owners_in, set_pieces
from companion.ui import theme
from companion.ui.screens.photo import parts
from companion.ui.screens.photo.screen_state import AUDIT
from companion.ui.shell.context import GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.acting import act
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, button_row, choice
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.pages import title_bar
from companion.ui.widgets.split import Focus, split
from companion.ui.widgets.text import heading, small, strong
from companion.wording.language import _
from companion.wording.players import short_name


def question(ui: GameContext) -> Uncertain | tuple[NearMiss, ...]:
    game, audit = ui.game, AUDIT.of(ui.client)
    if audit is None or game.is_final or not game.can_be_scored:
        return ()
    # The finale draws many frames, and the search takes a phone a moment.
    return ui.memo((audit, game.players, game.options), lambda _key: audit.question(game))


def build(ui: GameContext, asked: Uncertain | tuple[NearMiss, ...]) -> ft.Control:
    if isinstance(asked, tuple):
        return _near_misses(ui, asked)
    game, owners = ui.game, owners_in(ui.game)
    why = _("A bonus or the winner turns on it.")
    if asked.ticket:
        why = _("The ticket {ticket} turns on it.", ticket=asked.ticket.name)
    if asked.doubt.only_where:
        return _which_city(ui, asked, why)
    spot = game.board.spot(asked.spots[0])

    def on_tap(color: Color | None) -> Handler | None:
        player = game.player_in(color) if color else None
        full = player and isinstance(spot, City) and not game.stations_left(player)
        if full and owners.get(spot.id) is not color:
            return None
        return ui.on(_settle, ui, tuple(answer(owners, asked.spots, color).items()))

    read = parts.as_read(owners, asked.spots)
    rows = parts.answers([player.color for player in game.players], read, on_tap)
    return parts.who_has(ui, owners, asked.doubt.spots, asked.spots, [small(why), *rows])


def _which_city(ui: GameContext, asked: Uncertain, why: str) -> ft.Control:
    doubt, game = asked.doubt, ui.game
    cities = [game.board.cities[spot] for spot in doubt.spots]
    answers = (tuple(zip(doubt.spots, owners, strict=True)) for owners in doubt.choices)
    buttons = [
        choice(
            strong(city.name, text_align=ft.TextAlign.CENTER),
            city.name,
            ui.on(_settle, ui, given),
            bool(game.builders(city)),
            (theme.GAP, 14),
            expand=True,
        )
        for city, given in zip(cities, answers, strict=True)
    ]
    builder = next(builder for city in cities for builder in game.builders(city))
    asking = _("Which city is {name}’s station in?", name=short_name(builder))
    photo = parts.close_up(ui, owners_in(game), cities)
    return parts.photo_page(ui, asking, photo, [small(why), button_row(buttons)])


def _near_misses(ui: GameContext, misses: tuple[NearMiss, ...]) -> ft.Control:
    """They share a screen, since the usual answer is that they all fail."""

    def option(player: Player, piece: Missing) -> ft.Control:
        name = short_name(player)
        label = _("{name}’s trains on {route}", name=name, route=piece.spot.name)
        if isinstance(piece.spot, City):
            label = _("{name}’s station in {city}", name=name, city=piece.spot.name)
        instead = _("Not in {city}", city=piece.instead_of.name) if piece.instead_of else ""
        found = ui.on(_settle, ui, tuple(piece.changes(player.color).items()))
        return list_item(badge(player.color, 24), label, found, instead)

    content: list[ft.Control] = []
    for miss in misses:
        content.append(heading(_("{ticket} fails by one piece", ticket=miss.ticket.name)))
        content += (option(miss.player, piece) for piece in miss.pieces)
    spots = list(dict.fromkeys(piece.spot for miss in misses for piece in miss.pieces))
    photo = partial(parts.close_up, ui, owners_in(ui.game), spots)
    top = title_bar(ui, _("Is any of these on the board?"))
    no = button(_("No, none of them"), ui.on(_fail, ui, misses))
    return split(ui, top, Focus.BOTH, photo, lambda: scrolling(content), [ft.Row([no])], 3)


async def _settle(ui: GameContext, given: tuple[tuple[str, Color | None], ...]) -> None:
    async def note() -> None:
        if audit := AUDIT.of(ui.client):
            await AUDIT.save(ui.client, audit.settled(*dict(given)))

    move = set_pieces(ui.game, changed(owners_in(ui.game), dict(given)))
    if not changes(ui.game, move):
        return await note()
    # The players are looking at the board, so whatever they see there counts.
    refusal = ui.client.would_refuse(move)
    return await act(ui, move, note, refusal.waives if refusal else ())


async def _fail(ui: GameContext, misses: tuple[NearMiss, ...]) -> None:
    if audit := AUDIT.of(ui.client):
        await AUDIT.save(ui.client, audit.failed(misses))
