"""A headless Neovim with the shipped client, driven by keys as an author would."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from tests.support.programs import REPOSITORY

CLIENT = REPOSITORY / "editors" / "neovim"
ADD_CLIENT = f"vim.opt.runtimepath:append([[{CLIENT}]])\n"
ENABLE = "vim.lsp.enable('diceytable_ls')\n"
# Only so that a failing test ends.
PATIENCE_SECONDS = 60


def eventually(read, accept=bool):
    """The first reading that is accepted."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not accept(value := read()):
        assert time.monotonic() < deadline, f"still {value!r}"
        time.sleep(0.05)
    return value


class Neovim:
    def __init__(self, program, home, folder, init):
        self._program, self._socket = program, home / "socket"
        self._environment = os.environ | {
            f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("CONFIG", "DATA", "STATE", "CACHE")
        }
        self._environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        # The socket's file is there before Neovim listens on it, so Neovim itself says when it has started.
        started = home / "started"
        say_so = f"vim.cmd([[autocmd VimEnter * call writefile([], '{started}')]])\n"
        (home / "init.lua").write_text(say_so + init, encoding="utf-8")
        self._process = subprocess.Popen(
            [program, "--headless", "-n", "-i", "NONE", "-u", home / "init.lua", "--listen", self._socket],
            cwd=folder,
            env=self._environment,
            stdin=subprocess.DEVNULL,
        )
        eventually(started.exists)

    def stop(self):
        self._process.terminate()
        self._process.wait(PATIENCE_SECONDS)

    def lua(self, code):
        chunk = f"vim.json.encode({{ (function() {code} end)() }})".replace("'", "''")
        return next(iter(json.loads(self._remote("--remote-expr", f"luaeval('{chunk}')"))), None)

    def command(self, command):
        self.lua(f"vim.cmd([==[{command}]==])")

    def type(self, keys):
        self._remote("--remote-send", keys)

    def visit(self, path):
        """Opens a file, and says whether the server is being attached to it."""
        self.command(f"edit {path}")
        # Neovim schedules the attachment, so whatever is scheduled after it runs after it.
        self.lua("local done; vim.schedule(function() done = true end); while not done do vim.wait(1) end")
        return self.lua("return #vim.lsp.get_clients({ bufnr = 0, _uninitialized = true }) > 0")

    def open(self, path, at=None):
        """Opens a file, waits for the server's first report, and puts the cursor on the text `at`."""
        assert self.visit(path)
        eventually(self.is_attached)
        self.lua(f"vim.lsp.buf_request_sync(0, 'diceytable/flush', vim.empty_dict(), {PATIENCE_SECONDS * 1000})")
        if at:
            assert self.lua(f"return vim.fn.search([==[\\V{at}]==], 'cw')")

    def is_attached(self):
        return self.lua("return #vim.lsp.get_clients({ bufnr = 0 }) > 0")

    def text(self):
        return self.lua("return table.concat(vim.fn.getline(1, '$'), '\\n')")

    def findings(self):
        """The code of each finding in the current buffer, with the text that it underlines."""
        found = self.lua("""
            return vim.tbl_map(function(one)
              local lines = vim.api.nvim_buf_get_text(0, one.lnum, one.col, one.end_lnum, one.end_col, {})
              return { one.code, table.concat(lines, '\\n') }
            end, vim.diagnostic.get(0))""")
        return [tuple(one) for one in found]

    def codes(self):
        """The codes of the findings in all files."""
        return self.lua("return vim.tbl_map(function(one) return one.code end, vim.diagnostic.get())")

    def popup_text(self):
        return self.lua("""
            local window = vim.b.lsp_floating_preview
            return window and table.concat(vim.fn.getbufline(vim.fn.winbufnr(window), 1, '$'), '\\n')""")

    def suggestions(self):
        return self.lua("return vim.tbl_map(function(item) return item.abbr end, vim.fn.complete_info().items)")

    def health(self):
        self.command("checkhealth diceytable")
        return eventually(self.text, lambda report: "Open files" in report)

    def _remote(self, flag, argument):
        result = subprocess.run(
            [self._program, "--clean", "--headless", "--server", self._socket, flag, argument],
            env=self._environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS * 2,
        )
        assert result.returncode == 0, result.stderr
        return result.stdout
