"""From a file's bytes to checked JSON values, with one-line errors."""

import json
import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from companion.wording.language import _
from companion.wording.phrases import join_and, join_or

MAX_BYTES = 5_000_000
_MOST_LISTS = 500_000


class GameFileError(ValueError):
    """A game file cannot be read. The message is one line that names the cause."""


def too_large(most_bytes: int) -> GameFileError:
    return GameFileError(_("the file is over the limit of {size} MB", size=most_bytes // 1_000_000))


def not_unicode() -> GameFileError:
    return GameFileError(_("its text cannot be read; save it as UTF-8"))


def parse(text: str | bytes) -> Any:
    """Parse JSON that was saved as UTF-8, UTF-16 or UTF-32."""
    if not isinstance(text, str | bytes | bytearray):
        raise GameFileError(_("a game file is text or bytes, not {kind}", kind=type(text).__name__))
    raw = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    if len(raw) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    # Each costs some sixty bytes to hold. Marks within text count too, which the limit allows for.
    if raw.count(b"[") + raw.count(b"{") > _MOST_LISTS:
        raise GameFileError(
            _("not a game file: it holds over {most} lists and objects", most=_MOST_LISTS)
        )
    try:
        return json.loads(raw, object_pairs_hook=_unique_keys)
    except GameFileError:
        raise
    except UnicodeDecodeError:
        raise not_unicode() from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise GameFileError(_("the file is empty")) from None
        message = _(
            "not valid JSON at line {line}, column {column}: {mistake}",
            line=error.lineno,
            column=error.colno,
            mistake=_likely_mistake(error),
        )
        raise GameFileError(message) from None
    except RecursionError:
        raise GameFileError(_("not a game file: its lists are nested too deeply")) from None
    except ValueError:
        raise GameFileError(_("not a game file: it holds a number with too many digits")) from None


def _likely_mistake(error: json.JSONDecodeError) -> str:
    """Name the mistakes that people and editors make most; for any other, quote the parser."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 80]
    if rest.startswith("\\rtf"):
        return _("it is rich text; save it as plain text")
    if rest.startswith(tuple("“”„‘’'")):
        return _('use straight double quotes (")')
    if re.match(r",\s*[]}]", before[-1:] + rest) or re.match(r",\s*[]}]", rest):
        return _("remove the comma after the last item")
    return error.msg


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) == len(pairs):
        return found
    found = {}
    for key, value in pairs:
        if key in found:
            raise GameFileError(_("the key {key} appears twice in one object", key=quote(key)))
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
        raise GameFileError(
            _("{what} must be an object in braces, not {value}", what=what, value=quote(value))
        )
    for key in value:
        if key not in keys:
            raise GameFileError(_unknown_key(key, what, keys))
    return {key: item for key, item in value.items() if item is not None}


def _unknown_key(key: str, what: str, keys: Collection[str]) -> str:
    holes = {"key": quote(key), "what": what}
    if close := get_close_matches(key[:40].lower(), keys, n=1):
        return _("unknown key {key} in {what}; did you mean {like}?", like=quote(close[0]), **holes)
    return _("unknown key {key} in {what}; it takes {keys}", keys=join_and(keys), **holes)


def as_list(value: Any, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise GameFileError(
            _(
                "{what} must be a list in square brackets, not {value}",
                what=what,
                value=quote(value),
            )
        )
    return value


def as_text(value: Any, what: str) -> str:
    if not isinstance(value, str):
        raise GameFileError(
            _("{what} must be text in quotes, not {value}", what=what, value=quote(value))
        )
    return value


def as_whole_number(value: Any, what: str) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise GameFileError(
            _("{what} must be a whole number, not {value}", what=what, value=quote(value))
        )
    return value


def as_choice(word: str, choices: Collection[str], complaint: str) -> str:
    """Return the word if it is a choice. `complaint` has the holes `{word}` and `{choices}`."""
    if word not in choices:
        raise GameFileError(_(complaint, word=quote(word), choices=join_or(choices)))
    return word
