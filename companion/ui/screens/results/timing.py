"""How a beat of the finale unfolds. It follows the table's clock, so all screens keep in step."""

from dataclasses import dataclass, replace

from companion.scoring.lines import LongestPathLine, TicketLine
from companion.table.finale import Beat, Stage

HALF_A_TURN = 0.22  # seconds, like all here
_CAR = 0.1
_TO_READ = 2.2


@dataclass(frozen=True)
class Frame:
    face_up: bool = True
    edge_on: bool = False  # the card is halfway through its turn
    lit: bool = True  # the map shows why
    cars: int | None = None  # how far a path has been traced; None for all the way
    counted: bool = True  # the total has moved


def frames(beat: Beat) -> list[tuple[float, Frame]]:
    """Return each frame with the time at which it begins."""
    before = Frame(lit=False, counted=False)
    match beat.line:
        case TicketLine():
            hidden = replace(before, face_up=False)
            return [
                (0, hidden),
                (0.5, replace(hidden, edge_on=True)),
                (0.5 + HALF_A_TURN, before),
                (1.6, Frame(counted=False)),
                (2.1, Frame()),
            ]
        case LongestPathLine(path=path):
            traced = [(0.6 + n * _CAR, replace(before, cars=n)) for n in range(1, path.length + 1)]
            return [(0, replace(before, cars=0)), *traced, (traced[-1][0] + 0.4, Frame())]
    if beat.stage in (Stage.ROUTES, Stage.WINNER):
        return [(0, Frame())]
    return [(0, Frame(counted=False)), (0.8, Frame())]


def frame_at(beat: Beat, elapsed: float) -> tuple[Frame, float | None]:
    """Return the frame so many seconds into a beat, and when the next begins."""
    timeline = frames(beat)
    shown = [frame for start, frame in timeline if start <= elapsed][-1]
    return shown, next((start for start, _ in timeline if start > elapsed), None)


def length(beat: Beat) -> float:
    """Return how long a beat lasts while the finale runs by itself."""
    return frames(beat)[-1][0] + _TO_READ
