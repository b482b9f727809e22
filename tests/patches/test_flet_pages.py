import asyncio
import gc
from contextvars import Context
from unittest.mock import Mock

import flet as ft
import pytest
from flet.components.component import Component
from flet.controls.context import _context_page
from flet.messaging.session import Session

from companion.patches import flet_pages


def redraw_on(page, redraw=None):
    flet_pages.patch_pages()
    component, context = Component(fn=ft.Container, args=(), kwargs={}), Context()
    component._state.mounted = True
    context.run(_context_page.set, page)
    context.run(redraw or Component._schedule_update, component)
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
    with pytest.raises(RuntimeError, match="destroyed session"):
        redraw_on(page, flet_pages.redraw)  # else Flet no longer needs the patch


def test_an_answer_from_a_control_that_has_gone_is_taken():
    flet_pages.patch_pages()
    session = Session(Mock())
    answer = 999_999, "call", None, None
    session.handle_invoke_method_results(*answer)
    with pytest.raises(RuntimeError, match="not registered"):
        flet_pages.deliver(session, *answer)  # else Flet no longer needs the patch


@pytest.mark.anyio
async def test_a_call_to_a_closed_page_ends():
    flet_pages.patch_pages()
    (session := Session(Mock())).close()
    arguments = session.page._i, "push_route", {"route": "/"}
    with pytest.raises(RuntimeError, match="Session closed"):
        await asyncio.wait_for(session.invoke_method(*arguments), 5)
    with pytest.raises(TimeoutError):  # else Flet no longer needs the patch
        await flet_pages.call(session, *arguments, timeout=0.05)


def test_a_redraw_that_never_had_a_page_still_fails():
    with pytest.raises(RuntimeError, match="not associated with any page"):
        redraw_on(None)
