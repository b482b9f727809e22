"""What stands beside any scores: the house rules, and what to doubt."""

import flet as ft

from companion.scoring.result import Result
from companion.ui.widgets.text import note
from companion.wording.options import describe_options
from companion.wording.results import counted_anyway, describe_warning


def caveats(result: Result) -> list[ft.Control]:
    return [
        *(note(text, ft.Icons.TUNE) for text in describe_options(result.game.options)),
        *(note(counted_anyway(waiver), ft.Icons.GAVEL) for waiver in result.waivers),
    ]


def warnings(result: Result) -> list[ft.Control]:
    """Signs that something was not entered. They go above any scores."""
    return [note(describe_warning(warning), ft.Icons.WARNING_AMBER) for warning in result.warnings]
