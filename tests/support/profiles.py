"""The capabilities that matter to us, as each editor announces them."""


def _profile(encodings, *, watches, snippets, markdown, edits):
    formats = ["markdown", "plaintext"] if markdown else ["plaintext"]
    return {
        "general": {"positionEncodings": encodings},
        "workspace": {
            "didChangeWatchedFiles": {"dynamicRegistration": watches},
            "applyEdit": True,
            "workspaceEdit": edits,
            "fileOperations": {"willRename": True, "didRename": True},
        },
        "textDocument": {
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "source"]}}},
            "completion": {"completionItem": {"snippetSupport": snippets, "documentationFormat": formats}},
            "hover": {"contentFormat": formats},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
            "rename": {"prepareSupport": True},
            "diagnostic": {},
            "publishDiagnostics": {"versionSupport": True, "relatedInformation": True},
        },
    }


_FILE_OPERATIONS = {"resourceOperations": ["create", "rename", "delete"]}
_VERSIONED = {"documentChanges": True}
PROFILES = {
    "vscode": _profile(["utf-16"], watches=True, snippets=True, markdown=True, edits=_VERSIONED | _FILE_OPERATIONS),
    "neovim": _profile(
        ["utf-8", "utf-16", "utf-32"], watches=False, snippets=True, markdown=True, edits=_FILE_OPERATIONS
    ),
    "emacs": _profile(["utf-32", "utf-8", "utf-16"], watches=True, snippets=False, markdown=False, edits=_VERSIONED),
    "bare": {},
}
EDITORS = ["vscode", "neovim", "emacs"]
