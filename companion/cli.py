"""The `ttr-companion` command."""

import argparse
import gc
import io
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import companion
from companion.version import VERSION

if TYPE_CHECKING:
    from companion.photo.pixels import Array

PROGRAM = "ttr-companion"
FAILED = 2


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Not every terminal can show "København"; a pipe must get the link at once.
            stream.reconfigure(errors="replace", line_buffering=True)
    args = _parser().parse_args(argv)
    try:
        if args.command == "rules":
            return _rules(" ".join(args.question), args.board, args.language)
        if args.command in ("score", "review"):
            return _score(args.files, args.json, args.command == "review")
        if args.command == "photo":
            return _photo(args.photos)
        if args.command == "tickets":
            return _tickets(args.photos, args.board)
        if args.command == "build-web":
            return _build_web(args.folder)
        return _serve(args.host, args.port, args.data_dir)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on exit.
        sys.stdout = io.StringIO()
        return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=PROGRAM,
        description="An unofficial companion for Ticket to Ride: Europe. "
        "With no command, it serves the app and prints its link.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {VERSION}")
    parser.add_argument(
        "--host",
        default="0.0.0.0",
        help="address to listen on (default: the local network; 127.0.0.1 for this computer only)",
    )
    parser.add_argument(
        "--port", type=_port, default=8550, help="default: 8550; 0 picks a free one"
    )
    parser.add_argument(
        "--data-dir", type=Path, metavar="DIR", help="where games are kept (default: your app data)"
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, does in (("score", "score game files"), ("review", "say what won and lost games")):
        score = commands.add_parser(name, help=does, allow_abbrev=False)
        score.add_argument("files", nargs="+", type=Path, metavar="FILE")
        score.add_argument("--json", action="store_true", help="print one line of JSON per file")
    photo = commands.add_parser("photo", help="read boards from photos", allow_abbrev=False)
    photo.add_argument("photos", nargs="+", metavar="PHOTO")
    tickets = commands.add_parser("tickets", help="read tickets from photos", allow_abbrev=False)
    tickets.add_argument("photos", nargs="+", metavar="PHOTO")
    tickets.add_argument(
        "--board", metavar="ID", help="default: whichever board's tickets they are"
    )
    build = commands.add_parser(
        "build-web", help="write the app as a static site that runs offline", allow_abbrev=False
    )
    build.add_argument(
        "folder", type=Path, metavar="DIR", help="a new or empty folder, or an earlier build"
    )
    rules = commands.add_parser("rules", help="look up a rule", allow_abbrev=False)
    rules.add_argument("question", nargs="+", metavar="QUESTION")
    rules.add_argument("--board", metavar="ID", help="europe (default), usa, nordic or switzerland")
    rules.add_argument("--language", default="en", metavar="CODE", help="en, de, fr, es or pl")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _fail(message: str) -> int:
    print(f"{PROGRAM}: {' '.join(message.splitlines())}", file=sys.stderr)
    return FAILED


def _score(files: list[Path], as_json: bool, reviewing: bool) -> int:
    from companion.files import report
    from companion.files.json_text import MAX_BYTES, GameFileError

    to_json = report.review_json if reviewing else report.result_json
    to_text = report.review_text if reviewing else report.result_table
    status = 0
    for path in files:
        try:
            with path.open("rb") as file:
                game = companion.read_game(file.read(MAX_BYTES + 1))
        except OSError as error:
            status = _fail(f"{path}: {error.strerror}")
        except GameFileError as error:
            status = _fail(f"{path}: {error}")
        else:
            result = companion.score(game)
            if as_json:
                print(json.dumps({"file": str(path), **to_json(result)}))
            elif len(files) > 1:
                print(f"{path}\n{to_text(result)}\n")
            else:
                print(to_text(result))
    return status


def _photo(paths: list[str]) -> int:
    from companion.board.loading import board_ids, load_board
    from companion.files.seen import seen_json
    from companion.photo.findings import SIDE
    from companion.photo.reading import Reader
    from companion.steps import finish

    boards = [load_board(name) for name in board_ids()]
    return _read_each(
        paths, lambda picture: seen_json(finish(Reader().read(picture, boards)).findings), SIDE
    )


def _tickets(paths: list[str], board: str | None) -> int:
    from companion.board.loading import board_ids, load_board
    from companion.files.seen import hand_json
    from companion.photo.findings import HAND_SIDE
    from companion.photo.tickets.reading import finish, read_hand
    from companion.photo.tickets.runtime import Networks

    if board is not None and (board := board.casefold()) not in board_ids():
        return _unknown_board(board)
    boards, networks = (
        [load_board(name) for name in ([board] if board else board_ids())],
        Networks(),
    )

    def read(picture: "Array") -> dict[str, Any]:
        hand = finish(read_hand(picture, boards), networks.run)
        return hand_json(hand.board, [card.seen for card in hand.cards])

    return _read_each(paths, read, HAND_SIDE)


def _read_each(paths: list[str], read: Callable[["Array"], dict[str, Any]], side: int) -> int:
    from companion.photo.codecs import decode
    from companion.photo.findings import MAX_BYTES, Unreadable
    from companion.wording.photos import explain_flaw

    status = 0
    for path in paths:
        try:
            with Path(path).open("rb") as file:
                seen = read(decode(file.read(MAX_BYTES + 1), side))
        except OSError as error:
            status = _fail(f"{path}: {error.strerror}")
        except Unreadable as error:
            status = _fail(f"{path}: {explain_flaw(error.flaw).text}")
        else:
            print(json.dumps({"file": path, **seen}))
    return status


def _unknown_board(board: str) -> int:
    from companion.board.loading import board_ids

    return _fail(f"unknown board {board!r}; use {', '.join(board_ids())}")


def _build_web(folder: Path) -> int:
    from companion.webbuild.errors import BuildError
    from companion.webbuild.site import build

    try:
        build(folder, print)
    except BuildError as error:
        return _fail(str(error))
    return 0


def _rules(question: str, board: str | None, language: str) -> int:
    from companion.board.loading import board_ids, featured_board, load_board
    from companion.learn.search import search
    from companion.wording.language import _, language_names, speaking

    if board is not None and (board := board.casefold()) not in board_ids():
        return _unknown_board(board)
    if (language := language.casefold()) not in language_names():
        return _fail(f"unknown language {language!r}; use {', '.join(language_names())}")
    with speaking(language):
        try:
            cards = search(load_board(board) if board else featured_board(), question)
        except ValueError as error:
            return _fail(str(error))
        print("\n\n".join(map(str, cards)) or _("Nothing found. Try other words."))
    return 0 if cards else 1


def _serve(host: str, port: int, data_dir: Path | None) -> int:
    gc.disable()  # the imports make nothing to collect, and looking takes a tenth of the start
    try:
        from companion.server.startup import StartupError, serve
    finally:
        gc.freeze()
        gc.enable()

    try:
        serve(host, port, data_dir)
    except StartupError as error:
        return _fail(str(error))
    return 0
