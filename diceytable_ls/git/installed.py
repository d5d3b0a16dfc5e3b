"""The git that is installed on this computer: where it is, and what it is started with."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from errno import ENOENT

from diceytable_ls.files.system import GIT_ENVIRONMENT, FileSystem, GitResult
from diceytable_ls.git.command import top_above

GIT_SECONDS = 60
# Without the developer tools this is a stub, which opens an install dialog each time that it runs.
_APPLES_GIT = "/usr/bin/git"
_DESKTOPS_GIT_ON_A_MAC = "/Applications/GitHub Desktop.app/Contents/Resources/app/git/bin/git"

# Runs a command with this environment and standard input, for at most GIT_SECONDS. Raises OSError if it cannot.
RunProgram = Callable[[Sequence[str], Mapping[str, str], bytes], GitResult]


class InstalledGit:
    """A `RunGit` for the Python program and for the bundled one, which differ in how they start a process."""

    def __init__(
        self, files: FileSystem, run: RunProgram, environment: Mapping[str, str], working_folder: str, *, is_mac: bool
    ) -> None:
        self._files, self._run, self._environment = files, run, environment
        self._working_folder, self._is_mac = working_folder, is_mac
        self._program: str | None = None

    def __call__(self, arguments: Sequence[str], stdin: bytes) -> GitResult:
        # While there is none we look again, since the author may be installing it.
        self._program = self._program or next(filter(self._is_usable, self._candidates()), None)
        if self._program is None:
            raise FileNotFoundError(ENOENT, "git is not installed")
        return self._run([self._program, *arguments], self._environment_for(arguments), stdin)

    def _candidates(self) -> Iterator[str]:
        """Where git may be: on the PATH, and then where its installer or GitHub Desktop puts it.

        A relative folder on the PATH is passed over, since a mod could have put a git of its own there.
        """
        if self._files.is_windows:
            yield from self._candidates_on_windows()
            return
        folders = self._environment.get("PATH", "/bin:/usr/bin").split(":")
        yield from (f"{folder.rstrip('/')}/git" for folder in folders if folder.startswith("/"))
        if self._is_mac:
            yield _DESKTOPS_GIT_ON_A_MAC

    def _candidates_on_windows(self) -> Iterator[str]:
        variables = {name.upper(): value.replace("\\", "/") for name, value in self._environment.items()}
        folders = (folder.strip('"').rstrip("/") for folder in variables.get("PATH", "").split(";"))
        yield from (f"{folder}/git.exe" for folder in folders if folder[1:3] == ":/" or folder.startswith("//"))
        for name in ("PROGRAMW6432", "PROGRAMFILES(X86)", "PROGRAMFILES"):
            if name in variables:
                yield f"{variables[name]}/Git/cmd/git.exe"
        if own_folder := variables.get("LOCALAPPDATA"):
            yield f"{own_folder}/Programs/Git/cmd/git.exe"
            with suppress(OSError):
                # It has a folder for each of its versions.
                for version in sorted(self._files.listing(f"{own_folder}/GitHubDesktop").folders, reverse=True):
                    yield f"{own_folder}/GitHubDesktop/{version}/resources/app/git/cmd/git.exe"

    def _is_usable(self, program: str) -> bool:
        try:
            if not self._files.status(program).is_file:
                return False
            if self._is_mac and program == _APPLES_GIT:
                return self._run(["/usr/bin/xcode-select", "-p"], self._environment, b"").status == 0
        except OSError:
            return False
        return True

    def _environment_for(self, arguments: Sequence[str]) -> dict[str, str]:
        wanted = {**self._environment, **GIT_ENVIRONMENT}
        environment = {name: value for name, value in wanted.items() if value is not None}
        files, folder = self._files, arguments[arguments.index("-C") + 1]
        # In a hook this is the index of the commit being made, which says nothing of another repository.
        if "GIT_INDEX_FILE" in environment and top_above(files, folder) != top_above(files, self._working_folder):
            del environment["GIT_INDEX_FILE"]
        return environment
