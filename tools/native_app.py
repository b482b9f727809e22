"""Lay out the folder that `flet build` takes: `python -m tools.native_app FOLDER`."""

import argparse
import shutil
from pathlib import Path

from companion.resources import DATA, PACKAGE
from companion.version import VERSION

MAIN = "from companion.phone.native import run\n\nrun()\n"
NOT_FOR_PHONES = ("__pycache__", "browser", "server", "webbuild", "native", "questions")


def lay_out(folder):
    """The folder must be new, so that nothing of an earlier version is packed."""
    folder.mkdir(parents=True)
    for source in (PACKAGE, DATA):
        shutil.copytree(
            source, folder / source.name, ignore=shutil.ignore_patterns(*NOT_FOR_PHONES)
        )
    shutil.copytree(DATA / "native", folder / "assets")
    (folder / "main.py").write_text(MAIN, "utf-8")
    # Flet takes the app's version from this file, and cannot follow it to the package.
    project = (PACKAGE.parent / "pyproject.toml").read_text("utf-8")
    project = project.replace('dynamic = ["version"]', f'version = "{VERSION}"')
    (folder / "pyproject.toml").write_text(project, "utf-8")
    return folder


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="one that does not exist yet")
    lay_out(parser.parse_args().folder)
