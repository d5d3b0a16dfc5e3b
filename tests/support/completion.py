"""Asking for completions and accepting one, as an editor does."""

import re

from tests.support.mods import CURSOR
from tests.support.profiles import PROFILES

# With the capability by which the server knows VS Code.
AS_VSCODE = PROFILES["vscode"] | {"general": {"markdown": {"parser": "marked"}}}

# An escape, a tab stop, or a placeholder.
_SNIPPET_SYNTAX = re.compile(r"\\([$}\\])|\$\d+|\$\{\d+:([^$}\\]+)\}")


def items_at(editor, at):
    return {item["label"]: item for item in editor.request("textDocument/completion", at)["items"]}


def shown(editor, path, at):
    """The labels that pass Neovim's filter, which is stricter than VS Code's."""

    def typed(item):
        return editor.covered(path, {"start": item["textEdit"]["range"]["start"], "end": at["position"]})

    items = sorted(items_at(editor, at).values(), key=lambda item: item["sortText"])
    return [item["label"] for item in items if item["filterText"].startswith(typed(item))]


def accept(editor, path, at, item):
    """Gives the document, with the cursor marked if a snippet placed it."""
    edit = item["textEdit"]
    start, end = edit["range"]["start"], edit["range"]["end"]
    assert start["line"] == end["line"] == at["position"]["line"]
    assert start["character"] <= at["position"]["character"] <= end["character"]
    if item.get("insertTextFormat") == 2:
        assert editor.capabilities["textDocument"]["completion"]["completionItem"]["snippetSupport"]
        edit = edit | {"newText": _expanded(edit["newText"], editor.text(path), start["line"])}
    editor.apply_text_edits(path, [edit, *item.get("additionalTextEdits", [])])
    if (command := item.get("command")) and command["command"] in editor.server["executeCommandProvider"]["commands"]:
        _run(editor, command)
    return editor.text(path)


def _expanded(snippet, text, line):
    """An editor gives each line of a snippet the file's line break, and the indentation of the cursor's line."""
    assert not re.search(r"[$}\\\r]", _SNIPPET_SYNTAX.sub("", snippet))
    margin = re.match(r"[ \t]*", re.split(r"\r?\n", text)[line])[0]
    plain = _SNIPPET_SYNTAX.sub(lambda mark: mark[1] or CURSOR + (mark[2] or ""), snippet)
    return plain.replace("\n", ("\r\n" if "\r\n" in text else "\n") + margin)


def _run(editor, command):
    known = len(editor.received)
    editor.request("workspace/executeCommand", {"command": command["command"], "arguments": command["arguments"]})
    for message in editor.received[known:]:
        if message["method"] == "workspace/applyEdit":
            editor.apply(message["params"]["edit"])
