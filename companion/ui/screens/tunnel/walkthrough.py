"""The tunnel walkthrough: offer, reveal, verdict. It runs within a game, or with none."""

import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial

import flet as ft

from companion.board import Board, Card, Track
from companion.rules import actions
from companion.rules.tunnel import colors_for, matching_cards
from companion.table.attempt import TunnelAttempt
from companion.table.screen_id import ScreenId
from companion.ui import theme
from companion.ui.screens.tunnel.odds import OddsSheet
from companion.ui.screens.tunnel.verdict import instructions, offered, verdict, what_to_do
from companion.ui.shell.context import Context, GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.shell.preferences import Preferences
from companion.ui.widgets.buttons import button
from companion.ui.widgets.cards import card_pad, card_row, turned_cards
from companion.ui.widgets.numbers import number_choices
from companion.ui.widgets.pages import plain_page
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, heading, note, small, strong
from companion.ui.widgets.turns import take_turn
from companion.wording.language import _, ngettext
from companion.wording.phrases import sentences
from companion.wording.pieces import color_name, n_locomotives

_KEPT_SECONDS = 15 * 60

_Parts = tuple[list[ft.Control], list[ft.Control]]
_Change = Callable[[TunnelAttempt], TunnelAttempt]


@dataclass
class _Walk:
    """Where an attempt is kept, and how it ends: in a game, or with none."""

    ui: Context
    board: Board
    read: Callable[[], TunnelAttempt | None]
    write: Callable[[TunnelAttempt], Awaitable[None]]
    end: Callable[[TunnelAttempt, bool, str], Awaitable[None]]  # with `paid` and the instructions
    narrow: bool = False  # it shares the screen

    @property
    def lengths(self) -> list[int]:
        return sorted({track.length for track in self.board.tunnels})

    @property
    def attempt(self) -> TunnelAttempt:
        return self.read() or TunnelAttempt(self.lengths[0])

    async def change(self, change: _Change) -> None:
        # Applied to the attempt as it is now, so that three quick taps turn three cards.
        await self.write(change(self.attempt))

    async def finish(self, paid: bool) -> None:
        attempt = self.attempt
        if due := attempt.verdict(self.board):
            await self.end(attempt, paid, what_to_do(self.board, attempt.length, due, paid))


@dataclass
class _Kept:
    attempt: TunnelAttempt | None = None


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

    async def end(attempt: TunnelAttempt, paid: bool, to_do: str) -> None:
        await write(TunnelAttempt(attempt.length))
        ui.overlays.notify(instructions=to_do)

    return _build(_Walk(ui, board, lambda: kept.attempt, write, end))


def in_game(ui: GameContext, narrow: bool = False) -> ft.Control:
    async def write(attempt: TunnelAttempt) -> None:
        await ui.client.update_bookmark(attempt=attempt)

    async def end(attempt: TunnelAttempt, paid: bool, to_do: str) -> None:
        async def back_to_the_map() -> None:
            notice = ui.overlays.notice
            await ui.client.update_bookmark(attempt=None)
            await ui.go(ScreenId.MAP)
            ui.overlays.notify(notice, to_do)

        assert attempt.player
        assert attempt.track
        move = actions.Claim if paid else actions.DeclineTunnel
        await take_turn(ui, move(attempt.player, attempt.track), back_to_the_map)

    return _build(_Walk(ui, ui.game.board, lambda: ui.bookmark.attempt, write, end, narrow))


def _build(walk: _Walk) -> ft.Control:
    ui, attempt = walk.ui, walk.attempt
    track = walk.board.tracks.get(attempt.track or "")
    back = button(_("Step back"), ui.on(walk.change, TunnelAttempt.one_step_back), primary=False)
    if due := attempt.verdict(walk.board):
        key, step, content = "verdict", _("3. Verdict"), [*verdict(due), ft.Row([back])]
        decline = button(_("Take the cards back"), ui.on(walk.finish, paid=False), primary=False)
        buttons = [decline, button(_("Pay and claim"), ui.on(walk.finish, paid=True))]
    elif attempt.offer:
        key, step, (content, buttons) = "reveal", _("2. Reveal"), _reveal(walk)
        buttons.insert(0, back)
    else:
        key, step, (content, buttons) = "offer", _("1. Offer"), _offer(walk, track)
    content = [*instructions(ui), strong(step, size=theme.LARGE), *content]
    return plain_page(
        ui, track.name if track else _("Tunnel"), content, buttons, key=key, narrow=walk.narrow
    )


def _offer(walk: _Walk, track: Track | None) -> _Parts:
    ui, attempt = walk.ui, walk.attempt

    def spaces(n: int) -> str:
        return ngettext("{n} space", "{n} spaces", n)

    def set_length(n: int) -> Handler:
        return ui.on(walk.change, partial(TunnelAttempt.with_length, length=n))

    def set_locomotives(n: int) -> Handler:
        return ui.on(walk.change, partial(replace, locomotives=n))

    async def pay(color: Card) -> None:
        ui.overlays.notify()
        await walk.change(lambda attempt: attempt.paying(color))

    content: list[ft.Control] = [small(_("Lay down the normal price first. It fixes the colour."))]
    if track is None:
        content.append(heading(_("How long is the tunnel?")))
        content += number_choices(ui, walk.lengths, attempt.length, spaces, set_length)
    rest = attempt.length - attempt.locomotives
    ask = ngettext("Tap the colour of the {n} card", "Tap the colour of the {n} cards", rest)
    if attempt.locomotives:
        ask = ngettext(
            "Tap the colour of the other {n} card", "Tap the colour of the other {n} cards", rest
        )
    colors = colors_for(walk.board, track.color if track else None)
    content += [
        heading(_("How many locomotives do you lay down?")),
        *number_choices(
            ui, range(attempt.length), attempt.locomotives, n_locomotives, set_locomotives
        ),
        heading(ask),
        *card_pad(ui, colors, pay, lambda card: _("Pay in {color}", color=color_name(card))),
    ]
    return content, [button(_("Only locomotives"), ui.on(pay, Card.LOCOMOTIVE), primary=False)]


def _reveal(walk: _Walk) -> _Parts:
    ui, board, attempt = walk.ui, walk.board, walk.attempt

    async def turn(card: Card) -> None:
        await walk.change(lambda attempt: attempt.turning(card, board))

    def count(n: int) -> Handler:
        return ui.on(walk.change, partial(replace, counted=n))

    def matches(n: int) -> str:
        return ngettext("{n} card matches", "{n} cards match", n)

    done, cards = len(attempt.revealed), board.tunnel_cards
    turn_them = ngettext(
        "Turn {n} card from the draw pile.", "Turn {n} cards from the draw pile.", cards
    )
    how_many = _("How many are {color} or locomotives?", color=color_name(attempt.offer[0]))
    if len(matching_cards(attempt.offer)) == 1:
        how_many = _("How many are locomotives?")
    content = [
        small(offered(attempt)),
        *([] if ui.viewport.is_low or attempt.color_only else [card_row(attempt.offer, 36)]),
        _asking(turn_them, how_many, done > 0),
        # Both are equally high, so that the cards below stay under the finger.
        *(
            [turned_cards(board, attempt.revealed, 52)]
            if done
            else number_choices(ui, range(cards + 1), -1, matches, count)
        ),
        heading(_("Tap the next card") if done else _("Or tap each card as it is turned")),
        *card_pad(ui, board.cards, turn, lambda card: _("Turned {card}", card=color_name(card))),
    ]
    if not done:
        odds = ui.opens(OddsSheet(ui, board, attempt.offer).build)
        content.append(ft.Row([button(_("What are my chances?"), odds, primary=False)]))
    return content, [button(_("The pile ran out"), ui.opens(_ran_out, walk), primary=False)]


def _asking(turn_them: str, how_many: str, turning: bool) -> ft.Control:
    """Once cards are tapped the question goes, but leaves its room, so that nothing moves."""
    whole = heading(sentences(turn_them, how_many))
    return ft.Stack([ft.Container(whole, opacity=0), heading(turn_them)]) if turning else whole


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
