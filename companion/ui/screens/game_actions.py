"""Starting and opening games, and what History and the score sheet offer to do with one."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from companion.board import Board, featured_board, load_board
from companion.history.library import Library
from companion.history.store import ListedGame
from companion.rules import actions
from companion.rules.pad import Pad
from companion.rules.refusals import TooManyPlayers
from companion.table.bookmark import Stage
from companion.table.screen_id import ScreenId
from companion.table.store import GameKind, StoreError
from companion.table.table import Table
from companion.ui.shell.board_choice import BoardChoice
from companion.ui.shell.context import Context, GameContext
from companion.ui.shell.device import Device
from companion.ui.shell.handlers import Handler
from companion.ui.shell.overlays import Alert
from companion.ui.shell.places import Place
from companion.ui.shell.transfer import File, Transfer
from companion.ui.widgets.acting import act
from companion.ui.widgets.boards import board_item
from companion.ui.widgets.buttons import button
from companion.ui.widgets.items import list_item
from companion.ui.widgets.saving import save_files
from companion.wording.language import _, ngettext, translate
from companion.wording.pad import not_checked
from companion.wording.phrases import day, join_and, number
from companion.wording.pieces import color_label
from companion.wording.players import name_of
from companion.wording.refusals import explain


@dataclass(frozen=True)
class GameActions:
    library: Library
    device: Device
    transfer: Transfer
    boards: BoardChoice

    async def open(self, ui: Context, table: Table) -> None:
        """Go to where this device left the game or, if it is finished, to its result."""
        author = table.author(self.device.id)
        screen = table.bookmark(author).screen
        if table.view().game.is_final:
            screen = ScreenId.RESULTS
            if table.bookmark().stage is not Stage.SCORE_SHEET:
                await table.update_bookmark(author, stage=Stage.SCORE_SHEET)
        await ui.router.go(Place(screen, table.id))

    async def resume(self, ui: Context, game_id: str) -> None:
        table = await self.library.open(game_id)
        # With no such game, the router says so.
        await (self.open(ui, table) if table else ui.router.go(Place(ScreenId.MAP, game_id)))

    async def start_pad(self, ui: GameContext) -> None:
        """Go on with the same players on the score pad, which is a game of its own kind."""
        game = replace(ui.game, pad=Pad())
        await self.open(ui, await self.library.start_like(GameKind.SCORE_PAD, game))

    async def change_board(self, ui: GameContext, board: Board) -> None:
        if not ui.client.can_change_board:
            ui.overlays.close_sheets()
        elif len(ui.game.players) > board.max_players:
            text = explain(TooManyPlayers(board.max_players)).text
            ui.overlays.alert = Alert(translate(board.name), text)
        else:
            table = await self.library.move_to_board(ui.client.table, board)
            await self.boards.choose(board)
            await ui.router.go(Place(ui.place.screen, table.id), replacing=True)

    async def rematch(self, ui: Context, game_id: str) -> None:
        if table := await self.library.rematch(game_id):
            await self.open(ui, table)

    def result_buttons(self, ui: GameContext, share: Handler) -> list[ft.Control]:
        """Under a result: finishing the game, and after that what follows it."""
        if not ui.game.is_final:
            can = ui.game.can_be_finished and ui.game.devices.plays(ui.client.author)
            return [button(_("Finish the game"), ui.on(self._finish, ui) if can else None)]
        rematch = button(_("Rematch"), ui.on(self.rematch, ui, ui.client.table.id), narrow=True)
        sharing = button(_("Share"), share, primary=False, narrow=True)
        return [sharing] if self.device.is_guest else [sharing, rematch]

    async def _finish(self, ui: GameContext) -> None:
        await act(ui, actions.Finish())
        if ui.game.is_final and not ui.client.table.kind.is_example:
            ui.taps.run_in_background(self._keep_a_copy())

    async def _keep_a_copy(self) -> None:
        with suppress(StoreError):  # the game itself is saved, and a screen lists the copies
            await self.library.archive.copies.keep_todays()

    def menu(
        self, ui: Context, game_id: str, finished: bool, on_pad: bool = False
    ) -> list[ft.Control]:
        def link(icon: ft.IconData, label: str, screen: ScreenId) -> ft.Control:
            return list_item(icon, label, ui.on(ui.router.go, Place(screen, game_id)))

        picture = link(ft.Icons.IMAGE_OUTLINED, _("Share as a picture"), ScreenId.PICTURE)
        export = ui.on(self._export, ui, game_id)
        replay = link(ft.Icons.PLAY_CIRCLE_OUTLINE, _("Replay move by move"), ScreenId.REPLAY)
        details = link(ft.Icons.EDIT_CALENDAR_OUTLINED, _("Date, place and note"), ScreenId.DETAILS)
        on_display = isinstance(ui, GameContext) and ui.client.is_display
        return [
            *([] if on_pad else [picture, replay] if finished else [replay]),
            *([] if on_display else [details]),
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
    date = _("Example") if game.kind.is_example else day(game.started)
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
