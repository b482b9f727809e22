"""Confirming a claim or a station in Play along, with its price."""

from dataclasses import dataclass, field
from functools import partial

import flet as ft

from companion.board import Card, City, Track
from companion.learn.guidance import Tip, tips_for
from companion.rules import actions
from companion.rules.payment import Price, check_payment, route_price, station_price
from companion.rules.rule import Refusal
from companion.table.attempt import Attempt
from companion.ui import theme
from companion.ui.acting import act, refusal_lines
from companion.ui.app import App, Handler
from companion.ui.widgets.buttons import button
from companion.ui.widgets.cards import card_pad, hand, price_row
from companion.ui.widgets.chips import Figure, player_row
from companion.ui.widgets.layout import stack
from companion.ui.widgets.rule_card import coach_tip
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import banner, body, note, small, strong
from companion.ui.wording import called
from companion.words import count

_MOST_CARDS = 12


async def open_for(app: App, target: Track | City, then: Handler | None = None) -> None:
    given = app.seat.bookmark.tips_given.split()
    tips = tips_for(app.seat.game, target, given) if app.seat.bookmark.coach else []
    if tips:
        await app.seat.mark(tips_given=" ".join([*given, *(tip.rule for tip in tips)]))
    app.show(partial(_confirm, target, then, tips))


def _confirm(target: Track | City, then: Handler | None, tips: list[Tip], app: App) -> ft.Control:
    game, player = app.seat.game, app.seat.player
    move: actions.Move
    if isinstance(target, Track):
        move, price, verb = actions.Claim(player.id, target.id), route_price(target), "Claim"
        worth = f"{count(target.length, 'train')} · {count(game.board.points(target), 'point')}"
        name, risks = target.name, _risks(app, target)
    else:
        move, verb = actions.BuildStation(player.id, target.id), "Build"
        price, name, risks = station_price(len(player.stations)), f"Station in {target.name}", []
        worth = f"It gives up the {game.board.unbuilt_station_points} points of an unbuilt station"

    who = player_row(app, lambda player: Figure("", "takes this turn"), _choose)
    if refusal := app.seat.objection(move):
        anyway = button(
            "Count it anyway", app.on(act, app, move, then, refusal.waives), primary=False
        )
        leave = button("Leave it", app.on(app.dismiss))
        return sheet(
            app,
            name,
            [*refusal_lines(app, refusal, titled=True), who],
            [anyway, leave] if refusal.waives else [leave],
        )

    check = button(
        "Can I pay with these?",
        app.on(app.show_over, _Checker(price).build),
        primary=False,
    )
    advice = [*risks, *(coach_tip(app, tip) for tip in tips)]
    words = ft.Column([strong(str(price)), small(worth)], spacing=0)
    cost = ft.Row([price_row(price), words], spacing=theme.MARGIN, run_spacing=4, wrap=True)
    content = [cost, *advice, ft.Row([check]), who]
    confirm = button(f"{verb} for {called(player)}", app.on(act, app, move, then))
    if isinstance(target, Track) and target.tunnel:
        walk = button("Walk through it", app.on(_walk_through, app, target), primary=False)
        return sheet(app, name, content, [walk, confirm])
    return sheet(app, name, content, [confirm])


def _risks(app: App, track: Track) -> list[ft.Control]:
    cards = app.seat.game.board.tunnel_cards
    if track.tunnel:
        risk = f"Tunnel: {cards} cards are turned, and it may cost up to {cards} more."
        return [note(risk, ft.Icons.WARNING_AMBER)]
    if track.locomotives:
        return [note("Ferry: each locomotive symbol takes a locomotive card.", ft.Icons.SAILING)]
    return []


async def _choose(app: App, player_id: int) -> None:
    await app.seat.mark(player=player_id)


async def _walk_through(app: App, track: Track) -> None:
    await app.seat.mark(attempt=Attempt.at(track, app.seat.player.id))
    await app.go_in_game("walkthrough")


@dataclass
class _Checker:
    """The sheet behind "Can I pay with these?"."""

    price: Price
    cards: list[Card] = field(default_factory=list)

    def add(self, card: Card) -> None:
        if len(self.cards) < _MOST_CARDS:
            self.cards.append(card)

    def build(self, app: App) -> ft.Control:
        content = [
            stack(self._answer(app)),
            hand(app, self.cards, "Tap the cards that you would pay with."),
            *card_pad(app, self.add),
        ]
        return sheet(app, "Can I pay with these?", content, [button("Back", app.on(app.dismiss))])

    def _answer(self, app: App) -> list[ft.Control]:
        if not self.cards:
            return [body(f"The price is {self.price}.", theme.MUTED)]
        try:
            check_payment(self.price, self.cards)
        except Refusal as refusal:
            return refusal_lines(app, refusal)
        return [banner("Yes, these pay for it.", ft.Icons.CHECK_CIRCLE)]
