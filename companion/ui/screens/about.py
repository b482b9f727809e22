"""What the app is, and whose work it rests on."""

import flet as ft

from companion.ui import theme
from companion.ui.art import poster
from companion.ui.shell.context import Context
from companion.ui.widgets.pages import half_page, plain_page, side_by_side
from companion.ui.widgets.text import body, heading, small
from companion.version import VERSION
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
        small(_("Version {version}", version=VERSION)),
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
                "built with Flet and ONNX Runtime, and is under the MIT licence. Tickets are read "
                "by PaddleOCR’s recogniser, as packaged by RapidOCR (Apache 2.0)."
            )
        ),
    ]
    width, height = half_page(ui), ui.viewport.size[1] - 90
    whole = ft.Image(
        poster.picture(),
        width=width,
        height=width * (poster.HEIGHT + poster.SKY) / poster.WIDTH,
        exclude_from_semantics=True,
        bottom=0,
    )
    beside = ft.Container(
        ft.Stack([whole]), height=height, bgcolor=theme.NAVY, border_radius=theme.RADIUS
    )
    content = side_by_side(ui, [beside] if ui.viewport.is_tablet else [], [*the_app, *its_sources])
    return plain_page(ui, _("About"), content)
