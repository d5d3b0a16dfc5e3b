"""Pushes each mod's findings, and only for the files where something changed."""

import logging
from typing import NamedTuple

from lsprotocol import types

from diceytable_ls.lint.not_checked import not_checked
from diceytable_ls.lint.problem import SEVERITIES, Finding, span_at
from diceytable_ls.lint.subjects import worded
from diceytable_ls.server.protocol import Connection
from diceytable_ls.server.session import Buffer, Session
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.syntax.nodes import Span

logger = logging.getLogger(__name__)
SOURCE = "diceytable"
MAX_PER_FILE = 500
_LEVELS = {severity: types.DiagnosticSeverity(index + 1) for index, severity in enumerate(SEVERITIES)}


class _Report(NamedTuple):
    """The findings of one file, as the editor gets them."""

    uri: str
    diagnostics: list[types.Diagnostic]
    version: int | None = None
    # An editor may forget the findings of a file that it closes, so a new buffer is news in itself.
    buffer: Buffer | None = None


class Publisher:
    """Sends the editor the findings that have changed.

    Reports are keyed by location, since two mods can share a file or hand one over.
    """

    def __init__(self, connection: Connection, workspace: Workspace) -> None:
        self._connection, self._workspace = connection, workspace
        self._by_mod: dict[Session, dict[str, _Report]] = {}
        self._sent: dict[str, _Report] = {}

    def publish(self) -> None:
        published = self._publish_outdated()
        # A watcher misses what happens outside the editor's folder. Without one, each edit has looked at the disk.
        for session in published if self._workspace.client.watches_files else []:
            session.catch_up()
        self._publish_outdated()

    def _publish_outdated(self) -> list[Session]:
        """Checks each mod that has changed, sends what differs, and gives the sessions of those mods."""
        self._workspace.update_sessions()
        # Where two mods report on one file, the inner one comes last and wins.
        sessions = sorted(self._workspace.sessions.values(), key=lambda session: len(session.root))
        outdated = [session for session in sessions if not session.is_published]
        for session in outdated:
            try:
                self._by_mod[session] = _reports(session)
            except Exception:
                logger.exception("Could not check %s", session.root)
        # Nothing is read from here on, so what follows cannot be cut short.
        for session in outdated:
            session.is_published = True
        if outdated or len(self._by_mod) != len(sessions):
            self._by_mod = {session: self._by_mod.get(session, {}) for session in sessions}
            self._send({path: report for reports in self._by_mod.values() for path, report in reports.items()})
        return outdated

    def _send(self, reports: dict[str, _Report]) -> None:
        before, self._sent = self._sent, reports
        cleared = [
            _Report(old.uri, [])
            for path, old in before.items()
            if old.diagnostics and (path not in reports or reports[path].uri != old.uri)
        ]
        changed = [path for path, report in reports.items() if report != before.get(path)]
        edited = {path for path in changed if path not in before or reports[path].version != before[path].version}
        # The edited file goes last, so that its answer says the whole mod is done.
        changed.sort(key=edited.__contains__)
        for uri, diagnostics, version, _ in cleared + [reports[path] for path in changed]:
            params = types.PublishDiagnosticsParams(uri, diagnostics, version)
            self._connection.text_document_publish_diagnostics(params)


def _reports(session: Session) -> dict[str, _Report]:
    by_path: dict[str, list[Finding]] = {}
    for finding in session.findings:
        by_path.setdefault(finding.problem.path, []).append(finding)
    # An open file is answered even when it is clean, and after the others.
    buffers = session.buffers
    for path in buffers:
        if path in by_path or not (session.mod.tree.is_in_nested_mod(path) or path.startswith("../")):
            by_path[path] = by_path.pop(path, [])
    diagnostics = {path: _capped(session, path, findings) for path, findings in by_path.items()}
    if gap := not_checked(session.mod):
        manifest = session.mod.manifest.path
        diagnostics.setdefault(manifest, []).append(_notice(session, manifest, "not-checked", str(gap)))
    return {
        session.mod.location(path): _Report(session.uri(path), shown, session.version(path), buffers.get(path))
        for path, shown in diagnostics.items()
    }


def _capped(session: Session, path: str, findings: list[Finding]) -> list[types.Diagnostic]:
    """The diagnostics for one file. Of too many, only the worst are shown."""
    if len(findings) <= MAX_PER_FILE:
        return [diagnostic(session, finding) for finding in findings]
    worst = sorted(findings, key=lambda finding: _LEVELS[finding.severity])[: MAX_PER_FILE - 1]
    message = (
        f"{len(findings) - len(worst)} more findings in this file are not shown. diceytable-ls check lists them all."
    )
    return [*(diagnostic(session, finding) for finding in worst), _notice(session, path, "too-many-findings", message)]


def _notice(session: Session, path: str, code: str, message: str) -> types.Diagnostic:
    """A diagnostic at the top of a file that is about the check itself, and no finding."""
    return types.Diagnostic(session.range(path, Span(0, 0)), message, _LEVELS["info"], code, source=SOURCE)


def diagnostic(session: Session, finding: Finding) -> types.Diagnostic:
    problem = finding.problem
    related = [
        types.DiagnosticRelatedInformation(session.location(path, span_at(session.mod, path, place)), message)
        for path, place, message in problem.related
    ]
    return types.Diagnostic(
        session.range(problem.path, finding.span),
        worded(session.mod, finding).message,
        severity=_LEVELS[finding.severity],
        code=finding.code,
        source=SOURCE,
        related_information=related or None,
    )
