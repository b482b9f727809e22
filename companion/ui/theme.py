"""Colours, type and spacing: a period railway poster, by day and by night."""

from dataclasses import dataclass

import flet as ft

NAVY = "#14284B"
CREAM = "#F6EEDC"
BRASS = "#D9A945"
SLATE = "#5F88A0"


@dataclass(frozen=True, eq=False)
class Palette:
    paper: str
    card: str  # behind panels and buttons
    tint: str  # behind whatever is selected
    line: str
    ink: str
    muted: str
    action: str
    on_action: str
    accent: str  # brass, dark or light enough to read as text
    good: str
    bad: str
    sea: str
    land: str
    coast: str
    track_fade: float  # how far an empty track is blended into the land


LIGHT = Palette(
    paper=CREAM,
    card="#FFFBF1",
    tint="#F3E0AE",
    line="#D8C9A6",
    ink=NAVY,
    muted="#4F5B74",
    action=NAVY,
    on_action=CREAM,
    accent="#7A560C",
    good="#1A6540",
    bad="#A52C24",
    sea="#CFE3E3",
    land="#FAF2DD",
    coast="#A3BFC0",
    track_fade=0.62,
)
DARK = Palette(
    paper="#0E1A30",
    card="#182944",
    tint="#3B3C38",
    line="#344A70",
    ink="#F3EAD5",
    muted="#B3BDD1",
    action="#E0B252",
    on_action="#0E1A30",
    accent="#E8BE66",
    good="#7FD6A6",
    bad="#FFA396",
    sea="#0F2038",
    land="#283A56",
    coast="#46608A",
    track_fade=0.4,
)

# Pieces and cards, each with the colour of the symbol on it. They climb in lightness (black,
# locomotive, blue, red, green, orange, pink, yellow, white), so they differ without their hue too.
PAINTS = {
    "black": ("#131317", "#FFFFFF"),
    "purple": ("#5A0E62", "#FFFFFF"),
    "blue": ("#1543B4", "#FFFFFF"),
    "red": ("#D22A21", "#FFFFFF"),
    "green": ("#1FA56B", "#0E1A30"),
    "yellow": ("#FFDB33", "#0E1A30"),
    "orange": ("#FA9128", "#0E1A30"),
    "pink": ("#F9ADDD", "#0E1A30"),
    "white": ("#FFFFFF", "#0E1A30"),
    "gray": ("#A9A9A4", "#0E1A30"),
    "locomotive": (NAVY, BRASS),
}

# For bars and lines in charts, where true black would look like a gap in the dark theme.
CHART_PAINTS = {color: paint for color, (paint, _ink) in PAINTS.items()} | {"black": "#4B4E57"}

# Widgets use these roles, which Flet resolves for the light or the dark theme.
PAPER = ft.Colors.SURFACE
CARD = ft.Colors.SURFACE_CONTAINER
TINT = ft.Colors.SECONDARY_CONTAINER
LINE = ft.Colors.OUTLINE_VARIANT
INK = ft.Colors.ON_SURFACE
MUTED = ft.Colors.ON_SURFACE_VARIANT
ACTION = ft.Colors.PRIMARY
ON_ACTION = ft.Colors.ON_PRIMARY
ACCENT = ft.Colors.SECONDARY
GOOD = ft.Colors.TERTIARY
BAD = ft.Colors.ERROR
SCRIM = "#990A1222"

# The families in data/web/assets/FontManifest.json.
BODY, STRONG, LABEL, DISPLAY = "Body", "Strong", "Label", "Display"
SMALL, NORMAL, LARGE, TITLE, HUGE = 14, 16, 20, 26, 36

LINE_HEIGHT = 1.375
GAP = 8
MARGIN = 12
TARGET = 48  # the least size of anything that is tapped
OUTLINED_TARGET = TARGET + 4  # an outline is no part of what can be tapped
RADIUS = 12
PANEL_WIDTH = 380
SIDE_SHARE = 0.36  # of a wide screen, for the scoreboard and for a sheet that covers it
COLUMN_WIDTH = 620
WIDEST_PAGE = 1400

# On the map, in map units.
LABEL_SIZE = 20
CITY_RADIUS = 10
TRACK_WIDTH = 18  # a claimed track with its outline

# It shows whenever there is more, since a list may happen to end cleanly at the screen's edge.
SCROLL = ft.Scrollbar(thumb_visibility=True, thickness=4, radius=2, interactive=False)


def flet_theme(palette: Palette) -> ft.Theme:
    return ft.Theme(
        font_family=BODY,
        text_theme=ft.TextTheme(
            body_medium=ft.TextStyle(font_family=BODY, letter_spacing=0, height=LINE_HEIGHT)
        ),
        scrollbar_theme=ft.ScrollbarTheme(thumb_color=blend(palette.muted, palette.paper, 0.4)),
        color_scheme=ft.ColorScheme(
            surface=palette.paper,
            surface_container=palette.card,
            secondary_container=palette.tint,
            outline=palette.muted,
            outline_variant=palette.line,
            on_surface=palette.ink,
            on_surface_variant=palette.muted,
            primary=palette.action,
            on_primary=palette.on_action,
            secondary=palette.accent,
            tertiary=palette.good,
            error=palette.bad,
        ),
    )


def blend(color: str, towards: str, amount: float) -> str:
    """Mix two "#RRGGBB" colours. Opaque paint draws much faster than transparent layers."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(towards[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * amount) for a, b in pairs).hex()
