"""Sets up .venv if needed, then runs one task. Needs only Python.

python run.py example          check the example mod
python run.py test [ARGS]      run the tests; ARGS go to pytest
python run.py quick [ARGS]     only the tests of the core: about a minute
python run.py lint             ruff and mypy
python run.py bench [ARGS]     the benchmark; needs npm
python run.py package          dist/diceytable.vsix, the wheel and dist/page/; needs npm
python run.py page [--port N]  build the web page and serve it on loopback; needs npm
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PYTEST = ["pytest", "-n", "auto", "--dist", "loadgroup", "--no-loadscope-reorder"]
# These start no server process, editor or browser.
QUICK_FOLDERS = ("syntax", "schemas", "files", "script", "rules", "features", "fixes", "server")
QUICK_FILES = ("compare/test_diff.py", "compare/test_merge.py", "test_boundaries.py", "test_docs.py")
# For each task: the extra in pyproject.toml that it needs, and the modules that it runs.
TASKS = {
    "example": ("", [["diceytable_ls", "check", "examples/lantern-race"]]),
    "test": ("test", [PYTEST]),
    "quick": ("test", [[*PYTEST, *(f"tests/{name}" for name in (*QUICK_FOLDERS, *QUICK_FILES))]]),
    "lint": ("lint", [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]]),
    "bench": ("bench", [["tests.benchmarks"]]),
    "package": ("", [["tools.package"]]),
    "page": ("", [["tools.page"]]),
}


def install(extra: str) -> None:
    """Installs the project and this extra into .venv, unless that was done since pyproject.toml last changed."""
    wanted = (ROOT / "pyproject.toml").read_bytes()
    # Any extra brings the project itself along.
    if any(marker.read_bytes() == wanted for marker in VENV.glob(f"installed-{extra or '*'}.toml")):
        return
    print("Installing into .venv ...", file=sys.stderr, flush=True)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    target = f".[{extra}]" if extra else "."
    if python("pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target):
        sys.exit("The installation failed; pip's message is above.")
    (VENV / f"installed-{extra or 'base'}.toml").write_bytes(wanted)


def python(*arguments: str) -> int:
    return subprocess.run([str(PYTHON), "-m", *arguments], cwd=ROOT, check=False).returncode


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - This script is what an older Python meets first.
        sys.exit("diceytable-ls needs Python 3.11 or newer.")
    task, *arguments = sys.argv[1:] or [""]
    if task not in TASKS:
        sys.exit(__doc__)
    extra, commands = TASKS[task]
    install(extra)
    status = max(abs(python(*command, *arguments)) for command in commands)
    # The example is faulty on purpose, so finding its errors is success.
    return 0 if task == "example" and status == 1 else status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:  # Ctrl+C is how the page's server is stopped.
        sys.exit(130)
