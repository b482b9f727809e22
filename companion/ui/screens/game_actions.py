"""Starting and opening games, and what History and the score sheet offer to do with one."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from companion.board import Board, Box, featured_board, load_board
from companion.history.library import Library
from companion.history.store import ListedGame
from companion.rules import actions
from companion.rules.game import Game
from companion.rules.options import Options
from companion.rules.pad import Pad
from companion.rules.refusals import TooManyPlayers
from companion.table.store import GameKind, StoreError
from companion.ui.screens.backups import hand_over_backup
from companion.ui.shell.board_choice import BoardChoice
from companion.ui.shell.bookmarks import Bookmark
from companion.ui.shell.context import Context, GameContext
from companion.ui.shell.device import Device
from companion.ui.shell.overlays import Alert
from companion.ui.shell.places import HOME, Place
from companion.ui.shell.preferences import Preferences
from companion.ui.shell.screen_id import ScreenId
from companion.ui.shell.transfer import File, Transfer
from companion.ui.widgets.acting import act
from companion.ui.widgets.boards import board_item
from companion.ui.widgets.buttons import button
from companion.ui.widgets.items import list_item
from companion.ui.widgets.saving import save_files
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, note
from companion.wording.language import _, ngettext, translate
from companion.wording.pad import not_checked
from companion.wording.phrases import day, join_and, number
from companion.wording.pieces import color_label
from companion.wording.players import name_of
from companion.wording.refusals import explain

_AN_EVENING = 5 * 3600  # seconds
_BACKED_UP = Bookmark("backed-up", int, 0)  # the log's length when a backup was handed over


@dataclass(frozen=True)
class GameActions:
    library: Library
    device: Device
    transfer: Transfer
    boards: BoardChoice
    preferences: Preferences

    async def before_a_game(self, ui: Context, start: Callable[[], Awaitable[None]]) -> None:
        """Where games may not last, lead to the home screen first, until the player declines."""
        way = None if self.device.keeps_games else self.device.installing()
        if way is None or await self.preferences.read_text("stays-in-tab"):
            return await start()

        async def stay() -> None:
            await self.preferences.write_text("stays-in-tab", "yes")
            await start()

        def offer() -> ft.Control:
            here = button(_("Stay in the browser"), ui.on(stay), primary=False)
            install = [button(_("Install the app"), ui.on(way.action))] if way.action else []
            staying = note(_("If you stay, each finished game downloads a backup."))
            return sheet(
                ui, _("Keep your games safe"), [body(way.detail), staying], [here, *install]
            )

        return ui.overlays.show(offer)

    async def start(self, kind: GameKind, game: Game) -> str:
        """Return the id of a new game like this one, with the box that this device has named."""
        return (await self.library.start_like(kind, await self._with_own_box(game))).id

    async def open_example(self, ui: Context) -> None:
        table = await self.library.start_example(self.boards.featured)
        await ui.router.go(Place(ScreenId.MAP, table.id), replacing=True)

    async def start_advice(self, game: Game) -> str:
        game_id = await self.start(GameKind.ADVICE, game)
        await self._remember_advice(game_id)
        return game_id

    async def _remember_advice(self, game_id: str) -> None:
        await self.preferences.write_text("advice", f"{game_id} {time.time():.0f}")

    async def ask_for_advice(self, ui: Context) -> None:
        """Within one evening the tickets are known, and a new photo of the board will do."""
        game_id, _space, when = (await self.preferences.read_text("advice")).partition(" ")
        recent = when.isdecimal() and time.time() - int(when) < _AN_EVENING
        if recent and (game := await self.library.position(game_id)) and game.players:
            await ui.router.go(Place(ScreenId.TICKETS, game_id))
        else:
            game_id = await self.start_advice(Game(Options((await self.boards.load()).id)))
            await ui.router.go(Place(ScreenId.PHOTO, game_id))

    async def _with_own_box(self, game: Game) -> Game:
        box = game.board.boxes.get(await self.preferences.read_text(f"box.{game.board.id}"))
        return replace(game, options=game.options.with_box(box)) if box else game

    async def choose_box(self, ui: GameContext, box: Box) -> None:
        remember = partial(self.preferences.write_text, f"box.{ui.game.board.id}", box.id)
        await act(ui, actions.SetOptions(ui.game.options.with_box(box)), remember)
        if ui.game.pad and ui.place.screen is ScreenId.RESULTS:
            await self.save_result(ui)

    async def start_pad(self, ui: GameContext) -> None:
        """Go on with the same players on the score pad, which is a game of its own kind."""
        game = replace(ui.game, pad=Pad())
        table = await self.library.start_instead(ui.client.game_id, GameKind.SCORE_PAD, game)
        screen = ScreenId.MAP if game.players else ScreenId.PLAYERS
        await ui.router.go(HOME)  # so that Back does not lead to the game that was left
        await ui.router.go(Place(screen, table.id))

    async def change_board(self, ui: GameContext, board: Board) -> None:
        if not ui.client.can_change_board:
            ui.overlays.close_sheets()
        elif len(ui.game.players) > board.max_players:
            text = explain(TooManyPlayers(board.max_players)).text
            ui.overlays.alert = Alert(translate(board.name), text)
        else:
            options = Options(board.id).with_head_starts(dict(ui.game.options.head_starts))
            options = options.with_rivals(dict(ui.game.options.rivals))
            game = await self._with_own_box(replace(ui.game, options=options))
            table = await self.library.start_instead(ui.client.game_id, ui.client.kind, game)
            await self.boards.choose(board)
            if ui.client.is_for_advice:
                await self._remember_advice(table.id)
            await ui.router.go(Place(ui.place.screen, table.id), replacing=True)

    async def rematch(self, ui: Context, game_id: str) -> None:
        if table := await self.library.rematch(game_id):
            await ui.router.resume(table.id)

    async def save_result(self, ui: GameContext) -> None:
        """Make the game count. Call it as its winner is shown."""
        finish = actions.Finish()
        if ui.game.is_final or ui.client.would_refuse(finish) or ui.client.view.box_matters:
            return
        await ui.client.act(finish)
        if ui.client.kind.is_kept:
            ui.taps.run_in_background(self._keep_a_copy())
            if not self.device.keeps_games:
                await self._hand_over_a_backup(ui)

    async def back_up_corrections(self, ui: GameContext) -> None:
        """A backup that was handed over with an earlier result would bring that one back."""
        if ui.game.is_final and 0 < _BACKED_UP.of(ui.client) < ui.client.view.length:
            await self._hand_over_a_backup(ui)

    async def _hand_over_a_backup(self, ui: GameContext) -> None:
        await _BACKED_UP.save(ui.client, ui.client.view.length)
        told = _("This browser may erase games, so a backup of them all is in your downloads.")
        needs = self.library.archive, self.transfer, self.preferences, self.device.id
        await hand_over_backup(ui, *needs, lambda _backup: ui.overlays.notify(told))

    async def _keep_a_copy(self) -> None:
        with suppress(StoreError):  # the game itself is saved, and a screen lists the copies
            await self.library.archive.copies.keep_todays()

    def menu(self, ui: Context, game_id: str, kind: GameKind, routes: int) -> list[ft.Control]:
        def link(icon: ft.IconData, label: str, screen: ScreenId) -> ft.Control:
            return list_item(icon, label, ui.on(ui.router.go, Place(screen, game_id)))

        export = ui.on(self._export, ui, game_id)
        replay = link(ft.Icons.PLAY_CIRCLE_OUTLINE, _("Replay move by move"), ScreenId.REPLAY)
        details = link(ft.Icons.EDIT_CALENDAR_OUTLINED, _("Date, place and note"), ScreenId.DETAILS)
        on_display = isinstance(ui, GameContext) and ui.client.is_display
        return [
            *([] if on_display else [details]),
            *([replay] if kind is GameKind.PLAY_ALONG and routes > 1 else []),
            list_item(ft.Icons.FILE_DOWNLOAD_OUTLINED, _("Export as a game file"), export),
        ]

    async def _export(self, ui: Context, game_id: str) -> None:
        if exported := await self.library.archive.export(game_id, self.device.id):
            content, export = exported
            name = f"ttr-game-{export.date.astimezone():%Y-%m-%d}.json"
            ui.overlays.close_sheets()
            save_files(ui, self.transfer, [File(name, content, "application/json")])
            if export.withheld:
                text = _(
                    "The tickets of {names} stay on their devices until the reveal.",
                    names=join_and(map(color_label, export.withheld)),
                )
                ui.overlays.alert = Alert(_("Exported without some tickets"), text)


def game_board_item(ui: GameContext, offers: GameActions) -> ft.Control:
    change = partial(offers.change_board, ui) if ui.client.can_change_board else None
    return board_item(ui, ui.game.board, change)


def game_caption(game: ListedGame) -> str:
    """Return the date, and who won or how far the game has got."""
    return f"{game_date(game)} · {game_state(game)}"


def game_date(game: ListedGame) -> str:
    date = _("Example") if game.kind is GameKind.EXAMPLE else day(game.started)
    usual, unchecked = game.summary.board == featured_board().id, not game.summary.checked
    board = "" if usual else translate(load_board(game.summary.board).name)
    return " · ".join(filter(None, (date, board, game.place, not_checked() if unchecked else "")))


def game_state(game: ListedGame) -> str:
    if winners := game.summary.winners:
        return ngettext(
            "{names} won with {total}",
            "{names} won with {total}",
            len(winners),
            names=join_and(name_of(seat.who) for seat in winners),
            total=number(winners[0].total),
        )
    if not game.summary.seats:
        return _("A photo to check")
    if not game.summary.checked:
        return _("Score pad, unfinished")
    if not game.summary.routes:
        return _("Not started")
    return ngettext("{n} route so far", "{n} routes so far", len(game.summary.routes))
