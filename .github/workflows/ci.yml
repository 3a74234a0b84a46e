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
