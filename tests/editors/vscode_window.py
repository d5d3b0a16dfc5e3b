"""A VS Code window in Chromium, used through the keyboard and mouse as an author would."""

import re
from contextlib import contextmanager, suppress
from urllib.parse import quote, urlencode

from tests.editors.vscode_host import PATIENCE_SECONDS, eventually
from tests.support.programs import leave_out, require

OUR_LANGUAGE = "DiceyTable JSON"
EXAMPLE_FINDINGS = ["engine-unchecked", "missing-capability", "path-case", "undeclared-asset"]
_ATTEMPT_SECONDS = 8


@contextmanager
def chromium():
    program = require("chromium")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        leave_out("playwright is not installed")
    with sync_playwright() as playwright:
        loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=program, args=[loopback_only, "--no-proxy-server"])


class Window:
    def __init__(self, browser, host, folder, size=(1400, 900)):
        self.page = browser.new_page(viewport=dict(zip(("width", "height"), size, strict=True)), locale="en-US")
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.folder, self.keyboard = folder, self.page.keyboard
        self.editor = self.page.locator(".editor-group-container.active .editor-instance")
        self.page.goto(f"{host.url}/?{urlencode({'folder': folder})}")
        self.page.locator(".explorer-folders-view .monaco-list-row").first.wait_for()

    def close(self):
        # Leaving the page ends its extension host and server. Merely closing it keeps them for a reconnection.
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto("about:blank")
        self.page.close()

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.page.locator(selector).all_inner_texts()]

    def status(self):
        return "".join(self.texts('[id="diceytable-ls.diceytable.server"]')).removeprefix("DiceyTable: ")

    def wait_for_status(self, status):
        eventually(self.status, status)

    def pick(self, label):
        rows = self.page.locator(".quick-input-list .monaco-list-row:visible")
        rows.filter(has=self.page.locator(".label-name").get_by_text(label, exact=True)).first.click()

    def answer(self, text):
        self.page.locator(".quick-input-box input:visible").fill(text)

    def insist(self, steps):
        """VS Code closes a menu, or drops its request, when anything else takes the focus or starts up."""
        from playwright.sync_api import TimeoutError

        def has_worked():
            with suppress(TimeoutError):
                steps()
                return True

        self.page.set_default_timeout(_ATTEMPT_SECONDS * 1000)
        eventually(has_worked)
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)

    def search(self, text, choose):
        def steps():
            self.keyboard.press("F1")
            self.answer(text)
            choose()

        self.insist(steps)

    def run(self, command):
        def choose():
            # Until the list is filtered, its rows can change under the mouse.
            self.page.locator(".quick-input-list .highlight:visible").first.wait_for()
            self.pick(command)

        self.search(f">{command}", choose)

    def open(self, path, language=OUR_LANGUAGE):
        """Returns once the file has this language."""
        name = path.rpartition("/")[2]
        self.search(str(self.folder / path), lambda: self.pick(name))
        self.wait_for_file(path, language)

    def wait_for_file(self, path, language):
        self.editor.locator(f'.monaco-editor.focused[data-uri$="/{quote(path)}"]').wait_for()
        eventually(self.language, language)

    def language(self):
        return "".join(self.texts('[id="status.editor.mode"]'))

    def go_to(self, file, needle, offset=1):
        """Puts the cursor `offset` characters into the first `needle` of the open, unchanged file."""
        text = file.read_text()
        before = text[: text.index(needle) + offset].split("\n")
        line, column = len(before), len(before[-1]) + 1
        row = self.page.locator(".quick-input-list .monaco-list-row:visible", has_text=f"line {line}")
        self.search(f":{line}:{column}", row.click)
        eventually(lambda: self.texts('[id="status.editor.selection"]'), [f"Ln {line}, Col {column}"])

    def text(self):
        """The lines on the screen, in order."""
        lines = self.editor.locator(".view-line").evaluate_all(
            "lines => lines.sort((a, b) => a.offsetTop - b.offsetTop).map(line => line.textContent)"
        )
        # A colour swatch is drawn on a space of its own.
        return "\n".join(lines).replace("\xa0", " ").replace('" #', '"#')

    def save_all(self):
        def is_saved():
            # A file that an edit has changed gets its tab, and so can be saved, only a moment later.
            self.run("File: Save All Files")
            return not self.page.locator('.tab.dirty, .activitybar [aria-label*="unsaved"]').count()

        eventually(is_saved)

    def problems(self):
        """The codes in the Problems panel, sorted. A row from another source is given whole."""
        if not self.page.locator(".markers-panel").is_visible():
            self.run("Problems: Focus on Problems View")
        rows = self.texts(".markers-panel .marker-message-details-container")
        return sorted(
            ours[1] if (ours := re.search(r"diceytable ?\(?([a-z-]+)\)? ?\[Ln", row)) else row for row in rows
        )

    def problem_counts(self):
        """Errors and warnings, from the status bar, which shows them even while a dialog is in front."""
        return tuple(map(int, "".join(self.texts('[id="status.problems"]')).split()[:2]))

    def notifications(self):
        """Also those whose toast has gone, but not VS Code's own reports of progress."""
        if not self.page.locator(".notifications-center.visible").count():
            self.page.locator('[id="status.notifications"]').click()
        item = ".notification-list-item:not(:has(.monaco-progress-container.active))"
        return self.texts(f".notifications-center {item} .notification-list-item-message")

    def press_button(self, label):
        self.page.get_by_role("button", name=label, exact=True).filter(visible=True).first.click()

    def hover(self):
        self.run("Show or Focus Hover")
        return self.editor.locator(".monaco-hover:visible")

    def quick_fix(self, title):
        def steps():
            self.keyboard.press("Escape")
            self.keyboard.press("Control+.")
            self.page.locator(".action-widget .monaco-list-row.focused", has_text=title).wait_for()

        self.insist(steps)
        self.keyboard.press("Enter")


class VirtualWindow(Window):
    """On a virtual file system, where Go to File finds nothing."""

    def explorer_row(self, name):
        label = self.page.locator(".label-name").get_by_text(name, exact=True)
        return self.page.locator(".explorer-folders-view .monaco-list-row").filter(has=label)

    def open(self, path, language=OUR_LANGUAGE):
        *folders, name = path.split("/")
        for row in map(self.explorer_row, folders):
            if row.get_attribute("aria-expanded") == "false":
                row.click()
        self.explorer_row(name).dblclick()
        self.wait_for_file(path, language)
