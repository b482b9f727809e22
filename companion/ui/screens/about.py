"""What the app is, and whose work it rests on."""

import flet as ft

from companion.ui.shell.context import Context
from companion.ui.widgets.pages import plain_page, side_by_side
from companion.ui.widgets.text import body, heading
from companion.wording.language import _


def build(ui: Context) -> ft.Control:
    the_app = [
        body(
            _(
                "TTR Companion is an unofficial helper for the board game Ticket to Ride: Europe "
                "and its sister boxes. You need the physical game to play. The app is not made or "
                "endorsed by the game’s publisher, Days of Wonder, and uses none of its artwork."
            )
        ),
        heading(_("Your games")),
        body(
            _(
                "Games stay on the device or computer that runs the app. "
                "Nothing goes to the internet."
            )
        ),
        heading(_("Rulings")),
        body(
            _(
                "Where the rulebook is silent the app makes a ruling, "
                "and says so when it applies one."
            )
        ),
    ]
    its_sources = [
        heading(_("Translations")),
        body(
            _(
                "The translations were made by a language model. To correct one, edit its file "
                "under data/locales in the app’s source, or report it to whoever gave you the app."
            )
        ),
        heading(_("Credits")),
        body(
            _(
                "The coastline is from Natural Earth (public domain), fitted to the board with "
                "city positions from GeoNames (CC BY 4.0). The type is Fira Sans, Josefin Sans and "
                "Noto (SIL Open Font License) and WenQuanYi Micro Hei (Apache 2.0). The app is "
                "built with Flet, and is under the MIT licence."
            )
        ),
    ]
    return plain_page(ui, _("About"), side_by_side(ui, the_app, its_sources))
