"""Runs tests/windows with a Python for Windows."""

from tests.support.wine import folder_on_drive_c, run_python, windows_path


def test_the_windows_suite_passes_in_wine():
    with folder_on_drive_c() as folder:
        scratch = f"--basetemp={windows_path(folder / 'tests')}"
        result = run_python("-m", "pytest", "tests/windows", scratch, "-p", "no:cacheprovider", "--tb=short")
    print(result.stdout, result.stderr)
    assert result.returncode == 0
