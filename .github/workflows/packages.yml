name: Packages

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # npm installs only the native binaries of the system that it runs on, so a cross-build would ship the wrong ones.
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm run dist
      - if: runner.os == 'Linux'
        run: xvfb-run npm run test:packaged
      - if: runner.os != 'Linux'
        run: npm run test:packaged
      - uses: actions/upload-artifact@v4
        with:
          name: carryover-${{ matrix.os }}
          path: |
            release/*.dmg
            release/*.exe
            release/*.AppImage
            release/*.deb
