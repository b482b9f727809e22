"""The score pad in words."""

from companion.board import TieBreak
from companion.rules.pad import Line
from companion.wording.language import N_, _, translate
from companion.wording.phrases import number

_LINES = {
    Line.TRACK: N_("Points on the score track"),
    Line.MADE: N_("Points of tickets made"),
    Line.FAILED: N_("Points of tickets failed"),
    Line.KEPT: N_("Stations kept"),
    Line.LONGEST: N_("Trains in the longest path"),
    Line.COMPLETED: N_("Number of tickets made"),
    Line.DEPOTS: N_("Unused depots"),
    Line.TOTAL: N_("Total"),
    Line.TIE_KEPT: N_("Stations kept"),
    Line.TIE_COMPLETED: N_("Number of tickets made"),
    Line.HOLDS_BONUS: N_("Bonus for the longest path"),
}
_QUESTIONS = {
    Line.TIE_COMPLETED: N_("How many tickets did {name} complete?"),
    Line.TIE_KEPT: N_("How many stations did {name} keep?"),
    Line.LONGEST: N_("How many trains are in {name}’s longest path?"),
    Line.HOLDS_BONUS: N_("Does {name} have the bonus for the longest path?"),
}
_DECIDERS = {
    TieBreak.TICKETS: N_("Most completed tickets decides."),
    TieBreak.STATIONS: N_("Fewest stations built decides."),
    TieBreak.EXPRESS: N_("The bonus for the longest path decides."),
    TieBreak.LONGEST_PATH: N_("The longer path decides."),
    TieBreak.SHARED: N_("No tie-break separates them, so they share the place (our ruling)."),
}


def line_label(line: Line) -> str:
    return translate(_LINES[line])


def describe_figure(name: str, line: Line, value: int | None) -> str:
    figure = _("blank") if value is None else number(value)
    if line is Line.HOLDS_BONUS and value is not None:
        figure = _("Yes") if value else _("No")
    return _("{name}. {line}: {figure}", name=name, line=line_label(line), figure=figure)


def tie_question(name: str, line: Line) -> str:
    return _(_QUESTIONS[line], name=name)


def what_decides(step: TieBreak) -> str:
    return translate(_DECIDERS[step])


def not_checked() -> str:
    return _("Not checked by the app")
