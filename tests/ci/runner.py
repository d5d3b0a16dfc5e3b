"""As much of a GitHub runner as it takes to run the steps of action.yml."""

import os
import re
import subprocess
import sys

import yaml

from tests.support.programs import REPOSITORY

ACTION = yaml.safe_load((REPOSITORY / "action.yml").read_bytes())


class Job:
    """After `run`, it has the action's exit `status`, its `log` and its `summary`."""

    def __init__(self, folder):
        self.workspace, self._temp = folder / "workspace", folder / "temp"
        self.workspace.mkdir()
        self._temp.mkdir()

    def run(self, inputs=None, *, event=None, env=None, install=False, python=sys.executable):
        """`event` is flat, as in {"before": ...}. `python` is what setup-python gives, and has the package already."""
        values = {name: declared["default"] for name, declared in ACTION["inputs"].items()} | (inputs or {})
        context = {f"inputs.{name}": value for name, value in values.items()}
        context |= {f"github.event.{name}": value for name, value in (event or {}).items()}
        summary = self._temp / "summary"
        summary.write_bytes(b"")
        self.status, self.log = 0, ""
        for step in ACTION["runs"]["steps"]:
            if step.get("uses", "").startswith("actions/setup-python@") or (step["id"] == "install" and not install):
                outputs = {"python-path": str(python)}
            else:
                outputs = self._run_step(step, context, {"GITHUB_STEP_SUMMARY": str(summary)} | (env or {}))
            context |= {f"steps.{step['id']}.outputs.{name}": value for name, value in outputs.items()}
            if self.status:
                break
        self.summary = summary.read_text(encoding="utf-8")
        return self

    @property
    def commands(self):
        """The lines of the log that a runner would obey."""
        return [line for line in self.log.split("\n") if line.lstrip().startswith("::") or "##[" in line]

    def _run_step(self, step, context, job_variables):
        def expanded(text):
            return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: context.get(match[1], ""), text)

        outputs = self._temp / "outputs"
        outputs.write_bytes(b"")
        runner_variables = {
            "GITHUB_ACTION_PATH": str(REPOSITORY),
            "GITHUB_EVENT_NAME": "push",
            "GITHUB_REF": "refs/heads/main",
            "GITHUB_OUTPUT": str(outputs),
            "GITHUB_WORKSPACE": str(self.workspace),
            "RUNNER_TEMP": str(self._temp),
        }
        step_variables = {name: expanded(value) for name, value in step["env"].items()}
        result = subprocess.run(
            [step["shell"], "--noprofile", "--norc", "-eo", "pipefail", "-c", expanded(step["run"])],
            cwd=self.workspace,
            env=os.environ | runner_variables | job_variables | step_variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=600,
        )
        self.status = result.returncode
        self.log += result.stdout.decode()
        return dict(line.split("=", 1) for line in outputs.read_text(encoding="utf-8").splitlines())
