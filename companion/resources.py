"""Where the files that ship with the code are."""

from pathlib import Path

PACKAGE = Path(__file__).parent

# A wheel has the data inside the package, a checkout beside it, and a browser beside its zip.
DATA = next(up / "data" for up in (PACKAGE, *PACKAGE.parents) if (up / "data").is_dir())
BROWSER = PACKAGE / "browser"  # the scripts of both forms of the page
WEB = DATA / "web"  # the served page, and the fonts and icons of both forms
