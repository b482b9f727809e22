"""The `ttr-companion` command."""

import argparse
import gc
import io
import json
import sys
from collections.abc import Sequence
from pathlib import Path

import companion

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
        if args.command == "score":
            return _score(args.files, args.json)
        if args.command == "photo":
            return _photo(args.photos)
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
    score = commands.add_parser("score", help="score game files", allow_abbrev=False)
    score.add_argument("files", nargs="+", type=Path, metavar="FILE")
    score.add_argument("--json", action="store_true", help="print one line of JSON per file")
    photo = commands.add_parser("photo", help="read boards from photos", allow_abbrev=False)
    photo.add_argument("photos", nargs="+", metavar="PHOTO")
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


def _score(files: list[Path], as_json: bool) -> int:
    from companion.files.json_text import MAX_BYTES, GameFileError
    from companion.files.report import result_json, result_table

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
                print(json.dumps({"file": str(path), **result_json(result)}))
            elif len(files) > 1:
                print(f"{path}\n{result_table(result)}\n")
            else:
                print(result_table(result))
    return status


def _photo(paths: list[str]) -> int:
    from companion.board.loading import board_ids, load_board
    from companion.files.seen import seen_json
    from companion.photo.codecs import decode
    from companion.photo.findings import MAX_BYTES, Unreadable
    from companion.photo.reading import Reader
    from companion.photo.steps import finish
    from companion.wording.photos import explain_flaw

    status, boards = 0, [load_board(name) for name in board_ids()]
    for path in paths:
        try:
            with Path(path).open("rb") as file:
                seen = finish(Reader().read(decode(file.read(MAX_BYTES + 1)), boards))
        except OSError as error:
            status = _fail(f"{path}: {error.strerror}")
        except Unreadable as error:
            status = _fail(f"{path}: {explain_flaw(error.flaw).text}")
        else:
            print(json.dumps({"file": path, **seen_json(seen.findings)}))
    return status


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
        return _fail(f"unknown board {board!r}; use {', '.join(board_ids())}")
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
