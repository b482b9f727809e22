"""The native entry point, packaged as `flet build` would and spoken to as a native client does."""

import os
import socket
import subprocess
import sys
import sysconfig
import time
import tomllib
from contextlib import closing, contextmanager
from types import SimpleNamespace

import flet as ft
import msgpack
import pytest
from flet.messaging.protocol import MessageAction as Action
from PIL import Image

from companion.history.library import Library
from companion.phone.native import NativeDevice
from companion.storage.sql_store import FILE_NAME, SqlStore
from companion.table.store import GameKind
from companion.ui.shell.device import Device
from companion.ui.shell.transfer import Transfer
from companion.version import VERSION
from tests.games.positions import position
from tools.native_app import lay_out

PAGE = 1
NOT_ON_PHONES = ["flet_web", "fastapi", "uvicorn", "platformdirs", "packaging", "segno", "ifaddr"]


@pytest.fixture(scope="module")
def packaged(tmp_path_factory):
    return lay_out(tmp_path_factory.mktemp("native") / "app")


class Client:
    def __init__(self, connection):
        self._stream = connection.makefile("rwb")
        page = {"route": "/", "width": 390, "height": 844, "platform": "android"}
        self.send(Action.REGISTER_CLIENT, {"session_id": "", "page_name": "", "page": page})
        _, reply = self.wait_for("session_id")
        self.view = reply["page_patch"]["views"][0]["_i"]

    def send(self, action, body):
        packet = b"\0" + msgpack.packb([action.value, body])
        self._stream.write(len(packet).to_bytes(4, "little") + packet)
        self._stream.flush()

    def event(self, target, name, data=None):
        self.send(Action.CONTROL_EVENT, {"target": target, "name": name, "data": data})

    def wait_for(self, text):
        """Return the next message that holds the text, answering method calls on the way."""
        while True:
            packet = self._stream.read(int.from_bytes(self._stream.read(4), "little"))
            action, body = msgpack.unpackb(packet[1:], strict_map_key=False)
            if action == Action.INVOKE_METHOD.value:
                call = {key: body[key] for key in ("control_id", "call_id")}
                self.send(Action.INVOKE_METHOD, {**call, "result": None, "error": None})
            if text in str(body):
                return action, body

    def press_back(self):
        """Return whether the app lets the system close it."""
        self.event(self.view, "confirm_pop")
        return self.wait_for("should_pop")[1]["args"]["should_pop"]


@contextmanager
def native_app(packaged, data):
    paths = [str(packaged), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    launch = (
        f"import runpy, sys; sys.path[:0] = {paths}; "
        f"sys.modules.update(dict.fromkeys({NOT_ON_PHONES})); "
        f"runpy.run_module('main', run_name='__main__')"
    )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flet = {"FLET_PLATFORM": "android", "FLET_SERVER_PORT": str(port), "DISPLAY": "none"}
    environment = {**os.environ, **flet, "FLET_APP_STORAGE_DATA": str(data)}
    command = [sys.executable, "-S", "-c", launch]
    process = subprocess.Popen(command, cwd=data, env=environment, stderr=subprocess.PIPE)
    try:
        with connect(port, process) as connection:
            yield Client(connection)
            process.kill()
    finally:
        process.kill()
        assert process.communicate()[1].decode() == ""


def connect(port, process):
    while process.poll() is None:
        try:
            return socket.create_connection(("127.0.0.1", port), timeout=30)
        except ConnectionRefusedError:
            time.sleep(0.05)
    raise AssertionError("the app stopped")


@pytest.mark.anyio
async def test_it_keeps_games_in_the_data_folder_stays_awake_and_follows_back(packaged, tmp_path):
    with closing(SqlStore(tmp_path)) as store:
        table = await Library(store).start_like(GameKind.FINISHED, position(red="", blue=""))
        with native_app(packaged, tmp_path) as client:
            _, first = client.wait_for("Score a finished game")
            assert str(packaged / "data/web/assets/fonts/FiraSans-Regular.ttf") in str(first)
            client.wait_for("Not started")
            client.event(PAGE, "route_change", {"route": f"/game/{table.id}/tickets"})
            client.wait_for("'enable'")
            assert (await store.bookmarks(table.id))["host"]["screen"] == '"tickets"'
            assert client.press_back() is False
            assert client.press_back() is True


def test_a_damaged_database_is_named_on_the_screen(packaged, tmp_path):
    (tmp_path / FILE_NAME).write_text("shopping list\n" * 100)
    with native_app(packaged, tmp_path) as client:
        assert "It was left as it is" in str(client.wait_for("damaged"))


def test_the_stores_are_given_the_version_and_the_bundle_id(packaged):
    settings = tomllib.loads((packaged / "pyproject.toml").read_text("utf-8"))
    assert settings["project"]["version"] == VERSION
    assert settings["tool"]["flet"]["bundle_id"] == "app.ttrcompanion.europe"


def test_on_a_computer_it_points_to_the_command(packaged):
    done = subprocess.run([sys.executable, "main.py"], cwd=packaged, capture_output=True, text=True)
    assert done.returncode == 1
    assert "run ttr-companion instead" in done.stderr


@pytest.mark.parametrize("name", ["icon.png", "icon_android.png"])
def test_the_icons_are_large_enough_for_the_stores(packaged, name):
    with Image.open(packaged / "assets" / name) as icon:
        assert icon.size == (1024, 1024)


def test_the_pickers_copy_is_deleted_but_never_the_users_own_file(tmp_path, monkeypatch):
    (tmp_path / "cache").mkdir()
    copy, own = tmp_path / "cache" / "photo.jpg", tmp_path / "photo.jpg"
    for name in ("FLET_APP_STORAGE_CACHE", "FLET_APP_STORAGE_TEMP", "TMPDIR"):
        monkeypatch.setenv(name, str(copy.parent))
    for platform, kept in ((ft.PagePlatform.LINUX, True), (ft.PagePlatform.ANDROID, False)):
        device = NativeDevice(SimpleNamespace(platform=platform))
        for file in (copy, own):
            file.touch()
            device.drop_picked_copy(str(file))
        assert (copy.exists(), own.exists()) == (kept, True)


def test_the_picker_is_asked_for_a_jpeg_since_pillow_cannot_open_heic():
    transfer = Transfer(Device())
    assert transfer.picking("gallery").compression_quality > 0
    assert transfer.picking("backup").compression_quality == 0
