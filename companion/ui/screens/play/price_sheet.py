"""What a route or a station costs, with the ways to record it."""

from dataclasses import dataclass

import flet as ft

from companion.board import Board, City, Track
from companion.rules import actions
from companion.rules.game import Player
from companion.rules.prices import route_price, station_price
from companion.rules.refusals import Refusal
from companion.table.attempt import TunnelAttempt
from companion.ui import theme
from companion.ui.screens.play import coach
from companion.ui.screens.play.payment_sheet import PaymentSheet
from companion.ui.screens.tunnel.verdict import counts, extra_cost, how_many, what_to_do
from companion.ui.shell.context import GameContext
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.acting import Then, refusal_lines
from companion.ui.widgets.badges import track_sign
from companion.ui.widgets.buttons import button, quiet_button
from companion.ui.widgets.cards import price_row
from companion.ui.widgets.chips import ChipFacts, player_row
from companion.ui.widgets.items import list_item
from companion.ui.widgets.people import player_choices
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, heading, note, small, strong
from companion.ui.widgets.turns import ATTEMPT, take_turn
from companion.wording.language import _, ngettext
from companion.wording.phrases import n_points, n_trains, sentences
from companion.wording.pieces import price_text, ways_to_pay
from companion.wording.players import short_name


def placing(player: int, spot: Track | City) -> actions.Claim | actions.BuildStation:
    return (actions.Claim if isinstance(spot, Track) else actions.BuildStation)(player, spot.id)


@dataclass(eq=False)
class PriceSheet:
    """It keeps its own player, whoever else moves while it is open."""

    ui: GameContext
    spot: Track | City
    player: int | None
    then: Then
    matches: int | None = None  # among the cards turned for a tunnel

    def build(self) -> ft.Control:
        ui, spot = self.ui, self.spot
        name = spot.name if isinstance(spot, Track) else _("Station in {city}", city=spot.name)
        if not (player := next((p for p in ui.game.players if p.id == self.player), None)):
            return sheet(ui, name, self._for_anyone())
        facts = ChipFacts("", _("takes this turn"))
        who = player_row(ui, lambda _player: facts, self._choose, chosen=[player.id])
        label, record = self._label(short_name(player)), ui.on(self._record, player.id, spot)
        if refusal := ui.client.would_refuse(placing(player.id, spot)):
            content = [*refusal_lines(ui, refusal, titled=True), who]
            if (
                not refusal.waives
            ):  # another phone was quicker, and a tap on its way must not hide that
                return sheet(ui, name, content, [button(label, None)])
            anyway = ui.on(self._record, player.id, spot, refusal)
            return sheet(
                ui,
                name,
                content,
                [
                    button(_("Count it anyway"), anyway, primary=False),
                    button(_("Leave it"), ui.dismiss),
                ],
            )
        content = self._price(player)
        if not (isinstance(spot, Track) and spot.tunnel):
            return sheet(ui, name, [*content, self._check(player), who], [button(label, record)])
        buttons = [button(label, record)]
        if self.matches is not None:
            decline, pay = (
                ui.on(self._end_tunnel, player.id, spot, paid) for paid in (False, True)
            )
            buttons = [
                button(_("Take the cards back"), decline, primary=False),
                button(_("Pay and claim"), pay),
            ]
        return sheet(ui, name, [who, *content, *self._tunnel(player, spot)], buttons)

    def _for_anyone(self) -> list[ft.Control]:
        ui, spot = self.ui, self.spot
        if isinstance(spot, Track) and spot.tunnel:
            ask, label = _("Who tries it?"), lambda name: _("{name} tries it", name=name)
            choices = player_choices(ui, ui.game.players, label, lambda p: self._choose(ui, p))
        else:
            ask = _("Who claims it?") if isinstance(spot, Track) else _("Who builds it?")
            choices = player_choices(
                ui, ui.game.players, self._label, lambda p: self._record(p, spot), self._own_price
            )
        price = self._price(None)
        if isinstance(spot, Track):
            price += [
                note(_risk(ui.game.board), ft.Icons.WARNING_AMBER)
                if spot.tunnel
                else self._check(None)
            ]
        if isinstance(spot, Track) and not any(
            ui.game.is_open_to(p, spot) for p in ui.game.players
        ):
            refusal = ui.client.would_refuse(placing(ui.game.players[0].id, spot))
            price = refusal_lines(ui, refusal, titled=True) if refusal else price
        return [*price, heading(ask), *choices]

    def _own_price(self, player: Player) -> str:
        can_build = isinstance(self.spot, City) and self.ui.game.stations_left(player) > 0
        return price_text(station_price(len(player.stations))) if can_build else ""

    def _label(self, name: str) -> str:
        if isinstance(self.spot, Track):
            return _("Claim for {name}", name=name)
        return _("Build for {name}", name=name)

    def _price(self, player: Player | None) -> list[ft.Control]:
        ui, spot, board = self.ui, self.spot, self.ui.game.board
        tips = [coach.tip_item(ui, tip) for tip in coach.tips_for(ui, spot)]
        if isinstance(spot, Track):
            price, more = route_price(spot), [*_ways(spot), *self._other_track(spot)]
            worth = f"{n_trains(spot.length)} · {n_points(board.points(spot))}"
        elif player:
            price, more = station_price(len(player.stations)), []
            worth = ngettext(
                "It gives up the {n} point of an unbuilt station",
                "It gives up the {n} points of an unbuilt station",
                board.unbuilt_station_points,
            )
        else:
            return [
                body(
                    _("A player’s first station costs one card, and each one after it a card more.")
                ),
                *tips,
            ]
        words = ft.Column([strong(price_text(price)), small(worth)], spacing=0)
        cost = ft.Row([price_row(price), words], spacing=theme.MARGIN, run_spacing=4, wrap=True)
        return [cost, *more, *tips]

    def _check(self, player: Player | None) -> ft.Control:
        spot, ui = self.spot, self.ui
        price = (
            route_price(spot)
            if isinstance(spot, Track)
            else station_price(len(player.stations) if player else 0)
        )
        on_check = ui.on(ui.overlays.show_over, PaymentSheet(ui, price).build)
        return ft.Row(
            [quiet_button(ft.Icons.HELP_OUTLINE, _("Can I pay with these?"), on_check)], tight=True
        )

    def _other_track(self, track: Track) -> list[ft.Control]:
        twin = self.ui.game.board.twin(track)
        if twin is None or twin.color is track.color or twin in self.ui.game.owners:
            return []
        label = _("Or the other track: {price}", price=price_text(route_price(twin)))
        return [list_item(track_sign(twin.color_id), label, self.ui.on(self._switch, twin))]

    def _tunnel(self, player: Player, track: Track) -> list[ft.Control]:
        ui, board, left = self.ui, self.ui.game.board, ATTEMPT.of(self.ui.client)
        by_card, label = ui.on(self._walk_through, player.id, track), _("Card by card")
        if left and left.revealed and (left.track, left.player) == (track.id, player.id):
            by_card, label = ui.to(ScreenId.WALKTHROUGH), _("Go on with this attempt")
        links = [quiet_button(ft.Icons.STYLE_OUTLINED, label, by_card), self._check(player)]
        last = (
            ft.Row(links, spacing=0, wrap=True)
            if self.matches is None
            else extra_cost(self.matches)
        )
        return [
            strong(how_many(board, track.color)),
            small(_("If only locomotives were laid down, only locomotives count.")),
            *counts(ui, board, self.matches, lambda n: ui.on(setattr, self, "matches", n)),
            # As high with the verdict as before it, so that the numbers stay under the finger.
            ft.Row([ft.Container(height=theme.TARGET), ft.Container(last, expand=True)], spacing=0),
        ]

    async def _end_tunnel(self, player: int, track: Track, paid: bool) -> None:
        ui = self.ui

        async def tell() -> None:
            to_do = what_to_do(ui.game.board, track, self.matches or 0, paid)
            ui.overlays.instructions = sentences(*to_do)
            if paid and self.then:
                await self.then()

        move = (actions.Claim if paid else actions.DeclineTunnel)(player, track.id)
        await take_turn(ui, move, coach.afterwards(ui, track, tell, already_read=True))

    def _choose(self, _ui: GameContext, player: int) -> None:
        self.player = player

    def _switch(self, track: Track) -> None:
        self.spot = track

    async def _record(
        self, player: int, spot: Track | City, despite: Refusal | None = None
    ) -> None:
        then = coach.afterwards(self.ui, spot, self.then, already_read=True)
        await take_turn(self.ui, placing(player, spot), then, despite.waives if despite else ())

    async def _walk_through(self, player: int, track: Track) -> None:
        attempt = TunnelAttempt.at(track, player)
        await ATTEMPT.save(self.ui.client, attempt.paying(track.color) if track.color else attempt)
        await self.ui.go(ScreenId.WALKTHROUGH)


def _risk(board: Board) -> str:
    return ngettext(
        "Tunnel: {n} card is turned, and it may cost {n} more.",
        "Tunnel: {n} cards are turned, and it may cost up to {n} more.",
        board.tunnel_cards,
    )


def _ways(track: Track) -> list[ft.Control]:
    ferry = _("Ferry: each locomotive symbol takes a locomotive card.") if track.locomotives else ""
    if told := sentences(ferry, ways_to_pay(route_price(track))):
        return [note(told, ft.Icons.SAILING if ferry else ft.Icons.INFO_OUTLINE)]
    return []
