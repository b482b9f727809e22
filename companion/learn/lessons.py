"""Lessons: a few pages to read, then exercises."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.board import Board
from companion.learn.puzzles.positions import illustration
from companion.learn.puzzles.puzzle import Picture, Puzzle
from companion.learn.texts import fill, learn_file, puzzle_from, read_toml, reading
from companion.wording.language import cache_by_language

MIN_EXERCISES = 3


@dataclass(frozen=True)
class Page:
    text: str
    picture: Picture
    example: Puzzle | None = None


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    main_track: bool
    in_first_game: bool  # the guided game teaches it too
    pages: tuple[Page, ...]
    exercises: tuple[Puzzle, ...]

    @property
    def steps(self) -> tuple[Page | Puzzle, ...]:
        return (*self.pages, *self.exercises)

    @property
    def words(self) -> int:
        """What a learner is asked to read: pages, worked examples and questions."""
        texts = [self.title, *(page.text for page in self.pages)]
        texts += (f"{p.example.question} {p.example.solved()}" for p in self.pages if p.example)
        texts += (exercise.question for exercise in self.exercises)
        return sum(any(map(str.isalnum, word)) for text in texts for word in text.split())


@cache_by_language
def lessons(board: Board) -> dict[str, Lesson]:
    """Return the lessons in the order of their files, which are named like `03-claiming.toml`."""
    found = (_lesson(board, path) for path in sorted(learn_file(board, "lessons").glob("*.toml")))
    return {lesson.id: lesson for lesson in found}


def _lesson(board: Board, path: Path) -> Lesson:
    data = read_toml(path)
    with reading(path.name):
        lesson = Lesson(
            path.stem.partition("-")[2],
            fill(board, data["title"]),
            data.get("main_track", True),
            data.get("in_first_game", False),
            tuple(_page(board, **page) for page in data["page"]),
            tuple(puzzle_from(board, exercise) for exercise in data["exercise"]),
        )
        if len(lesson.exercises) < MIN_EXERCISES:
            raise ValueError(f"a lesson needs at least {MIN_EXERCISES} exercises")
    return lesson


def _page(
    board: Board,
    text: str,
    example: dict[str, Any] | None = None,
    show: dict[str, Any] | None = None,
) -> Page:
    puzzle = puzzle_from(board, example) if example else None
    picture = puzzle.picture if puzzle else illustration(board, **show or {})
    if not (picture.game or picture.rows):
        raise ValueError("every page needs a picture")
    return Page(fill(board, text), picture, puzzle)
