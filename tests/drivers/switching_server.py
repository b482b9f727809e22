"""The app, with all its pages in the language that the file `language` in its data folder names.

A tour can then be driven in English, and each stop photographed in another language. The line
that says what the last tap did stays in English.
"""

import sys
from pathlib import Path

from companion import cli
from companion.ui import root
from companion.ui.shell.context import Screen
from companion.wording.language import ENGLISH, speaking

COMMAND = (sys.executable, "-m", __name__)
_screen_for = root.screen_for


def switch(phone, server, language):
    (server.data_dir / "language").write_text(language)
    size = phone.page.viewport_size
    for spare in (1, 0):  # a change of size makes it draw
        phone.turn_to((size["width"] + spare, size["height"]))
        phone.page.wait_for_timeout(250)


def screen_for(services, ui):
    screen, file = _screen_for(services, ui), Path(sys.argv[-1], "language")

    def build():
        language = file.read_text() if file.exists() else ENGLISH
        if language != ui.taps.language:
            ui.taps.language = language
            ui.memo.clear()
            ui.taps.redraw()
        with speaking(language):
            return screen.build()

    return Screen(build, screen.enter)


if __name__ == "__main__":
    root.screen_for = screen_for
    cli.main()
