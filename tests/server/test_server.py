import socket
import subprocess
import sys
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from companion.server.addresses import reachable_at
from companion.storage.sql_store import FILE_NAME
from tests.drivers.server import COMMAND, Server


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def client(running):
    with httpx.Client(base_url=running.origin, trust_env=False) as client:
        yield client


def test_it_prints_the_link_and_a_qr_code(running):
    assert running.banner.startswith(f"TTR Companion is at {running.link}\n")
    assert running.banner.count("█") > 100


@pytest.mark.parametrize(
    "path", ["/", "/?key=", "/?key=wrong", "/?key=é", "/main.dart.js", "/icons/x", "/icons/%2e%2e/"]
)
def test_no_page_opens_without_the_key(client, path):
    reply = client.get(path)
    assert reply.status_code == 403
    assert "no valid key" in reply.text


def test_the_key_moves_into_a_cookie(running, client):
    reply = client.get(f"/about?key={running.key}")
    assert (reply.status_code, reply.headers["location"]) == (303, "/about")
    assert "HttpOnly" in reply.headers["set-cookie"]
    page = client.get("/about")
    assert "flutter_bootstrap.js" in page.text
    assert page.headers["content-security-policy"].startswith("default-src 'self'")
    assert client.get("/main.dart.mjs").headers["content-encoding"] == "gzip"
    assert client.get("/openapi.json").status_code == 404


def test_scripts_keep_their_type_where_the_system_calls_them_plain_text(tmp_path):
    registry = "import mimetypes; [mimetypes.add_type('text/plain', s) for s in ('.js', '.mjs')]"
    command = sys.executable, "-c", f"{registry}; import companion.cli as c; c.main()"
    with (
        Server(tmp_path, command) as server,
        httpx.Client(follow_redirects=True, trust_env=False) as client,
    ):
        client.get(server.link)
        for script in ("flutter_bootstrap.js", "main.dart.mjs"):
            kind = client.head(f"{server.origin}/{script}").headers["content-type"]
            assert kind.startswith("text/javascript")


def test_the_redirect_stays_on_this_server(running, client):
    reply = client.get(f"{running.origin}//elsewhere/?key={running.key}")
    assert reply.headers["location"] == "/elsewhere/"


def test_another_apps_broken_cookie_does_not_hide_ours(running, client):
    cookie = f'other={{"a b; ttr-key-{running.port}={running.key}'
    assert client.get("/", headers={"Cookie": cookie}).status_code == 200


def test_the_manifest_and_icons_need_no_key(client):
    for icon in client.get("/manifest.json").json()["icons"]:
        assert client.get(icon["src"]).content.startswith(b"\x89PNG")


def test_the_websocket_needs_the_key_and_our_own_origin(running):
    def open_socket(key, origin):
        cookie = {"Cookie": f"ttr-key-{running.port}={key}"}
        url = f"ws://127.0.0.1:{running.port}/ws"
        return connect(url, origin=origin, additional_headers=cookie, proxy=None)

    for key, origin in [("wrong", running.origin), (running.key, "http://127.0.0.1:1")]:
        with pytest.raises(InvalidStatus, match="403"), open_socket(key, origin):
            pass
    with open_socket(running.key, running.origin) as websocket:
        assert websocket.ping().wait(10)


def test_the_key_is_kept_across_restarts_and_differs_between_folders(server, running):
    link = server.link
    server.kill()
    assert server.start().link == link
    assert server.key != running.key


def failure(*options):
    command = [*COMMAND, "--host", "127.0.0.1", *map(str, options)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    return done.stderr


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"port {port} is already in use" in failure("--port", port, "--data-dir", tmp_path)


def test_an_unwritable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot write to the data folder" in failure(
        "--port", 0, "--data-dir", tmp_path / "file/x"
    )


def test_a_damaged_database_gets_one_line(tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database" * 50)
    assert "is damaged" in failure("--port", 0, "--data-dir", tmp_path)


def test_the_link_names_the_address_that_a_phone_can_reach(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.3.4", "wlan0": "10.0.0.7"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert reachable_at("0.0.0.0") == ["10.0.0.7", "172.17.0.1", "127.0.0.1"]
    assert reachable_at("127.0.0.1") == ["127.0.0.1"]
    assert reachable_at("::1") == ["[::1]"]


def test_no_other_user_can_read_the_games(tmp_path):
    (folder := tmp_path / "data").mkdir(0o755)
    (folder / "games.copy-2020-01-01.sqlite3").touch(0o644)
    with Server(folder):
        assert [p.name for p in (folder, *folder.iterdir()) if p.stat().st_mode & 0o077] == []
