# The README's two commands on real Windows, macOS and Linux, from a folder whose name has accents.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    env:
      CLONE: Zoë Müller
    defaults:
      run:
        shell: bash
        working-directory: Zoë Müller
    steps:
      - uses: actions/checkout@v4
        with:
          path: ${{ env.CLONE }}
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - id: chrome
        uses: browser-actions/setup-chrome@v2
      - name: Install the tools of the browser tests
        run: npm ci --ignore-scripts --prefix module_manifest
      - name: Play a fight through the README's serve command
        run: python -m tests.first_run
      - name: Run the tests
        # With CI unset, a test whose browser this machine lacks is skipped, and says so.
        run: env -u CI python service/run.py test
        env:
          CHROMIUM: ${{ steps.chrome.outputs.chrome-path }}
