"""Sets of files held in memory, by their path with forward slashes."""

import gzip
import hashlib
import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

Files = Mapping[str, bytes]


def read_tree(folder: Path) -> dict[str, bytes]:
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and "__pycache__" not in name
    }


def under(folder: str, files: Files) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def fingerprint(files: Files) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + hashlib.sha256(files[name]).digest())
    return digest.hexdigest()[:12]


def zipped(files: Files, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    """Pack files with no dates, so that the same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], compression, compresslevel=9)
    return buffer.getvalue()


def packed(files: Files) -> bytes:
    """A zip that is compressed as a whole, which makes many small modules a sixth smaller."""
    return gzip.compress(zipped(files, zipfile.ZIP_STORED), mtime=0)


def unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
