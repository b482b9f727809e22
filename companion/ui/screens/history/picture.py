"""The result as a picture for a group chat."""

from contextlib import suppress

import flet as ft

from companion.scoring.result import PlayerScore
from companion.scoring.standings import remarks
from companion.ui import theme
from companion.ui.app import App, Trouble
from companion.ui.map.scene import scene_of
from companion.ui.map.still import still_map
from companion.ui.screens.results.winner import headline
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button
from companion.ui.widgets.layout import stack
from companion.ui.widgets.pages import empty_state, page_width, plain_page
from companion.ui.widgets.text import ONE_LINE, small, strong, title
from companion.ui.wording import day
from companion.words import number, signed

_PIXELS = 1200


def build(app: App) -> ft.Control:
    game = app.seat.game
    if not (game.revealed and game.can_be_scored):
        waiting = empty_state(
            app,
            ft.Icons.IMAGE_OUTLINED,
            "No result yet",
            "The picture is made once the results are opened.",
        )
        return plain_page(app, "Picture", [waiting])
    width = page_width(app) - 2 * theme.MARGIN
    poster = ft.Screenshot(content=_poster(app, width))

    name = f"ttr-result-{app.seat.table.started.astimezone():%Y-%m-%d}.png"

    @app.here
    def explain() -> None:
        app.trouble = Trouble("No picture was made", "The screen changed meanwhile. Try again.")

    async def send() -> None:
        content = b""
        with suppress(RuntimeError):  # it was turned or left in that moment
            content = await poster.capture(pixel_ratio=_PIXELS / width)
        await (app.transfer.share(name, content, "image/png") if content else explain())

    share = button("Share or download", app.on(lambda: app.aside(send())), ft.Icons.SHARE)
    return plain_page(app, "Picture", [poster], [share])


def _poster(app: App, width: float) -> ft.Control:
    result = app.seat.view.result
    top = stack(
        [
            small(f"Ticket to Ride: Europe · {day(app.seat.table.started)}", theme.BRASS),
            strong(headline(result), theme.CREAM, theme.TITLE),
        ],
        0,
    )
    signature = title("TTR Companion", theme.ACCENT, theme.SMALL, text_align=ft.TextAlign.RIGHT)
    parts = [
        ft.Container(top, bgcolor=theme.NAVY, padding=theme.MARGIN),
        still_map(app.seat.game.board, app.palette, scene_of(app.seat.game), width),
        ft.Container(
            stack([*map(_row, result.standings), *map(small, remarks(result)), signature]),
            padding=theme.MARGIN,
        ),
    ]
    return ft.Container(stack(parts, 0), bgcolor=theme.CARD)


def _row(score: PlayerScore) -> ft.Control:
    parts = [f"Routes {score.route_points}", f"Tickets {signed(score.ticket_points)}"]
    parts.append(f"Stations {score.station_points}")
    if score.bonus_points:
        parts.append(f"Express {score.bonus_points}")
    words = ft.Column(
        [
            strong(f"{score.rank}. {score.name}", **ONE_LINE),
            small(" · ".join(part.replace(" ", "\u00a0") for part in parts)),
        ],
        spacing=0,
        expand=True,
    )
    return ft.Row(
        [badge(score.color), words, strong(number(score.total), size=theme.TITLE)],
        spacing=theme.GAP,
    )
