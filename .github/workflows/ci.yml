name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_TERM_COLOR: always

jobs:
  # Formatting, lints, and the tests that need Golly, Python, Java or a display too.
  full:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      # Test files hold their line ends on purpose.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked
      - run: cargo build --release --locked
      - uses: actions/upload-artifact@v4
        with:
          name: biosphere-${{ runner.os }}
          path: |
            target/release/biosphere
            target/release/biosphere.exe
          if-no-files-found: error

  deb:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo install --locked cargo-deb
      - run: packaging/build-deb.sh
      - name: Install the package and use it
        run: |
          sudo apt-get update
          sudo apt-get install -y desktop-file-utils ./target/debian/biosphere_*.deb
          desktop-file-validate /usr/share/applications/biosphere.desktop
          biosphere identify patterns/spaceships/glider.rle | grep 'c/4 diagonal'
      - uses: actions/upload-artifact@v4
        with:
          name: biosphere-deb
          path: target/debian/*.deb

  autograders:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - uses: Swatinem/rust-cache@v2
      - run: packaging/autograder/pack
      - uses: actions/upload-artifact@v4
        with:
          name: biosphere-autograders
          path: target/autograder/*.zip
