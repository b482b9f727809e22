import gc
from contextvars import Context
from unittest.mock import Mock

import flet as ft
import pytest
from flet.components.component import Component
from flet.controls import base_control
from flet.controls.context import _context_page

from companion.ui.shell.flet_repairs import repair_flet


@pytest.mark.parametrize("_time", ["first", "again"])
def test_each_event_keeps_its_own_type(_time):
    repair_flet()
    kind_of, box = base_control.get_event_field_type, ft.Container()
    assert kind_of(box, "on_size_change").__origin__ is ft.LayoutSizeChangeEvent
    assert kind_of(box, "on_tap_down").__origin__ is ft.TapEvent
    assert kind_of(ft.Text(), "on_tap_down") is None


def redraw_on(page):
    repair_flet()
    component, context = Component(fn=ft.Container, args=(), kwargs={}), Context()
    component._state.mounted = True
    context.run(_context_page.set, page)
    context.run(component._schedule_update)
    return component


def test_a_component_is_redrawn_until_its_page_has_gone():
    redrawn = []
    session = Mock(schedule_update=redrawn.append)
    page = ft.Page(session)
    first = redraw_on(page)
    del session
    gc.collect()
    redraw_on(page)
    assert redrawn == [first]


def test_a_redraw_that_never_had_a_page_still_fails():
    with pytest.raises(RuntimeError, match="not associated with any page"):
        redraw_on(None)
