name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read

jobs:
  # Building runs other people's packages, so it is kept apart from the job that may write.
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Check that the tag names the version
        run: |
          version=$(python -c 'from diceytable_ls import __version__; print(__version__)')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The version is $version, so the tag must be v$version."
            exit 1
          fi
      - run: python run.py package
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: |
            dist/diceytable.vsix
            dist/*.whl
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: packages
          path: dist
      - name: Attach the extension and the wheel to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        # The release is there already if the tag was made on GitHub's Releases page.
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" dist/diceytable.vsix dist/*.whl --clobber
          else
            gh release create "$GITHUB_REF_NAME" dist/diceytable.vsix dist/*.whl --verify-tag --generate-notes
          fi
