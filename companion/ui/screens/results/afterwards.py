"""What comes with any result, from the board or the pad: what is notable, and passing it on."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import assert_never

import flet as ft

from companion.files.bg_stats import Finisher, play_link
from companion.history.games import History, Past
from companion.history.season import Feat, Notable, PersonResults, Season, notable
from companion.history.store import ListedGame
from companion.history.summary import Summary
from companion.table.finale import Stage
from companion.table.store import StoreError
from companion.ui import theme
from companion.ui.screens.results.step import STEP, FinaleStep
from companion.ui.shell.context import GameContext
from companion.ui.shell.preferences import Preferences
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import panel, stack
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import ONE_LINE, body, caption, note, small, spoken, strong
from companion.wording.language import _, ngettext
from companion.wording.pad import not_checked
from companion.wording.phrases import percent
from companion.wording.players import name_of
from companion.wording.results import remarks
from companion.wording.sharing import box_name, result_text

_MOST_NOTES = 3
_MAY_SEND = "bg-stats"


@dataclass
class _Known:
    past: Past = field(default_factory=Past)
    may_send: bool = False  # the player has been told where BG Stats' link can lead


async def enter(ui: GameContext, history: History, preferences: Preferences) -> None:
    async def recall() -> None:
        ui.state(_Known).may_send = bool(await preferences.read_text(_MAY_SEND))

    async def look_back() -> None:
        with suppress(StoreError):  # the result does not depend on it
            ui.state(_Known).past = await history.past_of(ui.client.game_id)
            ui.taps.redraw()

    if ui.game.is_final and ui.place.screen is ScreenId.RESULTS:
        await STEP.save(ui.client, FinaleStep(Stage.WINNER))
    ui.taps.run_in_background(ui.viewport.ask_about_motion())
    ui.taps.run_in_background(recall())
    if not ui.client.device.is_guest and any(player.given_name for player in ui.game.players):
        ui.taps.run_in_background(look_back())


def summary(ui: GameContext) -> Summary:
    """The result as History will have it, with each seat's person if they are known."""
    game, people = ui.game, ui.state(_Known).past.people

    def build(_key: str) -> Summary:
        found = Summary.of(replace(game, is_final=True))
        if len(people) != len(found.seats):
            return found
        seats = zip(found.seats, people, strict=True)
        return replace(found, seats=tuple(seat._replace(person=person) for seat, person in seats))

    return ui.memo(("summary", game.players, game.options, game.pad, people), build)


def _feats(ui: GameContext) -> list[str]:
    earlier = ui.state(_Known).past.games
    if not (earlier and (result := summary(ui)).winners):
        return []
    return ui.memo(result, lambda _key: [_tell(f) for f in notable(result, earlier)][:_MOST_NOTES])


def _tell(found: Notable) -> str:
    name, n = name_of(found.who), found.amount
    match found.feat:
        case Feat.WINS_RUNNING:
            return ngettext(
                "{name} has won {n} game running.",
                "{name} has won {n} games running.",
                n,
                name=name,
            )
        case Feat.FIRST_WIN:
            return ngettext(
                "A first win for {name}, after {n} game.",
                "A first win for {name}, after {n} games.",
                n,
                name=name,
            )
        case Feat.RUN_ENDED:
            return ngettext(
                "{name}’s run of {n} win is over.",
                "{name}’s run of {n} wins is over.",
                n,
                name=name,
            )
        case Feat.BEST_SCORE:
            return ngettext(
                "A personal best for {name}: {n} point.",
                "A personal best for {name}: {n} points.",
                n,
                name=name,
            )
        case Feat.LONGEST_PATH:
            return ngettext(
                "{name}’s longest path yet: {n} train.",
                "{name}’s longest path yet: {n} trains.",
                n,
                name=name,
            )
    assert_never(found.feat)


def notes(ui: GameContext) -> list[ft.Control]:
    return [note(text, ft.Icons.AUTO_AWESOME) for text in _feats(ui)]


def season(ui: GameContext) -> list[ft.Control]:
    """Where these players now stand, and how far this game has moved them."""
    earlier, client = ui.state(_Known).past.season, ui.client
    if not (earlier and ui.game.is_final):
        return []
    this = ListedGame(client.game_id, client.kind, client.started, summary(ui))
    before, after = ui.memo(this, lambda _key: (Season(earlier), Season([*earlier, this])))

    def row(results: PersonResults) -> ft.Control:
        name, place = name_of(results.who), after.places[results.person]
        gain = before.places.get(results.person, place) - place
        moved = _("up {n}", n=gain) if gain > 0 else _("down {n}", n=-gain) if gain else ""
        parts = [
            strong(f"{place}."),
            badge(results.who.color, 20),
            body(name, expand=True, **ONE_LINE),
            small(moved, theme.GOOD if gain > 0 else theme.BAD),
            strong(percent(results.beaten)),
        ]
        return spoken(ft.Row(parts), f"{place}. {name}: {percent(results.beaten)} {moved}".strip())

    here = {seat.person for seat in this.summary.seats} & after.places.keys()
    rows = [row(results) for results in after.table if results.person in here]
    name = _("The {year} season", year=client.started.astimezone().year)
    return (
        [panel(stack([caption(name), small(_("The share of opponents beaten")), *rows], 4))]
        if rows
        else []
    )


def passing_on(ui: GameContext, preferences: Preferences) -> list[ft.Control]:
    """The browser itself copies and opens the link, within the tap; Safari allows it no later."""
    game, client, seats = ui.game, ui.client, summary(ui).seats
    places = [
        (seat.rank, seat.who, seat.total) for seat in sorted(seats, key=lambda seat: seat.rank)
    ]
    caveats = [not_checked()] if game.pad else remarks(ui.client.view.result)
    text = result_text(game, client.started, places, [*_feats(ui), *caveats])
    finishers = [
        Finisher(s.person or s.who.stored_name, name_of(s.who), s.total, s.rank) for s in seats
    ]
    link = play_link(client.game_id, client.started, game, box_name(game), finishers)

    def copy(_key: str) -> ft.Control:
        show = ui.opens(_as_text, ui, text)
        return list_item(
            ft.Icons.CONTENT_COPY, _("Copy as text"), show, action=ft.CopyToClipboard(text)
        )

    def send(_key: str) -> ft.Control:
        icon, label = ft.Icons.OPEN_IN_NEW, _("Send to BG Stats")
        detail = _("Opens that app, if you have it")
        if not ui.state(_Known).may_send:
            return list_item(icon, label, ui.opens(_before_sending, ui, link, preferences), detail)
        opening = ft.OpenUrl(link, ft.UrlTarget.BLANK)
        return list_item(icon, label, ui.on(lambda: None), detail, action=opening)

    return [ui.memo(text, copy), ui.memo((link, ui.state(_Known).may_send), send)]


def _before_sending(ui: GameContext, link: str, preferences: Preferences) -> ft.Control:
    async def agreed() -> None:
        ui.state(_Known).may_send = True
        await preferences.write_text(_MAY_SEND, "yes")
        ui.overlays.close_sheets()

    text = _(
        "Without the BG Stats app on this device, the link opens its makers’ website, "
        "which then gets the names, the scores and the date."
    )
    opening = ft.OpenUrl(link, ft.UrlTarget.BLANK)
    send = ui.memo(("agree", link), lambda _key: button(_("Send"), ui.on(agreed), action=opening))
    buttons = [button(_("Cancel"), ui.dismiss, primary=False), send]
    return sheet(ui, _("Send to BG Stats"), [body(text)], buttons)


def _as_text(ui: GameContext, text: str) -> ft.Control:
    advice = small(_("Paste it into a chat. If nothing comes, hold the text above to select it."))
    content = [spoken(body(text, selectable=True), text), advice]
    return sheet(ui, _("The result as text"), content, [button(_("Done"), ui.dismiss)])
