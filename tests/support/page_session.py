"""The web page's Python without a browser: its downloads go straight to the stand-in for GitHub."""

import subprocess
from base64 import b64decode
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from diceytable_ls.page.network import CannotCheck, Reply
from diceytable_ls.page.picked import PickedFile
from diceytable_ls.page.session import PageSession
from tests.support.git import commit_all, git
from tests.support.github import GitHub

NAME = "owner/lanterns"


class Visit:
    def __init__(self, workflow=None):
        self.github, self.session = GitHub(), PageSession(workflow)

    def finish(self, steps):
        try:
            wanted = next(steps)
            while True:
                wanted = steps.send([self._reply(request) for request in wanted.requests])
        except StopIteration as end:
            return end.value

    def check(self, folder, link=NAME, ref=None):
        self.github.repositories[NAME] = folder
        return self.finish(self.session.check_link(link, ref))

    def check_files(self, files):
        """`files` has the bytes of each path."""
        picked = [
            PickedFile(path, len(data), lambda start, length, data=data: data[start : start + length])
            for path, data in files.items()
        ]
        return self.finish(self.session.check_files(picked))

    def attachment(self, key):
        return b64decode(self.finish(self.session.attachment(key)))

    def downloads_in(self, part):
        """The bytes of each file that this part of a report offers, by its path."""
        return {file.path: self.attachment(file.key) for file in part.files}

    def _reply(self, request):
        status, body, headers, mishap = self.github.answer(request.url, request.headers)
        return Reply(0, {}, b"") if mishap else Reply(status, headers, body[: request.limit])


def refusal(work, *arguments):
    """All that the page says when the work fails."""
    with pytest.raises(CannotCheck) as raised:
        work(*arguments)
    return f"{raised.value.problem} {raised.value.advice}"


def listed(findings):
    """Each finding of a `Findings`, as the page orders them."""
    return [finding for group in (*findings.groups, *findings.hints) for finding in group.findings]


def codes_in(version):
    return [finding.code for mod in version.mods for finding in listed(mod.findings)]


def on_main(folder):
    """Commits the folder's files to a new repository."""
    git(folder, "init", "-q", "--initial-branch=main")
    return commit_all(folder)


def zip_from_github(folder):
    command = ["git", "archive", "--format=zip", "--prefix=lanterns-main/", "HEAD"]
    return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout


def zipped(files):
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return buffer.getvalue()
