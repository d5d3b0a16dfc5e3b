"""The entry point of the web page's Python. The runtime's pageWorker.ts drives it."""

import gc
import json
from typing import Any

from diceytable_ls.page.network import CannotCheck, Reply, Steps
from diceytable_ls.page.picked import PickedFile
from diceytable_ls.page.session import PageSession
from diceytable_ls.page.shapes import as_json_value
from diceytable_ls.text.quoting import quote


class Task:
    """A call to the page's session. It pauses whenever it needs downloads."""

    def __init__(self, steps: Steps[object]) -> None:
        self._steps = steps

    def advance(self, replies: Any) -> str:
        """Goes on until it needs downloads or has ended, and gives a `Step` of pageMessages.ts as JSON."""
        try:
            wanted = next(self._steps) if replies is None else self._steps.send(list(map(_reply, replies)))
        except StopIteration as end:
            return json.dumps({"result": as_json_value(end.value)})
        except CannotCheck as failure:
            return json.dumps({"failure": {"problem": failure.problem, "advice": failure.advice}})
        return json.dumps({"downloads": as_json_value(wanted)})


class Program:
    """The session of one visit to the page."""

    def __init__(self, workflow: str | None) -> None:
        self._session = PageSession(workflow)
        # The worker has turned the collector off for the imports, whose objects live to the end.
        gc.freeze()
        gc.enable()

    def start(self, name: str, values_as_json: str, files: Any) -> Task:
        """Begins a call to the session's method of this name."""
        values = json.loads(values_as_json) if files is None else [list(map(_picked_file, files))]
        return Task(getattr(self._session, name)(*values))


def _reply(reply: Any) -> Reply:
    return Reply(reply.status, reply.headers.to_py(), reply.body.to_bytes())


def _picked_file(file: Any) -> PickedFile:
    def read(start: int, length: int) -> bytes:
        data = file.read(start, length)
        if data is None:
            raise CannotCheck(f"{quote(file.path)} has changed or gone since you chose it.", "Choose it again.")
        return bytes(data.to_bytes())

    return PickedFile(file.path, int(file.size), read)
