"""A link as a QR code."""

import io
from functools import lru_cache

import flet as ft

from companion.ui.widgets.text import spoken


def qr_code(link: str, label: str, size: float) -> ft.Control:
    image = ft.Image(_png(link), width=size, height=size, fit=ft.BoxFit.CONTAIN)
    return ft.Row([spoken(image, label, image=True)], alignment=ft.MainAxisAlignment.CENTER)


@lru_cache(8)
def _png(link: str) -> bytes:
    import segno  # on a phone alone it comes after Home

    # Trying all eight masks would take a phone seconds.
    segno.make_qr(link, mask=2).save(file := io.BytesIO(), "png", scale=8, border=4)
    return file.getvalue()
