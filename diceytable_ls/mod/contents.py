"""The sizes and first bytes of a mod's files."""

from collections.abc import Callable, Set
from dataclasses import dataclass, field

from diceytable_ls.files.snapshot import Content, Snapshot
from diceytable_ls.mod.tree import Tree

# Says what is wrong with a file, or None. It may go only by its arguments.
Judge = Callable[[str, Content], str | None]


@dataclass
class _Verdicts:
    judged: set[str] = field(default_factory=set)
    faults: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Contents:
    """It lasts while the files are unchanged, so that typing a path does not have every asset judged again."""

    tree: Tree
    snapshot: Snapshot
    _verdicts: dict[Judge, _Verdicts] = field(default_factory=dict, compare=False)

    def of(self, path: str) -> Content | None:
        return self.snapshot.content(self.tree.on_disk(path)) if path in self.tree.files else None

    def faults(self, paths: Set[str], judge: Judge) -> dict[str, str]:
        verdicts = self._verdicts.setdefault(judge, _Verdicts())
        for path in (paths - verdicts.judged) & self.tree.files:
            content = self.of(path)
            if content and (fault := judge(path, content)):
                verdicts.faults[path] = fault
            verdicts.judged.add(path)
        return {path: fault for path, fault in verdicts.faults.items() if path in paths}
