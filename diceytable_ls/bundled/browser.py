"""The server in a browser's worker. The runtime's worker.ts drives it."""

import json
from collections.abc import Callable
from typing import Any

from diceytable_ls.bundled.javascript import for_javascript
from diceytable_ls.bundled.serving import start_server
from diceytable_ls.bundled.workspace_files import NotFetched, Question, WorkspaceFiles
from diceytable_ls.files.system import Host


class Program:
    """The server in a browser's worker.

    `receive` and `idle` give None when done. Otherwise they give questions, as JSON, and must be called again.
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
        """An array of [location, bytes], for the extension to write."""
        return for_javascript(list(self._files.take_replacements().items()))

    def _attempt(self, work: Callable[[], None]) -> str | None:
        try:
            work()
        except NotFetched as missing:
            self._questions = missing.questions
            return json.dumps(self._questions)
        return None
