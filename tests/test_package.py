import json
import re
import shutil
import sys
import sysconfig
from importlib import metadata

import httpx
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import companion
from companion.version import VERSION
from tests.drivers.server import Server
from tests.games.positions import CASES
from tests.support.builds import ROOT, run


def test_the_public_names():
    assert companion.__all__ == ["read_game", "score", "tunnel_surcharge"]
    assert all(callable(getattr(companion, name)) for name in companion.__all__)


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("companion", {"networkx", "sqlmodel", "flet"}),
        ("companion.ui.root", {"networkx", "sqlmodel", "pydantic", "companion.learn"}),
    ],
)
def test_slow_libraries_are_not_imported_early(module, heavy):
    loaded = run(sys.executable, "-c", f"import sys, {module}; print(*sys.modules)").split()
    assert not heavy & set(loaded)


def test_the_readme_example_prints_what_it_says():
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    promised = re.findall(r"^# (.*)$", code, re.M)
    assert promised
    assert run(sys.executable, "-X", "utf8", "-c", code).splitlines() == promised


def from_wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def from_git(folder):
    """A repository of the files as they are now, so that uncommitted work is tested too."""
    for name in ("companion", "data"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
        run(*git, *step)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_installed_outside_the_checkout_it_scores_and_serves(tmp_path, source):
    (tmp_path / "source").mkdir()
    site = tmp_path / "site"
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    run(sys.executable, "-m", "pip", "install", *offline, "-t", site, source(tmp_path / "source"))

    # Without `site`, Python sees the installed copy and its dependencies, but not the checkout.
    paths = [str(site), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    script = next(site.glob("*/ttr-companion*"))
    start = f"runpy.run_path({str(script)!r}, run_name='__main__')"
    launch = f"import sys, runpy; sys.path[:0] = {paths}; {start}"
    command = (sys.executable, "-S", "-c", launch)

    scored = json.loads(run(*command, "score", "--json", CASES / "four-players.json", cwd=tmp_path))
    assert [player["total"] for player in scored["players"]] == [115, 139, 112, 122]
    assert run(*command, "rules", "wild on a ferry", cwd=tmp_path).startswith("Ferries")
    with (
        Server(tmp_path / "games", command, cwd=tmp_path) as server,
        httpx.Client(follow_redirects=True, trust_env=False) as client,
    ):
        assert "connection.js" in client.get(server.link).text
        assert client.get(f"{server.origin}/assets/fonts/FiraSans-Regular.ttf").status_code == 200


def test_the_command_and_the_changelog_give_the_version():
    assert run(sys.executable, "-m", "companion", "--version") == f"ttr-companion {VERSION}\n"
    assert re.findall(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)[0] == VERSION


def test_whatever_the_scripts_install_is_pinned():
    pins = re.findall(r"^(\S+)==", (ROOT / "constraints.txt").read_text("utf-8"), re.M)
    waiting, needed = [Requirement("ttr-companion[dev]")], set()
    while waiting:
        parent = waiting.pop()
        for need in map(Requirement, metadata.requires(parent.name) or ()):
            extras = ({"extra": extra} for extra in ("", *parent.extras))
            if not need.marker or any(map(need.marker.evaluate, extras)):
                needed.add(canonicalize_name(need.name))
                waiting.append(need)
    unpinned = needed - set(map(canonicalize_name, pins))
    assert unpinned <= ({"colorama"} if sys.platform == "win32" else set())
