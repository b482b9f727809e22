"""Photos as files, and the `photo` command."""

import io
import json
import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageCms

from companion import read_game
from companion.board import Color
from companion.cli import main
from companion.photo.codecs import decode, encode
from companion.photo.findings import (
    HAND_SIDE,
    MAX_BYTES,
    MAX_JPEG_PIXELS,
    MAX_PIXELS,
    MAX_WEBP_PIXELS,
    SIDE,
    Flaw,
    Unreadable,
)
from companion.resources import BROWSER
from tests.games.positions import BOARD, track
from tests.photos.rendering import empty_table, jpeg_of, photograph
from tests.photos.spoiling import hand
from tests.walks.flows import FOUR_PLAYERS


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def test_a_200_megapixel_photo_is_shrunk_and_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6  # the phone was held upright
    picture = decode(saved(Image.new("L", (16320, 12240)), "JPEG", exif=exif))
    assert picture.shape == (SIDE, SIDE * 3 // 4, 3)


def test_a_photos_own_colour_profile_is_applied():
    # sRGB with its red and its blue swapped stands in for Display P3.
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    for profile, color in ((swapped, (0, 0, 255)), (b"damaged", (255, 0, 0))):
        content = saved(Image.new("RGB", (40, 30), "red"), "JPEG", icc_profile=profile)
        assert np.allclose(decode(content)[0, 0], color, atol=8)


@pytest.mark.parametrize(
    ("mode", "kind"), [("RGBA", "PNG"), ("P", "PNG"), ("CMYK", "JPEG"), ("RGB", "WEBP")]
)
def test_any_usual_picture_opens(mode, kind):
    image = Image.new("RGB", (40, 30), "red").convert(mode)
    assert np.allclose(decode(saved(image, kind))[0, 0], (255, 0, 0), atol=3)


@pytest.mark.parametrize(
    ("content", "flaw"),
    [
        (lambda: b"", Flaw.NOT_A_PICTURE),
        (lambda: b"Red,115\n", Flaw.NOT_A_PICTURE),
        (lambda: empty_table()[:2000], Flaw.NOT_A_PICTURE),
        (lambda: bytes(MAX_BYTES + 1), Flaw.TOO_MANY_BYTES),
        (lambda: saved(Image.new("1", (9000, 9000)), "PNG"), Flaw.TOO_MANY_PIXELS),
        (lambda: saved(Image.new("1", (14000, 14000)), "PNG"), Flaw.TOO_MANY_PIXELS),
        (lambda: saved(Image.new("L", (16000, 13200)), "JPEG"), Flaw.TOO_MANY_PIXELS),
        (
            lambda: saved(Image.new("L", (9000, 9000)), "JPEG", progressive=True),
            Flaw.TOO_MANY_PIXELS,
        ),
        (lambda: saved(Image.new("L", (5100, 5000)), "WEBP", method=0), Flaw.TOO_MANY_PIXELS),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(content, flaw):
    with pytest.raises(Unreadable, match=flaw):
        decode(content())


def test_the_browser_has_the_same_limits():
    script = (BROWSER / "patches" / "picker.js").read_text("utf-8")
    names = "MAX_BYTES", "MAX_PIXELS", "MAX_JPEG_PIXELS", "MAX_WEBP_PIXELS", "SIDE", "HAND_SIDE"
    limits = (re.search(rf"{name} = (\w+)", script)[1] for name in names)
    assert tuple(map(float, limits)) == (
        MAX_BYTES,
        MAX_PIXELS,
        MAX_JPEG_PIXELS,
        MAX_WEBP_PIXELS,
        SIDE,
        HAND_SIDE,
    )


def test_the_command_prints_a_line_for_each_photo(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    both = {track("Dieppe-London", n): Color.BLUE for n in (0, 1)}
    mixed = {track("Erzurum-Sevastopol"): (Color.GREEN, Color.YELLOW)}
    photos = {
        "full.jpg": jpeg_of(FOUR_PLAYERS),
        "table.jpg": empty_table(),
        "empty.jpg": encode(photograph(BOARD, {}, {}, np.random.default_rng(1))),
        "odd.jpg": jpeg_of(FOUR_PLAYERS, but=both | mixed),
    }
    for name, content in photos.items():
        (tmp_path / name).write_bytes(content)

    assert main(["photo", *photos, "gone.jpg"]) == 2
    out, errors = capsys.readouterr()
    full, empty, odd = map(json.loads, out.splitlines())
    assert (list(full), full["file"]) == (["file", "game", "doubts"], "full.jpg")
    for player in read_game(json.dumps(full["game"])).players:
        truth = FOUR_PLAYERS.player_in(player.color)
        assert {t.name for t in player.routes} == {t.name for t in truth.routes}
        assert set(player.stations) == set(truth.stations)
    assert empty["game"] == {"format": 1, "board": "europe", "players": []}
    assert json.dumps(odd["game"]).count('"Dieppe", "London"') == 2
    assert odd["doubts"][0] == ["Erzurum", "Sevastopol"]
    assert ["Dieppe", "London"] in odd["doubts"]
    no_board, gone = errors.splitlines()
    assert "table.jpg: No whole board" in no_board
    assert "gone.jpg: No such file" in gone
    assert main(["photo", "full.jpg"]) == 0


def test_the_command_gives_every_doubt_and_past_ten_says_why(tmp_path, capsys):
    (tmp_path / "hand.jpg").write_bytes(
        jpeg_of(FOUR_PLAYERS, spoil=lambda flat, rng: hand(flat, rng, 650 + 500j))
    )
    assert main(["photo", str(tmp_path / "hand.jpg")]) == 0
    line = json.loads(capsys.readouterr().out)
    assert len(line["doubts"]) > 12
    assert "Move hands" in line["advice"]


def test_the_reader_needs_no_part_of_numpy_that_the_browser_lacks(tmp_path):
    (tmp_path / "hand.jpg").write_bytes(jpeg_of(FOUR_PLAYERS, spoil=hand))
    script = "import sys; from companion.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "photo", tmp_path / "hand.jpg"]
    line, modules = subprocess.check_output(command, text=True).splitlines()
    assert json.loads(line)["doubts"]
    assert {"numpy.ma", "numpy.random", "numpy.polynomial"}.isdisjoint(modules.split())
