name: Test and bundle

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test-and-bundle:
    strategy:
      fail-fast: false
      matrix:
        # An older Ubuntu, because a bundle runs on no glibc older than its builder's.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Test, check, bundle and play
        if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" "LD_LIBRARY_PATH=$LD_LIBRARY_PATH" .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: python packaging/run.py test
      - name: Bundle
        if: runner.os != 'Linux'
        run: python packaging/run.py bundle
      - uses: actions/upload-artifact@v4
        with:
          name: rps-desktop-${{ runner.os }}
          path: dist/rps-desktop-*
          if-no-files-found: error
