"""A finished game in an address: the format's number, a dash, and a game file, packed."""

import base64
import json
import zlib
from dataclasses import replace
from datetime import datetime

from companion.files.export import Export, export_json, log_to, pad_moves
from companion.files.json_text import GameFileError
from companion.rules import actions as act
from companion.rules.game import Game
from companion.wording.language import _

FORMAT = 1
MAX_LENGTH = 2600  # with the app's address it must fit a QR code
_MAX_UNPACKED = 100_000


def pack(game_id: str, date: datetime, game: Game) -> str:
    """It holds the position alone: no note, place, device or person's id, and no turn."""
    if not game.is_final:
        raise ValueError("tickets may still be secret")
    game = replace(game, options=replace(game.options, play_along=False))
    data = export_json(Export(game_id, date, log_to(game, date, *pad_moves(game), act.Finish())))
    if not game.pad:
        del data["log"]
    packed = zlib.compress(json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(), 9)
    text = f"{FORMAT}-{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    if len(text) > MAX_LENGTH:
        raise GameFileError(_("This game is too large for a link. Share its game file instead."))
    return text


def unpack(text: str) -> bytes:
    """Return the game file, or raise `GameFileError`."""
    version, _dash, packed = text.partition("-")
    if version.isdecimal() and len(version) < 4 and int(version) > FORMAT:
        raise GameFileError(_("It was made by a newer version of the app. Update yours."))
    unpacker = zlib.decompressobj()
    try:
        if version == str(FORMAT) and len(text) <= MAX_LENGTH:
            content = unpacker.decompress(base64.urlsafe_b64decode(f"{packed}=="), _MAX_UNPACKED)
    except (ValueError, zlib.error):
        pass
    if not unpacker.eof:  # only there is the checksum tested
        raise GameFileError(_("It is damaged or cut short. Ask for it to be sent again."))
    return content
