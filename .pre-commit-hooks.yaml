# A finding can span files, and deleting one can cause it, so both hooks always check the whole mod.
# Without `stages` a hook runs at every stage, even after a checkout. Without `verbose` a warning is not shown.
- id: diceytable-ls
  name: Check the DiceyTable mod
  entry: diceytable-ls pre-commit
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: diceytable-ls-fix
  name: Check and fix the DiceyTable mod
  entry: diceytable-ls pre-commit --fix
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
