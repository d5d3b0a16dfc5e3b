"""Rules about whether the file that players get is the file on disk."""

from collections.abc import Iterator

from diceytable_ls.lint.examples import MODEL, declaring
from diceytable_ls.lint.places import required_paths, spans_for_files
from diceytable_ls.lint.rule import Example, Problem, Scope, edit_fix, rule
from diceytable_ls.mod.snapshot import Mod
from diceytable_ls.schemas.paths import Role
from diceytable_ls.schemas.validation import is_number
from diceytable_ls.syntax.rewrite import replace_value
from diceytable_ls.text.quoting import quote

_PAWN = "models/pawn.glb"


@rule(
    "warning",
    Example({"assets": [_PAWN]}, {_PAWN: MODEL, ".gitignore": "*.glb"}),
    Example({"assets": [_PAWN]}, {_PAWN: MODEL, ".gitignore": "*.blend"}),
    scope=Scope.MOD_FACTS,
)
def unpublishable_file(mod: Mod) -> Iterator[Problem]:
    """Players will not get this file from GitHub.

    It is git-ignored and untracked, a symbolic link, in Git LFS, or over GitHub's limit of 100 MiB. In a
    folder that is no git repository yet, the patterns in `.gitignore` decide.
    """
    obstacles = mod.git.obstacles(required_paths(mod) | ({mod.manifest.path} - mod.unreadable.keys()))
    for path, span in spans_for_files(mod, obstacles.keys()).items():
        message = f"Players will not get {quote(path)} from GitHub: {obstacles[path]}"
        yield Problem(mod.manifest.path, span, message, about=path)


def _bot_model(size: int) -> Example:
    return declaring({"ai/bot.onnx": "12345678"}, aiModels=[{"id": "bot", "path": "ai/bot.onnx", "sizeBytes": size}])


@rule("warning", _bot_model(5), _bot_model(8))
def asset_checksum(mod: Mod) -> Iterator[Problem]:
    """An AI model's `sha256` or `sizeBytes` disagrees with its file.

    The file was probably replaced without updating the manifest.

    Fix: a quick fix writes the file's real values.
    """
    file = mod.manifest
    for use in file.survey.paths(Role.LOADED):
        path, model = use.path.target, use.pointer[:-1]
        content = mod.disk.content(path) if use.pointer[0] == "aiModels" and path in mod.tree.files else None
        if not content or content.is_lfs_pointer:
            continue
        actual: dict[str, object] = {}
        digest, size = file.document.get(*model, "sha256"), file.document.get(*model, "sizeBytes")
        if isinstance(digest, str) and (real := mod.disk.sha256(path)) not in (None, digest.lower()):
            actual["sha256"] = real
        if is_number(size) and 0 <= size != content.size:
            actual["sizeBytes"] = content.size
        if actual:
            nodes = {key: file.document.node((*model, key)) for key in actual}
            edits = [replace_value(nodes[key], value) for key, value in actual.items()]
            real_values = " and ".join(f"{key} {value}" for key, value in actual.items())
            message = (
                f"This does not match {quote(path)}, which has {real_values}. Update the manifest, or restore the file."
            )
            fix = edit_fix(f"Update {' and '.join(actual)} from the file", file, edits.copy)
            yield Problem(file.path, next(iter(nodes.values())).span, message, [fix], about=path)
