"""The tunnel helper: the colour paid, the turned cards and the verdict, in a game or with none."""

import json
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial

import flet as ft

from companion.board import Board, Card, Track
from companion.rules import actions
from companion.rules.tunnel import colors_for
from companion.table.attempt import TunnelAttempt
from companion.ui import theme
from companion.ui.screens.tunnel.odds import OddsSheet
from companion.ui.screens.tunnel.verdict import (
    counts,
    how_many,
    numbered,
    offered,
    turn_them,
    verdict,
    what_to_do,
)
from companion.ui.shell.context import Context, GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.shell.preferences import Preferences
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.buttons import button, quiet_button
from companion.ui.widgets.cards import card_pad, card_picture, turned_cards
from companion.ui.widgets.items import list_item
from companion.ui.widgets.pages import plain_page
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, heading, note, small, strong
from companion.ui.widgets.turns import ATTEMPT, take_turn
from companion.wording.language import _
from companion.wording.phrases import sentences
from companion.wording.pieces import color_name

_KEPT_SECONDS = 15 * 60

_Change = Callable[[TunnelAttempt], TunnelAttempt]


@dataclass
class _Walk:
    """Where an attempt is kept, and how it ends: in a game, or with none."""

    ui: Context
    board: Board
    read: Callable[[], TunnelAttempt | None]
    write: Callable[[TunnelAttempt], Awaitable[None]]
    end: Callable[[TunnelAttempt, bool, list[str]], Awaitable[None]]  # with `paid` and what to do

    @property
    def attempt(self) -> TunnelAttempt:
        return self.read() or TunnelAttempt(min(track.length for track in self.board.tunnels))

    @property
    def track(self) -> Track | None:
        return self.board.tracks.get(self.attempt.track or "")

    async def change(self, change: _Change) -> None:
        # Applied to the attempt as it is now, so that three quick taps turn three cards.
        await self.write(change(self.attempt))

    async def finish(self, paid: bool) -> None:
        attempt = self.attempt
        if due := attempt.verdict(self.board):
            any_turned = bool(due.turned) or due.counted is not None
            await self.end(
                attempt, paid, what_to_do(self.board, self.track, due.extra, paid, any_turned)
            )


@dataclass
class _Kept:
    attempt: TunnelAttempt | None = None
    to_do: Sequence[str] = ()  # once it has ended


async def resume(ui: Context, preferences: Preferences) -> None:
    """With no game the device keeps the attempt, for about as long as a turn can take."""
    with suppress(ValueError, TypeError, KeyError):
        when, fields = json.loads(await preferences.read_text("tunnel"))
        cards = {name: tuple(map(Card, fields[name])) for name in ("offer", "revealed")}
        if time.time() - when < _KEPT_SECONDS:
            ui.state(_Kept).attempt = TunnelAttempt(**fields | cards)


def with_no_game(ui: Context, board: Board, preferences: Preferences) -> ft.Control:
    kept = ui.state(_Kept)

    async def write(attempt: TunnelAttempt) -> None:
        kept.attempt = attempt
        await preferences.write_text("tunnel", json.dumps([time.time(), asdict(attempt)]))

    async def end(attempt: TunnelAttempt, paid: bool, to_do: list[str]) -> None:
        await write(TunnelAttempt(attempt.length))
        kept.to_do = to_do

    if kept.to_do:
        buttons = [
            button(_("Another tunnel"), ui.on(setattr, kept, "to_do", ()), primary=False),
            button(_("Done"), ui.on(ui.router.back)),
        ]
        return plain_page(ui, _("Tunnel"), [numbered(kept.to_do)], buttons, narrow=True)
    return _build(_Walk(ui, board, lambda: kept.attempt, write, end))


async def enter(ui: GameContext) -> None:
    ui.state(_Mode).by_card = True  # a route's own sheet takes the count
    ui.client.show_tunnel(ATTEMPT.of(ui.client))


def in_game(ui: GameContext) -> ft.Control:
    async def write(attempt: TunnelAttempt) -> None:
        await ATTEMPT.save(ui.client, attempt)
        await enter(ui)

    async def end(attempt: TunnelAttempt, paid: bool, to_do: list[str]) -> None:
        async def back_to_the_map() -> None:
            notice = ui.overlays.notice
            await ui.go(ScreenId.MAP)
            ui.overlays.notify(notice, sentences(*to_do))

        assert attempt.player
        assert attempt.track
        move = actions.Claim if paid else actions.DeclineTunnel
        await take_turn(ui, move(attempt.player, attempt.track), back_to_the_map)

    return _build(_Walk(ui, ui.game.board, lambda: ATTEMPT.of(ui.client), write, end))


@dataclass
class _Mode:
    by_card: bool = False


def _build(walk: _Walk) -> ft.Control:
    """One screen: each answer folds away, and the next question takes its place."""
    ui, attempt, due = walk.ui, walk.attempt, walk.attempt.verdict(walk.board)
    content = _turning(walk) if attempt.offer else _offer(walk)
    content += verdict(due) if due else []
    decline, pay = (ui.on(walk.finish, paid=paid) if due else None for paid in (False, True))
    buttons = [
        button(_("Take the cards back"), decline, primary=False),
        button(_("Pay and claim"), pay),
    ]
    name = walk.track.name if walk.track else _("Tunnel")
    return plain_page(ui, name, content, buttons if attempt.offer else [], narrow=True)


def _offer(walk: _Walk) -> list[ft.Control]:
    ui = walk.ui

    async def pay(color: Card) -> None:
        ui.overlays.notify()
        await walk.change(lambda attempt: attempt.paying(color))

    def label(card: Card) -> str:
        return (
            _("Only locomotives")
            if card is Card.LOCOMOTIVE
            else _("Pay in {color}", color=color_name(card))
        )

    cards = (*colors_for(walk.board, walk.track.color if walk.track else None), Card.LOCOMOTIVE)
    return [
        strong(_("Which colour is paid?"), size=theme.LARGE),
        small(_("Lay down the normal price first. Tap the locomotive if it is all locomotives.")),
        *card_pad(ui, cards, pay, label),
    ]


def _turning(walk: _Walk) -> list[ft.Control]:
    ui, board, attempt = walk.ui, walk.board, walk.attempt

    async def turn(card: Card) -> None:
        await walk.change(lambda attempt: attempt.turning(card, board))

    def count(n: int) -> Handler:
        return ui.on(walk.change, partial(replace, counted=n))

    afresh = ui.on(walk.change, lambda a: TunnelAttempt(a.length, a.track, a.player))
    edit = ft.Icon(ft.Icons.EDIT_OUTLINED, color=theme.MUTED)
    paid = list_item(card_picture(attempt.offer[0], 26), offered(attempt), afresh, trail=edit)
    odds = ui.opens(OddsSheet(ui, board, attempt.offer, any_length=not walk.track).build)
    chances = quiet_button(ft.Icons.PERCENT, _("What are my chances?"), odds)
    if attempt.counted is not None or not (
        ui.state(_Mode).by_card or attempt.revealed or attempt.no_more_cards
    ):
        by_card = quiet_button(
            ft.Icons.STYLE_OUTLINED,
            _("Card by card"),
            ui.on(setattr, ui.state(_Mode), "by_card", True),
        )
        more = [ft.Row([by_card, chances], spacing=0, wrap=True)] if attempt.counted is None else []
        ask = strong(how_many(board, attempt.offer[0]), size=theme.LARGE)
        return [paid, ask, *counts(ui, board, attempt.counted, count), *more]
    back = ui.on(walk.change, TunnelAttempt.one_step_back)
    undo = quiet_button(ft.Icons.UNDO, _("Step back"), back)
    if attempt.verdict(board):
        return [paid, ft.Row([undo])]
    ran_out = quiet_button(
        ft.Icons.LAYERS_CLEAR_OUTLINED, _("The pile ran out"), ui.opens(_ran_out, walk)
    )
    return [
        paid,
        heading(sentences(turn_them(board), _("Tap each one."))),
        ft.Row([turned_cards(board, attempt.revealed, 52)]),
        *card_pad(
            ui, board.cards, turn, lambda c: _("Turned {card}", card=color_name(c)), compact=True
        ),
        ft.Row([undo if attempt.revealed else chances, ran_out], spacing=0, wrap=True),
    ]


def _ran_out(walk: _Walk) -> ft.Control:
    ui = walk.ui

    async def stop() -> None:
        await walk.change(partial(replace, no_more_cards=True))
        ui.overlays.dismiss()

    fewer = _(
        "Fewer cards are turned only when the discards are gone too. "
        "Hands and the face-up row are never used."
    )
    content = [body(_("Shuffle the discards into a new draw pile, and keep turning.")), note(fewer)]
    buttons = [
        button(_("No discards either"), ui.on(stop), primary=False),
        button(_("Keep turning"), ui.dismiss),
    ]
    return sheet(ui, _("The pile ran out"), content, buttons)
