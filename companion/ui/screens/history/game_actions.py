"""What can be done with a game, from History or from its score sheet."""

import flet as ft

from companion.table.store import Kind
from companion.table.table import Table
from companion.ui.app import App, Trouble
from companion.ui.places import Place
from companion.ui.widgets.entries import entry
from companion.words import listing


def entries(app: App, game_id: str, finished: bool) -> list[ft.Control]:
    picture = entry(
        ft.Icons.IMAGE_OUTLINED, "Share as a picture", app.on(app.go, Place("picture", game_id))
    )
    return [
        *([picture] if finished else []),
        entry(
            ft.Icons.PLAY_CIRCLE_OUTLINE,
            "Replay move by move",
            app.on(app.go, Place("replay", game_id)),
        ),
        entry(
            ft.Icons.FILE_DOWNLOAD_OUTLINED, "Export as a game file", app.on(_export, app, game_id)
        ),
    ]


async def open_table(app: App, table: Table) -> None:
    """Go to where the game was left."""
    await app.go(Place(table.bookmark(table.author(app.device.id)).screen, table.id))


async def resume(app: App, game_id: str) -> None:
    table = await app.library.open(game_id)
    await (open_table(app, table) if table else app.go(Place("map", game_id)))


async def rematch(app: App, game_id: str) -> None:
    if table := await app.library.open(game_id):
        kind = Kind.PLAY_ALONG if table.kind is Kind.PLAY_ALONG else Kind.FINISHED
        await open_table(app, await app.library.start(kind, like=table.view().game))


async def _export(app: App, game_id: str) -> None:
    if exported := await app.library.archive.export(game_id, app.device.id):
        content, record = exported
        app.aside(
            app.transfer.download(f"ttr-game-{record.date.astimezone():%Y-%m-%d}.json", content)
        )
        app.sheet = None
        if record.withheld:
            whose = listing(color.title() for color in record.withheld)
            text = f"The tickets of {whose} stay on their devices until the reveal."
            app.trouble = Trouble("Exported without some tickets", text)
