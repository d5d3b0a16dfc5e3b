;;; diceytable.el --- Eglot set-up for DiceyTable mods  -*- lexical-binding: t -*-

;;; Commentary:

;; Starts diceytable-ls for the JSON and JavaScript files in a mod.  Files
;; outside a mod keep the server that they had.

;;; Code:

(require 'eglot)

(defvar diceytable-command '("diceytable-ls" "--stdio")
  "The program that Eglot starts in a mod, and its arguments.")

(defconst diceytable--modes '(js-json-mode json-mode json-ts-mode js-mode js-ts-mode))

(defun diceytable--root (folder)
  "Return the root of the mod that holds FOLDER, or nil."
  (locate-dominating-file
   folder
   (lambda (candidate)
     (or (file-exists-p (expand-file-name "diceytable.mod.json" candidate))
         (file-exists-p (expand-file-name "gametable.mod.json" candidate))))))

(defun diceytable--project (folder)
  "Give Eglot the mod that holds FOLDER as its project."
  (when-let* ((root (and eglot-lsp-context (diceytable--root folder))))
    (cons 'transient (expand-file-name root))))

(defun diceytable--start ()
  "Start the server if this buffer's file is in a mod."
  (when (and buffer-file-name (diceytable--root default-directory))
    ;; Eglot picks a server by major mode, so a global entry would claim all JSON.
    (setq-local eglot-server-programs (list (cons diceytable--modes diceytable-command)))
    (eglot-ensure)))

(add-hook 'project-find-functions #'diceytable--project)
(dolist (mode diceytable--modes)
  (add-hook (intern (format "%s-hook" mode)) #'diceytable--start))

(provide 'diceytable)
;;; diceytable.el ends here
