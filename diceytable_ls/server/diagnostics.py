"""Pushes each mod's findings, and only for the files where something changed."""

from lsprotocol import types

from diceytable_ls.rules.base import SEVERITIES, Finding
from diceytable_ls.server.protocol import Connection
from diceytable_ls.server.session import Session
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.syntax.nodes import Span

SOURCE = "diceytable"
MAX_PER_FILE = 500
_LEVELS = {severity: types.DiagnosticSeverity(index + 1) for index, severity in enumerate(SEVERITIES)}

_Report = types.PublishDiagnosticsParams


class Publisher:
    def __init__(self, connection: Connection, workspace: Workspace) -> None:
        self._connection, self._workspace = connection, workspace
        self._sent: dict[Session, dict[str, _Report]] = {}

    def publish(self) -> None:
        sessions = self._workspace.sessions
        for key, session in list(sessions.items()):
            if not session.is_published:
                session.is_published = True
                if self._workspace.is_a_mod(session):
                    self._send(session, self._reports(session))
                else:
                    self._send(session, {})
                    del sessions[key], self._sent[session]

    def _reports(self, session: Session) -> dict[str, _Report]:
        by_path: dict[str, list[Finding]] = {}
        for finding in session.findings:
            by_path.setdefault(finding.problem.path, []).append(finding)
        # An open file is answered even when it is clean, and last, so that its answer says the whole mod is done.
        for path in session.buffers:
            if path in by_path or not (session.mod.tree.is_in_nested_mod(path) or path.startswith("../")):
                by_path[path] = by_path.pop(path, [])
        return {
            session.uri(path): _Report(session.uri(path), _capped(session, path, findings), session.version(path))
            for path, findings in by_path.items()
        }

    def _send(self, session: Session, reports: dict[str, _Report]) -> None:
        before, self._sent[session] = self._sent.get(session, {}), reports
        for uri, report in before.items():
            if uri not in reports and report.diagnostics:
                self._connection.text_document_publish_diagnostics(_Report(uri, []))
        changed = [report for uri, report in reports.items() if report != before.get(uri)]
        for report in sorted(
            changed, key=lambda report: report.uri not in before or report.version != before[report.uri].version
        ):
            self._connection.text_document_publish_diagnostics(report)


def _capped(session: Session, path: str, findings: list[Finding]) -> list[types.Diagnostic]:
    if len(findings) <= MAX_PER_FILE:
        return [diagnostic(session, finding) for finding in findings]
    worst = sorted(findings, key=lambda finding: _LEVELS[finding.severity])[: MAX_PER_FILE - 1]
    message = (
        f"{len(findings) - len(worst)} more findings in this file are not shown. diceytable-ls check lists them all."
    )
    notice = types.Diagnostic(
        session.range(path, Span(0, 0)), message, severity=_LEVELS["info"], code="too-many-findings", source=SOURCE
    )
    return [*(diagnostic(session, finding) for finding in worst), notice]


def diagnostic(session: Session, finding: Finding) -> types.Diagnostic:
    problem = finding.problem
    related = [
        types.DiagnosticRelatedInformation(session.location(path, span), message)
        for path, span, message in problem.related
    ]
    return types.Diagnostic(
        session.range(problem.path, problem.span),
        problem.message,
        severity=_LEVELS[finding.severity],
        code=finding.code,
        source=SOURCE,
        related_information=related or None,
    )
