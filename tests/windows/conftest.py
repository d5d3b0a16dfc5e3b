"""These tests need a Python for Windows. On Linux, tests/ci/test_wine.py runs them with one."""

import os

collect_ignore_glob = [] if os.name == "nt" else ["test_*.py"]
