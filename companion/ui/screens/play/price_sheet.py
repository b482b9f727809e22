"""What a route or a station costs, with the ways to record it."""

from dataclasses import dataclass, field, replace

import flet as ft

from companion.board import Board, Card, City, Track
from companion.rules import actions
from companion.rules.game import Player
from companion.rules.payment import check_payment
from companion.rules.prices import Price, route_price, station_price
from companion.rules.refusals import Refusal
from companion.rules.tunnel import colors_for
from companion.table.attempt import TunnelAttempt
from companion.table.screen_id import ScreenId
from companion.ui import theme
from companion.ui.screens.play import coach
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import Then, refusal_lines
from companion.ui.widgets.badges import track_sign
from companion.ui.widgets.buttons import button, button_row
from companion.ui.widgets.cards import card_pad, hand, price_row
from companion.ui.widgets.chips import ChipFacts, player_row
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import stack
from companion.ui.widgets.people import player_choices
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import banner, body, heading, note, small, strong
from companion.ui.widgets.turns import take_turn
from companion.wording.language import _, ngettext
from companion.wording.phrases import n_points, n_trains, sentences
from companion.wording.pieces import color_name, price_text, ways_to_pay
from companion.wording.players import short_name

_MOST_CARDS = 12  # unless several can stand in for one


def placing(player: int, spot: Track | City) -> actions.Claim | actions.BuildStation:
    return (actions.Claim if isinstance(spot, Track) else actions.BuildStation)(player, spot.id)


@dataclass(eq=False)
class PriceSheet:
    """It keeps its own player, whoever else moves while it is open."""

    ui: GameContext
    spot: Track | City
    player: int | None
    then: Then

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
        if cards := self._walkthrough(player):
            content += [*cards, heading(_("Who tries it?"))]  # or the players pass for more cards
        return sheet(ui, name, [*content, who], [button(label, record)])

    def _for_anyone(self) -> list[ft.Control]:
        ui, spot = self.ui, self.spot
        if isinstance(spot, Track) and spot.tunnel:
            ask, label = _("Who tries it?"), lambda name: _("{name} tries it", name=name)
            choices = player_choices(ui, ui.game.players, label, lambda p: self._choose(ui, p))
        else:
            ask = _("Who claims it?") if isinstance(spot, Track) else _("Who builds it?")
            choices = player_choices(
                ui, ui.game.players, self._label, lambda p: self._record(p, spot)
            )
        price = self._price(None)
        if isinstance(spot, Track) and not any(
            ui.game.is_open_to(p, spot) for p in ui.game.players
        ):
            refusal = ui.client.would_refuse(placing(ui.game.players[0].id, spot))
            price = refusal_lines(ui, refusal, titled=True) if refusal else price
        return [*price, heading(ask), *choices]

    def _label(self, name: str) -> str:
        if isinstance(self.spot, Track):
            return _("Claim for {name}", name=name)
        return _("Build for {name}", name=name)

    def _price(self, player: Player | None) -> list[ft.Control]:
        ui, spot, board = self.ui, self.spot, self.ui.game.board
        tips = [coach.tip_item(ui, tip) for tip in coach.tips_for(ui, spot)]
        if isinstance(spot, Track):
            price, more = route_price(spot), [*_risks(board, spot), *self._other_track(spot)]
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
        on_check = ui.on(ui.overlays.show_over, _PaymentSheet(ui, price).build)
        return [
            cost,
            *more,
            *tips,
            button_row([button(_("Can I pay with these?"), on_check, primary=False)]),
        ]

    def _other_track(self, track: Track) -> list[ft.Control]:
        twin = self.ui.game.board.twin(track)
        if twin is None or twin.color is track.color or twin in self.ui.game.owners:
            return []
        label = _("Or the other track: {price}", price=price_text(route_price(twin)))
        return [list_item(track_sign(twin.color_id), label, self.ui.on(self._switch, twin))]

    def _walkthrough(self, player: Player) -> list[ft.Control]:
        ui, track = self.ui, self.spot
        if not (isinstance(track, Track) and track.tunnel):
            return []
        left = ui.bookmark.attempt
        if left and left.offer and (left.track, left.player) == (track.id, player.id):
            go_on = button(_("Go on with this attempt"), ui.to(ScreenId.WALKTHROUGH), primary=False)
            return [button_row([go_on])]

        def label(card: Card) -> str:
            if card is Card.LOCOMOTIVE:
                return _("Only locomotives")
            return _("Pay in {color}", color=color_name(card))

        cards = (*colors_for(ui.game.board, track.color), Card.LOCOMOTIVE)
        pad = card_pad(ui, cards, self._walk_through, label, compact=True)
        return [heading(_("To walk through it, tap the colour that is paid")), *pad]

    def _choose(self, _ui: GameContext, player: int) -> None:
        self.player = player

    def _switch(self, track: Track) -> None:
        self.spot = track

    async def _record(
        self, player: int, spot: Track | City, despite: Refusal | None = None
    ) -> None:
        then = coach.afterwards(self.ui, spot, self.then, already_read=True)
        await take_turn(self.ui, placing(player, spot), then, despite.waives if despite else ())

    async def _walk_through(self, color: Card) -> None:
        if isinstance(self.spot, Track) and self.player:
            attempt = TunnelAttempt.at(self.spot, self.player).paying(color)
            attempt = replace(attempt, color_only=color is not Card.LOCOMOTIVE)
            await self.ui.client.update_bookmark(attempt=attempt)
            await self.ui.go(ScreenId.WALKTHROUGH)


def _risks(board: Board, track: Track) -> list[ft.Control]:
    if track.tunnel:
        risk = ngettext(
            "Tunnel: {n} card is turned, and it may cost {n} more.",
            "Tunnel: {n} cards are turned, and it may cost up to {n} more.",
            board.tunnel_cards,
        )
        return [note(risk, ft.Icons.WARNING_AMBER)]
    ferry = _("Ferry: each locomotive symbol takes a locomotive card.") if track.locomotives else ""
    if told := sentences(ferry, ways_to_pay(route_price(track))):
        return [note(told, ft.Icons.SAILING if ferry else ft.Icons.INFO_OUTLINE)]
    return []


@dataclass
class _PaymentSheet:
    """The sheet behind "Can I pay with these?"."""

    ui: GameContext
    price: Price
    cards: list[Card] = field(default_factory=list)

    def add(self, card: Card) -> None:
        if len(self.cards) < max(_MOST_CARDS, self.price.cards * self.price.stand_in):
            self.cards.append(card)

    def build(self) -> ft.Control:
        ui = self.ui
        content = [
            stack(self._answer()),
            hand(ui, self.cards, _("Tap the cards that you would pay with.")),
            *card_pad(ui, ui.game.board.cards, self.add),
        ]
        return sheet(ui, _("Can I pay with these?"), content, [button(_("Back"), ui.dismiss)])

    def _answer(self) -> list[ft.Control]:
        if not self.cards:
            return [body(_("The price is {price}.", price=price_text(self.price)), theme.MUTED)]
        try:
            check_payment(self.price, self.cards)
        except Refusal as refusal:
            return refusal_lines(self.ui, refusal)
        return [banner(_("Yes, these pay for it."), ft.Icons.CHECK_CIRCLE)]
