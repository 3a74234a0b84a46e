name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - if: runner.os == 'macOS'
        run: brew install tmux ffmpeg poppler
      - if: runner.os == 'Windows'
        run: choco install ffmpeg poppler --no-progress
      # On Linux, this installs the same programs itself.
      - run: bash .ci/run

  # The tools need a later Node than the package does, so it is packed first and then run on the oldest one in `engines`.
  oldest-node:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci && npm pack --ignore-scripts
      - uses: actions/setup-node@v4
        with:
          node-version: 20.9.0
      - run: npm install --global ./imagegate-*.tgz
      - run: imagegate install hook --yes && imagegate doctor
