"""The link that opens GitHub's new-file page with our Action's workflow filled in."""

from urllib.parse import quote as escape
from urllib.parse import urlencode

from diceytable_ls.page.revision import Revision

_FOLDER = ".github/workflows/"


def workflow_url(revision: Revision, workflow: str | None) -> str | None:
    """The link. None without the workflow's text or a branch for it, or if the repository seems to have it."""
    has_one = any(path.startswith(_FOLDER) and "diceytable" in path.lower() for path in revision.entries)
    if has_one or not (workflow and revision.address and revision.branch):
        return None
    query = urlencode({"filename": f"{_FOLDER}diceytable.yml", "value": workflow}, quote_via=escape)
    return f"{revision.address.page_url('new', revision.branch)}?{query}"
