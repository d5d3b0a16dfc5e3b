# A finding can span files, and deleting one can cause it, so both hooks always check the whole mod.
- id: diceytable-ls
  name: Check the DiceyTable mod
  entry: diceytable-ls check
  language: python
  pass_filenames: false
  always_run: true

- id: diceytable-ls-fix
  name: Check and fix the DiceyTable mod
  entry: diceytable-ls check --fix
  language: python
  pass_filenames: false
  always_run: true
