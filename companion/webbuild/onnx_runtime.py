"""ONNX Runtime for the browser, from its makers' own npm package."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from companion.webbuild.cache import cached
from companion.webbuild.errors import BuildError, last_line
from companion.webbuild.files import Files

_PACKAGE = "onnxruntime-web@1.31.1"
_SHA512 = "5GeH+bWQ+HxM10z7erGlsWqryrwMbSvm/1tkIsKTT48g0fI19VXVVC435t4t7VsPdSQeS7NmuZPXrQ73k82URw=="
_FILES = "ort.wasm.bundle.min.mjs", "ort-wasm-simd-threaded.wasm"


def onnx_runtime() -> Files:
    return cached(_PACKAGE, _download)


def _download() -> Files:
    if not (npm := shutil.which("npm")):
        raise BuildError(
            f"npm is missing, and is needed to fetch {_PACKAGE}. It comes with Node.js."
        )
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", "--ignore-scripts", _PACKAGE]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise BuildError(
                f"npm could not fetch {_PACKAGE}; the first build needs a connection to your "
                f"package registry. {last_line(done.stderr)}"
            )
        packed = next(Path(folder).glob("*.tgz"))
        if hashlib.sha512(packed.read_bytes()).digest() != base64.b64decode(_SHA512):
            raise BuildError(f"the {_PACKAGE} that npm fetched has the wrong checksum.")
        with tarfile.open(packed) as archive:
            files = {name: archive.extractfile(f"package/dist/{name}") for name in _FILES}
            return {name: file.read() for name, file in files.items() if file}
