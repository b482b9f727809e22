"""Shapes as an SVG picture."""

from collections.abc import Iterable
from html import escape

from companion.ui import theme
from companion.ui.art.shapes import LETTERS_MIDDLE, Disc, Fill, Label, Outline, Shape, Stroke


def svg(shapes: Iterable[Shape], width: float, height: float, top: float = 0) -> bytes:
    return framed(elements(shapes), width, height, top)


def elements(shapes: Iterable[Shape]) -> str:
    return "".join(map(_element, shapes))


def framed(content: str, width: float, height: float, top: float = 0) -> bytes:
    """Bytes, since Flet parses an SVG given as text again whenever its parent is redrawn."""
    box = f"0 {top} {width} {height}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{content}</svg>'.encode()


def _element(shape: Shape) -> str:
    match shape:
        case Fill(outlines, color):
            return f'<g fill="{color}">{_paths(outlines, "Z")}</g>'
        case Stroke(lines, color, width, rounded):
            return (
                f'<g fill="none" stroke="{color}" stroke-width="{width}" stroke-linejoin="round" '
                f'stroke-linecap="{"round" if rounded else "butt"}">{_paths(lines)}</g>'
            )
        case Disc((x, y), radius, color):
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{color}"/>'
        case Label((x, y), text, size, color, halo, degrees):
            start = (
                f'<text x="{x:.1f}" y="{y:.1f}" font-family="{theme.LABEL}" font-size="{size}" '
                'text-anchor="middle"'
            )
            if degrees:
                start += f' transform="rotate({degrees} {x:.1f} {y - LETTERS_MIDDLE * size:.1f})"'
            end = f">{escape(text)}</text>"
            outline = f'fill="none" stroke="{halo}" stroke-width="4" stroke-linejoin="round"'
            return f'{start} {outline}{end}{start} fill="{color}"{end}'


def _paths(outlines: Iterable[Outline], end: str = "") -> str:
    """One path each: simple ones draw in batches, but a compound one is redone every frame."""
    courses = (" ".join(f"{x:.1f} {y:.1f}" for x, y in outline) for outline in outlines)
    return "".join(f'<path d="M{course}{end}"/>' for course in courses)
