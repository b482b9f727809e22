"""An untuned one-label Flet app as a static site, made as Flet itself would make it."""

import io
import shutil
import tarfile

import flet as ft
import flet_web

from companion.webbuild import packages, runtime
from companion.webbuild.files import under

LABEL = "One label"
_MAIN = f"import flet as ft\nft.run(lambda page: page.add(ft.Text({LABEL!r})))\n"


def build_baseline(folder, base_href):
    shutil.copytree(runtime.CLIENT, folder)
    index = folder / "index.html"
    flet_web.patch_index_html(
        index,
        base_href,
        pyodide=True,
        pyodide_script_path="main.py",
        route_url_strategy=ft.RouteUrlStrategy.HASH,
        no_cdn=True,
    )
    page = index.read_text("utf-8").replace('"/pyodide/', '"./pyodide/')
    index.write_text(page, "utf-8")
    flet_web.patch_font_manifest_json(folder / "assets/FontManifest.json")

    needed = {"flet": packages.installed("flet"), **packages.needed_by("flet")}
    libraries = {**packages.browser_wheel(needed.pop("msgpack"))}
    libraries |= packages.installed_files(needed.values())
    files = {"main.py": _MAIN.encode(), **under("__pypackages__", libraries)}
    with tarfile.open(folder / "app.tar.gz", "w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
