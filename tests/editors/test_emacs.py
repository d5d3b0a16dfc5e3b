"""The shipped Eglot set-up, in a real Emacs with the real server."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support.mods import MANIFEST, manifest, write_mod
from tests.support.programs import REPOSITORY, require

# In batch mode no command loop runs, so this does by hand what typing would set off.
SESSION = """\
;; -*- lexical-binding: t -*-
(defun eventually (read)
  (let ((deadline (+ (float-time) 60)) value)
    (while (and (not (setq value (funcall read))) (< (float-time) deadline))
      (accept-process-output nil 0.05))
    value))

(defun ask (eldoc-function)
  (let (answer)
    (funcall eldoc-function (lambda (text &rest _) (setq answer text)))
    (eventually (lambda () answer))))

(setq eglot-sync-connect t)
(find-file "main.js")
(run-hooks 'post-command-hook)
(eventually #'eglot-managed-p)
(flymake-start)
(let ((finding (flymake-diagnostic-text (car (eventually #'flymake-diagnostics)))) signature hover)
  (search-forward "  table.getDe")
  (completion-at-point)
  (insert "(")
  (eglot--signal-textDocument/didChange)
  (setq signature (ask #'eglot-signature-eldoc-function))
  (insert ");")
  (search-backward "Deck")
  (eglot--signal-textDocument/didChange)
  (setq hover (ask #'eglot-hover-eldoc-function))
  (princ (json-encode `((finding . ,finding) (signature . ,signature) (hover . ,hover) (text . ,(buffer-string))
                        (mode . ,major-mode)
                        (outline . ,(vconcat (mapcar #'car (funcall imenu-create-index-function))))))))
"""
SCRIPT = """\
function deal(table) {
  /* 🎲 */  table.getDe
}
deal(api);
api.listDeck();
"""


def test_the_entry_script_gets_help_beside_js_mode(tmp_path):
    entry = {"setup": "setup.json", "script": "main.js"}
    mod = write_mod(tmp_path / "mod", {MANIFEST: manifest(entry=entry), "main.js": SCRIPT})
    (tmp_path / "session.el").write_text(SESSION, encoding="utf-8")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    result = subprocess.run(
        [require("emacs"), "-Q", "--batch", "-l", REPOSITORY / "editors/emacs/diceytable.el", "-l", "../session.el"],
        cwd=mod,
        env=os.environ | {"PATH": path, "HOME": str(tmp_path), "LC_ALL": "C.UTF-8"},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert result.returncode == 0, result.stderr
    seen = json.loads(result.stdout)
    assert "listDecks" in seen["finding"]
    assert seen["text"] == SCRIPT.replace("getDe", "getDeck();")
    assert "getDeck(id)" in seen["signature"]
    assert "read-decks" in seen["hover"]
    assert (seen["mode"], seen["outline"]) == ("js-mode", ["deal"])
