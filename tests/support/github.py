"""A stand-in for GitHub's two hosts. It serves real git repositories, and fails when a test tells it to."""

import json
import re
import subprocess
import time
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

API, RAW = "api.github.com", "raw.githubusercontent.com"


class Answer(NamedTuple):
    status: int
    body: bytes = b""
    headers: Mapping = {}
    # How it goes wrong on the way: "cut" ends the connection within the body, and "stall" leaves it open there.
    mishap: str | None = None


NOT_FOUND = Answer(404, b'{"message": "Not Found"}')
CUT, STALLED = (Answer(200, b"{" * 1000, mishap=mishap) for mishap in ("cut", "stall"))


def rate_limit(minutes):
    reset = int(time.time()) + minutes * 60 - 1
    return Answer(403, b"{}", {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(reset)})


class GitHub:
    def __init__(self):
        self.reset()

    def reset(self):
        # Folders by "owner/name". A private repository is one that is not here.
        self.repositories = {}
        # Each Answer replaces the real one for the addresses that hold its key.
        self.faults = {}
        self.ignores_ranges = self.truncates_trees = False
        # Each request's address, with the size of its answer.
        self.log = []

    def requests_to(self, host):
        return [url for url, _ in self.log if urlsplit(url).hostname == host]

    @property
    def bytes_sent(self):
        return sum(size for _, size in self.log)

    def answer(self, url, headers):
        faults = (answer for part, answer in self.faults.items() if part in unquote(url))
        answer = next(faults, None) or self._real_answer(urlsplit(url), headers)
        self.log.append((url, len(answer.body)))
        return answer

    def _real_answer(self, url, headers):
        match = re.fullmatch(("/repos" if url.hostname == API else "") + r"/([^/]+/[^/]+)/(.+)", url.path)
        folder = self.repositories.get(match[1].lower()) if match and url.hostname in (API, RAW) else None
        if folder is None:
            return NOT_FOUND
        if url.hostname == RAW:
            return self._file(folder, *unquote(match[2]).split("/", 1), headers.get("Range"))
        kind, _, rest = unquote(match[2]).removeprefix("git/").partition("/")
        if kind == "branches":
            return _branches(folder, int(parse_qs(url.query).get("per_page", [30])[0]))
        if kind == "commits":
            return _commit(folder, rest, headers.get("Accept"))
        if kind == "compare":
            return _comparison(folder, *rest.split("..."))
        return self._tree(folder, rest) if kind == "trees" and "recursive" in url.query else NOT_FOUND

    def _tree(self, folder, commit):
        entries = []
        for record in _git(folder, "ls-tree", "-z", "-r", "-t", "--long", commit).decode().split("\0")[:-1]:
            details, _, path = record.partition("\t")
            mode, kind, sha, size = details.split()
            entry = {"path": path, "mode": mode, "type": kind, "sha": sha}
            entries.append(entry | {"size": int(size)} if kind == "blob" else entry)
        return _json({"tree": entries[:1] if self.truncates_trees else entries, "truncated": self.truncates_trees})

    def _file(self, folder, commit, path, wanted_range):
        # A branch's files are cached for minutes, so the page must ask by hash.
        body = _blob(folder, commit, path) if re.fullmatch("[0-9a-f]{40}", commit) else None
        if body is None:
            return NOT_FOUND
        if not wanted_range or self.ignores_ranges:
            return Answer(200, body, {"Accept-Ranges": "bytes"})
        first, last = map(int, re.fullmatch(r"bytes=(\d+)-(\d+)", wanted_range).groups())
        part = body[first : last + 1]
        return Answer(206, part, {"Content-Range": f"bytes {first}-{first + len(part) - 1}/{len(body)}"})


def _branches(folder, most):
    lines = _git(folder, "for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads").decode()
    return _json([{"name": name, "commit": {"sha": sha}} for name, sha in map(str.split, lines.splitlines())][:most])


def _commit(folder, ref, accept):
    sha = _git(folder, "rev-parse", "--verify", "--end-of-options", ref + "^{commit}")
    if sha is None:
        return Answer(422, b"{}") if _git(folder, "for-each-ref") else Answer(409, b"{}")
    return Answer(200, sha.strip()) if accept == "application/vnd.github.sha" else _json({"sha": sha.decode().strip()})


def _comparison(folder, base, head):
    def commits(*arguments):
        lines = map(str.split, _git(folder, "rev-list", "--parents", *arguments).decode().splitlines())
        return [{"sha": sha, "parents": [{"sha": parent} for parent in parents]} for sha, *parents in lines]

    if not (shared := _git(folder, "merge-base", base, head)):
        return NOT_FOUND
    ahead = commits("--reverse", f"{base}..{head}")
    (merge_base,) = commits("-1", shared.decode().strip())
    return _json({"merge_base_commit": merge_base, "commits": ahead, "total_commits": len(ahead)})


def _json(value):
    return Answer(200, json.dumps(value).encode(), {"Content-Type": "application/json"})


@cache
def _blob(folder, commit, path):
    return _git(folder, "cat-file", "blob", f"{commit}:{path}")


def _git(folder, *arguments):
    """What git prints, or None if it refuses."""
    done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True)
    return None if done.returncode else done.stdout
