"""Running `build-web`, from the checkout or from an installed wheel."""

import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def build_from_checkout(folder):
    return run(sys.executable, "-m", "companion", "build-web", folder)


def install_wheel(folder):
    """Install the project's wheel into a folder, and return the package's own."""
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    wheel = next(folder.glob("*.whl"))
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "-t", folder, wheel)
    return folder / "companion"


def build_from_install(package, folder):
    # Without `site`, Python sees the installed copy and its dependencies, but not the checkout.
    paths = [str(package.parent), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    launch = f"import sys; sys.path[:0] = {paths}; import companion.cli as c; sys.exit(c.main())"
    return run(sys.executable, "-S", "-c", launch, "build-web", folder, cwd=package.parent)
