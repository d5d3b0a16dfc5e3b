"""Runs in Pyodide, during the build. Puts the standard library, the packages and the server into one zip of bytecode.

Pyodide's own zip holds source, which it would compile at every start.
"""

import marshal
import sys
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path, PurePath
from zipfile import ZipFile, ZipInfo

# Compiled for another machine, or of use only to a compiler or a type checker.
LEFT_OUT_SUFFIXES = {".so", ".pyc", ".pyi", ".pxd", ".h"}
# Flags, a time and a size, which Python does not look at when there is no source.
UNUSED_HEADER = bytes(12)


def standard_library() -> Iterator[tuple[str, bytes]]:
    with ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as archive:
        for entry in archive.infolist():
            if not entry.is_dir():
                yield entry.filename, archive.read(entry)


def files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in folder.rglob("*"):
        name = path.relative_to(folder)
        if path.is_file() and is_needed(name):
            yield str(name), path.read_bytes()


def is_needed(name: PurePath) -> bool:
    if name.parts[0].endswith(".dist-info"):  # A package may look up its own version.
        return name.name == "METADATA"
    return name.parts[0] != "bin" and name.suffix not in LEFT_OUT_SUFFIXES


def bytecode(name: str, source: bytes) -> bytes:
    return MAGIC_NUMBER + UNUSED_HEADER + marshal.dumps(compile(source, name, "exec", dont_inherit=True))


def main() -> None:
    files = [*standard_library(), *files_in(Path("/packages")), *files_in(Path("/project"))]
    # Not compressed, since the .vsix is. A ZipInfo has a fixed date.
    with ZipFile("/archive.zip", "w") as archive:
        for name, data in sorted(files):
            if name.endswith(".py"):
                archive.writestr(ZipInfo(name + "c"), bytecode(name, data))
            else:
                archive.writestr(ZipInfo(name), data)


main()
