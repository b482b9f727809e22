"""Showing on one page what other pages do at its table."""

from companion.rules.actions import Finish, RemovePlayer, Reopen, Reveal, Revision, Sit, TakeOver
from companion.table.table import News
from companion.ui.shell.bookmarks import RECORDING
from companion.ui.shell.context import GameContext
from companion.ui.shell.overlays import Alert
from companion.ui.shell.screen_id import ScreenId
from companion.wording.events import byline, narrate, uncovered_before
from companion.wording.language import _, speaking


class NewsListener:
    def __init__(self, ui: GameContext) -> None:
        self._ui, self._in_play = ui, ui.game.in_play
        self.stop = ui.client.listen(self._table_changed)

    def _table_changed(self, news: News | None) -> None:
        """Called in the middle of whichever page's tap changed the table."""
        was_in_play, self._in_play = self._in_play, self._ui.game.in_play
        if self._in_play and not was_in_play:
            # Whoever was chosen for the results must not get this phone's next claim.
            self._ui.taps.run_later(lambda: RECORDING.change(self._ui.client, player=None))
        if news:
            with speaking(self._ui.taps.language):
                self._show(news)
        self._ui.taps.redraw()

    def _show(self, news: News) -> None:
        ui, action = self._ui, news.event.action
        if news.author != ui.client.author:
            ui.overlays.notify(_told(news))
            if isinstance(action, Reveal | Finish):
                ui.taps.run_later(self._follow_reveal)
            if isinstance(action, Reopen) and (shown := ui.client.view.uncovered_before):
                ui.overlays.alert = Alert(_told(news), uncovered_before(*shown))
        if isinstance(action, RemovePlayer | Revision) and not ui.game.players:
            ui.overlays.close_sheets()  # one may be about a player
        if isinstance(action, Sit) and action.device == ui.client.author:
            ui.overlays.close_sheets()  # a display has been choosing its colour
        elif isinstance(action, Sit) and action.player in ui.client.view.with_tickets:
            ui.overlays.alert = Alert(_("A seat has moved"), f"{_told(news)}.")
        elif isinstance(action, TakeOver):
            text = _("It has the old one’s seats. Tickets on other phones stay secret.")
            ui.overlays.alert = Alert(narrate(news.event), text)
            ui.client.cover_tickets(unless_own_phone=False)
        if ui.overlays.alert:
            ui.taps.run_later(lambda: None)  # gives the alert its address

    async def _follow_reveal(self) -> None:
        if self._ui.router.place.game == self._ui.place.game:
            await self._ui.go(ScreenId.RESULTS)


def _told(news: News) -> str:
    return f"{narrate(news.event)} ({byline(news.by)})"
