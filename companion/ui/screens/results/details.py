"""A game's date, place and note. What is typed is recorded at the next tap."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import Enum, auto
from functools import partial
from typing import Any

import flet as ft

from companion.board.names import collapse_spaces
from companion.rules import actions
from companion.rules.details import MAX_NOTE, MAX_PLACE, YEARS, Details
from companion.ui import theme
from companion.ui.shell.context import GameContext
from companion.ui.widgets import fields
from companion.ui.widgets.acting import act
from companion.ui.widgets.buttons import button
from companion.ui.widgets.pages import plain_page, side_by_side
from companion.ui.widgets.text import banner, heading, small
from companion.wording.language import _
from companion.wording.phrases import day


class _Part(Enum):
    DAY = auto()
    MONTH = auto()
    YEAR = auto()
    PLACE = auto()
    NOTE = auto()


@dataclass
class _Form:
    texts: dict[_Part, str] = field(default_factory=dict)
    bad_date: bool = False


def _recorded(ui: GameContext) -> Details:
    return ui.game.details or Details(ui.client.started)


async def enter(ui: GameContext) -> None:
    told = _recorded(ui)
    local = told.date.astimezone()
    values = str(local.day), str(local.month), str(local.year), told.place, told.note
    ui.state(_Form).texts = dict(zip(_Part, values, strict=True))


def build(ui: GameContext) -> ft.Control:
    form = ui.state(_Form)

    def box(part: _Part, label: str, limit: int, **more: Any) -> ft.Control:
        def typed(text: str) -> None:
            form.texts[part], ui.taps.unsaved = text, partial(_save, ui)

        # Its identity holds whether `enter` has run, or it would stay as the first frame drew it.
        identity, text = (part, bool(form.texts)), form.texts.get(part, "")
        # A date is not saved on leaving one of its fields, since the others may be next.
        left = ui.on(lambda: None) if part in (_Part.PLACE, _Part.NOTE) else None
        return fields.field(ui, identity, label, text, typed, left, limit, **more)

    digits = {"keyboard_type": ft.KeyboardType.NUMBER}
    numbers = [
        box(_Part.DAY, _("Day"), 2, **digits),
        box(_Part.MONTH, _("Month"), 2, **digits),
        box(_Part.YEAR, _("Year"), 4, **digits),
    ]
    verdict: ft.Control = small(
        _("History and statistics have it under {date}.", date=day(_recorded(ui).date))
    )
    if form.bad_date:
        text = _("That is no date between {year} and today, so the old one stays.", year=YEARS[0])
        verdict = banner(text, ft.Icons.WARNING_AMBER)
    when = [heading(_("When was it played?")), ft.Row(numbers, spacing=theme.GAP), verdict]
    rest = [
        heading(_("To remember it by")),
        ft.Row([box(_Part.PLACE, _("Place"), MAX_PLACE)]),
        ft.Row([box(_Part.NOTE, _("Note"), MAX_NOTE, multiline=True, min_lines=3)]),
    ]
    return plain_page(
        ui,
        _("Date, place and note"),
        side_by_side(ui, when, rest),
        [button(_("Done"), ui.on(_done, ui))],
    )


def _typed_date(form: _Form, old: datetime) -> datetime | None:
    """The time of day stays, and with it the order of one evening's games."""
    local = old.astimezone()
    try:
        typed = date(*(int(form.texts[part]) for part in (_Part.YEAR, _Part.MONTH, _Part.DAY)))
    except ValueError:
        return None
    if typed == local.date():
        return old
    possible = typed.year in YEARS and typed <= date.today()
    return datetime.combine(typed, local.time()).astimezone() if possible else None


async def _save(ui: GameContext) -> None:
    form, old = ui.state(_Form), _recorded(ui)
    when = _typed_date(form, old.date)
    form.bad_date = when is None
    place, note = (collapse_spaces(form.texts[part]) for part in (_Part.PLACE, _Part.NOTE))
    if (new := Details(when or old.date, place, note)) != old:
        await act(ui, actions.Describe(new))


async def _done(ui: GameContext) -> None:
    if not (ui.state(_Form).bad_date or ui.overlays.is_open):
        await ui.router.back()
