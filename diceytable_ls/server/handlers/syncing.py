"""The start of a session, and the notifications that keep the workspace current."""

from typing import Any

from lsprotocol import types

from diceytable_ls.server.client import Client
from diceytable_ls.server.protocol import Connection, text_parameter
from diceytable_ls.server.workspace import Workspace


def register(connection: Connection, workspace: Workspace) -> None:
    @connection.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        workspace.client = Client(params)
        if workspace.client.checks_workspace:
            folders = [folder.uri for folder in params.workspace_folders or ()]
            workspace.watch_folders(folders or filter(None, [params.root_uri]))

    @connection.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def did_change_workspace_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
        if workspace.client.checks_workspace:
            added, removed = params.event.added, params.event.removed
            workspace.watch_folders([folder.uri for folder in added], [folder.uri for folder in removed])

    @connection.feature(types.INITIALIZED)
    def initialized(_: types.InitializedParams) -> None:
        if workspace.client.watches_files:
            # Not by extension: deleting a folder gives one event, for the folder.
            options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
            watcher = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            connection.client_register_capability(types.RegistrationParams([watcher]))

    @connection.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        workspace.open(params.text_document)

    @connection.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        workspace.change(params)

    @connection.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        workspace.touch(params.text_document.uri, disk=True)

    @connection.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        workspace.close(params.text_document.uri)

    @connection.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_watched_files(params: types.DidChangeWatchedFilesParams) -> None:
        workspace.disk_changed([change.uri for change in params.changes])

    @connection.feature("diceytable/serves")
    def serves(params: Any) -> bool:
        return workspace.serves(text_parameter(params, "uri"))
