"""The server in a browser's worker. The runtime's worker.ts drives it."""

import json
from collections.abc import Callable
from typing import Any

from pyodide.ffi import to_js  # type: ignore[import-not-found]

from diceytable_ls.bundled.serving import start_server
from diceytable_ls.bundled.workspace_files import NotFetched, Question, WorkspaceFiles
from diceytable_ls.files.system import Host


class Program:
    """The server, with files that the editor has to fetch for it.

    `receive` and `idle` give None when they are done. If they need a file, they give questions for the editor, as JSON.
    The worker then passes the answers to `learn`, and makes the same call again.
    """

    def __init__(self, schemes: Any, send: Callable[[str], None]) -> None:
        self._files = WorkspaceFiles(tuple(schemes))
        self._server = start_server(Host(self._files, run_git=None), lambda message: send(message.decode()))
        self._questions: list[Question] = []

    def announce(self, method: str | None) -> None:
        """Prepares the files for a message. It is called once for each, however many attempts that takes."""
        self._files.prepare_for(method)

    def receive(self, message: str) -> str | None:
        return self._attempt(lambda: self._server.receive(message.encode()))

    def idle(self) -> str | None:
        return self._attempt(self._server.idle)

    def learn(self, answers: Any) -> None:
        for question, answer in zip(self._questions, answers.to_py(), strict=True):
            self._files.learn(question, {"content": bytes(answer["content"])} if "content" in answer else answer)

    def take_replacements(self) -> Any:
        """The files that the extension must write, as an array of [location, bytes]."""
        return to_js(list(self._files.take_replacements().items()))

    def _attempt(self, work: Callable[[], None]) -> str | None:
        try:
            work()
        except NotFetched as missing:
            self._questions = missing.questions
            return json.dumps(self._questions)
        return None
