"""What a restore has done, and the question about each game on which the two sides differ."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import flet as ft

from companion.files.backup import BadGame
from companion.history.archive import Archive
from companion.history.merging import Conflict, Deletion, Keep, Question
from companion.history.restoring import Answer, Progress, Restored
from companion.history.store import DamagedGame
from companion.history.summary import Summary
from companion.rules.events import Event
from companion.table.store import SavedGame
from companion.ui.shell.context import Context
from companion.ui.widgets.buttons import THIRD, button
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import beside, panel, stack
from companion.ui.widgets.pages import plain_page, side_by_side
from companion.ui.widgets.text import banner, body, caption, heading, note, small, strong
from companion.wording.events import narrate
from companion.wording.language import _, ngettext
from companion.wording.phrases import day, join_and, number, sentences
from companion.wording.players import name_of

_MOST_LINES = 12
_MOST_NAMED = 100


@dataclass
class _Outcome:
    told: str = ""
    failed: Sequence[BadGame | DamagedGame] = ()
    renamed: Sequence[tuple[str, str]] = ()
    questions: list[Question] = field(default_factory=list)
    answers: list[list[Answer]] = field(default_factory=list)  # of each tap


def tell(ui: Context, told: str, failed: Sequence[BadGame | DamagedGame] = ()) -> None:
    outcome = ui.state(_Outcome)
    outcome.told, outcome.failed, outcome.renamed, outcome.answers = told, failed, (), []


def tell_restored(ui: Context, restored: Restored, progress: Progress) -> None:
    missing = ngettext(
        "The backup is cut short or damaged, and lacks {n} game.",
        "The backup is cut short or damaged, and lacks {n} games.",
        restored.missing,
    )
    added = ngettext("Brought in {n} game.", "Brought in {n} games.", restored.added)
    told = sentences(
        _("Stopped early.") if progress.done < progress.total else "",
        added if restored.added or not restored.questions else "",
        _("Already here: {n}.", n=restored.known) if restored.known else "",
        _("In the Bin: {n}.", n=restored.in_bin) if restored.in_bin else "",
        missing if restored.missing else "",
    )
    tell(ui, told, restored.failed)
    ui.state(_Outcome).questions, ui.state(_Outcome).renamed = restored.questions, restored.renamed


def lines(ui: Context, archive: Archive) -> list[ft.Control]:
    outcome = ui.state(_Outcome)
    found = [banner(outcome.told, ft.Icons.INFO_OUTLINE)] if outcome.told else []
    found += _undo_line(ui, archive)
    found += (
        note(_("{old} is now {new}.", old=old, new=new), ft.Icons.GROUP_OUTLINED)
        for old, new in outcome.renamed[:_MOST_NAMED]
    )
    if count := len(outcome.failed):
        found.append(
            heading(ngettext("{n} game could not be read", "{n} games could not be read", count))
        )
        found += (
            note(_named(game), ft.Icons.WARNING_AMBER) for game in outcome.failed[:_MOST_NAMED]
        )
    return [*found, *_and_more(count - _MOST_NAMED)]


def _undo_line(ui: Context, archive: Archive) -> list[ft.Control]:
    taps = len(ui.state(_Outcome).answers)
    undo = button(_("Undo"), ui.on(_undo, ui, archive, taps), primary=False, expand=False)
    return [beside(body(_("Your choice is saved.")), undo)] if taps else []


def _named(game: BadGame | DamagedGame) -> str:
    if isinstance(game, BadGame):
        return f"{game.label}: {game.cause}"
    facts = day(game.started) if game.started else "", join_and(name_of(s.who) for s in game.seats)
    return " · ".join(filter(None, facts)) or game.id


def _and_more(count: int) -> list[ft.Control]:
    return [small(_("And {n} more.", n=count))] if count > 0 else []


def question(ui: Context, archive: Archive) -> ft.Control | None:
    """Return the page that stands in for the screen while a question is open."""
    if not (questions := ui.state(_Outcome).questions):
        return None
    first = questions[0]
    alike = len(_of_its_kind(questions))

    def keeps(label: str, keep: Keep) -> ft.Control:
        tap = ui.on(_settle, ui, archive, first.stored.id, first.mark, keep, 1)
        return button(label, tap, primary=False, letters=THIRD)

    def for_all(label: str, keep: Keep) -> list[ft.Control]:
        tap = ui.on(_settle, ui, archive, first.stored.id, first.mark, keep, alike)
        text = _("{choice}, for all {n} like this", choice=label, n=alike)
        return [list_item(ft.Icons.DONE_ALL, text, tap)] if alike > 1 else []

    if isinstance(first, Conflict):
        name = _("Two copies differ")
        labels = [_("Keep the one here"), _("Keep the file’s"), _("Keep both")]
        here = _copy(_("The copy here"), first.stored, first.only_stored)
        in_file = _copy(_("The file’s copy"), first.incoming, first.only_incoming)
        content = [
            *side_by_side(ui, [here], [in_file]),
            note(_("If you keep the file’s, the copy here goes to the bin.")),
        ]
    elif first.incoming:
        name, labels = _("You deleted this game"), [_("Leave it deleted"), _("Bring back")]
        content = [_copy(_("In the Bin"), first.stored), note(_("The file still has it."))]
    else:
        name, labels = _("Deleted on the other device"), [_("Keep it"), _("Delete")]
        content = [_copy(_("The copy here"), first.stored)]
    choices = list(zip(labels, Keep, strict=False))
    content += (item for label, keep in choices[:2] for item in for_all(label, keep))
    buttons = [keeps(label, keep) for label, keep in choices]
    return plain_page(ui, name, [*_undo_line(ui, archive), *content], buttons, key=first.mark)


def _copy(name: str, saved: SavedGame, only_here: Sequence[Event] = ()) -> ft.Control:
    game = saved.log.game
    seats = Summary.of(replace(game, is_final=game.can_be_finished)).seats
    totals = (f"{name_of(s.who)} {number(s.total)}" if s.rank else name_of(s.who) for s in seats)
    state = day(saved.started), "" if game.is_final else _("Not finished")
    parts = [caption(name), small(" · ".join(filter(None, state))), strong(", ".join(totals))]
    if only_here:
        parts.append(heading(_("Only in this copy")))
        parts += (body(narrate(event)) for event in only_here[:_MOST_LINES])
    content = stack([*parts, *_and_more(len(only_here) - _MOST_LINES)], 4)
    return ft.Semantics(content=panel(content), container=True)


def _of_its_kind(questions: Sequence[Question]) -> list[Question]:
    def kind(question: Question) -> tuple[bool, bool]:
        return isinstance(question, Deletion), question.incoming is None

    return [question for question in questions if kind(question) == kind(questions[0])]


async def _settle(
    ui: Context, archive: Archive, game_id: str, mark: str, keep: Keep, count: int
) -> None:
    questions = ui.state(_Outcome).questions
    if questions and (questions[0].stored.id, questions[0].mark) == (game_id, mark):
        ui.state(_Outcome).answers.append(answers := list[Answer]())
        for question in _of_its_kind(questions)[:count]:
            answers.append(answer := await archive.restorer.settle(question, keep))
            questions.remove(question)
            questions += [answer.follow_up] if answer.follow_up else []


async def _undo(ui: Context, archive: Archive, taps: int) -> None:
    outcome = ui.state(_Outcome)
    if len(outcome.answers) == taps:
        for answer in reversed(outcome.answers.pop()):
            await archive.restorer.undo(answer)
            later = (question for question in outcome.questions if question != answer.follow_up)
            outcome.questions = [answer.question, *later]
