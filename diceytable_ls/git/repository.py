"""What git says about a folder's files. It is asked about all of them at once."""

from collections.abc import Collection, Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from diceytable_ls.files.locations import absolute, folders_upward, join
from diceytable_ls.files.snapshot import Snapshot
from diceytable_ls.files.system import Host
from diceytable_ls.git.command import Git, GitError
from diceytable_ls.git.tree import CommitFiles, GitEntry, GitTree, commit_entries, index_entries
from diceytable_ls.git.wip import WIP_STATE_FILES
from diceytable_ls.schemas.conventions import MANIFESTS, folder_of, name_of

PATTERN_FILES = IGNORE_FILE, ATTRIBUTES_FILE = ".gitignore", ".gitattributes"
# The files in .git that git's answers rest on.
_STATE_FILES = ("index", "HEAD", "logs/HEAD", "config", "info/exclude", "info/attributes", *WIP_STATE_FILES)
_OFF = ("false", "no", "off", "0", "")


class Repository(NamedTuple):
    """Git's answers about one folder's files. Paths are relative to that folder."""

    # What the index holds, as git spells it.
    tracked: Mapping[str, GitEntry]
    # What the last commit holds. None while there is no commit.
    committed: Mapping[str, GitEntry] | None
    # Of the files asked about, those that are untracked and that `git add` would pass over.
    ignored: frozenset[str] = frozenset()
    in_lfs: frozenset[str] = frozenset()
    # The files whose CRLF git turns into LF: whatever they hold, and only if they look like text.
    always_text: frozenset[str] = frozenset()
    auto_text: frozenset[str] = frozenset()
    ignores_case: bool = False
    # As on a Mac, where a folder lists é as e and an accent, and git stores it as one character.
    composes_accents: bool = False
    # If not, as is usual on Windows, a link is checked out as a small plain file.
    has_symlinks: bool = True
    # Whether the folder lies just below the repository's top, and holds the only mod that git knows there.
    is_nested_mod: bool = False


class NoAnswer(Enum):
    """Why git has nothing to say about a folder, when that is no fault."""

    # There is none above the folder, or the one above ignores the folder as a whole.
    NO_REPOSITORY = auto()
    # As in a browser, where a repository does not show as files.
    NO_PROCESSES = auto()


class GitFailure(NamedTuple):
    """There is a repository, and git is missing or refuses to read it."""

    reason: str


class _Attributes(NamedTuple):
    """What .gitattributes says of one file: "set", "unset", "unspecified" or a value."""

    filter: str
    text: str
    eol: str


def read_repository(host: Host, snapshot: Snapshot, paths: Collection[str]) -> Repository | NoAnswer | GitFailure:
    """What git says of the snapshot's folder and these files in it. What that rests on goes into the snapshot."""
    files, run_git, _ = host
    is_picked = isinstance(files, CommitFiles) and not files.is_committed
    try:
        if isinstance(files, CommitFiles) and not is_picked:
            return _read_commit(Git(run_git, files.top), files, snapshot.root)
        if run_git is None and not is_picked:
            return NoAnswer.NO_PROCESSES
        folder = files.real_location(snapshot.root)
        top = next((one for one in folders_upward(folder) if _has_dot_git(snapshot, one)), None)
        if top is None:
            return NoAnswer.NO_REPOSITORY
        # If git refuses even the first question, this is where the author will mend it.
        snapshot.depend_on(join(top, ".git/config"))
        return _read_working_tree(Git(run_git, folder), snapshot, paths)
    except (GitError, OSError) as error:
        return GitFailure(str(error))


def _has_dot_git(snapshot: Snapshot, folder: str) -> bool:
    """Whether the folder is the top of a repository. In a worktree or a submodule, .git is a file."""
    return snapshot.is_file(join(folder, ".git/HEAD")) or snapshot.is_file(join(folder, ".git"))


def _read_working_tree(git: Git, snapshot: Snapshot, paths: Collection[str]) -> Repository | NoAnswer:
    state_options = [word for name in _STATE_FILES for word in ("--git-path", name)]
    way_up, way_down, *state_files = git.lines("rev-parse", "--show-cdup", "--show-prefix", *state_options)
    # Where there is no home folder, git ends with 128.
    own_ignore_file = git.lines(
        "config", "--type=path", "--default=~/.config/git/ignore", "core.excludesFile", accepted=(0, 128)
    )
    above = ["../" * level + name for level in range(way_up.count("/") + 1) for name in PATTERN_FILES]
    inside = [path for path in paths if path.endswith(PATTERN_FILES)]
    for path in (*state_files, *own_ignore_file, *above, *inside):
        snapshot.depend_on(absolute(path, git.folder, windows=snapshot.is_windows))

    tracked = index_entries(git)
    if way_down and not tracked and _ignored(git, [way_up + way_down.removesuffix("/")]):
        return NoAnswer.NO_REPOSITORY
    has_commit = git.lines("rev-parse", "--verify", "--quiet", "HEAD", accepted=(0, 1))
    switches = _switches(git)
    attributes = _attributes(git, paths)
    texts = {
        path: _text_attribute(values, autocrlf=switches.get("autocrlf", False)) for path, values in attributes.items()
    }
    return Repository(
        tracked,
        commit_entries(git, "HEAD") if has_commit else None,
        _ignored(git, [path for path in paths if path not in tracked]),
        _in_lfs(attributes),
        frozenset(path for path, text in texts.items() if text == "set"),
        frozenset(path for path, text in texts.items() if text == "auto"),
        ignores_case=switches.get("ignorecase", False),
        composes_accents=switches.get("precomposeunicode", False),
        has_symlinks=switches.get("symlinks", True),
        is_nested_mod=way_down.count("/") == 1 and _holds_only_mod(way_down[:-1], _tracked_manifests(git)),
    )


def _tracked_manifests(git: Git) -> list[str]:
    """Every manifest in git's index, by its path from the repository's top."""
    return git.records("ls-files", "-z", "--full-name", "--", *(f":(top,glob)**/{name}" for name in MANIFESTS))


def _holds_only_mod(folder: str, paths: Iterable[str]) -> bool:
    """Whether the paths have a manifest in this folder, and in no other."""
    return {folder_of(path) for path in paths if name_of(path) in MANIFESTS} == {folder}


def _switches(git: Git) -> dict[str, bool]:
    """Whether each core.* setting that we heed is on. Of one that stands in several files, the last counts."""
    names = r"^core\.(ignorecase|precomposeunicode|symlinks|autocrlf)$"
    # Git cannot be asked for booleans, since autocrlf may be "input". A name with no value at all is on.
    settings = (line.lower().partition(" ") for line in git.lines("config", "--get-regexp", names, accepted=(0, 1)))
    return {name.removeprefix("core."): not space or value not in _OFF for name, space, value in settings}


def _read_commit(git: Git, files: CommitFiles, folder: str) -> Repository:
    """The answers that a fresh clone would give, for a commit or for the index once it is committed."""
    entries, way_down = files.entries_below(folder), git.way_down_to(folder)
    in_lfs: Iterable[str] = ()
    # Only a recent git can tell a commit's attributes. A file that is in LFS there shows it by its content.
    if isinstance(files, GitTree) and files.revision is None:
        in_lfs = _in_lfs(_attributes(git, [way_down + path for path in entries], "--cached"))
    return Repository(
        entries,
        entries,
        in_lfs=frozenset(path.removeprefix(way_down) for path in in_lfs),
        is_nested_mod=way_down.count("/") == 1 and _holds_only_mod(way_down[:-1], files.entries),
    )


def _ignored(git: Git, paths: Collection[str]) -> frozenset[str]:
    if not paths:
        return frozenset()
    # The "./" keeps git from reading a leading colon as an instruction.
    asked = ("./" + path for path in paths)
    answers = git.records("check-ignore", "-z", "--stdin", "--no-index", about=asked, accepted=(0, 1))
    return frozenset(path.removeprefix("./") for path in answers)


def _attributes(git: Git, paths: Collection[str], *options: str) -> dict[str, _Attributes]:
    """The attributes of each path. Git answers with three records for each: the path, the attribute and its value."""
    records = git.records("check-attr", "-z", "--stdin", *options, *_Attributes._fields, about=paths)
    starts = range(0, len(records), 3 * len(_Attributes._fields))
    return {records[start]: _Attributes(*records[start + 2 : start + starts.step : 3]) for start in starts}


def _in_lfs(attributes: Mapping[str, _Attributes]) -> frozenset[str]:
    return frozenset(path for path, values in attributes.items() if values.filter == "lfs")


def _text_attribute(attributes: _Attributes, *, autocrlf: bool) -> str:
    """The `text` attribute that git acts on. Where it is not given, `eol` and core.autocrlf stand in for it."""
    if attributes.text != "unspecified":
        return attributes.text
    if attributes.eol in ("lf", "crlf"):
        return "set"
    return "auto" if autocrlf else "unset"
