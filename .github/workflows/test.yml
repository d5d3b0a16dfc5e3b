name: Test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read

jobs:
  linux:
    name: Everything, on Linux
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run

  other-systems:
    name: Tests on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: python run.py package
      # The editors are installed only on Linux.
      - run: python run.py test --ignore tests/editors

  action:
    name: The action on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
      - name: Make a mod that is clean
        shell: bash
        run: pipx run --spec . diceytable-ls init clean-mod
      - name: The clean mod passes
        uses: ./
        with:
          path: clean-mod
          strict: true
      - id: faulty
        uses: ./
        continue-on-error: true
        with:
          path: examples/lantern-race
      - name: The faulty example fails
        if: steps.faulty.outcome != 'failure'
        run: exit 1

  action-in-a-container:
    name: The action in a container
    runs-on: ubuntu-24.04
    container: buildpack-deps:noble-scm
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
      - name: Make a mod that is clean
        run: |
          mkdir clean-mod
          echo '{"schemaVersion": "1.0", "id": "clean", "name": "Clean", "version": "0.1.0", "type": "component-pack",
            "compatibility": {"engine": ">=0.1 <1.0"}, "assets": ["cards.json"]}' >clean-mod/diceytable.mod.json
          echo '{}' >clean-mod/cards.json
      - name: The clean mod passes
        uses: ./
        with:
          path: clean-mod
          strict: true
      - name: Add a fault that only git can tell of
        run: echo cards.json >>.git/info/exclude
      - id: faulty
        uses: ./
        continue-on-error: true
        with:
          path: clean-mod
          strict: true
      - name: The mod with that fault fails
        if: steps.faulty.outcome != 'failure'
        run: exit 1
