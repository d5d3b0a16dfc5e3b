name: Check the mod
on: [push, pull_request, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0  # Brings the history and the branch wip.
      - uses: OWNER/NAME@COMMIT
