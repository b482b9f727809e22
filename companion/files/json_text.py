"""From a file's bytes to checked JSON values, with one-line errors."""

import json
import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from companion.words import listing

MAX_BYTES = 5_000_000
_MOST_LISTS = 500_000


class GameFileError(ValueError):
    """A game file cannot be read. The message is one line that names the cause."""


def parse(text: str | bytes) -> Any:
    """Parse JSON in whichever encoding an editor saved it."""
    if not isinstance(text, str | bytes | bytearray):
        raise GameFileError(f"a game file is text or bytes, not {type(text).__name__}")
    if len(text) > MAX_BYTES or (
        isinstance(text, str) and len(text.encode(errors="replace")) > MAX_BYTES
    ):
        raise GameFileError(f"the file is over the limit of {MAX_BYTES // 1_000_000} MB")
    source = (text if isinstance(text, str) else _decode(text)).lstrip("\ufeff")
    if not source.strip():
        raise GameFileError("the file is empty")
    # Each costs some sixty bytes to hold. Marks within text count too, which the limit allows for.
    if source.count("[") + source.count("{") > _MOST_LISTS:
        raise GameFileError(f"not a game file: it holds over {_MOST_LISTS} lists and objects")
    try:
        return json.loads(source, object_pairs_hook=_unique_keys)
    except GameFileError:
        raise
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise GameFileError(f"not valid JSON at {place}: {_slip(error)}") from None
    except RecursionError:
        raise GameFileError("not a game file: its lists are nested too deeply") from None
    except ValueError:
        raise GameFileError("not a game file: it holds a number with too many digits") from None


def _slip(error: json.JSONDecodeError) -> str:
    """Name the slips that editors and hands make most."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 80]
    if rest.startswith("\\rtf"):
        return "it is rich text; save it as plain text"
    if rest.startswith(tuple("“”„‘’'")):
        return 'use straight double quotes (")'
    if re.match(r",\s*[]}]", before[-1:] + rest) or re.match(r",\s*[]}]", rest):
        return "remove the comma after the last item"
    return error.msg


def _decode(data: bytes) -> str:
    # Older Windows editors save as "ANSI", which has every letter printed on the board.
    for encoding in (json.detect_encoding(data), "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise GameFileError("not a text file: save it as UTF-8")


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise GameFileError(f"the key {quote(key)} appears twice in one object")
        found[key] = value
    return found


def quote(value: Any, depth: int = 0) -> str:
    """Show a value from the file briefly, on one line, with nothing a terminal would obey."""
    if isinstance(value, dict):
        return "{...}"
    if isinstance(value, list):
        items = ["..."] if depth else [quote(item, depth + 1) for item in value[:4]]
        return f"[{', '.join(items)}]"
    if isinstance(value, str):
        shown = "".join(c if c.isprintable() else "?" for c in value[:40])
        return f'"{shown}{"..." if len(value) > 40 else ""}"'
    return json.dumps(value)[:40]


def as_object(value: Any, what: str, keys: Collection[str]) -> dict[str, Any]:
    """Return an object that has only known keys. A null counts as left out."""
    if not isinstance(value, dict):
        raise GameFileError(f"{what} must be an object in braces, not {quote(value)}")
    for key in value:
        if key not in keys:
            close = get_close_matches(key[:40].lower(), keys, n=1)
            hint = f"did you mean {quote(close[0])}?" if close else f"it takes {listing(keys)}"
            raise GameFileError(f"unknown key {quote(key)} in {what}; {hint}")
    return {key: item for key, item in value.items() if item is not None}


def as_list(value: Any, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise GameFileError(f"{what} must be a list in square brackets, not {quote(value)}")
    return value


def as_text(value: Any, what: str) -> str:
    if not isinstance(value, str):
        raise GameFileError(f"{what} must be text in quotes, not {quote(value)}")
    return value


def as_whole_number(value: Any, what: str) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise GameFileError(f"{what} must be a whole number, not {quote(value)}")
    return value


def as_choice(word: str, what: str, choices: Collection[str]) -> str:
    if word not in choices:
        raise GameFileError(f"unknown {what} {quote(word)}; use {listing(choices, 'or')}")
    return word
