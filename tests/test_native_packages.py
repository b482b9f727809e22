"""Resolving the dependencies as Flet's packager does, with pip itself and no SDK."""

import json
import os
import sys
import tomllib
import zipfile
from importlib import metadata

import pytest
from packaging.utils import canonicalize_name

from tests.support.builds import ROOT, run

DEPENDENCIES = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"][
    "dependencies"
]
# The compiled packages that Flet builds for phones. Its numpy and Pillow lag behind.
BUILT_BY_FLET = {
    "numpy": "2.1.1",
    "pillow": "10.4.0",
    "msgpack": "1.1.0",
    "pydantic-core": None,
    "sqlalchemy": None,
}
PLATFORMS = {"Android": "android_24_arm64_v8a", "iOS": "ios_13_0_arm64_iphoneos"}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    """Empty wheels with the real requirements of each installed package that a phone can have."""
    folder = tmp_path_factory.mktemp("index")
    for package in metadata.distributions():
        name = canonicalize_name(package.name)
        if name in BUILT_BY_FLET or "-none-any" in (package.read_text("WHEEL") or ""):
            version = BUILT_BY_FLET.get(name) or package.version
            stem = f"{name.replace('-', '_')}-{version}"
            lines = ["Metadata-Version: 2.4", f"Name: {name}", f"Version: {version}"]
            lines += (f"Requires-Dist: {need}" for need in package.requires or ())
            lines += (
                f"Provides-Extra: {e}" for e in package.metadata.get_all("Provides-Extra", [])
            )
            with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
                wheel.writestr(f"{stem}.dist-info/METADATA", "\n".join(lines))
                wheel.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0")
    return folder


def resolve(requirements, system, index, folder):
    # The packager fakes the system's name and the platform's tag, and leaves `sys.platform`.
    fake = f"import platform; platform.system = lambda: {system!r}"
    (folder / "sitecustomize.py").write_text(fake)
    pip = [sys.executable, "-m", "pip", "--isolated", "install", "--dry-run", "--quiet"]
    pip += ["--no-index", "--find-links", index, "--target", folder / "site", "--report", "-"]
    pip += ["--only-binary=:all:", "--platform", PLATFORMS[system], "--disable-pip-version-check"]
    report = run(*pip, *requirements, env={**os.environ, "PYTHONPATH": str(folder)})
    return {package["metadata"]["name"] for package in json.loads(report)["install"]}


@pytest.mark.parametrize("system", PLATFORMS)
def test_a_phone_gets_the_app_and_its_photo_reader_and_none_of_the_server(index, tmp_path, system):
    chosen = resolve(DEPENDENCIES, system, index, tmp_path)
    assert {"flet", "sqlmodel", "networkx", "numpy", "pillow", "xlsxwriter", "segno"} <= chosen
    assert not {"flet-web", "fastapi", "uvicorn"} & chosen


def test_a_marker_on_sys_platform_would_let_the_server_in(index, tmp_path):
    with pytest.raises(AssertionError, match="No matching distribution"):
        resolve(["flet-web; sys_platform not in 'android ios'"], "Android", index, tmp_path)
