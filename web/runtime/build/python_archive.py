"""Runs in Pyodide, during the build. Puts the server, and all that it can import, into one zip of bytecode.

Pyodide's own zip holds the whole standard library as source, which it would compile at every start.
"""

import marshal
import sys
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from modulefinder import ModuleFinder
from pathlib import Path, PurePath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

PROJECT, PACKAGES, STANDARD_LIBRARY = FOLDERS = [Path("/project"), Path("/packages"), Path("/standard-library")]
# Kept with all that is in them, since no import statement names them: they are imported by name, or from C.
IMPORTED_BY_NAME = [
    "diceytable_ls",
    "encodings",
    "pyodide",
    "_pyodide",
    "site",
    "zipimport",
    "_pylong",
    "_strptime",
    "_sysconfigdata__emscripten_wasm32-emscripten",
]
# The standard library imports these for its self-tests, its prompt and its help, and they would bring in all the rest.
# Pyodide cannot start processes, which is all that multiprocessing does.
NEVER_RUN = ["_pyrepl", "doctest", "multiprocessing", "pdb", "pydoc", "unittest"]
# Compiled for another machine, or of use only to a compiler or a type checker.
LEFT_OUT_SUFFIXES = {".so", ".pyc", ".pyi", ".pxd", ".h", ".typed"}
# The web page speaks no protocol and has no command line, and each of its visitors downloads its archive.
NOT_FOR_THE_PAGE = ("cattrs/", "lsprotocol/", "pygls/", "diceytable_ls/cli/", "diceytable_ls/server/")
# As `python -OO`.
WITHOUT_DOCSTRINGS = 2
# Flags, a time and a size, which Python does not look at when there is no source.
UNUSED_HEADER = bytes(12)


def all_files() -> dict[PurePath, Path]:
    """Each file that could go into the archive, by its name there."""
    with ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as archive:
        archive.extractall(STANDARD_LIBRARY)
    return {path.relative_to(folder): path for folder in FOLDERS for path in folder.rglob("*") if path.is_file()}


def module_name(source: PurePath) -> str:
    return ".".join(source.with_suffix("").parts).removesuffix(".__init__")


def importable_sources(files: dict[PurePath, Path]) -> set[Path]:
    """The sources that any import statement leads to, also one inside a function."""
    modules = [module_name(name) for name in files if name.suffix == ".py"]
    finder = ModuleFinder(list(map(str, FOLDERS)), excludes=NEVER_RUN)
    for module in modules:
        if module.partition(".")[0] in IMPORTED_BY_NAME:
            finder.import_hook(module)
    return {Path(module.__file__) for module in finder.modules.values() if module.__file__}


def needed_files() -> Iterator[tuple[PurePath, Path]]:
    """Those sources, and the data of the packages that they are in."""
    files = all_files()
    sources = importable_sources(files)
    for name, path in files.items():
        if name.parts[0].endswith(".dist-info"):  # A package may look up its own version.
            is_needed = name.name == "METADATA"
        elif name.suffix == ".py":
            is_needed = path in sources
        else:
            package = next((init for folder in path.parents if (init := folder / "__init__.py").exists()), None)
            is_needed = package in sources and name.suffix not in LEFT_OUT_SUFFIXES
        if is_needed:
            yield name, path


def bytecode(name: PurePath, source: bytes) -> bytes:
    # Only our own docstrings are read: they are the rules' explanations.
    optimize = 0 if name.parts[0] == "diceytable_ls" else WITHOUT_DOCSTRINGS
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + UNUSED_HEADER + marshal.dumps(code)


def precompiled_methods() -> tuple[str, bytes]:
    sys.dont_write_bytecode = True
    sys.path += [str(PROJECT), str(PACKAGES)]
    from diceytable_ls.bundled.precompiled import RECORD, record_protocol_types

    return "/".join(RECORD), record_protocol_types()


def write_archive(target: str, entries: list[tuple[str, bytes]]) -> None:
    # Compressed, since a web server sends a zip as it is. A ZipInfo has a fixed date.
    with ZipFile(target, "w") as archive:
        for name, data in sorted(entries):
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, compresslevel=9)


def main() -> None:
    entries = [precompiled_methods()]
    for name, path in needed_files():
        data = path.read_bytes()
        entries.append((f"{name}c", bytecode(name, data)) if name.suffix == ".py" else (str(name), data))
    write_archive("/archive.zip", entries)
    write_archive("/page-archive.zip", [entry for entry in entries if not entry[0].startswith(NOT_FOR_THE_PAGE)])


main()
