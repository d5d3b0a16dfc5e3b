"""Builds dist/diceytable.vsix, the wheel and dist/page/. docs/bundle.md says what goes into them."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from diceytable_ls import __version__

ROOT = Path(__file__).resolve().parents[1]
DIST = ROOT / "dist"
PAGE = DIST / "page"
EXAMPLE = ROOT / "examples/lantern-race"
EXTENSION = ROOT / "editors/vscode"
REQUIREMENTS = ROOT / "web/runtime/build/requirements.txt"
PYTHON_PACKAGES = ROOT / "web/runtime/out/python-packages"
# Which wheels pip picks, whatever machine it runs on. Compiled parts are left out of the extension later.
WHEELS_FOR_PYODIDE = ["--only-binary", ":all:", "--python-version", "3.14", "--platform", "manylinux_2_28_x86_64"]
# The date of every file in the two archives, so that building again gives the same bytes.
FIXED_DATE = {"SOURCE_DATE_EPOCH": "1700000000"}


def run(*command: str | Path) -> None:
    if subprocess.run(command, cwd=ROOT, env=FIXED_DATE | os.environ, check=False).returncode:
        sys.exit(f"This step failed; its message is above: {' '.join(map(str, command))}")


def pip(*arguments: str | Path) -> None:
    run(sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)


def npm(*arguments: str) -> None:
    program = shutil.which("npm") or sys.exit("Building needs Node.js 20 or newer, with npm.")
    run(program, *arguments)


def install_if_changed(folder: Path, pins: Path, install: Callable[[], None]) -> None:
    """Fills the folder anew by calling `install`, unless it was last filled from these same pinned versions."""
    marker = folder / ".installed-from"
    if marker.exists() and marker.read_bytes() == pins.read_bytes():
        return
    shutil.rmtree(folder, ignore_errors=True)
    install()
    shutil.copyfile(pins, marker)


def install_python_packages() -> None:
    pinned = ["--no-deps", "--require-hashes", "--requirement", str(REQUIREMENTS)]
    pip("install", "--no-compile", "--target", PYTHON_PACKAGES, *WHEELS_FOR_PYODIDE, *pinned)


def write_example_zip() -> None:
    """Writes the ZIP behind the page's "Try the example". A bare ZipInfo gives each file the same date."""
    with ZipFile(PAGE / "example.zip", "w") as archive:
        for path in sorted(filter(Path.is_file, EXAMPLE.rglob("*"))):
            archive.writestr(ZipInfo(path.relative_to(EXAMPLE.parent).as_posix()), path.read_bytes())


def build() -> None:
    """Builds the runtime, and then the web page and the extension's dist/, which both carry it."""
    extension_version = json.loads((EXTENSION / "package.json").read_bytes())["version"]
    if extension_version != __version__:
        sys.exit(f"The server is version {__version__}, but editors/vscode/package.json says {extension_version}.")
    install_if_changed(ROOT / "node_modules", ROOT / "package-lock.json", lambda: npm("ci", "--no-audit"))
    install_if_changed(PYTHON_PACKAGES, REQUIREMENTS, install_python_packages)
    npm("run", "build")
    write_example_zip()


def main() -> None:
    build()
    for older_wheel in DIST.glob("*.whl"):
        older_wheel.unlink()
    npm("run", "package", "--workspace", "editors/vscode")
    pip("wheel", "--no-deps", "--wheel-dir", DIST, ROOT)
    for built in sorted(DIST.iterdir()):
        size = sum(file.stat().st_size for file in (built.iterdir() if built.is_dir() else [built]))
        print(f"{built.relative_to(ROOT)}  {size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
