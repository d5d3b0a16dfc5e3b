"""A VS Code window in Chromium, used through the keyboard and mouse as an author would.

Each step is taken once. It waits only for what an author would see before taking it, and never for our server.
"""

import re
from contextlib import contextmanager
from urllib.parse import quote, urlencode

from tests.editors.vscode_host import PATIENCE_SECONDS, eventually
from tests.support.programs import leave_out, require

OUR_LANGUAGE = "DiceyTable JSON"
EXAMPLE_FINDINGS = ["engine-unchecked", "missing-capability", "path-case", "undeclared-asset"]
_ACTIVE_EDITOR = ".editor-group-container.active .editor-instance"
# One script finds the rows and measures them. A locator takes two steps, and a row redrawn between them has no place.
_TEXTS_FROM_THE_TOP = """selector => [...document.querySelectorAll(selector)]
    .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
    .map(row => row.textContent)"""


@contextmanager
def chromium():
    program = require("chromium")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        leave_out("playwright is not installed")
    with sync_playwright() as playwright:
        loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        flags = [loopback_only, "--no-proxy-server", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


class Window:
    def __init__(self, browser, host, folder):
        self.page = browser.new_page(viewport={"width": 1400, "height": 900}, locale="en-US")
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.folder, self.keyboard = folder, self.page.keyboard
        self.editor = self.page.locator(_ACTIVE_EDITOR)
        self.page.goto(f"{host.url}/?{urlencode({'folder': folder})}")
        self.page.locator(".explorer-folders-view .monaco-list-row").first.wait_for()
        # Until then, VS Code knows no extension's commands or languages.
        eventually(lambda: self.page.evaluate("performance.getEntriesByName('code/didLoadExtensions').length"))

    def close(self):
        # Leaving the page ends its extension host and server. Merely closing it keeps them for a reconnection.
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto("about:blank")
        self.page.close()

    def clear(self):
        """Closes whatever is open."""
        self.keyboard.press("Escape")
        self.save_all()
        self.run("View: Close All Editor Groups")
        eventually(lambda: self.texts(".tab"), [])
        self.run("Notifications: Clear All Notifications")

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.page.locator(selector).all_inner_texts()]

    def rows(self, selector):
        """Their texts, from the top. VS Code places rows by position, in any order."""
        return self.page.evaluate(_TEXTS_FROM_THE_TOP, selector)

    def status(self):
        return "".join(self.texts('[id="diceytable-ls.diceytable.server"]')).removeprefix("DiceyTable: ")

    def wait_for_status(self, status):
        eventually(self.status, status)

    def pick(self, label):
        """With the keyboard: a list reuses its rows as results come in, so a click can land on another item."""
        self.page.locator(".quick-input-list .label-name:visible").get_by_text(label, exact=True).first.wait_for()

        def has_reached_it():
            # A row's second line, if it has one, is a label too.
            if self.texts(".quick-input-list .monaco-list-row.focused .label-name")[:1] == [label]:
                return True
            return self.keyboard.press("ArrowDown")

        eventually(has_reached_it)
        self.keyboard.press("Enter")

    def answer(self, text):
        self.page.locator(".quick-input-box input:visible").fill(text)

    def search(self, text):
        self.keyboard.press("F1")
        self.answer(text)

    def run(self, command):
        self.search(f">{command}")
        self.pick(command)

    def open(self, path, language=OUR_LANGUAGE):
        """Returns once the file has this language."""
        self.search(str(self.folder / path))
        self.pick(path.rpartition("/")[2])
        self.wait_for_file(path, language)

    def wait_for_file(self, path, language=OUR_LANGUAGE):
        self.editor.locator(f'.monaco-editor.focused[data-uri$="/{quote(path)}"]').wait_for()
        eventually(self.language, language)

    def language(self):
        return "".join(self.texts('[id="status.editor.mode"]'))

    def go_to(self, file, needle, offset=1):
        """Puts the cursor `offset` characters into the first `needle` of the open, unchanged file."""
        text = file.read_text()
        before = text[: text.index(needle) + offset].split("\n")
        line, column = len(before), len(before[-1]) + 1
        self.search(f":{line}:{column}")
        self.page.locator(".quick-input-list .monaco-list-row:visible", has_text=f"line {line}").wait_for()
        self.keyboard.press("Enter")
        eventually(self.cursor, (line, column))

    def cursor(self):
        return tuple(map(int, re.findall(r"\d+", "".join(self.texts('[id="status.editor.selection"]')))[:2]))

    def suggestions(self):
        """The labels in the list that is open, from the top, without quotes."""
        return [label.strip('"') for label in self.rows(".suggest-widget.visible .label-name")]

    def accept(self, label):
        """Waits for the list to offer it."""
        eventually(lambda: label in self.suggestions())

        def has_reached_it():
            focused = self.texts(".suggest-widget.visible .monaco-list-row.focused .label-name")
            return [one.strip('"') for one in focused] == [label] or self.keyboard.press("ArrowDown")

        eventually(has_reached_it)
        self.keyboard.press("Enter")

    def explorer_row(self, name):
        label = self.page.locator(".label-name").get_by_text(name, exact=True)
        return self.page.locator(".explorer-folders-view .monaco-list-row").filter(has=label)

    def rename_in_explorer(self, name, new_name):
        """Without opening the file. Accepts the edits that come with it."""
        self.begin_rename_in_explorer(name, new_name)
        self.accept_rename(new_name)

    def begin_rename_in_explorer(self, name, new_name):
        self.press_in_explorer(name, "F2")
        self.page.locator(".explorer-folders-view input").fill(new_name)
        self.keyboard.press("Enter")

    def accept_rename(self, new_name):
        self.press_button("OK")
        # Until then the explorer ignores clicks.
        self.page.locator(".explorer-folders-view input").wait_for(state="detached")
        self.explorer_row(new_name).wait_for()

    def rename_path(self, new_path):
        """The path or id at the cursor, in whichever box opens."""
        self.keyboard.press("F2")
        self.page.locator(".rename-box input:focus, .quick-input-box input:focus").fill(new_path)
        self.keyboard.press("Enter")

    def text(self):
        """The lines on the screen, in order."""
        lines = self.rows(f"{_ACTIVE_EDITOR} .view-line")
        # A colour swatch is drawn on a space of its own.
        return "\n".join(lines).replace("\xa0", " ").replace('" #', '"#')

    def unsaved(self):
        """The names on the tabs that have unsaved edits, sorted."""
        return sorted(self.texts(".tab.dirty .label-name"))

    def save_all(self, *names):
        """Saves once the files with these names are unsaved."""
        eventually(lambda: set(names) <= set(self.unsaved()))
        # A closed file that an edit has changed is counted on the Explorer's icon at once, but gets its tab late.
        badge = ".activitybar .codicon-explorer-view-icon ~ .badge:visible"
        eventually(lambda: len(self.unsaved()) >= int("".join(self.texts(badge)) or 0))
        self.run("File: Save All Files")
        eventually(self.unsaved, [])

    def problems(self):
        """The codes in the Problems panel, sorted. A row from another source is given whole."""
        if not self.page.locator(".markers-panel").is_visible():
            self.run("Problems: Focus on Problems View")
        rows = self.texts(".markers-panel .marker-message-details-container")
        return sorted(
            ours[1] if (ours := re.search(r"diceytable ?\(?([a-z-]+)\)? ?\[Ln", row)) else row for row in rows
        )

    def go_to_problem(self, code):
        """In the open Problems panel."""
        self.page.locator(".markers-panel .monaco-list-row", has_text=code).dblclick()
        # The row's tooltip would cover the next one.
        self.page.mouse.move(0, 0)
        self.editor.locator(".monaco-editor.focused").wait_for()

    def problem_counts(self):
        """Errors and warnings, from the status bar, which shows them even while a dialog is in front."""
        return tuple(map(int, "".join(self.texts('[id="status.problems"]')).split()[:2]))

    def notifications(self):
        """Those of extensions, also when the toast has gone. VS Code's own, which come and go, name no source."""
        if not self.page.locator(".notifications-center.visible").count():
            self.page.locator('[id="status.notifications"]').click()
        return self.texts('.notifications-center [aria-label*=", source: "] .notification-list-item-message')

    def wait_for_message(self, part):
        eventually(lambda: any(part in message for message in self.notifications()))

    def press_button(self, label):
        self.page.get_by_role("button", name=label, exact=True).filter(visible=True).first.click()

    def hover(self, selector):
        """The one at the cursor, once it holds something that matches `selector`."""
        self.run("Show or Focus Hover")
        hover = self.editor.locator(".monaco-hover:visible")
        hover.locator(selector).first.wait_for()
        return hover

    def wait_for_progress(self):
        """Until the window says that what was asked for is waiting for the server."""
        self.page.locator(".notification-list-item", has_text="Waiting for DiceyTable to start").wait_for()

    def choose_action(self, title):
        """In the menu of code actions, once it opens."""
        self.page.locator(".action-widget .monaco-list-row", has_text=title).first.wait_for()
        focused = self.page.locator(".action-widget .monaco-list-row.focused", has_text=title)
        eventually(lambda: focused.count() or self.keyboard.press("ArrowDown"))
        self.keyboard.press("Enter")

    def confirm_undo(self):
        """VS Code may ask first."""
        button = self.page.locator(".monaco-dialog-box .monaco-button").first
        if button.count():
            button.click()

    def press_in_explorer(self, row, keys):
        """On a row that is only selected, so that no file opens."""
        self.explorer_row(row).click(modifiers=["Control"])
        self.page.locator(".explorer-folders-view .monaco-list:focus").wait_for()
        self.keyboard.press(keys)

    def markdown_previews(self):
        return [text for frame in self.page.frames for text in frame.locator("body.vscode-body").all_inner_texts()]

    def quick_fix(self, title):
        self.keyboard.press("Control+.")
        self.choose_action(title)


class VirtualWindow(Window):
    """On a virtual file system, where Go to File finds nothing."""

    def open(self, path, language=OUR_LANGUAGE):
        *folders, name = path.split("/")
        for row in map(self.explorer_row, folders):
            if row.get_attribute("aria-expanded") == "false":
                row.click()
        self.explorer_row(name).dblclick()
        self.wait_for_file(path, language)
