"""A whole photo: find the board, make sure that it can be read, and read it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from companion.board import Board, Color, Point
from companion.photo import network, patches, quality
from companion.photo.deciding import decide
from companion.photo.evidence import gather
from companion.photo.findings import Findings, Flaw, Unreadable
from companion.photo.fitting import Fit, refine, refit
from companion.photo.locating import locate, locate_part
from companion.photo.pixels import Array, grid, homography_between, inside
from companion.photo.viewpoint import viewpoint
from companion.steps import Steps

STEPS = 55
"""About how often `read` yields for one board."""

_AGREEMENT = 0.6  # a good fit reaches 0.8, less what is hidden
_IN_VIEW = 0.7
_SEEN = 0.65  # of the spaces in the photo; a badly fitted board has fewer
_ONE_SEARCH = 14  # steps
_LEAST_SEEN = 12  # spaces, in a closer photo


@dataclass(frozen=True, eq=False)
class Reading:
    findings: Findings
    homography: Array  # from map units to the photo's pixels
    straight: Array  # the board from above, at one pixel to a map unit


def prepare(board: Board) -> None:
    """Do now what the first reading of this board would."""
    network.trained_weights()
    patches.spaces(board)
    # A browser compiles numpy's code when it is first used.
    list(islice(locate(np.zeros((200, 200, 3), np.uint8), board), _ONE_SEARCH))


@dataclass(frozen=True)
class Reader:
    """Each way of reading raises `Unreadable` for a photo that will not do."""

    playing: Collection[Color] = ()  # the colours that are known to be at the table
    weights: Path = network.WEIGHTS

    def read(self, picture: Array, boards: Sequence[Board]) -> Steps[Reading]:
        """Read whichever of the boards the picture shows. The likeliest should come first."""
        quality.check_picture(picture)
        return (yield from self._whole(picture, (yield from locate(picture, *boards))))

    def within(self, picture: Array, board: Board, corners: Sequence[Point]) -> Steps[Reading]:
        """Read the board whose four corners, in pixels and in any order, were placed by hand."""
        points = np.array([complex(*corner) for corner in corners])
        points = points[np.argsort(np.angle(points - points.mean()))]
        sides = np.roll(points, -1) - points
        if (np.conj(sides) * np.roll(sides, -1)).imag.min() < 100:  # dented, or next to no area
            raise Unreadable(Flaw.NO_BOARD)
        width, height = board.size
        own = np.array([0, width, width + 1j * height, 1j * height])
        fits = []
        for turn in range(4):
            pose = homography_between(own, np.roll(points, turn))
            fits.append((yield from refine(picture, board, pose, 45)))
        fit = yield from refit(picture, max(fits, key=lambda fit: fit.agreement))
        return (yield from self._whole(picture, fit))

    def closer(
        self, picture: Array, board: Board, around: Point, earlier: Array | None = None
    ) -> Steps[Reading]:
        """Read a photo of the part around a point. All that it leaves out is an unseen doubt.

        The `earlier` straightened board shows through wherever this photo has nothing.
        """
        quality.check_picture(picture)
        fit = yield from locate_part(picture, board, complex(*around))
        if fit.agreement < _AGREEMENT + 0.1:
            fit = yield from locate(picture, board)  # they may have taken all of it again
        if fit.agreement < _AGREEMENT:
            raise Unreadable(Flaw.NOT_THAT_PART)
        reading = yield from self._fitted(picture, fit)
        if earlier is None:
            return reading
        shown = inside(picture, fit.homography, grid(*board.size, 1))
        return replace(reading, straight=np.where(shown[..., None], reading.straight, earlier))

    def _whole(self, picture: Array, fit: Fit) -> Steps[Reading]:
        if fit.agreement < _AGREEMENT:
            raise Unreadable(Flaw.NO_BOARD)
        if fit.in_view < _IN_VIEW:
            raise Unreadable(Flaw.CUT_OFF)
        return (yield from self._fitted(picture, fit))

    def _fitted(self, picture: Array, fit: Fit) -> Steps[Reading]:
        board, homography = fit.board, fit.homography
        quality.check_fit(picture, fit)
        straight = patches.straightened(picture, board, homography)
        yield
        paper = patches.paper_colors(picture, board, homography)
        camera, weights = viewpoint(picture, homography), network.trained_weights(self.weights)
        shown = inside(picture, homography, grid(*board.size, 10))
        evidence = yield from gather(weights, board, straight, paper, camera, shown)
        flaw = quality.main_flaw(picture, fit, camera, evidence)
        in_photo = fit.in_view * len(patches.spaces(board).middles)
        if sum(lane.seen for lane in evidence.lanes) < max(_SEEN * in_photo, _LEAST_SEEN):
            raise Unreadable(flaw)
        yield
        return Reading(replace(decide(evidence, self.playing), flaw=flaw), homography, straight)
