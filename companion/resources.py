"""Where the shipped data lives."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel carries the data inside the package; a checkout keeps it beside the package.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"
ASSETS = DATA / "assets"
