"""The tunnel walkthrough: offer, reveal, verdict. It runs within a game, or with none."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from companion.board import Board, Card, Track, load_board
from companion.rules import actions
from companion.rules.tunnel import colors_for, in_words
from companion.table.attempt import Attempt
from companion.ui import theme
from companion.ui.acting import act
from companion.ui.app import App
from companion.ui.screens.tunnel.odds import OddsSheet
from companion.ui.screens.tunnel.verdict import aftermath, tell_aftermath, verdict
from companion.ui.widgets.buttons import button
from companion.ui.widgets.cards import card_pad, card_picture, card_place, card_row
from companion.ui.widgets.numbers import number_choices
from companion.ui.widgets.pages import plain_page
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, heading, note, small, spoken, strong
from companion.words import count

Parts = tuple[list[ft.Control], list[ft.Control]]
Change = Callable[[Attempt], Attempt]


@dataclass
class _Alone:
    attempt: Attempt | None = None


def _board(app: App) -> Board:
    return app.seat.game.board if app.place.game else load_board()


def _lengths(board: Board) -> list[int]:
    return sorted({track.length for track in board.tracks.values() if track.tunnel})


def _attempt(app: App) -> Attempt:
    kept = app.seat.bookmark.attempt if app.place.game else app.state(_Alone).attempt
    return kept or Attempt(_lengths(_board(app))[0])


async def _change(app: App, change: Change) -> None:
    # Applied to the attempt as it is now, so that three quick taps turn three cards.
    if app.place.game:
        await app.seat.mark(attempt=change(_attempt(app)))
    else:
        app.state(_Alone).attempt = change(_attempt(app))


def build(app: App) -> ft.Control:
    board, attempt = _board(app), _attempt(app)
    track = board.tracks.get(attempt.track or "")
    back = button("Step back", app.on(_change, app, Attempt.one_step_back), primary=False)
    if due := attempt.verdict(board):
        step, content = "3. Verdict", [*verdict(due), ft.Row([back])]
        decline = button("Take the cards back", app.on(_finish, app, paid=False), primary=False)
        buttons = [decline, button("Pay and claim", app.on(_finish, app, paid=True))]
    elif attempt.offer:
        step, (content, buttons) = "2. Reveal", _reveal(app, board, attempt)
        buttons.insert(0, back)
    else:
        step, (content, buttons) = "1. Offer", _offer(app, board, attempt, track)
    top = strong(step, size=theme.LARGE)
    return plain_page(
        app,
        track.name if track else "Tunnel",
        [*aftermath(app), top, *content],
        buttons,
        key=step,
    )


def _numbers(
    app: App, what: str, values: list[int], chosen: int, change: Callable[[int, Attempt], Attempt]
) -> list[ft.Control]:
    return number_choices(
        app, values, chosen, what, lambda n: app.on(_change, app, partial(change, n))
    )


def _offer(app: App, board: Board, attempt: Attempt, track: Track | None) -> Parts:
    content: list[ft.Control] = [small("Lay down the normal price first. It fixes the colour.")]
    if track is None:
        lengths = _numbers(
            app, "space", _lengths(board), attempt.length, lambda n, a: a.with_length(n)
        )
        content += [heading("How long is the tunnel?"), *lengths]
    wilds = list(range(attempt.length))
    rest = count(attempt.length - attempt.locomotives, "card")
    colors = colors_for(track.color if track else None)

    def pay(color: Card) -> object:
        app.notice = ""
        return _change(app, lambda attempt: attempt.paying(color))

    content += [
        heading("How many locomotives do you lay down?"),
        *_numbers(
            app, "locomotive", wilds, attempt.locomotives, lambda n, a: replace(a, locomotives=n)
        ),
        heading(f"Tap the colour of the {'other ' if attempt.locomotives else ''}{rest}"),
        *card_pad(app, pay, colors, "Pay in"),
    ]
    every = button("Only locomotives", app.on(pay, Card.LOCOMOTIVE), primary=False)
    return content, [every]


def _reveal(app: App, board: Board, attempt: Attempt) -> Parts:
    def turn(card: Card) -> object:
        return _change(app, lambda attempt: attempt.turning(card, board))

    places = [card_place(n + 1, 64) for n in range(len(attempt.revealed), board.tunnel_cards)]
    turned = spoken(
        ft.Row([*(card_picture(card, 64) for card in attempt.revealed), *places]),
        f"{len(attempt.revealed)} of {board.tunnel_cards} cards turned",
    )
    content = [
        small(f"On the table: {in_words(attempt.offer)}"),
        *([] if app.is_low else [card_row(attempt.offer, 36)]),
        heading(f"Turn {board.tunnel_cards} cards from the draw pile, and tap each here"),
        turned,
        *card_pad(app, turn, verb="Turned"),
    ]
    if not attempt.revealed:
        odds = app.on(app.show, OddsSheet(board, attempt.offer).build)
        content.append(ft.Row([button("What are my chances?", odds, primary=False)]))
    return content, [button("The pile ran out", app.on(app.show, _ran_out), primary=False)]


def _ran_out(app: App) -> ft.Control:
    async def stop() -> None:
        await _change(app, lambda attempt: replace(attempt, no_more_cards=True))
        app.dismiss()

    content = [
        body("Shuffle the discards into a new draw pile, and keep turning."),
        note(
            "Fewer cards are turned only when the discards are gone too. "
            "Hands and the face-up row are never used."
        ),
    ]
    buttons = [
        button("No discards either", app.on(stop), primary=False),
        button("Keep turning", app.on(app.dismiss)),
    ]
    return sheet(app, "The pile ran out", content, buttons)


async def _finish(app: App, paid: bool) -> None:
    board, attempt = _board(app), _attempt(app)
    if (due := attempt.verdict(board)) is None:
        return
    tell = partial(tell_aftermath, app, board, attempt.offer, due, paid)
    if attempt.track is None or attempt.player is None:
        await _change(app, lambda attempt: Attempt(attempt.length))
        app.notice = "The attempt is over"
        tell()
        return

    async def back_to_the_map() -> None:
        notice = app.notice
        await app.seat.mark(attempt=None)
        await app.go_in_game("map")
        app.notice = notice
        tell()

    move = actions.Claim if paid else actions.DeclineTunnel
    await act(app, move(attempt.player, attempt.track), back_to_the_map)
