"""The size and the look of the device's screen."""

from contextlib import suppress

import flet as ft

from companion.ui import theme


def locale_of(language: str) -> ft.LocaleConfiguration:
    """Flutter passes it on as the page's `lang`, by which a screen reader picks its voice."""
    return ft.LocaleConfiguration([ft.Locale(language)], ft.Locale(language))


class Viewport:
    def __init__(self, page: ft.Page) -> None:
        self._page = page
        self.text_scale = 1.0  # the device's setting for the size of text
        self.reduces_motion = False  # the device's setting, once `ask_about_motion` has it
        self._semantics: ft.SemanticsService | None = None

    async def ask_about_motion(self) -> None:
        # Flet drops a service that nothing refers to.
        self._semantics = self._semantics or ft.SemanticsService()
        with suppress(RuntimeError):
            features = await self._semantics.get_accessibility_features()
            self.reduces_motion = features.reduce_motion or features.disable_animations

    def speak(self, language: str) -> None:
        self._page.locale_configuration = locale_of(language)
        self._page.update()

    @property
    def palette(self) -> theme.Palette:
        return theme.DARK if self._page.platform_brightness == ft.Brightness.DARK else theme.LIGHT

    @property
    def size(self) -> tuple[float, float]:
        return self._page.width or 390, self._page.height or 844

    @property
    def is_wide(self) -> bool:
        """Whether a column of controls fits beside the map."""
        return self.size[0] >= 640 and self.size[0] > self.size[1]

    @property
    def is_low(self) -> bool:
        """Whether this is a phone on its side."""
        return self.is_wide and self.size[1] < 500

    @property
    def is_tablet(self) -> bool:
        """Whether two columns of text fit side by side."""
        return self.size[0] >= 760 and self.size[1] >= 600

    @property
    def has_large_text(self) -> bool:
        return self.text_scale > 1.25

    @property
    def page_width(self) -> float:
        """The width of a page that has no map."""
        return min(self.size[0], theme.WIDEST_PAGE) if self.is_tablet else self.reading_width

    @property
    def reading_width(self) -> float:
        """The width of a page that shares the screen, or that is one column on any screen."""
        return min(self.size[0], theme.COLUMN_WIDTH)

    @property
    def column_width(self) -> float:
        """The width of the column that holds a game's controls."""
        beside_map = min(theme.PANEL_WIDTH * max(self.text_scale, 1), self.size[0] * 0.52)
        return beside_map if self.is_wide else self.size[0]
