"""What has changed in a mod since a commit, as a Markdown page for the client to show."""

from typing import Any

from diceytable_ls.git.command import GitError, top_above
from diceytable_ls.mod.discovery import root_above
from diceytable_ls.server.protocol import Connection, refusal, text_parameter
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.text.quoting import quote

_NO_HISTORY = (
    "This folder has no earlier version of the mod to compare with. A downloaded ZIP holds none: clone the mod from"
    " GitHub instead."
)


def register(connection: Connection, workspace: Workspace) -> None:
    @connection.feature("diceytable/changes")
    def changes(params: Any) -> dict[str, str]:
        # Most editors never ask, and should not wait for these at the start.
        from diceytable_ls.compare.in_git import compare_with_commit
        from diceytable_ls.compare.report import markdown_report

        host, location = workspace.host, workspace.location_of(text_parameter(params, "uri"))
        revision = "HEAD" if getattr(params, "rev", None) is None else text_parameter(params, "rev")
        root = root_above(host.files, location) if location else None
        if root is None:
            raise refusal("That is not in a saved mod, so there are no changes to show.")
        if host.run_git is None:
            raise refusal("Showing changes needs git, which cannot be run in a browser.")
        if top_above(host.files, root) is None:
            raise refusal(_NO_HISTORY)
        try:
            (comparison,) = compare_with_commit(host, [root], revision).values()
        except GitError as error:
            commit = "its last commit" if revision == "HEAD" else quote(revision)
            raise refusal(f"The mod cannot be compared with {commit}: {error}.") from None
        return {"markdown": markdown_report(comparison)}
