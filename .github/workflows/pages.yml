# Publishes the web page. It fails until a maintainer sets the source of GitHub Pages to "GitHub Actions", so it runs
# by itself only once the repository's variable PUBLISH_PAGE is "true".
name: Page
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
concurrency: pages

jobs:
  # Building runs other people's packages, so it is kept apart from the job that may publish.
  build:
    if: github.event_name == 'workflow_dispatch' || vars.PUBLISH_PAGE == 'true'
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
      - run: python run.py package
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/page

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
