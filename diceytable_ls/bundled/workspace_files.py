"""The files of an editor in a browser.

The server reads a file at once, but the editor can only answer later. So reading what is not known yet raises
NotFetched. The caller then fetches it, passes it to `learn`, and starts its work again.
"""

import errno
import os
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Literal, NamedTuple, NoReturn

from diceytable_ls.files.locations import join
from diceytable_ls.files.system import Listing, Status

# The editor can only download a whole file. A look at the first bytes, which every declared file gets, is not worth it.
_SMALLEST_WORTHWHILE_READ = 1024
_LARGEST_BINARY = 4_000_000
_TEXT_SUFFIXES = (".json", ".js")
# Each trip to the editor also fetches what will probably be asked for next, within these limits.
_MOST_GUESSES = 500
_LARGEST_GUESSED_FILE = 100_000
# The first three say that files have changed. The others change closed files, which outdated text would corrupt.
_NEEDS_FRESH_FILES = {
    "textDocument/didSave",
    "workspace/didChangeWatchedFiles",
    "workspace/didRenameFiles",
    "workspace/willRenameFiles",
    "textDocument/rename",
    "workspace/executeCommand",
    "diceytable/newMod",
}


class Question(NamedTuple):
    """Something that the editor is asked about a file or a folder."""

    kind: Literal["listing", "status", "content"]
    location: str


class NotFetched(BaseException):
    """Work needs answers that the editor has not given yet.

    It is no Exception, so that no handler on the way takes it for a failure.
    """

    def __init__(self, questions: list[Question]) -> None:
        self.questions = questions


class WorkspaceFiles:
    """The `FileSystem` of an editor in a browser.

    It moves and deletes nothing, since the editor does that. It can replace a file, as a change of encoding must.
    """

    is_windows = False

    def __init__(self, schemes: Collection[str]) -> None:
        self.schemes = schemes
        # Each is an `Answer` of the extension's workerMessages.ts.
        self._answers: dict[Question, Mapping[str, Any]] = {}
        # Their answers were dropped. They are asked again with the next trip.
        self._outdated: list[Question] = []
        self._stamps_when_read: dict[str, Hashable] = {}
        # Part of a file's stamp, so that one whose download failed counts as changed and is asked for again.
        self._retries: Counter[str] = Counter()
        # A file is replaced by renaming a temporary one onto it. Those never leave memory.
        self._temporary: dict[str, bytes] = {}
        self._replacements: dict[str, bytes] = {}

    def learn(self, question: Question, answer: Mapping[str, Any]) -> None:
        self._answers[question] = answer
        if question.kind == "content":
            self._stamps_when_read[question.location] = self.stamp(question.location)

    def prepare_for(self, method: str | None) -> None:
        """Forgets the answers that a message may have outdated. Call it once for each, before the server gets it."""
        if method in _NEEDS_FRESH_FILES:
            self._expect_changes()
        elif method == "textDocument/codeAction":
            # A fix may edit a closed file too. But this comes at each move of the cursor, so the assets are left out.
            texts = (location for location in self._stamps_when_read if location.lower().endswith(_TEXT_SUFFIXES))
            self._fetch_again(Question("status", location) for location in texts)

    def _expect_changes(self) -> None:
        """Forgets every listing and status. A content is kept for as long as its stamp stays."""
        self._fetch_again([question for question in self._answers if question.kind != "content"])
        self._retries.update(question.location for question, answer in self._answers.items() if "error" in answer)

    def _fetch_again(self, questions: Iterable[Question]) -> None:
        for question in questions:
            if self._answers.pop(question, None):
                self._outdated.append(question)

    def take_replacements(self) -> dict[str, bytes]:
        """The files that the editor must write, by location. Each is given only once."""
        replacements, self._replacements = self._replacements, {}
        if replacements:
            self._expect_changes()
        return replacements

    def listing(self, folder: str) -> Listing:
        answer = self._answer(Question("listing", folder))
        return Listing(frozenset(answer["files"]), frozenset(answer["folders"]), frozenset(answer["links"]))

    def status(self, location: str) -> Status:
        answer = self._answer(Question("status", location))
        is_folder = answer["isFolder"]
        return Status(answer["size"], is_file=not is_folder, is_folder=is_folder, is_writable=answer["isWritable"])

    def stamp(self, location: str) -> Hashable | None:
        try:
            answer = self._answer(Question("status", location))
            # An editor promises a new time for a file that changes, but not for a folder.
            if answer["isFolder"]:
                return self.listing(location)
            return answer["modified"], answer["size"], self._retries[location]
        except OSError:
            return ()

    def read(self, location: str, limit: int | None = None) -> bytes:
        size = self.status(location).size
        is_only_the_start = limit is not None and limit < _SMALLEST_WORTHWHILE_READ
        if (is_only_the_start or size > _LARGEST_BINARY) and not location.lower().endswith(_TEXT_SUFFIXES):
            raise OSError("it is not downloaded in a browser")
        question = Question("content", location)
        if self._stamps_when_read.get(location) != self.stamp(location):
            self._answers.pop(question, None)
        content: bytes = self._answer(question)["content"]
        return content[:limit]

    def real_location(self, location: str) -> str:
        return location

    def create(self, location: str, data: bytes, like: str | None = None) -> None:
        self._temporary[location] = data

    def rename(self, old: str, new: str) -> None:
        if old not in self._temporary:
            _fail("EROFS")
        self._replacements[new] = self._temporary.pop(old)

    def remove(self, location: str) -> None:
        if self._temporary.pop(location, None) is None:
            _fail("EROFS")

    def _answer(self, question: Question) -> Mapping[str, Any]:
        if question not in self._answers:
            guesses = (guess for guess in self._likely_next(question) if guess not in self._answers)
            questions = list(dict.fromkeys([question, *self._outdated, *islice(guesses, _MOST_GUESSES)]))
            self._outdated = []
            raise NotFetched(questions)
        answer = self._answers[question]
        if "error" in answer:
            _fail(answer["error"])
        return answer

    def _likely_next(self, question: Question) -> Iterator[Question]:
        """The same question about similar files. Asked one by one, 200 sidecars would take 200 trips."""
        if question.kind == "listing":
            folders = self._listed_at_same_depth(question.location, "folders")
            yield from (Question(kind, folder) for folder in folders for kind in ("status", "listing"))
        elif question.kind == "status":
            yield from (Question("status", file) for file in self._listed_at_same_depth(question.location, "files"))
        elif question.location.endswith(".json"):
            for file in self._listed_at_same_depth(question.location, "files"):
                size = self._answers.get(Question("status", file), {}).get("size")
                if file.endswith(".json") and size is not None and size <= _LARGEST_GUESSED_FILE:
                    yield Question("content", file)

    def _listed_at_same_depth(self, location: str, group: Literal["files", "folders"]) -> Iterator[str]:
        """The known files or folders at the same depth, in any folder: a mod often has a folder for each model."""
        for (kind, folder), answer in self._answers.items():
            if kind == "listing" and join(folder, "name").count("/") == location.count("/"):
                names = answer.get(group, ())
                yield from (join(folder, name) for name in names if not name.startswith(".") and name != "node_modules")


def _fail(code: str) -> NoReturn:
    number = getattr(errno, code)
    raise OSError(number, os.strerror(number))
